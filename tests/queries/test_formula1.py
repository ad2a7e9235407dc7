def letters(study, measure="cspc"):
    return dict(study.rows(f"select group_code, letter from formula1_letters where measure = '{measure}'"))


def standings(study):
    columns = "group_code, fold_points, accuracy_points, rank"
    return study.rows(f"select {columns} from formula1_standings where measure = 'cspc' order by group_code")


def test_letters_go_to_first_models_with_the_fold(study):
    for group, cspc in zip("abcdefgh", [70, 60, 60, 50, 40, 30, 20, None], strict=True):
        study.score("T1-D1", group, cspc=cspc, tm_score=0.5)
    study.score("T1-D1", "i", cspc=99, tm_score=0.49)
    study.score("T1-D1", "i", 2, cspc=99, tm_score=0.9)
    study.group("late", is_late=True)
    study.score("T1-D1", "late", cspc=99, tm_score=0.9)
    assert letters(study) == dict(zip("abcdefghi", [*"ABBDEFFF", None], strict=True))
    assert [row[2] for row in standings(study)] == [6, 5, 5, 3, 2, 1, 1, 1, 0]


def test_verdicts_replace_tm_scores_on_their_unit(study):
    study.score("T1-D1", "a", cspc=10, tm_score=0.1)
    study.score("T1-D1", "b", cspc=90, tm_score=0.9)
    study.add("fold_verdict", unit_id=study.unit("T1-D1"), model_id=study.model("T1", "a"), is_correct=True)
    assert letters(study) == {"a": "A", "b": None}


def test_none_earns_points_only_on_a_new_fold_and_folds_outrank_accuracy(study):
    for unit, category in [("T1-D1", "TBM"), ("T2-D1", "FM"), ("T3-D1", None), ("T4-D1", "FM")]:
        study.domain(unit, category)
        study.model(unit[:2], "none", predicts_new_fold=True)
    study.add("unit_flag", unit_id=study.unit("T3-D1"), is_new_fold=True)
    study.add("unit_flag", unit_id=study.unit("T4-D1"), is_new_fold=False)
    study.score("T1-D1", "a", cspc=50, tm_score=0.8)
    study.score("T1-D1", "b", cspc=50, tm_score=0.8)
    assert standings(study) == [("a", 1, 6, 2), ("b", 1, 6, 2), ("none", 2, 2, 1)]


def test_server_only_targets_do_not_count(study):
    study.target("T2", kind="server_only")
    study.score("T1-D1", "a", cspc=50, tm_score=0.8)
    study.score("T2-D1", "a", cspc=50, tm_score=0.8)
    assert standings(study) == [("a", 1, 6, 1)]


def test_sf_is_a_share_of_the_models_length(study):
    study.score("T1-D1", "a", sf0=40, sf4=10, predicted_count=100, tm_score=0.6)
    study.score("T1-D1", "b", sf0=10, sf4=20, predicted_count=50, tm_score=0.6)
    assert letters(study, "sf") == {"a": "B", "b": "A"}


def test_there_is_no_table_without_the_measure_or_without_judged_folds(study):
    study.score("T1-D1", "a", gdt_ts=50, tm_score=0.8)
    study.experiment = "E2"
    study.score("T1-D1", "a", gdt_ts=50)
    assert study.rows("select experiment, measure from formula1_standings") == [("E1", "gdt_ts")]


def test_agreement_between_measures_and_with_the_assessor(study):
    for group, cspc, asp4, rank in [
        ("a", 40, 30, 9),
        ("b", 30, 40, 8),
        ("c", 20, 20, 2),
        ("d", 10, 20, None),
    ]:
        study.score("T1-D1", group, cspc=cspc, asp4=asp4, tm_score=0.8)
        if rank:
            study.add("assessor_rank", group_id=study.group(group), rank=rank)
    study.set(formula1_leaders=2)
    query = "select other, group_count, spearman_r, shared_leaders from formula1_agreement"
    # Ranks 1, 2, 3, 4 against 2, 1, 3.5, 3.5.
    assert study.rows(f"{query} where measure = 'cspc' order by other") == [
        ("asp4", 4, round(3.5 / (5 * 4.5) ** 0.5, 6), 2),
        ("assessor", 3, -1, 0),
    ]


def test_a_group_with_no_points_is_no_leader(study):
    study.score("T1-D1", "a", cspc=10, asp4=10, tm_score=0.2)
    assert study.rows("select distinct spearman_r, shared_leaders from formula1_agreement") == [(None, 0)]


def test_casp13(official):
    assert official.execute(
        """select group_code, fold_points, accuracy_points from formula1_standings
        where experiment = 'CASP13' and measure = 'gdt_ts' and rank <= 3 order by rank"""
    ).fetchall() == [("043", 87, 261), ("322", 87, 189), ("145", 86, 127)]


def test_a_late_entrants_tm_score_does_not_make_a_unit_judged(study):
    study.group("late", is_late=True)
    study.score("T1-D1", "a", gdt_ts=80)
    study.score("T1-D1", "late", gdt_ts=70, tm_score=0.8, computed=True)
    assert study.rows("from formula1_letters") == []


def test_a_verdict_on_a_late_entrant_leaves_the_fields_folds_to_the_tm_score(study):
    study.group("late", is_late=True)
    study.score("T1-D1", "a", gdt_ts=80, tm_score=0.8)
    study.add(
        "fold_verdict", unit_id=study.unit("T1-D1"), model_id=study.model("T1", "late"), is_correct=True
    )
    assert study.rows("select group_code, letter from formula1_letters") == [("a", "A")]
