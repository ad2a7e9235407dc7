"""Parsing structure files in batches, in the job's workers, and handing them over in lots to commit."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from caspdb.ingest.batches import structure_batches
from caspdb.ingest.job import Job
from caspdb.ingest.sources import Source
from caspdb.schema.errors import InputError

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
    for batch in job.mapper(partial(_parse_batch, parse), structure_batches(sources, job.tally)):
        lot += batch
        job.progress(len(batch), None)
        if len(lot) >= LOT_FILES or sum(file.size for file in lot) >= LOT_BYTES:
            yield lot
            lot = []
    if lot:
        yield lot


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
