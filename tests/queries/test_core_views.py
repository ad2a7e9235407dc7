import pytest


def add_counts(study, counts, *, group="001", computed=True, length=10):
    """`counts` gives the count from each threshold upwards."""
    row = study.scored("T1-D1", group) | study.origin(computed)
    for threshold in (step / 2 for step in range(1, 21)):
        count = max(count for start, count in counts.items() if start <= threshold)
        study.add("superposition_count", **row, threshold=threshold, residue_count=count, unit_length=length)


def test_gdt_is_a_view_over_the_counts(study):
    add_counts(study, {0.5: 1, 1: 2, 2: 4, 3: 5, 4: 6, 8: 9, 10: 10})
    assert study.rows("select gdt_ts, gdt_ha, rmsd, source from model_scores") == [
        (52.5, 32.5, None, "computed")
    ]
    assert study.rows("select measure, value from measure_values order by 1") == [
        ("gdt_ha", 32.5),
        ("gdt_ts", 52.5),
    ]
    assert study.rows("select residue_pct from gdt_curve where threshold in (2.5, 3) order by 1") == [
        (40,),
        (50,),
    ]


def test_imported_values_come_first_and_computed_ones_fill_the_rest(study):
    add_counts(study, {0.5: 5})
    study.score("T1-D1", "001", computed=True, rmsd=2, lddt=0.7)
    study.score("T1-D1", "001", gdt_ts=49, rmsd=2.5, cad_aa=0.4)
    assert study.rows("select gdt_ts, gdt_ha, rmsd, lddt, source from model_scores") == [
        (49, 50, 2.5, 0.7, "imported")
    ]
    assert study.rows("select measure, value, source from measure_values order by 1") == [
        ("cad_aa", 0.4, "imported"),
        ("gdt_ha", 50, "computed"),
        ("gdt_ts", 49, "imported"),
        ("lddt", 0.7, "computed"),
        ("rmsd", 2.5, "imported"),
    ]


def test_source_follows_gdt_ts(study):
    add_counts(study, {0.5: 5})
    study.score("T1-D1", "001", cad_aa=0.4)
    assert study.rows("select source from model_scores") == [("computed",)]


def test_imported_counts_hide_computed_ones_and_yield_to_a_stated_value(study):
    add_counts(study, {0.5: 5})
    add_counts(study, {0.5: 6}, computed=False)
    study.score("T1-D1", "001", gdt_ts=59.999)
    assert study.rows("select distinct residue_count, source from gdt_curve") == [(6, "imported")]
    assert study.rows("select gdt_ts, gdt_ha from model_scores") == [(59.999, 60)]
    assert study.rows("select value from measure_values order by measure") == [(60,), (59.999,)]


def test_the_segment_with_the_best_gdt_ts_stands_and_the_first_wins_a_tie(study):
    for segment, gdt_ts, rmsd in [(1, None, 1), (2, 30, 2), (3, 60, 3), (4, 60, 4)]:
        study.score("T1-D1", "001", segment=segment, gdt_ts=gdt_ts, rmsd=rmsd)
    assert study.rows("select segment_number, gdt_ts, rmsd from model_scores") == [(3, 60, 3)]
    assert study.rows("select value from measure_values where measure = 'rmsd'") == [(3,)]


def test_a_late_entrant_joins_the_field_only_when_asked_or_alone(study):
    study.group("001", name="Team", is_server=True)
    study.group("mine", is_late=True)
    study.experiment = "E2"
    study.group("only", is_late=True)
    query = "select group_code, group_name, is_server, is_in_field from predictors order by 1"
    assert study.rows(query) == [
        ("001", "Team", True, True),
        ("mine", "mine", False, False),
        ("only", "only", False, True),
    ]
    study.set(include_late_entrants="true")
    assert study.rows("select bool_and(is_in_field) from predictors") == [(True,)]


def test_an_unrefined_model_counts_only_without_its_refined_twin(study):
    study.score("T1-D1", "001", gdt_ts=50)
    for group in ("001", "002"):
        model = study.model("T1", group, is_unrefined=True)
        row = {"model_id": model, "segment_number": 1, "unit_id": study.unit("T1-D1"), "source_id": 1}
        study.add("score", **row, measure="gdt_ts", value=40)
    assert study.rows("select group_code, is_unrefined from model_scores where is_in_field order by 1") == [
        ("001", False),
        ("002", True),
    ]


def unit_set(study, name):
    return [
        unit for (unit,) in study.rows(f"select unit from unit_sets where unit_set = '{name}' order by 1")
    ]


def test_official_units_are_the_evaluated_domains(study):
    categories = {"T1-D0": "MultiDom", "T1-D1": "FM", "T1-D2": "not evaluated", "T1-D3": None, "T2-D1": "TBM"}
    for name, category in (categories | {"R0949-D1": "TBM", "T3-D1": "TBM"}).items():
        study.domain(name, category)
    study.target("T2", is_cancelled=True)
    study.target("T3", kind="server_only")
    study.unit("T1-D9")
    study.unit("T1")
    assert unit_set(study, "official") == ["T1-D1", "T1-D3", "T3-D1"]


@pytest.mark.parametrize(
    ("units", "official"),
    [(["T1", "T1-D1", "T1-D12", "T2"], ["T1-D1"]), (["T1", "T2", "TR520"], ["T1", "T2"])],
    ids=["domains", "chains alone"],
)
def test_official_units_without_a_list(study, units, official):
    for name in units:
        study.unit(name)
    assert unit_set(study, "official") == unit_set(study, "progress") == official


def test_progress_units_are_untrimmed_except_in_a_target_with_an_fm_domain_among_others(study):
    for name, category in {
        "T1-D1": "FM",
        "T2-D1": "FM",
        "T2-D2": "TBM",
        "T3-D1": None,
        "T3-D2": None,
    }.items():
        study.domain(name, category)
        study.unit(name, is_cut_for_disorder_only=False)
        study.unit(f"{name}-untrimmed")
    study.unit("T3-D2-untrimmed", is_cut_for_disorder_only=False)
    study.unit("T3-D2-ordered")
    study.add("unit_set_member", unit_set="mine", unit_id=study.unit("T3"))
    assert unit_set(study, "progress") == [
        "T1-D1-untrimmed",
        "T2-D1",
        "T2-D2",
        "T3-D1-untrimmed",
        "T3-D2-ordered",
    ]
    assert unit_set(study, "mine") == ["T3"]


def test_units_give_their_ranges_in_order(study):
    for first, last in [(100, 109), (8, 12)]:
        study.add("unit_segment", unit_id=study.unit("T1-D1"), first_position=first, last_position=last)
    study.unit("T1")
    assert study.rows("select ranges, range_length from units order by unit") == [
        (None, None),
        ("8-12,100-109", 15),
    ]


def test_status_notes_rejections_and_residues(study):
    study.score("T1-D1", "001", gdt_ts=50)
    study.score("T1-D1", "002", computed=True, lddt_ca=0.5)
    scored = study.scored("T1-D1", "002")
    study.add("scoring_run", run_id=1, method="lddt", version=1, parameters="{}")
    study.add("scoring_receipt", model_id=scored["model_id"], unit_id=scored["unit_id"], run_id=1, note="why")
    study.add("residue_score", **scored, position=7, deviation=1.5, run_id=1)
    study.add("rejection", experiment_id=study.experiment_id(), kind="models", path="a", reason="empty")
    study.experiment = "E2"
    study.experiment_id()
    assert study.rows(
        "select targets, groups, models, computed, imported, rejected from experiment_status order by ordinal"
    ) == [
        (1, 2, 2, 1, 1, 1),
        (0, 0, 0, 0, 0, 0),
    ]
    assert study.rows("select group_code, method, note from scoring_notes") == [("002", "lddt", "why")]
    assert study.rows("select position, deviation, lddt from residue_scores") == [(7, 1.5, None)]
    assert study.rows("from rejections") == [("E1", "models", "a", "empty")]


@pytest.mark.parametrize(
    ("scored", "studied"),
    [
        ({}, "T1-D1-untrimmed"),
        ({"T1-D1": "a"}, "T1-D1"),
        ({"T1-D1": "a", "T1-D1-untrimmed": "late"}, "T1-D1"),
        ({"T1-D1": "a", "T1-D1-untrimmed": "a"}, "T1-D1-untrimmed"),
    ],
)
def test_trims_do_not_drop_a_domain_that_has_only_official_scores(study, scored, studied):
    study.group("a")
    study.group("late", is_late=True)
    study.unit("T1-D1", is_cut_for_disorder_only=False)
    study.unit("T1-D1-untrimmed")
    for unit, group in scored.items():
        study.score(unit, group, gdt_ts=50)
    assert study.rows("select unit from progress_units") == [(studied,)]


def test_coordinates_of_some_groups_do_not_drop_the_others_from_a_domain(study):
    study.unit("T1-D1", is_cut_for_disorder_only=False)
    for group in "ab":
        study.score("T1-D1", group, gdt_ts=50)
    study.score("T1-D1-untrimmed", "a", computed=True, gdt_ts=45)
    assert study.rows("select unit, group_count from unit_bests") == [("T1-D1", 2)]
    study.score("T1-D1-untrimmed", "b", computed=True, gdt_ts=45)
    assert study.rows("select unit, group_count from unit_bests") == [("T1-D1-untrimmed", 2)]


@pytest.mark.parametrize("segment", [0, 2], ids=["joined", "second"])
def test_a_computed_segment_never_displaces_an_official_gdt_ts(study, segment):
    study.score("T1-D1", "001", gdt_ts=60)
    study.score("T1-D1", "002", cad_aa=0.4)
    for group in ("001", "002"):
        study.score("T1-D1", group, segment=segment, computed=True, gdt_ts=61)
    assert study.rows("select gdt_ts, source from model_scores order by group_code") == [
        (60, "imported"),
        (61, "computed"),
    ]
