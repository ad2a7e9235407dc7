import pytest


def counts(study, rule):
    return dict(study.rows(f"select unit, accurate_groups from home_run_counts where rule = '{rule}'"))


@pytest.mark.parametrize(
    ("rule", "measures", "expected"),
    [
        ("casp2", {"asp4": 50, "cspc": 25, "predicted_pct": 100}, 0),
        ("casp2", {"asp4": 50.1, "cspc": 0, "predicted_pct": 45}, 1),
        ("casp2", {"cspc": 25.1, "predicted_pct": 45}, 1),
        ("casp2", {"cspc": 90, "predicted_pct": 44.9}, 0),
        ("casp2", {"cspc": 90}, None),
        ("casp3", {"sf0": 20, "sf4": 10, "predicted_count": 60, "predicted_pct": 60}, 1),
        ("casp3", {"sf0": 20, "sf4": 9, "predicted_count": 60, "predicted_pct": 60}, 0),
        ("casp3", {"gdt_ts": 99, "predicted_pct": 100}, None),
        ("gdt_ts_50", {"gdt_ts": 50}, 1),
        ("gdt_ts_90", {"gdt_ts": 89.99}, 0),
    ],
)
def test_thresholds(study, rule, measures, expected):
    study.score("T1-D1", "a", **measures)
    assert counts(study, rule) == {"T1-D1": expected}


def test_a_group_counts_once_and_a_late_entrant_not_at_all(study):
    study.group("late", is_late=True)
    for group, number in [("a", 1), ("a", 2), ("b", 5), ("late", 1)]:
        study.score("T1-D1", group, number, gdt_ts=60)
    study.unit("T2-D1")
    assert counts(study, "gdt_ts_50") == {"T1-D1": 2, "T2-D1": 0}
    assert counts(study, "casp3") == {"T1-D1": None, "T2-D1": None}


def test_casp2_asks_for_a_bet_of_a_fifth_on_the_fold(study):
    bets = [("timid", 1, 0.1, 40), ("timid", 2, 0.9, 5), ("split", 1, 0.1, 40), ("split", 2, 0.1, 40)]
    for group, number, confidence, cspc in [*bets, ("silent", 1, None, 40)]:
        study.model("T1", group, number, confidence=confidence)
        study.score("T1-D1", group, number, cspc=cspc, predicted_pct=100)
    query = "select group_code, confidence_pct, is_accurate from home_runs join predictors using (group_id)"
    assert study.rows(f"{query} order by 1") == [
        ("silent", 20, True),
        ("split", 20, True),
        ("timid", 10, False),
    ]


def test_a_users_rule(study):
    limits = {"min_predicted_pct": 0, "min_confidence_pct": 0}
    study.add("accuracy_rule", rule="close", measure="rmsd", comparison="<", threshold=2, **limits)
    study.score("T1-D1", "a", rmsd=1.9)
    study.score("T1-D1", "b", rmsd=2)
    assert counts(study, "close") == {"T1-D1": 1}


def test_table_and_totals(study):
    study.add("unit_segment", unit_id=study.unit("T1-D1"), first_position=11, last_position=110)
    figures = {"coverage_pct": 70, "seq_id_pct": 9, "aligned_length": 70, "rmsd": 2.5, "source_id": 1}
    study.add("template_match", unit_id=study.unit("T1-D1"), template_id=study.template("a", "T1"), **figures)
    study.score("T1-D1", "a", gdt_ts=60, cspc=40, rmsd=3, predicted_count=80)
    study.score("T1-D1", "b", 3, gdt_ts=55, cspc=40, rmsd=4, predicted_count=90)
    study.score("T2-D1", "a", gdt_ts=50)
    study.score("T3-D1", "a", gdt_ts=20)
    query = "select * exclude (experiment, rule) from {} where rule = 'gdt_ts_50' order by all"
    assert study.rows(query.format("home_run_table"))[0] == (
        *("T1-D1", "medium", 100, 2),
        *(2.5, 70, 9, 70, 2.5),
        *("b", 3, 90, 4, 40),
    )
    assert study.rows(query.format("home_run_totals")) == [
        ("medium", 1, 1, 2, 2),
        ("unclassified", 2, 1, 1, 0.5),
    ]


def test_casp13(official):
    assert official.execute(
        """select count(*), sum(accurate_groups) from home_run_counts
        where experiment = 'CASP13' and rule = 'gdt_ts_50'"""
    ).fetchall() == [(112, 4981)]


def test_accurate_first_models_are_counted_apart(study):
    for group, number, gdt_ts in [("a", 1, 60), ("a", 2, 70), ("b", 1, 40), ("b", 4, 60)]:
        study.score("T1-D1", group, number, gdt_ts=gdt_ts)
    query = "select accurate_groups, accurate_first_models from home_run_counts where rule = 'gdt_ts_50'"
    assert study.rows(query) == [(2, 1)]
