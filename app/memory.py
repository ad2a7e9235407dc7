"""Keeping a long job's memory flat. DuckDB would cache every block of coordinates that passes through."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import duckdb

from caspdb.schema.rows import Connection, scalar
from caspdb.schema.work import Batch, Mapper, Result

KEPT_CACHE = "96MB"
TRIM_SECONDS = 2.0


def trimming_cache(connection: Connection, mapper: Mapper) -> Mapper:
    """Between results, lower the memory limit for an instant. A lasting limit could fail a large query."""
    limit = scalar(connection, "select current_setting('memory_limit')")

    def trimming(function: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
        due = time.monotonic() + TRIM_SECONDS
        for result in mapper(function, batches):
            yield result
            if time.monotonic() >= due:
                try:
                    with suppress(duckdb.OutOfMemoryException):
                        connection.execute("set memory_limit = ?", [KEPT_CACHE])
                finally:
                    connection.execute("set memory_limit = ?", [limit])
                due = time.monotonic() + TRIM_SECONDS

    return trimming
