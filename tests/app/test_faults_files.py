"""Files that are not ours, files in use, and disks that fill."""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import pytest

from caspdb import CaspdbError, Database, upgrade
from support.commands import caspdb
from support.small_round import ROUND, drafts, file_bytes, round_file, round_folder, sound_rows

NEWER = {
    "tables": "update alembic_version set version_num = '9999'; drop table score",
    "a changed view": "update installed_view set version = 999, text_hash = 'new' where name = 'units'",
    "an added view": """insert into installed_view values ('novelty', 'view', 1, 'new', 'new');
        comment on table alembic_version is 'The revision of the tables, as left by caspdb 10.0.0'""",
}


def write_duckdb(path, statements="create table alembic_version as select 'abc' as version_num"):
    with duckdb.connect(path) as connection:
        connection.execute(statements)


def write_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table notes (note)")


FOREIGN = {
    "DuckDB": write_duckdb,
    "SQLite": write_sqlite,
    "empty": lambda path: path.touch(),
    "text": lambda path: path.write_text("target,sequence\n" * 1000),
    "folder": lambda path: path.mkdir(),
}


def assert_refused_untouched(path, message):
    before = file_bytes(path.parent)
    for attempt in (Database, lambda path: Database(path, write=True), upgrade):
        with pytest.raises(CaspdbError, match=message):
            attempt(path)
    assert file_bytes(path.parent) == before


@pytest.mark.parametrize("name", ["casp.duckdb", "scores.csv"])
@pytest.mark.parametrize("kind", FOREIGN)
def test_a_file_that_is_not_ours_is_refused_untouched(kind, name, tmp_path):
    FOREIGN[kind](tmp_path / "made")
    assert_refused_untouched((tmp_path / "made").rename(tmp_path / name), "not a caspdb database")


@pytest.mark.parametrize("change", NEWER)
def test_a_newer_releases_database_is_refused_untouched(change, empty_file, tmp_path):
    write_duckdb(path := shutil.copy(empty_file, tmp_path / "casp.duckdb"), NEWER[change])
    assert_refused_untouched(path, "a newer release")


def test_a_copy_that_was_cut_short_is_refused_untouched(empty_file, tmp_path):
    (path := tmp_path / "casp.duckdb").write_bytes(empty_file.read_bytes()[:20_000])
    assert_refused_untouched(path, "cannot open")


def test_a_second_process_is_told_who_holds_the_file(database):
    for command in ("status", "upgrade"):
        message = caspdb(command, "--db", database.path, status=1).stderr
        assert "is in use by" in message
        assert f"(PID {os.getpid()})" in message


def test_readers_share_the_file_and_keep_a_writer_out(empty_file):
    with Database(empty_file):
        caspdb("status", "--db", empty_file)
        assert "is in use by" in caspdb("score", "--db", empty_file, status=1).stderr
        with pytest.raises(CaspdbError, match="already open in this program"):
            Database(empty_file, write=True)


def test_commits_that_are_only_in_the_log_survive_an_upgrade(empty_file, tmp_path):
    path = shutil.copy(empty_file, tmp_path / "casp.duckdb")
    crash = """import caspdb, os
database = caspdb.Database(write=True)
database.sql("create table notes as select 1")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash], cwd=tmp_path, check=True)
    assert (tmp_path / "casp.duckdb.wal").exists()
    assert sound_rows(path)["notes"]
    upgrade(path)
    assert sound_rows(path)["notes"]
    assert list(tmp_path.iterdir()) == [path]


def room_for(size):
    """A cap on the size of files fails a write part of the way through, as a full disk does."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_disk_too_full_for_a_new_database_leaves_no_file(tmp_path):
    done = caspdb("ingest", "papers", cwd=tmp_path, status=1, preexec_fn=room_for(5_000))
    assert "File too large" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["ingest", "score", "upgrade", "export"])
def test_a_full_disk_gives_a_plain_message_and_loses_nothing(command, tmp_path, tmp_path_factory):
    path = round_file(tmp_path_factory, tmp_path, "scored" if command == "export" else "unscored")
    arguments = {
        "ingest": ("models", "-e", f"{ROUND.name}b", round_folder(tmp_path_factory) / "inputs" / "models"),
        "export": ("gdt_curve", "--out", "out"),
    }.get(command, ())
    before = sound_rows(path)
    message = caspdb(command, *arguments, cwd=tmp_path, status=1, preexec_fn=room_for(100_000)).stderr
    assert "File too large" in message
    assert len(message.splitlines()) == 1
    after = sound_rows(path)
    assert all(set(rows) <= set(after[table]) for table, rows in before.items())
    assert drafts(tmp_path) == []
    assert not (tmp_path / "out").exists()
    caspdb(command, *arguments, cwd=tmp_path)
    assert sound_rows(path)
