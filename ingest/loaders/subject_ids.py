"""Ids for the units and models that table rows name, creating what is not yet known."""

from collections.abc import Iterable, Sequence

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.table_files import Entry
from caspdb.ingest.readers.records import Record
from caspdb.ingest.readers.subjects import Subject, UnitName
from caspdb.ingest.registry import ModelKey
from caspdb.schema.rows import id_list


def unit_ids(job: Job, names: Iterable[UnitName]) -> dict[UnitName, tuple[int, int]]:
    """Target id and unit id. An untrimmed or ordered unit is left out unless trims have made it."""
    wanted = dict.fromkeys(names)
    rows = job.connection.execute(
        """select lower(unit.name), target_id, unit_id from unit join target using (target_id)
        where experiment_id = ? and unit.kind in ('untrimmed', 'ordered')""",
        [job.experiment_id],
    ).fetchall()
    derived = {name: (target_id, unit_id) for name, target_id, unit_id in rows}
    found = {name: derived[str(name).lower()] for name in wanted if str(name).lower() in derived}
    plain = [name for name in wanted if not name.form]
    targets = registry.target_ids(job, (name.target for name in plain))
    keys = {name: (targets[name.target], name.domain_number) for name in plain}
    units = registry.unit_ids(job, keys.values())
    return found | {name: (key[0], units[key]) for name, key in keys.items()}


def no_such_unit(name: UnitName) -> str:
    return f"there is no unit {name}; load its domains and trims first, or name it without -{name.form}"


def with_unit_ids(
    job: Job, entries: Sequence[Entry[Record]], names: Sequence[UnitName]
) -> list[tuple[Entry[Record], int, int]]:
    """Each entry with the target id and unit id of its name. Those of unknown units are rejected."""
    ids = unit_ids(job, names)
    for entry, name in zip(entries, names, strict=True):
        if name not in ids:
            entry.reject(no_such_unit(name))
    return [(entry, *ids[name]) for entry, name in zip(entries, names, strict=True) if name in ids]


def model_ids(job: Job, subjects: Sequence[Subject]) -> list[int]:
    """The id of each subject's model. Groups marked as servers become so, unless a list says otherwise."""
    targets = registry.target_ids(job, (subject.unit.target for subject in subjects))
    groups = registry.group_ids(job, (subject.group for subject in subjects))
    if servers := {groups[subject.group] for subject in subjects if subject.is_server}:
        job.connection.execute(
            "update predictor_group set is_server = true "
            f"where is_server is null and group_id in {id_list(servers)}"
        )
    keys = [
        ModelKey(targets[s.unit.target], groups[s.group], s.model_number, s.is_unrefined) for s in subjects
    ]
    ids = registry.model_ids(job, keys)
    return [ids[key] for key in keys]
