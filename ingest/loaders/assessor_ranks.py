"""Loading the assessor's own ranking of groups."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.assessments import read_assessor_ranks

_RANK = Destination("assessor_rank", ["group_id"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_assessor_ranks, _store)


def _store(job: Job, entries: list[Entry[tuple[str, int]]]) -> None:
    groups = registry.group_ids(job, (entry.record[0] for entry in entries))
    merge(
        job, _RANK, [Claim(entry, (groups[entry.record[0]],), {"rank": entry.record[1]}) for entry in entries]
    )
