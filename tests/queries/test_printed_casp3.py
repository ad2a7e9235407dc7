import shutil

import duckdb
import pytest

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import papers
from support.study import Study


@pytest.fixture
def printed(empty_file, tmp_path):
    with duckdb.connect(shutil.copy(empty_file, tmp_path)) as connection:
        papers.load(Job(connection, 0, "papers"))
        yield Study(connection)


def test_loading_again_changes_nothing(tables):
    first, second = Job(tables, 0, "papers"), Job(tables, 0, "papers")
    papers.load(first)
    papers.load(second)
    assert [(job.tally.loaded, job.tally.unchanged) for job in (first, second)] == [(56, 0), (0, 56)]


def test_table_1s_letters_give_its_points_and_order(printed):
    query = "select {} from printed_formula1 order by printed_position"
    points = printed.rows(query.format("printed_fold_points, printed_accuracy_points"))
    assert len(points) == 36
    assert printed.rows(query.format("fold_points, accuracy_points")) == points
    assert printed.rows(query.format("rank")) == [(points.index(row) + 1,) for row in points]


def test_table_2s_figures_give_its_classes_and_totals(printed):
    assert printed.rows("select count(*) from printed_home_runs where difficulty_class = printed_class") == [
        (20,)
    ]
    query = "select experiment, difficulty_class, accurate_models from printed_home_run_totals order by all"
    assert printed.rows(query) == [
        ("CASP2", "easy", 30),
        ("CASP2", "hard", 0),
        ("CASP2", "medium", 10),
        ("CASP3", "easy", 10),
        ("CASP3", "hard", 0),
        ("CASP3", "medium", 25),
    ]


def test_the_tables_give_the_quoted_statistics_that_need_no_models(printed):
    assert printed.rows(
        """select statistic, subject, computed from paper_comparison
        where paper = 'CASP3' and computed is distinct from printed order by all"""
    ) == [
        ("highest_seq_id_pct", "all", 17.2),
        ("leaders_shared_with_cspc", "sf", None),
        ("sf_asp4_r", "similar", None),
        ("sf_asp4_r", "similar_remote", None),
        ("sf_cspc_r", "similar_remote", None),
        ("units_in_class", "impossible", None),
        ("units_without_accurate_model", "all", None),
    ]


def test_a_loaded_round_takes_the_place_of_the_printed_one(printed):
    printed.experiment = "CASP3"
    printed.score("T1-D1", "212", cspc=50, sf0=60, sf4=0, predicted_count=90, predicted_pct=90, tm_score=0.7)
    match = {"unit_id": printed.unit("T1-D1"), "template_id": printed.template("a", "T1")}
    printed.add("template_match", **match, coverage_pct=70, source_id=1)
    assert printed.rows(
        """select statistic, subject, value from casp3_statistics
        where experiment = 'CASP3' and statistic like 'accura%' order by all"""
    ) == [("accuracy_points", "212", 6), ("accurate_models", "medium", 1)]
