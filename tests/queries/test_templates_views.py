import pytest

from support.progress import match


def test_late_templates_and_the_targets_own_entry_never_count(study):
    study.target("T1", deadline="2008-06-01", pdb_code="3own")
    study.unit("T1-D1")
    study.template("on_the_day", release_date="2008-06-01", pdb_code="1aaa")
    study.template("late", release_date="2008-06-02")
    study.template("own", release_date="2001-01-01", pdb_code="3own")
    study.template("undated", "T1")
    study.template("for_another_target", "T2")
    study.experiment = "E2"
    study.template("for_another_experiment")
    assert study.rows("select template, is_undated from unit_templates order by 1") == [
        ("on_the_day", False),
        ("undated", True),
    ]


def test_a_late_template_is_never_the_best(study):
    study.target("T1", deadline="2008-06-01")
    study.template("late", release_date="2009-01-01")
    match(study, "late", 99, 99)
    match(study, "early", 50, 10)
    assert study.rows("select template from best_template") == [("early",)]


def test_imported_figures_stand_and_computed_ones_fill_gaps(study):
    match(study, "b", 70, 20)
    match(study, "b", 90, 30, computed=True, swali_pct=65)
    match(study, "a", 70, computed=True)
    assert study.rows(
        "select template, coverage_pct, seq_id_pct, swali_pct, source, coverage_rank "
        "from template_matches order by 1"
    ) == [("a", 70, None, None, "computed", 1), ("b", 70, 20, 65, "imported", 2)]


def test_t0434_gets_the_papers_template(study):
    match(study, "2o8j_B", 63, 18, "T0434-D1")
    match(study, "2jv0_A", 61, 36, "T0434-D1")
    assert study.rows("select template, is_chosen_for_identity from best_template") == [("2jv0_A", True)]


@pytest.mark.parametrize(
    ("rivals", "best"),
    [
        ([(60.2, 25.1)], "rival0"),
        ([(60.1, 90)], "leader"),
        ([(63, 25)], "leader"),
        ([(63, None)], "leader"),
        ([(63.1, 19)], "rival0"),
        ([(62, 30), (61, 32), (59, 80)], "rival1"),
    ],
)
def test_margins_of_coverage_and_identity(study, rivals, best):
    match(study, "leader", 63.1, 18.1)
    for number, figures in enumerate(rivals):
        match(study, f"rival{number}", *figures)
    assert study.rows("select template from best_template") == [(best,)]


def test_the_best_naive_model_is_among_the_templates_of_most_coverage(study):
    study.set(naive_template_count=3)
    for name, coverage, gdt_ts, al0 in [
        ("a", 90, 60, 80),
        ("b", 80, 65, 70),
        ("c", 70, None, 0),
        ("d", 60, 99, 99),
    ]:
        study.add("naive_model", **match(study, name, coverage), gdt_ts=gdt_ts, al0=al0, run_id=1)
    assert study.rows("select template, naive_gdt_ts, naive_al0 from best_naive_model") == [("b", 65, 70)]
