"""Checking what DuckDB does not enforce: the bulk tables' keys, links, and the sense of the scores."""

from collections.abc import Iterator

from caspdb.schema.rows import Connection, scalar
from caspdb.schema.tables import metadata

_SCORED = "model_id, segment_number, unit_id"
_RULES = {
    "scores are of an unknown measure": "from score where measure not in (select name from measure)",
    "scores are not finite": "from score where not isfinite(value)",
    "counts are outside their unit's length": """
        from superposition_count where residue_count not between 0 and unit_length""",
    "models lack some of their 20 counts": f"""
        select 1 from superposition_count group by {_SCORED}, run_id having count(*) != 20""",
    "computed counts fall as the threshold grows": f"""
        select 1 from superposition_count where run_id is not null
        qualify residue_count < lag(residue_count) over (partition by {_SCORED}, run_id order by threshold)
        """,
    "computed scores have no receipt": """
        from (
            select model_id, unit_id, run_id from score
            union select model_id, unit_id, run_id from superposition_count
        )
        anti join scoring_receipt using (model_id, unit_id, run_id)
        where run_id is not null""",
    "models were scored twice by one method": """
        select 1 from scoring_receipt inner join scoring_run using (run_id)
        group by model_id, unit_id, method having count(*) > 1""",
    "receipts join a model and a unit of different targets": """
        from scoring_receipt inner join model using (model_id) inner join unit using (unit_id)
        where model.target_id != unit.target_id""",
    "structures lack some of their residues": """
        from structure
        left join (select structure_id, count(*) as stored from residue_coordinates group by all)
            using (structure_id)
        where stored is distinct from length(sequence)""",
    # Replacing a view or macro drops the comment that holds its fingerprint.
    "views or macros are missing or were replaced (run `caspdb upgrade`)": """
        from installed_view
        anti join (
            select view_name as found, comment from duckdb_views()
            union all select function_name, comment from duckdb_functions()
        ) on found = name and contains(comment, fingerprint)""",
}


def problems(connection: Connection) -> list[str]:
    """A sentence for each kind of damage found; none for a sound database."""
    _read_everything(connection)
    counts = ((scalar(connection, f"select count(*) from ({query})"), fault) for fault, query in _checks())
    return [f"{count:,} {fault}" for count, fault in counts if count]


def _read_everything(connection: Connection) -> None:
    """DuckDB verifies a block's checksum only when it reads the block, and raises if it is wrong."""
    for table in metadata.tables:
        connection.execute(f"select max(hash(columns(*))) from {table}").fetchall()


def _checks() -> Iterator[tuple[str, str]]:
    for table in metadata.sorted_tables:
        if key := ", ".join(table.info["key"]):
            yield (
                f"keys ({key}) repeat in {table.name}",
                f"select 1 from {table.name} group by {key} having count(*) > 1",
            )
        for column in table.columns:
            if "parent" in column.info and not column.foreign_keys:
                parent = column.info["parent"].partition(".")[0]
                yield (
                    f"rows of {table.name} point at a missing {parent}",
                    f"from {table.name} anti join {parent} using ({column.name}) "
                    f"where {column.name} is not null",
                )
    yield from _RULES.items()
