"""Dealing structure files out to workers."""

from collections.abc import Iterable, Iterator

from caspdb.ingest.sources import Source
from caspdb.ingest.tally import Tally

BATCH_FILES, BATCH_BYTES = 32, 8 * 2**20


def structure_batches(sources: Iterable[Source], tally: Tally) -> Iterator[list[Source]]:
    """Small at first, so that a few large files still share out. What is plainly no structure is skipped."""
    batch, size, dealt = [], 0, 0
    for source in sources:
        if source.is_by_product:
            tally.skipped += 1
            continue
        batch.append(source)
        size += len(source.content or b"")
        if len(batch) > dealt // 4 or len(batch) == BATCH_FILES or size >= BATCH_BYTES:
            yield batch
            batch, size, dealt = [], 0, dealt + len(batch)
    if batch:
        yield batch
