"""The loop that every table loader shares: walk, skip, read, store in one transaction, and account."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from caspdb.ingest.job import Job
from caspdb.ingest.readers.records import Record, Records
from caspdb.ingest.readers.table import Faults, text_lines
from caspdb.ingest.sources import walk
from caspdb.ingest.tally import Rejection
from caspdb.schema.errors import InputError
from caspdb.schema.rows import transaction

MAX_REJECTIONS_PER_FILE = 1_000
_BATCH_BYTES = 16_000_000
_ATOM_LINE, _OPENING_BYTES = re.compile(rb"\nATOM +\d+ +[A-Z]"), 20_000


class Reading(Protocol):
    @property
    def faults(self) -> Faults: ...
    @property
    def notes(self) -> Sequence[str]: ...


Content = TypeVar("Content", bound=Reading)


@dataclass(eq=False)
class TableFile:
    """A file that was read, and what has become of its rows, by line."""

    path: str
    sha256: str
    faults: Faults
    lines: Sequence[int] = ()
    changed: set[int] = field(default_factory=set)
    source_id: int | None = None


class Entry(NamedTuple, Generic[Record]):
    """A row, and where it stands."""

    file: TableFile
    line: int
    record: Record

    @property
    def is_rejected(self) -> bool:
        return self.line in self.file.faults

    def reject(self, reason: str) -> None:
        self.file.faults.setdefault(self.line, reason)


def load_records(
    job: Job,
    paths: Sequence[Path],
    read: Callable[[Sequence[str]], Records[Record]],
    store: Callable[[Job, list[Entry[Record]]], object],
) -> None:
    """Load small tables. `store` gets the good rows of many files at once."""

    def store_files(job: Job, batch: list[tuple[TableFile, Records[Record]]]) -> None:
        for file, records in batch:
            file.lines = list(records.by_line)
        store(job, [Entry(file, *item) for file, records in batch for item in records.by_line.items()])

    load_files(job, paths, lambda lines, _: read(lines), store_files)


def load_files(
    job: Job,
    paths: Sequence[Path],
    read: Callable[[Sequence[str], str], Content],
    store: Callable[[Job, list[tuple[TableFile, Content]]], None],
) -> None:
    """`read` gets a file's lines and name. `store` notes each row's fate in its `TableFile`."""
    for batch, refused in _batches(job, paths, read):
        files = [file for file, _ in batch]
        read_paths = [file.path for file in files] + [rejection.path for rejection in refused]
        try:
            with transaction(job.connection):
                store(job, batch)
                record_sources(job, (file for file in files if file.changed))
                job.record_outcome(read_paths, refused + [r for file in files for r in _rejections(file)])
        except InputError as error:
            with transaction(job.connection):
                job.record_outcome(read_paths, refused + [Rejection(file.path, str(error)) for file in files])
            continue
        for file, content in batch:
            loaded = file.changed.difference(file.faults)
            job.tally.loaded += len(loaded)
            job.tally.unchanged += len(set(file.lines).difference(loaded, file.faults))
            job.tally.notes.extend(f"{file.path}: {note}" for note in content.notes)


def record_sources(job: Job, files: Iterable[TableFile]) -> None:
    """Give a source id to those that have none. A file that changes nothing never gets one."""
    new = [file for file in dict.fromkeys(files) if file.source_id is None]
    for file, source_id in zip(new, job.record_sources([(f.path, f.sha256) for f in new]), strict=True):
        file.source_id = source_id


def _batches(
    job: Job, paths: Sequence[Path], read: Callable[[Sequence[str], str], Content]
) -> Iterator[tuple[list[tuple[TableFile, Content]], list[Rejection]]]:
    batch: list[tuple[TableFile, Content]] = []
    refused: list[Rejection] = []
    size = 0
    for source in walk(paths):
        if source.is_clutter:
            job.tally.skipped += 1
            continue
        try:
            if _ATOM_LINE.search(data := source.read(), 0, _OPENING_BYTES):
                raise InputError("it is a structure; use `ingest models`, `natives` or `templates`")
            content = read(text_lines(data), source.name)
        except InputError as error:
            refused.append(Rejection(source.path, str(error)))
        else:
            batch.append((TableFile(source.path, hashlib.sha256(data).hexdigest(), content.faults), content))
            size += len(data)
        job.progress(1, None)
        if size >= _BATCH_BYTES:
            yield batch, refused
            batch, refused, size = [], [], 0
    if batch or refused:
        yield batch, refused


def _rejections(file: TableFile) -> list[Rejection]:
    reasons = [f"line {line}: {reason}" for line, reason in sorted(file.faults.items())]
    if (more := len(reasons) - MAX_REJECTIONS_PER_FILE) > 0:
        reasons[MAX_REJECTIONS_PER_FILE:] = [f"{more:,} further rows were rejected; mend those above first"]
    return [Rejection(file.path, reason) for reason in reasons]
