"""Loading the user's own sets of units."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.merging import Claim, Destination, merge_sets
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.assessments import read_unit_sets
from caspdb.ingest.readers.subjects import UnitName

_MEMBER = Destination("unit_set_member", ["unit_set", "unit_id"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_unit_sets, _store)


def _store(job: Job, entries: list[Entry[tuple[UnitName, str]]]) -> None:
    found = subject_ids.with_unit_ids(job, entries, [entry.record[0] for entry in entries])
    claims = [Claim(entry, (entry.record[1], unit_id), {}) for entry, _, unit_id in found]
    # A set may span experiments, and each is loaded by a command of its own.
    own_units = (
        f"select unit_id from unit join target using (target_id) where experiment_id = {job.experiment_id}"
    )
    merge_sets(
        job, _MEMBER._replace(condition=f"unit_set_member.unit_id in ({own_units})"), claims, may_grow=True
    )
