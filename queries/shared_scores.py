"""Computing `model_scores` once for many queries, since nearly every analysis starts from it."""

from contextlib import AbstractContextManager, nullcontext

import pyarrow as pa

from caspdb.schema.rows import Connection, registered

SHARED_VIEW = "model_scores"


def score_rows(connection: Connection) -> pa.Table:
    return connection.view(SHARED_VIEW).to_arrow_table()


def reading_from(connection: Connection, rows: pa.Table | None) -> AbstractContextManager[None]:
    """Within the block, this connection's views read the rows: a temporary name hides a lasting one."""
    return nullcontext() if rows is None else registered(connection, SHARED_VIEW, rows)
