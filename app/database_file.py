"""Opening, creating and upgrading the database file, so that no failure can damage it."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import duckdb

from caspdb.migrations.history import revisions
from caspdb.paths import PathLike, database_path
from caspdb.queries import catalogue
from caspdb.queries.defaults import add_defaults
from caspdb.queries.definitions import definitions
from caspdb.schema.drafts import discard_drafts, draft_of
from caspdb.schema.errors import CaspdbError
from caspdb.schema.release import release
from caspdb.schema.rows import Connection, scalar, transaction

_SETTINGS = {
    # Nothing is ever downloaded on the user's behalf.
    "autoinstall_known_extensions": False,
    # A query's unknown table name is an error, not a Python variable that happens to be in scope.
    "python_enable_replacements": False,
}
_NOT_OURS = "is not a caspdb database; choose another file with --db"
_ALEMBIC_COMMENTS = """
    comment on table alembic_version is 'The revision of the tables, as left by caspdb {release}';
    comment on column alembic_version.version_num is 'The last migration that was run.'"""


def open_file(path: Path, *, write: bool = False) -> Connection:
    """A connection to a database of this release. Any other file is refused untouched."""
    connection = _open_ours(path)
    if not _is_current(connection):
        with closing(connection):
            _refuse_newer(connection, path)
        raise CaspdbError(f"{path} was made by an older release of caspdb; run `caspdb upgrade` on it")
    if write:
        connection.close()
        discard_drafts(path.resolve())
        connection = _connect(path, read_only=False)
    return connection


def create(path: Path) -> None:
    """Make an empty database, which appears whole or not at all."""
    path = path.resolve()
    with draft_of(path) as draft:
        _bring_up_to_date(draft)
        if not path.exists():
            # The log of a deleted database must not be replayed into this one.
            _log(path).unlink(missing_ok=True)
            draft.rename(path)


def upgrade(path: PathLike | None = None) -> bool:
    """Migrate the tables and rebuild the views on a copy, then swap it in. Says whether anything was due."""
    path = database_path(path).resolve()
    with closing(_open_ours(path)) as connection:
        _refuse_newer(connection, path)
        was_current = _is_current(connection)
    with closing(_connect(path, read_only=False)) as connection:
        connection.execute("checkpoint")
    with draft_of(path) as draft:
        before = _state(path)
        shutil.copy(path, draft)
        # Closing any handle on a file drops this process's lock on it, so the lock is taken after the copy.
        # A reader's lock keeps writers out, and its release cannot touch the new file's log.
        with closing(_connect(path, read_only=True)):
            try:
                _bring_up_to_date(draft)
            except Exception as error:
                raise CaspdbError(f"the upgrade failed, and {path} is unchanged: {error}") from error
            if _state(path) != before or _log(path).exists():
                raise CaspdbError(f"{path} changed during the upgrade; run the upgrade again")
            draft.replace(path)
    return not was_current


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns


def _log(path: Path) -> Path:
    return Path(f"{path}.wal")


def _bring_up_to_date(path: Path) -> None:
    from caspdb.migrations.runner import migrate

    migrate(path)
    with closing(_connect(path, read_only=False)) as connection:
        with transaction(connection):
            connection.execute(_ALEMBIC_COMMENTS.format(release=release()))
            add_defaults(connection)
            catalogue.install(connection, definitions())
        connection.execute("checkpoint")


def require_file(path: Path) -> None:
    if path.is_dir():
        raise CaspdbError(f"{path} is a folder, not a caspdb database; name a file with --db")
    if not path.is_file():
        raise CaspdbError(
            f"there is no database at {path}; name one with --db, or make one with `caspdb ingest`"
        )


def _open_ours(path: Path) -> Connection:
    require_file(path)
    connection = _connect(path, read_only=True)
    marks = """select count(*) from duckdb_tables()
        where schema_name = 'main' and table_name in ('alembic_version', 'installed_view')"""
    if scalar(connection, marks) != 2:
        connection.close()
        raise CaspdbError(f"{path} {_NOT_OURS}")
    return connection


def _refuse_newer(connection: Connection, path: Path) -> None:
    """A view that this release lacks may be new or retired, so the release that wrote the file counts too."""
    known = definitions()
    installed = connection.execute("select name, version from installed_view").fetchall()
    stamp = scalar(connection, "select comment from duckdb_tables() where table_name = 'alembic_version'")
    if (
        _revision(connection) not in revisions()
        or any(name in known and version > known[name].version for name, version in installed)
        or _numbers(stamp or "") > _numbers(release())
    ):
        raise CaspdbError(f"{path} was made by a newer release of caspdb; install that release to open it")


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)[:3]]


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
        return f"{path} {_NOT_OURS}"
    return f"cannot open {path}: {problem}"
