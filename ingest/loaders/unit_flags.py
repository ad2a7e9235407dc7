"""Loading curated facts about how recognisable folds were."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.assessments import read_unit_flags
from caspdb.ingest.readers.subjects import UnitName

_FLAGS = Destination("unit_flag", ["unit_id"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_unit_flags, _store)


def _store(job: Job, entries: list[Entry[tuple[UnitName, dict[str, bool | None]]]]) -> None:
    found = subject_ids.with_unit_ids(job, entries, [entry.record[0] for entry in entries])
    merge(job, _FLAGS, [Claim(entry, (unit_id,), entry.record[1]) for entry, _, unit_id in found])
