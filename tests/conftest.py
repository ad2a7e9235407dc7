import os
import shutil
from pathlib import Path

import duckdb
import pytest
from hypothesis import settings

from caspdb import Database, database_file
from caspdb.migrations.runner import migrate
from caspdb.queries.defaults import add_defaults
from support.real_rounds import load_official
from support.study import Study

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real CASP files, which are not ours to distribute."""
    folder = Path(os.environ.get("CASPDB_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real CASP data: set CASPDB_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def tables_only_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "tables.duckdb"
    migrate(path)
    with duckdb.connect(path) as connection:
        add_defaults(connection)
    return path


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.duckdb"
    database_file.create(path)
    return path


@pytest.fixture
def tables(tables_only_file, tmp_path):
    """A connection to a new database that has tables and default rows, but no views."""
    with duckdb.connect(shutil.copy(tables_only_file, tmp_path)) as connection:
        yield connection


@pytest.fixture(scope="session")
def _view_connection(empty_file, tmp_path_factory):
    with duckdb.connect(shutil.copy(empty_file, tmp_path_factory.mktemp("views"))) as connection:
        yield connection


@pytest.fixture
def study(_view_connection):
    """An empty database with its views, and a short way to put hand-worked rows in it."""
    _view_connection.begin()
    yield Study(_view_connection)
    _view_connection.rollback()


@pytest.fixture
def database(empty_file, tmp_path):
    """A new database, open to write."""
    with Database(shutil.copy(empty_file, tmp_path / "casp.duckdb"), write=True) as database:
        yield database


@pytest.fixture(scope="session")
def official_file(data, empty_file, tmp_path_factory):
    """The lists and official tables of CASP8, CASP13 and CASP14."""
    path = shutil.copy(empty_file, tmp_path_factory.mktemp("official") / "official.duckdb")
    with Database(path, write=True) as database:
        assert not any(tally.rejections for tally in load_official(database, data))
    return path


@pytest.fixture(scope="session")
def official(official_file):
    with Database(official_file) as database:
        yield database.connection
