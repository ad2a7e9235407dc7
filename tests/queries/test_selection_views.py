import pytest

from support.progress import field

QUERY = "select cohort, group_code, first_is_best_pct, best_to_first_ratio from model_selection order by all"


@pytest.fixture
def selectors(study):
    study.set(selection_min_units=2)
    field(study, "T1-D1", a=[50, 50, 1, 1, 1, 99], s=[20, 1, 1, 1, 30], b=[90] * 5)
    field(study, "T2-D1", a=[40, 1, 60, 1, 1], s=[0, 1, 1, 1, 30], b=[90, 90, 90, 90, None])
    field(study, "T3-D1", a=[1, 2, 3, 4, 5], s=[9, 1, 1, 1, 1])
    study.target("T3", kind="server_only")
    return study


def test_only_full_sets_of_five_count_and_a_tie_is_a_success(selectors):
    assert selectors.rows(QUERY) == [
        ("all", "a", 50, 1.25),
        ("all", "s", 0, 1.5),
        ("servers", "s", 33.333333, 1.25),
    ]


def test_only_the_most_accurate_groups_are_shown(selectors):
    selectors.set(selection_group_count=1)
    assert [row[:2] for row in selectors.rows(QUERY)] == [("all", "a"), ("servers", "s")]
