import numpy as np
import pytest

from support.progress import field, match


def test_best_model_and_top_six_with_ties_gaps_and_a_late_entrant(study):
    study.set(top_group_count=2)
    study.group("late", is_late=True)
    field(study, "T1-D1", a=[50, 80, 80], b=[60], s=[60, None], c=[10], d=[None], late=[99])
    study.score("T1-D1", "c", al0=40)
    assert study.rows("select group_code, place, model_number, model_count from top_six order by 1") == [
        ("a", 1, 2, 3),
        ("b", 2, 1, 1),
        ("s", 2, 1, 1),
    ]
    assert study.rows(
        "select group_count, group_code, model_number, gdt_ts, top_six_gdt_ts, al0 from unit_bests"
    ) == [(4, "a", 2, 80, 70, 40)]


def test_the_unit_set_is_a_parameter(study):
    field(study, "T1-D1", a=[50])
    field(study, "T1", a=[30])
    study.add("unit_set_member", unit_set="chains", unit_id=study.unit("T1"))
    assert study.rows("select unit from unit_bests") == [("T1-D1",)]
    study.set(progress_unit_set="chains")
    assert study.rows("select unit from unit_bests") == [("T1",)]


@pytest.fixture
def two_rounds(study):
    match(study, "t", 90, 50, "T1-D1")
    match(study, "t", 70, 10, "T2-D1")
    match(study, "t", 99, None, "T3-D1")
    study.unit("T4-D1")
    study.target("T1", kind="server_only")
    study.experiment = "E2"
    match(study, "t", 70, 30, "T5-D1")
    return study


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        ("all", [1, 2.75, None, None, 2.25]),
        ("e1, E2", [1, 2.75, None, None, 2.25]),
        ("E1", [1, 2, None, None, None]),
    ],
)
def test_difficulty_is_the_mean_of_two_pooled_ranks(two_rounds, pool, expected):
    two_rounds.set(difficulty_experiments=pool)
    found = two_rounds.rows("select relative_difficulty from unit_difficulty order by unit")
    assert [value for (value,) in found] == expected


def test_difficulty_class_comes_from_the_phase_diagram(two_rounds):
    assert two_rounds.rows("select difficulty_class from unit_difficulty where unit = 'T2-D1'") == [
        ("medium",)
    ]


def test_difficulty_of_an_experiment(two_rounds):
    assert two_rounds.rows(
        "select * exclude (experiment) from experiment_difficulty where experiment = 'E1' order by 1"
    ) == [
        ("all", 4, 2, 80, 30, 0.818182),
        ("all_groups", 3, 1, 70, 10, 1.5),
        ("server_only", 1, 1, 90, 50, 0.428571),
    ]


@pytest.fixture
def added_value(study):
    """Above the template on T1, level with it on T2, below it on T3; T4 has no template."""
    for unit, category, gdt_ts, al0, identity in [
        ("T1-D1", "TBM-HA", 70.5, 60, 40),
        ("T2-D1", "FM/TBM", 60, 51, 20),
        ("T3-D1", "FM", 30, 25, 10),
        ("T4-D1", "FM", 20, None, None),
    ]:
        study.domain(unit, category)
        study.score(unit, "a", gdt_ts=gdt_ts, al0=al0)
        if identity:
            pair = match(study, "t", 80, identity, unit, True, swali_pct=50, swali_mask="1111100000")
            study.add("naive_model", **pair, gdt_ts=60.004, al0=50, run_id=1)
    study.score("T1-D1", "b", gdt_ts=10)
    study.add("placed_residues", **study.scored("T1-D1", "a"), mask="0111110100", run_id=1)
    study.add("placed_residues", **study.scored("T1-D1", "b"), mask="1111111111", run_id=1)
    study.add("placed_residues", **study.scored("T2-D1", "a"), mask="1111100001", run_id=1)
    return study


def test_value_added_on_each_unit(added_value):
    assert added_value.rows(
        "select al0_of_swali_pct, gain_over_naive, non_template_count, non_template_pct, "
        "non_template_placed_pct from unit_progress order by unit"
    ) == [(120, 10.496, 2, 20, 40), (102, -0.004, 1, 10, 20), (50, -30.004, None, None, None), (None,) * 5]


def test_counts_are_of_units_strictly_above_the_threshold(added_value):
    assert added_value.rows(
        "select criterion, above_count, unit_count from added_value_counts order by 1"
    ) == [
        ("above_swali", 2, 3),
        ("clearly_above_swali", 1, 3),
        ("large_gain_over_naive", 1, 3),
        ("large_non_template_share", 1, 2),
    ]


def test_best_model_against_naive_model(added_value):
    assert added_value.rows("select * exclude (experiment) from naive_model_comparison order by all") == [
        ("al0", "TBM", 2, 100, 100),
        ("al0", "all", 3, 66.666667, 66.666667),
        ("gdt_ts", "TBM", 2, 100, 50),
        ("gdt_ts", "all", 3, 66.666667, 33.333333),
    ]


@pytest.mark.parametrize(
    ("measure", "xs", "ys", "scale", "degree"),
    [
        ("gdt_ts", [1.5, 2, 2.5], [70.5, 60, 30], np.asarray, 2),
        ("al0_of_swali_pct", [40, 20, 10], [120, 102, 50], np.log, 1),
    ],
)
def test_curves_follow_polyfit_over_the_range_of_the_data(added_value, measure, xs, ys, scale, degree):
    found = added_value.rows(
        f"select x, value from progress_curves where measure = '{measure}' order by step"
    )
    grid = np.linspace(min(xs), max(xs), 51)
    expected = np.polyval(np.polyfit(scale(xs), ys, degree), scale(grid))
    np.testing.assert_allclose(found, np.column_stack([grid, expected]), atol=1e-6)


def test_trend(added_value):
    assert added_value.rows(
        "select c0, c1, c2, point_count from progress_trend where measure = 'gdt_ts'"
    ) == [(-15, 115.5, -39, 3)]


def test_score_tables_alone_give_rows_with_no_difficulty_and_no_fit(study):
    field(study, "T1-D1", a=[50])
    assert study.rows("select unit, relative_difficulty from unit_difficulty") == [("T1-D1", None)]
    assert study.rows("select measure, c0 from progress_trend order by 1") == [
        ("gdt_ts", None),
        ("top_six_gdt_ts", None),
    ]
    assert study.rows("from progress_curves") == []


def test_server_only_targets_are_not_plotted(added_value):
    added_value.target("T1", kind="server_only")
    assert added_value.rows("select min(unit) from progress_points") == [("T2-D1",)]
