"""Computing `model_scores` once for many queries, since nearly every analysis starts from it."""

from contextlib import AbstractContextManager

import pyarrow as pa

from caspdb.schema.rows import Connection, registered

_VIEW = "model_scores"


def score_rows(connection: Connection) -> pa.Table:
    return connection.view(_VIEW).to_arrow_table()


def reading_from(connection: Connection, rows: pa.Table) -> AbstractContextManager[None]:
    """Within the block, this connection's views read the rows: a temporary name hides a lasting one."""
    return registered(connection, _VIEW, rows)
