"""What `score` stores, on one small simulated round."""

import shutil

import pytest

from caspdb import Database, align, compare
from caspdb.scoring import methods
from support.small_round import round_file, round_folder

MEASURES = "gdt_ts", "gdt_ha", "rmsd", "tm_score", "lddt", "lddt_ca", "al0", "al4", "cspc"
EVERYTHING = "select unit, group_code, model_number, measure, value from measure_values order by all"


@pytest.fixture
def files(tmp_path_factory):
    return round_folder(tmp_path_factory) / "inputs"


@pytest.fixture
def loaded(tmp_path_factory, tmp_path):
    with Database(round_file(tmp_path_factory, tmp_path, "unscored"), write=True) as database:
        yield database


@pytest.mark.parametrize("search", ["default", "paper"])
def test_every_kind_of_unit_gets_the_scores_that_compare_gives(files, loaded, search):
    loaded.score(search=search)
    units = loaded.view("units", target="T1001")
    assert units["unit"].to_list() == ["T1001", "T1001-D1", "T1001-D1-untrimmed"]
    for unit, ranges in units.select("unit", "ranges").rows():
        direct = compare(
            files / "natives/T1001.pdb", files / "models/T1001.tar.gz", residues=ranges, search=search
        )
        # Group 007 sends alignments, which only a database can score.
        stored = loaded.view("model_scores", unit=unit).remove(group_code="007")
        for measure in MEASURES:
            assert stored[measure].to_list() == pytest.approx(
                direct[measure].drop_nulls().to_list(), abs=1e-3
            ), measure


def test_scoring_in_stages_on_one_core_equals_scoring_at_once(files, loaded, tmp_path):
    pairs = loaded.score(measures="gdt", jobs=1).model_units
    assert loaded.sql("select count(lddt), count(gdt_ts) from model_scores").row(0) == (0, pairs)
    assert loaded.score(measures="rmsd").model_units == 0
    assert loaded.score(jobs=1).model_units == pairs
    with Database(shutil.copy(files / "../unscored.duckdb", tmp_path / "other.duckdb"), write=True) as other:
        other.score(jobs=2)
        assert other.sql(EVERYTHING).equals(loaded.sql(EVERYTHING))


def test_other_options_replace_the_scores(loaded):
    loaded.score(measures="gdt")
    first = loaded.sql(EVERYTHING)
    loaded.score(measures="gdt", search="paper")
    assert not loaded.sql(EVERYTHING).equals(first)
    assert loaded.check() == []
    loaded.score(measures="gdt")
    assert loaded.sql(EVERYTHING).equals(first)


def test_a_new_version_of_a_method_is_computed_again(loaded, monkeypatch):
    pairs = loaded.score(measures="contacts").model_units
    monkeypatch.setitem(methods.METHODS, "contacts", methods.METHODS["contacts"]._replace(version=99))
    assert loaded.score(measures="contacts").model_units == pairs
    assert loaded.check() == []


def test_templates_get_the_figures_that_align_gives_and_a_late_one_gets_none(files, loaded):
    loaded.score(measures="templates")
    *in_time, late = align(files / "natives/T1001.pdb", files / "templates/T1001")["coverage_pct"]
    stored = loaded.sql("select coverage_pct from template_matches where unit = 'T1001' order by template")
    assert stored["coverage_pct"].to_list() == pytest.approx(in_time, abs=1e-3)
    assert late is not None


def test_only_the_templates_of_most_coverage_get_naive_models(loaded):
    loaded.set_parameter("naive_template_count", 1)
    scored = loaded.score(measures="templates")
    assert scored.template_matches == 3 * scored.naive_models > 0


def test_residues_are_stored_on_request(loaded):
    loaded.score()
    assert loaded.view("residue_scores").is_empty()
    loaded.score(per_residue=True)
    rows = loaded.view("residue_scores", unit="T1001-D1", group_code="001", model_number=1)
    gdt = loaded.view("gdt_curve", unit="T1001-D1", group_code="001", model_number=1, threshold=4)
    assert rows["position"][0] == 5
    assert (rows["deviation"] <= 4).sum() == gdt["residue_count"].item()
