"""A small simulated round, loaded and scored once for all tests, and ways to compare what is on disk."""

import shutil
from functools import cache

import duckdb

from caspdb import Database
from caspdb.simulation.rounds import KINDS, Round

ROUND = Round(1, target_count=3, group_count=7)
"""T1001 has a trim, T1002 two domains, and group 007 sends alignments."""


def load(database, inputs, experiment=ROUND.name, kinds=KINDS):
    for kind in kinds:
        assert not database.ingest(kind, experiment, inputs / kind, jobs=1).rejections


def round_folder(tmp_path_factory):
    """Holds `inputs`, `unscored.duckdb` and `scored.duckdb`. Copy them before changing them."""
    return _filled(tmp_path_factory.getbasetemp() / "small_round")


@cache
def _filled(folder):
    ROUND.write(folder / "inputs", map)
    with Database(folder / "unscored.duckdb", write=True) as database:
        load(database, folder / "inputs")
    with Database(shutil.copy(folder / "unscored.duckdb", folder / "scored.duckdb"), write=True) as database:
        database.score(per_residue=True, jobs=1)
    return folder


def round_file(tmp_path_factory, folder, state="scored"):
    """A copy of one of the databases, as `casp.duckdb` in the folder."""
    return shutil.copy(round_folder(tmp_path_factory) / f"{state}.duckdb", folder / "casp.duckdb")


def table_rows(connection):
    """The sorted hashes of each table's rows."""
    tables = connection.sql("select schema_name, table_name from duckdb_tables() where not temporary")
    return {
        table: connection.sql(f"select hash(line) from {schema}.{table} as line order by 1")
        .to_arrow_table()[0]
        .to_pylist()
        for schema, table in tables.fetchall()
    }


def stored_rows(path):
    with duckdb.connect(path, read_only=True) as connection:
        return table_rows(connection)


def sound_rows(path):
    """The rows of a database that must open and pass `check`."""
    with Database(path) as database:
        assert database.check() == []
        return table_rows(database.connection)


def file_bytes(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def drafts(folder):
    return list(folder.rglob(".*"))
