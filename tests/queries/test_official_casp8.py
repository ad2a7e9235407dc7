"""The CASP8 paper's views on the official tables, against the values of a separate implementation."""

import pytest


def casp8(official, columns, view, rest=""):
    return official.sql(f"select {columns} from {view} where experiment = 'CASP8' {rest}").fetchall()


@pytest.mark.parametrize("view", ["official_units", "studied_units"])
def test_counts_of_domains(official, view):
    columns = "count(*), count_if(category = 'FM'), count_if(is_open_to_all)"
    assert casp8(official, columns, view) == [(164, 10, 71)]


def test_servers_in_the_top_six(official):
    found = casp8(official, "unit_count, server_share_pct, units_with_server_pct", "server_top_six")
    assert found == [pytest.approx((71, 26.477, 91.549), abs=5e-4)]


def test_the_two_units_where_servers_beat_humans_most(official):
    found = casp8(official, "unit, round(ratio, 4)", "server_human_ratio", "order by ratio desc limit 2")
    assert found == [("T0405-D2", 1.2680), ("T0466-D1", 1.0612)]


def test_the_best_selectors(official):
    columns = "cohort, group_code, round(first_is_best_pct, 3)"
    found = casp8(official, columns, "model_selection", "and selection_rank = 1 order by cohort")
    assert found == [("all", "256", 50.847), ("servers", "322", 54.658)]


def test_the_worst_ratio_of_best_to_first(official):
    worst = "and cohort = 'all' order by best_to_first_ratio desc limit 1"
    assert casp8(official, "group_code, round(best_to_first_ratio, 4)", "model_selection", worst) == [
        ("198", 1.1916)
    ]


def test_top_six_places_on_free_modelling_units_and_by_chance(official):
    rows = casp8(official, "observed_groups, expected_groups", "top_six_chance", "order by hits")
    observed, expected = zip(*rows, strict=True)
    assert observed == (105, 14, 10, 7, 1, 0, 1, 0, 0, 0, 0)
    assert expected[:5] == pytest.approx((90.5247, 36.7996, 9.0220, 1.4733, 0.1664), abs=5e-5)


def test_the_comparison_sets_our_value_beside_the_papers(official):
    share = "and statistic = 'server_share_pct'"
    found = casp8(official, "printed, computed, difference", "paper_comparison", share)
    assert found == [pytest.approx((29, 26.477, -2.523), abs=5e-4)]
