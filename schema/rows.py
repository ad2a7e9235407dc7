"""Reading and writing rows on an open DuckDB connection."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

import duckdb

Connection: TypeAlias = duckdb.DuckDBPyConnection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Commit everything in the block, or nothing."""
    connection.begin()
    try:
        yield
    except BaseException:
        # After a fatal error there is nothing to roll back, and the first error is the one to show.
        with suppress(duckdb.Error):
            connection.rollback()
        raise
    connection.commit()


@contextmanager
def registered(connection: Connection, name: str, rows: Any) -> Iterator[None]:
    """Let SQL read `rows` (an Arrow table, or a mapping of column name to values) under `name`."""
    import pyarrow as pa

    connection.register(name, pa.table(dict(rows)) if isinstance(rows, Mapping) else rows)
    try:
        yield
    finally:
        with suppress(duckdb.Error):
            connection.unregister(name)


def insert(connection: Connection, table: str, rows: Any) -> None:
    """Append rows by column name, through Arrow: `executemany` is a thousand times slower."""
    with registered(connection, "new_rows", rows):
        connection.execute(f"insert into {table} by name from new_rows")


def insert_tuples(connection: Connection, table: str, columns: Sequence[str], rows: Sequence[Any]) -> None:
    """The same for a list of rows, perhaps none, each with a value for each of the columns."""
    if rows:
        insert(connection, table, dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)))


def scalar(connection: Connection, query: str, *parameters: object) -> Any:
    """The first value of the first row, or None if there is no row."""
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def values(connection: Connection, query: str, *parameters: object) -> list[Any]:
    """The first column."""
    return [row[0] for row in connection.execute(query, parameters).fetchall()]


def next_id(connection: Connection, table: str, column: str) -> int:
    """The first of an unbroken run of unused identities."""
    return int(scalar(connection, f"select coalesce(max({column}), 0) + 1 from {table}"))


def id_list(ids: Iterable[int]) -> str:
    """Ids, which are never negative, as the right side of `in`.

    As literals, they let DuckDB skip row groups. As a parameter, each would cost it a search for pandas.
    """
    return f"({', '.join(str(int(id_)) for id_ in ids) or -1})"


def quoted(name: str) -> str:
    """A name as an SQL identifier."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text as an SQL string, for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
