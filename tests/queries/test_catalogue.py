from pathlib import Path

import pytest

from caspdb.queries import catalogue
from caspdb.queries.definitions import definitions, parse_definition, views
from caspdb.queries.lock import lock_text, unversioned_changes
from caspdb.schema.errors import CaspdbError

LOCK = Path(__file__).parents[2] / "queries" / "views.lock"


def small_catalogue(factor=2, version=1):
    texts = {
        "a_top": "-- Top?\n-- grain: name\n-- version: 1\n\nselect name, n from b_base",
        "b_base": "-- Base,\n--   continued?\n-- grain: name\n-- version: 1\n-- column n: It's a number.\n\n"
        "select name, c_times(ordinal) as n from experiment",
        "c_times": f"-- Times?\n-- version: {version}\n\ncreate macro c_times(x) as {factor} * x",
        "d_apart": "-- Apart?\n-- grain: x\n-- version: 1\n\nwith a_top as (select 1 as x) from a_top",
    }
    return {name: parse_definition(name, "test", text) for name, text in texts.items()}


def fingerprints(connection):
    return dict(connection.sql("select name, fingerprint from installed_view").fetchall())


def test_no_view_has_changed_without_a_new_version():
    assert unversioned_changes(LOCK.read_text(), definitions()) == []
    assert LOCK.read_text() == lock_text(definitions()), (
        "run: python -m caspdb.queries.lock queries/views.lock"
    )


def test_the_lock_notices_a_change_under_the_same_version():
    locked = lock_text(small_catalogue())
    assert unversioned_changes(locked, small_catalogue(factor=3)) == ["c_times"]
    assert unversioned_changes(locked, small_catalogue(factor=3, version=2)) == []


def test_a_fingerprint_covers_all_that_a_view_reads(tables):
    catalogue.install(tables, small_catalogue())
    before = fingerprints(tables)
    catalogue.install(tables, small_catalogue(factor=3))
    changed = {name for name, fingerprint in fingerprints(tables).items() if fingerprint != before[name]}
    assert changed == {"a_top", "b_base", "c_times"}


def test_comments_give_question_version_and_inherited_meanings(tables):
    catalogue.install(tables, small_catalogue())
    [(comment,)] = tables.sql("select comment from duckdb_views() where view_name = 'b_base'").fetchall()
    assert comment == f"Base, continued? [version 1, fingerprint {fingerprints(tables)['b_base']}]"
    assert catalogue.column_descriptions(tables, "a_top") == [
        ("name", "VARCHAR", "The experiment's name, such as CASP13."),
        ("n", "INTEGER", "It's a number."),
    ]


def test_a_view_that_a_release_dropped_goes_and_the_users_own_stays(tables):
    catalogue.install(tables, small_catalogue())
    tables.execute("create view mine as from b_base")
    catalogue.install(tables, {name: each for name, each in small_catalogue().items() if name != "a_top"})
    names = tables.sql("select view_name from duckdb_views() where not internal order by 1").fetchall()
    assert names == [("b_base",), ("d_apart",), ("mine",)]


@pytest.mark.parametrize("own", ["view a_top as select 1", "table a_top (x int)", "macro c_times(x) as x"])
def test_the_users_object_is_not_overwritten_by_a_new_one(tables, own):
    tables.execute(f"create {own}")
    with pytest.raises(CaspdbError, match="rename your"):
        catalogue.install(tables, small_catalogue())


def test_every_table_view_and_column_has_a_comment(study):
    assert not study.rows(
        """select table_name, column_name from duckdb_columns() where not internal and comment is null
        union all select table_name, null from duckdb_tables() where comment is null
        union all select view_name, null from duckdb_views() where not internal and comment is null"""
    )


@pytest.mark.parametrize("view", views().values(), ids=views())
def test_a_view_runs_on_an_empty_database_and_has_its_grain(study, view):
    rows = study.connection.view(view.name)
    assert set(view.grain) <= set(rows.columns)
    assert "?" in view.question
    rows.fetchall()


STABLE_COLUMNS = {
    "model_scores": "target unit group_code group_name is_server model_number source "
    "gdt_ts gdt_ha rmsd tm_score lddt lddt_ca al0 al4 cspc",
    "server_top_six": "unit_count server_share_pct units_with_server_pct",
    "server_human_ratio": "unit ratio",
    "model_selection": "cohort group_code first_is_best_pct best_to_first_ratio",
    "top_six_chance": "hits observed_groups expected_groups",
    "unit_difficulty": "unit coverage_pct seq_id_pct relative_difficulty difficulty_class",
    "progress_trend": "measure c0 c1 c2",
    "formula1_standings": "measure group_code fold_points accuracy_points rank",
    "home_run_counts": "rule unit difficulty_class accurate_groups",
    "group_ranking": "formula cohort model_choice category group_code sum_z_floor0 rank",
}


@pytest.mark.parametrize("view", STABLE_COLUMNS)
def test_the_main_views_keep_the_columns_that_users_rely_on(study, view):
    assert {"experiment", *STABLE_COLUMNS[view].split()} <= set(study.connection.view(view).columns)
