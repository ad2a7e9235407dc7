import pytest

from support.progress import field


@pytest.fixture
def contest(study):
    study.set(top_group_count=2)
    field(study, "T1-D1", s1=[40, 90], s2=[60], a=[60], b=[10])
    field(study, "T2-D1", s1=[20], a=[80], b=[70])
    field(study, "T3-D1", a=[50])
    field(study, "T4-D1", s1=[50], a=[0])
    field(study, "T5-D1", s1=[50], a=[25])
    study.target("T5", kind="server_only")
    return study


def test_servers_hold_three_of_eight_places_on_two_of_four_units(contest):
    assert contest.rows("from server_top_six") == [("E1", 4, 37.5, 50)]


def test_ratio_is_null_without_both_sides(contest):
    assert contest.rows("select unit, ratio from server_human_ratio order by 1") == [
        ("T1-D1", 1.5),
        ("T2-D1", 0.25),
        ("T3-D1", None),
        ("T4-D1", None),
    ]


def test_there_is_no_share_until_some_group_is_known_to_be_a_server(study):
    study.set(top_group_count=1)
    field(study, "T1-D1", a=[50], b=[40])
    assert study.rows("from server_top_six") == [("E1", 1, None, None)]
    study.group("b", is_server=True)
    assert study.rows("from server_top_six") == [("E1", 1, 0, 0)]
