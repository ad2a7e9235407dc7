import pytest

FIRST = "formula = 'gdt_ts' and cohort = 'all' and model_choice = 'first'"


def enter(study, unit, measure="gdt_ts", **values):
    for group, value in values.items():
        study.score(unit, group, **{measure: value})


def ranking(study, columns, where=f"{FIRST} and category = 'all'"):
    return study.rows(f"select group_code, {columns} from group_ranking where {where} order by group_code")


def test_table_z_scores(study):
    study.group("a", is_server=True)
    study.group("late", is_late=True)
    enter(study, "T1-D1", a=30, b=70, late=90)
    study.score("T1-D1", "a", 2, gdt_ts=70)
    study.score("T1-D1", "b", 2, gdt_ts=30)
    columns = "group_code, model_number, z_first, z_all, z_first_servers, z_all_servers"
    assert study.rows(f"select {columns} from table_z_scores order by all") == [
        ("a", 1, -1, -1, 0, -1),
        ("a", 2, None, 1, None, 1),
        ("b", 1, 1, 1, None, None),
        ("b", 2, None, -1, None, None),
        ("late", 1, 2, 2, None, None),
    ]


def test_an_outlier_is_set_aside_then_rescored_and_floored(study):
    enter(study, "T1-D1", a=60, b=60, c=60, d=70, e=70, f=70, g=5)
    query = f"select distinct round(z, 6) from term_z_scores where {FIRST} order by 1"
    assert study.rows(query) == [(-12,), (-1,), (1,)]
    assert ranking(study, "sum_z_floor0, rank, sum_z_floor2, rank_floor2")[2::2] == [
        ("c", 0, 4, -1, 4),
        ("e", 1, 1, 1, 1),
        ("g", 0, 4, -2, 7),
    ]


def test_a_z_of_exactly_minus_two_is_kept(study):
    enter(study, "T1-D1", a=50.1, b=50.1, c=50.1, d=50.1, e=10.7)
    assert ranking(study, "sum_z_floor0")[0] == ("a", 0.5)


def test_a_missing_unit_costs_the_floor_and_no_spread_gives_zero(study):
    enter(study, "T1-D1", a=40, b=60)
    enter(study, "T2-D1", a=33.3, c=33.3)
    assert ranking(study, "sum_z_floor0, sum_z_floor2, mean_z_floor2, scored_units, unit_count") == [
        ("a", 0, -1, -0.5, 2, 2),
        ("b", 1, -1, 1, 1, 2),
        ("c", 0, -2, 0, 1, 2),
    ]


def test_cohorts_categories_and_best_models(study):
    study.domain("T1-D1", "FM")
    study.domain("T2-D1", "TBM")
    study.target("T2", kind="server_only")
    study.group("s", is_server=True)
    study.group("t", is_server=True)
    enter(study, "T1-D1", h=60, s=40)
    enter(study, "T2-D1", h=99, s=60, t=40)
    study.score("T1-D1", "s", 2, gdt_ts=80)
    assert study.rows(
        """select cohort, model_choice, category, group_code from group_ranking
        where sum_z_floor0 = 1 and category != 'all' order by all"""
    ) == [
        ("all", "best", "FM", "s"),
        ("all", "first", "FM", "h"),
        ("servers", "best", "TBM", "s"),
        ("servers", "first", "TBM", "s"),
    ]


@pytest.mark.parametrize(("weight", "winner"), [(2, "a"), (-2, "b")])
def test_a_formula_respects_its_measures_direction(study, weight, winner):
    study.add("formula_weight", formula="close", measure="rmsd", weight=weight)
    enter(study, "T1-D1", "rmsd", a=9, b=5)
    study.score("T1-D1", "a", 2, rmsd=1)
    study.score("T1-D1", "b", 2, rmsd=12)
    assert ranking(study, "sum_z_floor0", "model_choice = 'best' and rank = 1") == [(winner, 2)]


def test_terms_are_floored_then_weighted(study):
    study.score("T1-D1", "a", gdt_ha=60, lddt=0.4, cad_aa=0.6, sphgr=50, qse=70)
    study.score("T1-D1", "b", gdt_ha=40, lddt=0.6, cad_aa=0.4, sphgr=50)
    assert ranking(study, "sum_z_floor0, sum_z_floor2, missing_measures", "model_choice = 'first'") == [
        ("a", round(4 / 9, 6), round(3 / 9, 6), None),
        ("b", round(1 / 9, 6), -1, None),
    ]


def test_a_formula_with_a_measure_missing_says_so_and_ranks_nobody(study):
    study.score("T1-D1", "a", gdt_ha=60, lddt=0.4, sphgr=50)
    assert ranking(study, "sum_z_floor0, rank, missing_measures", "model_choice = 'first'") == [
        ("a", None, None, "cad_aa, qse")
    ]
    assert study.rows("select formula, measure from formula_coverage where unit_count = 0 order by all") == [
        ("casp12", "cad_aa"),
        ("casp12", "qse"),
        ("gdt_ts", "gdt_ts"),
    ]


def test_a_late_entrant_is_not_ranked_without_the_formulas_measures(study):
    study.group("late", is_late=True)
    study.score("T1-D1", "a", gdt_ha=60, lddt=0.4, cad_aa=0.6, sphgr=50, qse=70)
    study.score("T1-D1", "late", gdt_ha=90, lddt=0.9)
    expected = [("a", 1, None), ("late", None, "cad_aa, qse, sphgr")]
    assert ranking(study, "rank, missing_measures", "cohort = 'all' and model_choice = 'first'") == expected
    query = "standings('E1', 'casp12', 'all', 'first', 'all', 'late')"
    assert study.rows(f"select group_code, rank, missing_measures from {query}") == expected


def test_a_late_entrant_moves_nobody_unless_included(study):
    study.group("late", is_late=True)
    enter(study, "T1-D1", a=40, b=60, late=80)
    enter(study, "T2-D1", late=80)
    assert ranking(study, "sum_z_floor2, rank") == [("a", -1, 2), ("b", 1, 1), ("late", 3, 1)]
    study.set(include_late_entrants=True)
    assert ranking(study, "sum_z_floor0, rank") == [("a", 0, 2), ("b", 0, 2), ("late", round(1.5**0.5, 6), 1)]


def test_standings_are_on_the_named_groups_units(study):
    study.group("late", is_late=True)
    enter(study, "T1-D1", a=40, b=60, late=55)
    enter(study, "T2-D1", a=60, b=40)
    enter(study, "T3-D1", a=60, b=40)
    query = """select rank, group_code, sum_z_floor0, unit_count
        from standings('E1', 'gdt_ts', 'all', 'first', 'all', {})"""
    assert study.rows(query.format("null")) == [(1, "a", 2, 3), (2, "b", 1, 3), (3, "late", 0.5, 3)]
    assert study.rows(query.format("'late'")) == [(1, "b", 1, 1), (2, "late", 0.5, 1), (3, "a", 0, 1)]
    assert study.rows(query.format("'nobody'")) == []


def test_gains_and_worst_units(study):
    study.group("late", is_late=True)
    enter(study, "T1-D1", a=40, b=60, late=60)
    enter(study, "T2-D1", a=60, b=80, late=20)
    assert study.rows(
        """select unit, value, field_mean, field_best, gain, z_floor2, unit_rank, field_size
        from worst_units('E1', 'gdt_ts', 'all', 'first', 'all', 'late')"""
    ) == [("T2-D1", 20, 70, 80, -50, -2, 3, 2), ("T1-D1", 60, 50, 60, 10, 1, 1, 2)]


@pytest.mark.parametrize(
    ("experiment", "unit_count", "leaders"),
    [
        ("CASP13", 104, {"043": 128.7043, "322": 109.2377, "089": 99.5685}),
        ("CASP14", 92, {"427": 245.6105, "473": 92.6602, "403": 91.9893, "480": 74.8689}),
    ],
)
def test_real_sums_of_z(official, experiment, unit_count, leaders):
    assert official.execute(
        f"""select group_code, round(sum_z_floor0, 4), unit_count from group_ranking
        where experiment = ? and {FIRST} and category = 'all' and rank <= ? order by rank""",
        [experiment, len(leaders)],
    ).fetchall() == [(group, total, unit_count) for group, total in leaders.items()]


def test_table_z_scores_equal_those_of_casp13s_domain_tables(official, data):
    query = """select unit, group_code, z_first from table_z_scores
        where experiment = 'CASP13' and model_number = 1"""
    ours = {(unit, group): z for unit, group, z in official.execute(query).fetchall()}
    tables = sorted((data / "casp13" / "tables").glob("T*-D*.txt"))
    errors = []
    for table in tables:
        header, *rows = (line.split() for line in table.read_text().splitlines() if line.strip())
        # Counted from the right, since part of a group's name has strayed into some rows.
        column = header.index("Z-M1-GDT") - len(header)
        stated = [(row[2][:3], float(row[column])) for row in rows if row[column] != "N/A"]
        errors += [abs(ours[table.stem, group] - z) for group, z in stated]
    assert len(tables) == 122
    assert max(errors) <= 0.011
