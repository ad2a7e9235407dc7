import pytest

from support.progress import match


def classes(study):
    return dict(study.rows("select unit, difficulty_class from phase_diagram"))


def test_neighbours_are_the_templates_within_85_percent_of_the_longest(study):
    match(study, "a", 80, aligned_length=100, identity=10, rmsd=2)
    match(study, "b", 68, aligned_length=85, identity=14, rmsd=3)
    match(study, "c", 67.2, aligned_length=84, identity=90, rmsd=1)
    columns = "neighbour_count, coverage_pct, seq_id_pct, neighbour_rmsd, longest_length, longest_rmsd"
    assert study.rows(f"select {columns} from phase_diagram") == [(2, 74, 12, 2.5, 100, 2)]


def test_coverage_stands_in_for_a_missing_length(study):
    match(study, "a", 60)
    match(study, "b", 51, aligned_length=51)
    match(study, "c", 50)
    assert study.rows("select neighbour_count, coverage_pct from phase_diagram") == [(2, 55.5)]


def test_classes(study):
    for unit, coverage, contacts in [
        ("T1-D1", 30, 10),
        ("T2-D1", 60, 25),
        ("T3-D1", 59.9, None),
        ("T4-D1", 70, 24),
        ("T5-D1", 40, 24),
        ("T6-D1", 95, 90),
    ]:
        match(study, "a", coverage, unit=unit, conserved_contacts_pct=contacts)
    study.add("unit_flag", unit_id=study.unit("T1-D1"), has_motif=True)
    study.add("unit_flag", unit_id=study.unit("T6-D1"), is_found_by_blast=True)
    study.score("T4-D1", "001", tm_score=0.49)
    study.score("T5-D1", "001", 4, tm_score=0.5)
    study.unit("T7-D1")
    assert list(dict(sorted(classes(study).items())).values()) == [
        "easy",
        "medium",
        "hard",
        "impossible",
        "hard",
        None,
        None,
    ]


@pytest.mark.parametrize(("is_included", "expected"), [(False, "impossible"), (True, "hard")])
def test_a_late_entrant_makes_a_unit_possible_only_if_included(study, is_included, expected):
    match(study, "a", 40, conserved_contacts_pct=10)
    study.score("T1-D1", "001", tm_score=0.2)
    study.group("mine", is_late=True)
    study.score("T1-D1", "mine", tm_score=0.9)
    study.set(include_late_entrants=is_included)
    assert classes(study) == {"T1-D1": expected}


def test_a_domains_flags_hold_for_its_untrimmed_form(study):
    match(study, "a", 40, unit="T1-D1-untrimmed")
    study.add("unit_flag", unit_id=study.unit("T1-D1"), has_motif=True)
    assert classes(study)["T1-D1-untrimmed"] == "easy"


def test_a_targets_flags_hold_for_domains_that_have_none(study):
    match(study, "a", 40)
    match(study, "a", 40, unit="T1-D2")
    study.add("unit_flag", unit_id=study.unit("T1"), has_motif=True)
    study.add("unit_flag", unit_id=study.unit("T1-D2"), has_motif=False)
    assert classes(study) == {"T1": None, "T1-D1": "easy", "T1-D2": "hard"}
