"""The manual's examples, and the small tables that build on them."""

from datetime import date

import pytest

from support.table_loading import SCORES, UNITS, documented_examples


def test_the_manuals_examples_load_once(loader):
    for kind, text in documented_examples():
        assert loader.load(kind, text).loaded == 2, kind
    loaded = loader.everything()
    for kind, text in documented_examples():
        assert loader.load(kind, text).unchanged == 2, kind
    assert loader.everything() == loaded
    expected = {
        f"select * from ({UNITS}) where name like '%D1%'": [
            ("T0001-D1", "5-20,25-30", False),
            ("T0001-D1-ordered", "5-30", True),
            ("T0001-D1-untrimmed", "1-30", False),
        ],
        f"select code, value from ({SCORES}) where measure = 'my_score'": [("043", 3.1), ("220", 2.4)],
        "select name, pdb_code, release_date from template": [
            ("2xyz_A", "2xyz", date(2015, 3, 18)),
            ("3xyz_B", "3xyz", None),
        ],
        "select coverage_pct, seq_id_pct, swali_pct, aligned_length from template_match": [
            (52.4, 9.1, None, None),
            (86.4, 31.6, 77.3, 19),
        ],
        "select gdt_ts, al0 from naive_model": [(70.5, 68.2)],
        "select position, template_number, template_insertion_code from reference_pair": [
            (5, 52, ""),
            (6, 52, "A"),
        ],
        "select name, is_correct from fold_verdict join unit using (unit_id)": [
            ("T0001-D1", True),
            ("T0001-D2", False),
        ],
        "select code, rank from assessor_rank join predictor_group using (group_id)": [
            ("043", 1),
            ("220", 2),
        ],
        "select has_motif, is_found_by_blast, is_new_fold from unit_flag": [
            (False, None, True),
            (True, False, False),
        ],
        "select model_number, confidence from model where confidence > 0": [(1, 0.8), (2, 0.2)],
        "select measure, weight from formula_weight where formula = 'my_formula'": [
            ("gdt_ha", 2 / 3),
            ("lddt", 1 / 3),
        ],
        "select comparison, threshold, min_predicted_pct from accuracy_rule where rule = 'my_rule'": [
            ("<", 2.5, 90),
            (">=", 70, 45),
        ],
    }
    assert {query: loader.rows(query) for query in expected} == expected


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("unit_sets", "set,unit\nOfficial,T1-D1", "built in"),
        ("unit_sets", "set,unit\nmine,T1-D1-untrimmed", "load its domains and trims first"),
        ("template_figures", "unit,template,coverage,identity\nT1,1abcA,0.8,0.3", "multiply it by 100"),
        ("confidences", "model,confidence\nT0001TS001_1,80", "from 0 to 1"),
        ("unit_flags", "unit,motif\nT1,maybe", "write yes or no"),
        ("assessor_ranks", "group,rank\n1,1.5", "whole number"),
        ("formulas", "formula,measure,weight\nf,gdt_ts,1/0", "not a number"),
        ("formulas", "formula,measure,weight\nf,gdt_tz,1", "no measure is named"),
        ("formulas", "formula,measure,weight\nf,al0,1\nf,al0,2", "line 2: it belongs with two rows"),
        ("rules", "rule,measure,threshold\nr,lddt,70", "from 0.0 to 1.0"),
        (
            "reference_alignments",
            "target,template,method,position,template_residue\nT1,a,m,1,5\nT1,a,m,2,5",
            "too",
        ),
    ],
)
def test_rejections_name_the_cause(loader, kind, text, cause):
    assert cause in loader.reasons(kind, text)


def test_a_formula_is_stored_and_replaced_whole(loader):
    terms = "select measure, weight from formula_weight where formula = 'f'"
    assert "none was loaded" in loader.reasons("formulas", "formula,measure,weight\nf,lddt,1\nf,al0,x\n")
    loader.load("formulas", "formula,measure,weight\nf,TMscore,1\nf,AL0_P,2\n")
    assert "--replace" in loader.reasons("formulas", "formula,measure,weight\nf,lddt,1\n")
    assert loader.rows(terms) == [("al0", 2), ("tm_score", 1)]
    loader.load("formulas", "formula,measure,weight\nf,al0,3\n", replace=True)
    assert loader.rows(terms) == [("al0", 3)]


def test_replacing_a_set_leaves_other_experiments_units(loader):
    loader.load("unit_sets", "set,unit\nmine,A\n", experiment="LAB2")
    loader.load("unit_sets", "set,unit\nmine,B\n")
    loader.load("unit_sets", "set,unit\nmine,C\n", replace=True)
    assert loader.rows("select name from unit_set_member join unit using (unit_id)") == [("A",), ("C",)]


def test_figures_join_a_library_template_and_spare_computed_ones(loader):
    loader.load("unit_flags", "unit,motif\nT1-D1,no\n")
    loader.connection.execute("insert into template values (5, 1, null, '1abc_A', '1abc', null, null, 1)")
    loader.connection.execute(
        "insert into template_match (unit_id, template_id, coverage_pct, run_id) values (1, 5, 70, 1)"
    )
    for coverage in (80, 81):
        loader.load(
            "template_figures", f"unit,template,coverage,identity\nT1-D1,1ABCA,{coverage},30\n", replace=True
        )
    assert loader.rows("select template_id, coverage_pct, run_id from template_match") == [
        (5, 70, 1),
        (5, 81, None),
    ]


def test_a_reference_alignment_clears_threading_scores(loader):
    loader.load("scores", "model,asp4\nT0001TS001_1,50\n")
    loader.connection.execute("insert into scoring_run values (1, 'threading', 1, '{}')")
    loader.connection.execute("update score set run_id = 1, source_id = null")
    loader.load(
        "reference_alignments", "target,template,method,position,template_residue\nT0001,1abcA,DALI,1,5\n"
    )
    assert loader.rows("from score") == []
