"""Ids for named things, creating those not yet known, so that files can load in any order.

Names match in any letter case. Call these inside the transaction that uses the ids.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from caspdb.ingest.job import Job
from caspdb.ingest.names import unit_name
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection, id_list, insert, next_id, registered, scalar


class ModelKey(NamedTuple):
    target_id: int
    group_id: int
    model_number: int
    is_unrefined: bool = False


def experiment_id(connection: Connection, name: str) -> int:
    """A new experiment is placed in time by the number that ends its name, else after the others."""
    if not (name := name.strip()):
        raise UsageError("the experiment needs a name, such as CASP13")
    known = scalar(connection, "select experiment_id from experiment where lower(name) = lower(?)", name)
    if known is not None:
        return int(known)
    number = re.search(r"[0-9]{1,9}$", name)
    ordinal = int(number[0]) if number else next_id(connection, "experiment", "ordinal")
    new = next_id(connection, "experiment", "experiment_id")
    connection.execute("insert into experiment values (?, ?, ?)", [new, name, ordinal])
    return new


def target_ids(job: Job, names: Iterable[str]) -> dict[str, int]:
    known = _pairs(job, "select name, target_id from target where experiment_id = ?")
    return _ids_by_name(job, "target", "target_id", "name", names, known, is_cancelled=False)


def group_ids(job: Job, codes_or_names: Iterable[str], *, is_late: bool = False) -> dict[str, int]:
    """A group known by name alone has that name as its code, until a group list gives its number.

    A late entrant is never taken for the listed group that happens to share its name.
    """
    known = _pairs(job, "select code, group_id from predictor_group where experiment_id = ?")
    known |= {} if is_late else named_groups(job)
    ids = _ids_by_name(job, "predictor_group", "group_id", "code", codes_or_names, known, is_late=is_late)
    if not is_late:
        # A number that the round's own files use is an official group's, whichever was loaded first.
        numbered = id_list(id_ for code, id_ in ids.items() if code.isdecimal())
        job.connection.execute(
            f"update predictor_group set is_late = false where is_late and group_id in {numbered}"
        )
    return ids


def named_groups(job: Job) -> dict[str, int]:
    """Listed groups by name, in lower case. A name that is a number, or is shared, is no guide."""
    return _pairs(
        job,
        """select lower(name), any_value(group_id) from predictor_group
        where experiment_id = ? and name != code and not regexp_full_match(name, '[0-9]+')
        group by all having count(*) = 1""",
    )


def unnumbered_groups(job: Job) -> dict[str, int]:
    """Groups known by name alone, by that name in lower case. Late entrants are not among them."""
    return _pairs(
        job,
        """select code, group_id from predictor_group
        where experiment_id = ? and name is null and not is_late and not regexp_full_match(code, '[0-9]+')""",
    )


def unit_ids(job: Job, units: Iterable[tuple[int, int | None]]) -> dict[tuple[int, int | None], int]:
    """Ids of the domain and whole-chain units given as (target id, domain number or None)."""
    rows = job.connection.execute(
        "from unit select target_id, domain_number, unit_id where kind in ('domain', 'chain')"
    )
    known = {(target, domain): unit for target, domain, unit in rows.fetchall()}
    wanted = dict.fromkeys(units)
    if new := [unit for unit in wanted if unit not in known]:
        targets = dict(job.connection.execute("select target_id, name from target").fetchall())
        first = next_id(job.connection, "unit", "unit_id")
        known |= {unit: first + offset for offset, unit in enumerate(new)}
        columns = {
            "unit_id": [known[unit] for unit in new],
            "target_id": [target for target, _ in new],
            "name": [unit_name(targets[target], domain) for target, domain in new],
            "kind": ["chain" if domain is None else "domain" for _, domain in new],
            "domain_number": [domain for _, domain in new],
            "is_cut_for_disorder_only": [True] * len(new),
        }
        insert(job.connection, "unit", columns)
    return {unit: known[unit] for unit in wanted}


def model_ids(job: Job, keys: Iterable[ModelKey]) -> dict[ModelKey, int]:
    if not (wanted := list(dict.fromkeys(keys))):
        return {}
    key = ", ".join(ModelKey._fields)
    columns = dict(zip(ModelKey._fields, map(list, zip(*wanted, strict=True)), strict=True))
    with registered(job.connection, "wanted", columns):
        job.connection.execute(
            f"""insert into model by name
            select *, ? - 1 + row_number() over (order by {key}) as model_id, false as predicts_new_fold
            from wanted anti join model using ({key})""",
            [next_id(job.connection, "model", "model_id")],
        )
        rows = job.connection.execute(
            f"select {key}, model_id from wanted join model using ({key})"
        ).fetchall()
    return {ModelKey(*row[:-1]): row[-1] for row in rows}


def _pairs(job: Job, query: str) -> dict[str, int]:
    return {name.lower(): id_ for name, id_ in job.connection.execute(query, [job.experiment_id]).fetchall()}


def _ids_by_name(
    job: Job,
    table: str,
    id_column: str,
    name_column: str,
    names: Iterable[str],
    known: dict[str, int],
    **flags: bool,
) -> dict[str, int]:
    wanted = dict.fromkeys(names)
    if new := {name.lower(): name for name in wanted if name.lower() not in known}:
        first = next_id(job.connection, table, id_column)
        known |= {name: first + offset for offset, name in enumerate(new)}
        shared = {"experiment_id": job.experiment_id, **flags}
        columns = {id_column: [known[name] for name in new], name_column: list(new.values())}
        insert(job.connection, table, columns | {name: [value] * len(new) for name, value in shared.items()})
    return {name: known[name.lower()] for name in wanted}
