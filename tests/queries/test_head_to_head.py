import numpy as np
import pytest
from scipy import stats

OURS = [61, 48.5, 70, 33, 90, 55, 42, 77, 68, 51, 39, 84]
THEIRS = [55, 50, 62.5, 33, 81, 57, 30, 70, 69, 44, 35, 80]


def enter(study, group, values, order=1):
    for number, value in list(enumerate(values, 10))[::order]:
        study.score(f"T{number}-D1", group, gdt_ts=value)


def duel(study, columns, group="a", rival="b"):
    arguments = f"'{study.experiment}', 'gdt_ts', 'all', 'first', 'all', '{group}', ['{rival}']"
    return study.rows(f"select {columns} from duels({arguments})")[0]


def test_pairs_are_compared_on_common_units_as_scipy_does(study):
    enter(study, "a", [*OURS, 99])
    enter(study, "b", THEIRS)
    test = stats.ttest_rel(OURS, THEIRS)
    columns = "group_code, common_units, wins, losses, mean_difference, t, p_value"
    t, p = round(test.statistic, 6), round(test.pvalue, 6)
    rows = [("a", 12, 8, 3, round(52 / 12, 6), t, p), ("b", 12, 3, 8, round(-52 / 12, 6), -t, p)]
    assert study.rows(f"select {columns} from head_to_head order by group_code") == rows
    assert duel(study, columns) == rows[0]


def test_one_unit_or_a_constant_difference_has_no_test(study):
    enter(study, "a", [50.1, 60.2])
    enter(study, "b", [40.1, 50.2])
    enter(study, "c", [30])
    query = "select rival_code, t, p_value from head_to_head where group_code = 'a' order by 1"
    assert study.rows(query) == [("b", None, None), ("c", None, None)]
    assert duel(study, "bootstrap_low, bootstrap_high", rival="c") == (None, None)


def test_a_smaller_rmsd_wins(study):
    study.add("formula_weight", formula="close", measure="rmsd", weight=1)
    study.score("T1-D1", "a", rmsd=2)
    study.score("T1-D1", "b", rmsd=5)
    query = "select basis, wins, mean_difference from head_to_head where group_code = 'a'"
    assert study.rows(query) == [("rmsd", 1, 3)]


def test_bootstrap_is_near_scipys_and_does_not_depend_on_load_order(study):
    intervals = []
    for study.experiment, order in [("E1", 1), ("E2", -1)]:
        enter(study, "a", OURS, order)
        enter(study, "b", THEIRS, order)
        intervals.append(duel(study, "bootstrap_low, bootstrap_high"))
    low, high = intervals[0]
    assert intervals[1] == (low, high)
    assert duel(study, "bootstrap_low, bootstrap_high", "b", "a") == (-high, -low)
    reference = stats.bootstrap([np.subtract(OURS, THEIRS)], np.mean, method="percentile", rng=1)
    assert (low, high) == pytest.approx(reference.confidence_interval, abs=0.25)


def test_successive_draws_are_uniform_and_independent(study):
    cells = study.rows(
        """select uniform_draw(2 * range, 10), uniform_draw(2 * range + 1, 10), count(*)
        from range(50000) group by all"""
    )
    assert {cell[:2] for cell in cells} == {(i, j) for i in range(1, 11) for j in range(1, 11)}
    assert 0.001 < stats.chisquare([cell[2] for cell in cells]).pvalue < 0.999


def test_neighbours_are_the_nearest_groups_of_the_field(study):
    for group in ("late", "other"):
        study.group(group, is_late=True)
    for group, value in {"a": 90, "b": 80, "late": 75, "other": 74, "c": 70, "d": 30, "e": 20}.items():
        enter(study, group, [value, value + 1])
    query = """select side, rival_rank, rival_code, common_units, mean_difference
        from neighbours('E1', 'gdt_ts', 'all', 'first', 'all', '{}')"""
    assert study.rows(query.format("late")) == [("above", 2, "b", 2, -5), ("below", 4, "c", 2, 5)]
    assert study.rows(query.format("a")) == [("below", 2, "b", 2, 10)]
