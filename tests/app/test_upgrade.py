import shutil
from importlib.resources import files

import duckdb
import pytest

from caspdb import CaspdbError, Database, database_file, upgrade
from caspdb.migrations import history, runner
from caspdb.migrations.history import revisions
from caspdb.schema.tables import metadata
from support.small_round import drafts, round_file, round_folder, sound_rows, stored_rows

OWN_WORK = """
    create table notes as select 'T1001' as target, 'a good one' as note;
    create view noted as select count(*) as scores from model_scores join notes using (target);
    create macro doubled(x) as 2 * x;
    create schema backup;
    create table backup.installed_view as select 1 as own;
    update parameter set value = '2' where name = 'naive_template_count';
    insert into formula_weight values ('mine', 'lddt', 1)"""
NEXT_REVISION = """
from alembic import op

revision, down_revision = "9999", "{last}"

def upgrade():
    op.execute("alter table score add column remark varchar")
    op.execute("{statement}")
"""


def execute(path, statements):
    with duckdb.connect(path) as connection:
        connection.execute(statements)


@pytest.fixture
def path(tmp_path_factory, tmp_path):
    return round_file(tmp_path_factory, tmp_path)


@pytest.fixture
def add_revision(tmp_path_factory, monkeypatch):
    """Make this a release with one more migration."""

    def add(statement):
        folder = shutil.copytree(files("caspdb.migrations"), tmp_path_factory.mktemp("next") / "migrations")
        text = NEXT_REVISION.format(last=revisions()[-1], statement=statement)
        (folder / "versions" / "r9999_add_remarks.py").write_text(text)
        monkeypatch.setattr(runner, "files", lambda _: folder)
        monkeypatch.setattr(history, "files", lambda _: folder / "versions")

    return add


@pytest.mark.parametrize("revision", revisions())
def test_a_populated_database_of_every_revision_opens_whole(revision, tmp_path, tmp_path_factory):
    """The old file gets the tables and columns that it shares with today's scored round."""
    runner.migrate(path := tmp_path / "old.duckdb", revision)
    kept = {}
    with duckdb.connect(path) as old:
        old.execute(f"attach '{round_folder(tmp_path_factory) / 'scored.duckdb'}' as today (read_only)")
        shared = """select list(column_name) from duckdb_columns()
            where database_name = 'old' and table_name = ? and column_name in ?"""
        for table in metadata.sorted_tables:
            [(names,)] = old.execute(shared, [table.name, table.columns.keys()]).fetchall()
            if names and table.name != "installed_view":
                columns = ", ".join(f'"{name}"' for name in names)
                old.execute(f"insert into {table.name} by name select {columns} from today.{table.name}")
                query = f"select {columns} from {table.name} order by all"
                kept[query] = old.sql(query).fetchall()
    assert upgrade(path)
    with Database(path) as database:
        assert database.check() == []
        assert {query: database.connection.sql(query).fetchall() for query in kept} == kept
        assert len(database.view("model_scores")) > 200


def test_the_next_migration_keeps_every_row_and_the_users_own_work(path, add_revision):
    execute(path, OWN_WORK)
    path.chmod(0o640)
    before = sound_rows(path)
    with Database(path) as database:
        scores = database.view("model_scores")
    add_revision("select 1")
    with pytest.raises(CaspdbError, match="run `caspdb upgrade`"):
        Database(path)
    assert upgrade(path)
    after = sound_rows(path)
    assert {table for table in before if before[table] != after[table]} == {"alembic_version", "score"}
    with Database(path) as database:
        assert database.view("model_scores").equals(scores)
        assert database.sql("select doubled(scores) from noted").item() == 2 * len(
            scores.filter(target="T1001")
        )
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_failed_migration_leaves_the_original_byte_for_byte(path, add_revision):
    before = path.read_bytes()
    add_revision("select error('the migration broke')")
    with pytest.raises(CaspdbError, match=r"is unchanged.*the migration broke"):
        upgrade(path)
    assert path.read_bytes() == before
    assert drafts(path.parent) == []


def test_old_and_retired_views_give_way_through_a_link_to_the_file(path):
    before = stored_rows(path)
    execute(
        path,
        """create or replace view units as select 1; create view retired as select 1;
        update installed_view set version = 0, text_hash = 'old' where name = 'units';
        insert into installed_view values ('retired', 'view', 1, 'old', 'old')""",
    )
    (link := path.with_name("link.duckdb")).symlink_to(path)
    assert upgrade(link)
    assert link.is_symlink()
    assert sound_rows(path) == before


def test_a_users_table_is_never_replaced_by_a_new_view_of_its_name(path):
    execute(
        path,
        """drop view rejections; delete from installed_view where name = 'rejections';
        create table "Rejections" as select 'mine' as whose""",
    )
    before = path.read_bytes()
    with pytest.raises(CaspdbError, match=r"(?i)rejections"):
        upgrade(path)
    assert path.read_bytes() == before


def test_a_commit_that_lands_during_the_copy_is_not_lost(path, monkeypatch):
    copy = shutil.copy

    def copy_then_write(source, destination):
        copy(source, destination)
        execute(path, "create table late as select 1")

    monkeypatch.setattr(database_file.shutil, "copy", copy_then_write)
    with pytest.raises(CaspdbError, match="changed during the upgrade"):
        upgrade(path)
    assert sound_rows(path)["late"]
