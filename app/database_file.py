"""Opening, creating and upgrading the database file, so that no failure can damage it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from caspdb.migrations.history import revisions
from caspdb.queries import catalogue
from caspdb.queries.defaults import add_defaults
from caspdb.queries.definitions import definitions
from caspdb.schema.errors import CaspdbError
from caspdb.schema.rows import Connection, scalar, transaction

_SETTINGS = {
    # Nothing is ever downloaded on the user's behalf.
    "autoinstall_known_extensions": False,
    # A query's unknown table name is an error, not a Python variable that happens to be in scope.
    "python_enable_replacements": False,
}


def open_file(path: Path, *, write: bool = False) -> Connection:
    """A connection to a database of this release. Any other file is refused untouched."""
    connection = _open_ours(path)
    if not _is_current(connection):
        connection.close()
        raise CaspdbError(f"{path} was made by another release of caspdb; run `caspdb upgrade` on it")
    if write:
        connection.close()
        connection = _connect(path, read_only=False)
    return connection


def create(path: Path) -> None:
    """Make an empty database, which appears whole or not at all."""
    if not path.parent.is_dir():
        raise CaspdbError(f"cannot create {path}: there is no folder {path.parent}")
    with _draft_beside(path) as draft:
        _bring_up_to_date(draft)
        if not path.exists():
            draft.rename(path)


def upgrade(path: Path) -> bool:
    """Migrate the tables and rebuild the views on a copy, then swap it in. Says whether anything was due."""
    path = path.resolve()
    with closing(_open_ours(path)) as connection:
        was_current = _is_current(connection)
    with closing(_connect(path, read_only=False)) as connection:
        connection.execute("checkpoint")
    # Closing any handle on a file drops this process's lock on it, so the lock is taken after the copy.
    with _draft_beside(path) as draft:
        before = path.stat().st_mtime_ns
        shutil.copy(path, draft)
        with closing(_connect(path, read_only=False)):
            if path.stat().st_mtime_ns != before or Path(f"{path}.wal").exists():
                raise CaspdbError(f"{path} changed while it was being copied; run the upgrade again")
            _bring_up_to_date(draft)
            draft.replace(path)
    return not was_current


def _bring_up_to_date(path: Path) -> None:
    from caspdb.migrations.runner import migrate

    migrate(path)
    with closing(_connect(path, read_only=False)) as connection:
        with transaction(connection):
            add_defaults(connection)
            catalogue.install(connection, definitions())
        connection.execute("checkpoint")


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """A scratch path on the same file system, so that it can be renamed into place."""
    folder = path.with_name(f".{path.name}.draft-{os.getpid()}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder / "draft.duckdb"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _open_ours(path: Path) -> Connection:
    if not path.is_file():
        raise CaspdbError(f"there is no database at {path}; `caspdb ingest` or `caspdb demo` makes one")
    connection = _connect(path, read_only=True)
    try:
        _require_known_revision(connection, path)
    except CaspdbError:
        connection.close()
        raise
    return connection


def _require_known_revision(connection: Connection, path: Path) -> None:
    marks = "select count(*) from duckdb_tables() where table_name in ('alembic_version', 'installed_view')"
    if scalar(connection, marks) != 2:
        raise CaspdbError(f"{path} is not a caspdb database; choose another file with --db")
    if _revision(connection) not in revisions():
        raise CaspdbError(f"{path} was made by a newer release of caspdb; install that release to open it")


def _revision(connection: Connection) -> str:
    return str(scalar(connection, "select version_num from alembic_version"))


def _is_current(connection: Connection) -> bool:
    return _revision(connection) == revisions()[-1] and catalogue.is_current(connection)


def _connect(path: Path, *, read_only: bool) -> Connection:
    try:
        # The prefix stops DuckDB from guessing another kind of database from the file or its name.
        return duckdb.connect(f"duckdb:{path.absolute()}", read_only=read_only, config=dict(_SETTINGS))
    except duckdb.Error as error:
        raise CaspdbError(_explain(path, str(error))) from error


def _explain(path: Path, problem: str) -> str:
    if holder := re.search(r"Conflicting lock is held in (.*?\(PID \d+\))", problem):
        return f"{path} is in use by {holder[1]}; wait for that to finish, or close it"
    if "different configuration" in problem:
        return f"{path} is already open in this program; close that connection first"
    if "not a valid DuckDB database" in problem:
        return f"{path} is not a caspdb database; choose another file with --db"
    return f"cannot open {path}: {problem}"
