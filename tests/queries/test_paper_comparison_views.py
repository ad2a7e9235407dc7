from support.progress import field, match

QUERY = "select statistic, subject, computed from paper_comparison where paper = 'CASP8'"


def computed(study):
    return {
        (statistic, subject): value for statistic, subject, value in study.rows(QUERY) if value is not None
    }


def test_an_empty_database_lists_every_printed_number_and_computes_none(study):
    (printed,) = study.rows("select count(*), 0 from printed_statistic")
    assert study.rows("select count(*), count(computed) from paper_comparison") == [printed]


def test_every_printed_statistic_but_lga_s_is_computed_from_a_small_casp8(study):
    study.experiment = "CASP8"
    study.set(selection_min_units=1, top_group_count=1)
    for unit, coverage, identity in [("T0392-D1", 100, 84), ("T0405-D2", 52, 9), ("T0434-D1", 61, 36)]:
        study.domain(unit, "FM" if coverage < 60 else "TBM")
        field(study, unit, a=[40, 1, 1, 1, 1], s=[26, 52, 1, 1, 1])
        study.score(unit, "s", al0=55)
        name = "1vae_A" if coverage == 100 else "2jv0_A"
        pair = match(study, name, coverage, identity, unit, swali_pct=50)
        study.add("naive_model", **pair, gdt_ts=coverage - 11, al0=50, run_id=1)
    match(study, "2o8j_B", 63, 18, "T0434-D1")
    trim = {"first_position": 1, "last_position": 22, "reason": "crystal contact"}
    study.add("residue_trim", target_id=study.target("T0392"), **trim)
    segment = {"segment_number": 1, "format": "TS", "source_id": 1}
    study.add("model_segment", segment_id=1, model_id=study.model("T0434", "a"), **segment)
    study.add("model_parent", segment_id=1, parent_number=1, name="2jv0_A")
    study.add(
        "printed_statistic",
        paper="CASP8",
        statistic="groups_with_top_six_places",
        experiment="CASP8",
        subject="1",
        value=0,
        qualifier="exactly",
        location="this test",
    )

    found = computed(study)
    printed = {statistic for statistic, *_ in study.rows(QUERY)}
    assert printed - {statistic for statistic, _ in found} == {"template_lga_s"}
    assert found.items() >= {
        (("server_human_ratio", "T0405-D2"), 1.3),
        (("server_human_ratio", "harder half"), 1.3),
        (("best_template_seq_id_pct", "T0434-D1"), 36),
        (("template_coverage_pct", "T0434-D1 2o8j_B"), 63),
        (("chosen_for_identity_count", "all"), 1),
        (("fm_max_seq_id_pct", "all"), 9),
        (("added_value_count", "clearly_above_swali"), 3),
        (("added_value_count", "large_gain_over_naive"), 1),
        (("equals_or_beats_naive_pct", "gdt_ts TBM"), 50),
        (("worst_best_to_first_ratio", "all"), 2),
        (("trimmed_sole_residue_count", "crystal contact"), 22),
        (("models_with_parent", "T0434 2jv0"), 1),
    }


def test_a_total_over_the_eight_rounds_needs_all_eight(study):
    query = (
        "select value from casp8_added_value_statistics where experiment = 'all' and subject = 'above_swali'"
    )
    for number in range(1, 9):
        if number == 8:
            assert study.rows(query) == []
        study.experiment = f"CASP{number}"
        study.score("T1-D1", "a", gdt_ts=50, al0=60)
        match(study, "t", 60, 20, swali_pct=50)
    assert study.rows(query) == [(8,)]
