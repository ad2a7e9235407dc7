"""Parsing structure files in batches, in the job's workers, and handing them over in lots to commit."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from caspdb.ingest.job import Job
from caspdb.ingest.sources import Source
from caspdb.schema.errors import InputError

BATCH_FILES, BATCH_BYTES = 32, 8 * 2**20
LOT_FILES, LOT_BYTES = 2048, 256 * 2**20
"""A lot is one transaction. These bound both memory and the work that a crash can lose."""

Content = TypeVar("Content")


class Parsed(NamedTuple, Generic[Content]):
    source: Source
    """Without its bytes."""
    sha256: str
    size: int
    content: Content | InputError


def parsed_lots(
    job: Job, sources: Iterable[Source], parse: Callable[[bytes], Content]
) -> Iterator[list[Parsed[Content]]]:
    """`parse` must pickle. Files that are plainly not structures are counted as skipped."""
    lot: list[Parsed[Content]] = []
    for batch in job.mapper(partial(_parse_batch, parse), _batches(job, sources)):
        lot += batch
        job.progress(len(batch), None)
        if len(lot) >= LOT_FILES or sum(file.size for file in lot) >= LOT_BYTES:
            yield lot
            lot = []
    if lot:
        yield lot


def _batches(job: Job, sources: Iterable[Source]) -> Iterator[list[Source]]:
    batch, size = [], 0
    for source in sources:
        if source.is_by_product:
            job.tally.skipped += 1
            continue
        batch.append(source)
        size += len(source.content or b"")
        if len(batch) >= BATCH_FILES or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parse_batch(parse: Callable[[bytes], Content], sources: list[Source]) -> list[Parsed[Content]]:
    parsed: list[Parsed[Content]] = []
    for source in sources:
        bare = source._replace(content=None)
        try:
            content = source.read()
            parsed.append(Parsed(bare, hashlib.sha256(content).hexdigest(), len(content), parse(content)))
        except InputError as error:
            parsed.append(Parsed(bare, "", 0, InputError(str(error))))
    return parsed
