"""Deleting a model, group, target or experiment with everything that depends on it."""

from dataclasses import dataclass
from graphlib import TopologicalSorter

from sqlalchemy import Table

from caspdb.ingest.loaders.references import withdraw_rejections
from caspdb.ingest.names import group_code
from caspdb.queries.lookup import experiment_named
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection, id_list, scalar, transaction, values
from caspdb.schema.stored_chains import delete_chains
from caspdb.schema.tables import metadata

_FINDERS = {
    "experiment": ("experiment", "select experiment_id as id, name, experiment_id from experiment"),
    "target": ("target", "select target_id as id, name, experiment_id from target"),
    "group": (
        "predictor_group",
        """select group_id as id, code as name, experiment_id from predictor_group
        union all
        select group_id, name, experiment_id from predictor_group
        where (experiment_id, lower(name))
            not in (select (experiment_id, lower(code)) from predictor_group)""",
    ),
    "model": (
        "model",
        """select model_id as id, target.experiment_id,
            target.name || 'TS' || code || '_' || model_number || if(is_unrefined, 'u', '') as name
        from model inner join target using (target_id) inner join predictor_group using (group_id)""",
    ),
}
"""For each kind, its table and the names that its rows go by. One group's code hides another's name."""
_STRUCTURE_USERS = " union all ".join(
    f"select structure_id, source_id from {table}" for table in ("native", "model_segment", "template")
)
_ENFORCED_PARENTS = ("target", "predictor_group", "experiment")
"""DuckDB lets these go only after their referrers' deletion is committed, so they go last, one by one."""


@dataclass(frozen=True)
class Removal:
    """A deletion that has been worked out but not yet done."""

    connection: Connection
    conditions: dict[str, str]
    """Which rows go, for each table, parents first."""

    def row_counts(self) -> dict[str, int]:
        counts = {
            table: scalar(self.connection, f"select count(*) from {table} where {condition}")
            for table, condition in self.conditions.items()
        }
        return {table: count for table, count in counts.items() if count}

    def run(self) -> None:
        """Delete. If interrupted, it did nothing, or left only an empty target, group or experiment."""
        with transaction(self.connection):
            withdraw_rejections(self.connection, self._faulty_chains())
            for table in reversed(self.conditions):
                if table not in _ENFORCED_PARENTS:
                    self._delete(table)
            self._delete_unused_files()
        for table in _ENFORCED_PARENTS:
            if table in self.conditions:
                self._delete(table)

    def _faulty_chains(self) -> list[int]:
        chains = " union all ".join(
            f"select structure_id from {table} where {condition}"
            for table, condition in self.conditions.items()
            if table in ("native", "model_segment")
        )
        return values(self.connection, f"from ({chains}) semi join unmapped_chain using (structure_id)")

    def _delete(self, table: str) -> None:
        self.connection.execute(f"delete from {table} where {self.conditions[table]}")

    def _delete_unused_files(self) -> None:
        unused = f"select structure_id from structure anti join ({_STRUCTURE_USERS}) using (structure_id)"
        delete_chains(self.connection, values(self.connection, unused))
        self.connection.execute(
            f"""delete from source_file where kind in ('models', 'natives', 'templates')
            and source_id not in (select source_id from ({_STRUCTURE_USERS}))"""
        )


def plan_removal(connection: Connection, kind: str, name: str, experiment: str | None) -> Removal:
    if kind not in _FINDERS:
        raise UsageError.unknown("kind of thing to remove", kind, _FINDERS)
    if (experiment := name if kind == "experiment" else experiment) is None:
        raise UsageError(f"say which experiment the {kind} is in")
    table, finder = _FINDERS[kind]
    candidates = (
        f"from ({finder}) where experiment_id = (select experiment_id from experiment where name = ?)"
    )
    experiment = experiment_named(connection, experiment)
    typed = group_code(name) if kind == "group" else name.strip()
    ids = values(connection, f"select id {candidates} and lower(name) = lower(?)", experiment, typed)
    if len(ids) > 1:
        raise UsageError(f"{len(ids)} groups are called {name!r}; give the number")
    if not ids:
        known = values(connection, f"select name {candidates} and name is not null limit 10000", experiment)
        raise UsageError.unknown(f"{kind} in {experiment}", name, known)
    return Removal(connection, _cascade(metadata.tables[table], ids))


def _cascade(root: Table, ids: list[int]) -> dict[str, str]:
    parents = {
        table.name: {c.name: c.info["parent"].partition(".")[0] for c in table.columns if "parent" in c.info}
        for table in metadata.sorted_tables
    }
    conditions = {root.name: f"{root.primary_key.columns[0].name} in {id_list(ids)}"}
    for table in TopologicalSorter({name: links.values() for name, links in parents.items()}).static_order():
        terms = [
            f"{column} in (select {column} from {parent} where {conditions[parent]})"
            for column, parent in parents[table].items()
            if parent in conditions
        ]
        if terms:
            conditions[table] = " or ".join(terms)
    return conditions
