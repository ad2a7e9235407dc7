"""What formulas and rules share: each is a named set of rows, one to a measure."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Destination, merge_sets
from caspdb.ingest.loaders.scores import measure_scales
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.records import Records
from caspdb.ingest.readers.scales import Scale
from caspdb.ingest.readers.settings import Term


def load_terms(
    job: Job,
    paths: Sequence[Path],
    read: Callable[[Sequence[str], Mapping[str, Scale]], Records[Term]],
    destination: Destination,
) -> None:
    def store(job: Job, entries: list[Entry[Term]]) -> None:
        claims = [Claim(entry, entry.record[:2], entry.record.values) for entry in entries]
        merge_sets(job, destination, claims, may_grow=False)

    scales = measure_scales(job)
    load_records(job, paths, lambda lines: read(lines, scales), store)
