import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given

from caspdb.scoring.gdt import gdt
from caspdb.scoring.tm_score import distance_scale, tm_score
from support.real_pairs import official_pairs
from support.simulated_pairs import awkward_pairs, distances, kabsch, moved, random_trace, simulated_pairs
from support.traces import write_trace


def official_tm_scores(table):
    header, *rows = (line.split() for line in table.read_text().splitlines() if line.strip())
    return {row[1]: float(row[header.index("TMscore")]) for row in rows}


def test_matches_the_official_casp13_tables(data):
    pairs = [pair for pair in official_pairs(data) if pair.official["experiment"] == "CASP13"]
    official = {}
    for unit in {pair.official["unit"] for pair in pairs}:
        official |= official_tm_scores(data / "casp13" / "tables" / f"{unit}.txt")
    errors = [tm_score(*pair.traces) - official[pair.official["official_name"]] for pair in pairs]
    assert len(errors) == 408
    assert np.abs(errors).mean() <= 0.006


@pytest.mark.skipif(not shutil.which("TMscore"), reason="TMscore is not installed")
def test_matches_the_tmscore_program(data, tmp_path):
    for pair in official_pairs(data)[::12]:
        model, native = pair.traces
        paths = write_trace(tmp_path / "model.pdb", model), write_trace(tmp_path / "native.pdb", native)
        report = subprocess.run(["TMscore", *paths], capture_output=True, text=True, check=True).stdout
        expected = float(re.search(r"TM-score\s+= (\S+)", report)[1])
        # Both seek a maximum, so a higher value is no fault.
        assert -0.001 <= tm_score(model, native) - expected <= 0.02


@pytest.mark.parametrize(("length", "scale"), [(3, 0.5), (21, 0.5), (23, 0.68), (140, 4.4), (1015, 10.6)])
def test_distance_scale(length, scale):
    assert distance_scale(length) == pytest.approx(scale)


def test_missing_residues_earn_nothing():
    native = random_trace(np.random.default_rng(0), 40)
    model = native.copy()
    model[30:] = np.nan
    assert tm_score(model, native) == pytest.approx(0.75)
    assert tm_score(native, model) == pytest.approx(1)
    assert tm_score(model[28:], native[28:]) is None


@given(simulated_pairs())
def test_is_at_least_the_score_under_least_squares(pair):
    credits = 1 / (1 + (distances(*pair, *kabsch(*pair)) / distance_scale(len(pair[0]))) ** 2)
    assert credits.mean() - 1e-4 <= tm_score(*pair) <= 1


@given(simulated_pairs())
def test_rigid_motion_changes_nothing(pair):
    rng = np.random.default_rng(1)
    assert tm_score(*(moved(points, rng, 1e4) for points in pair)) == pytest.approx(tm_score(*pair), abs=1e-3)


@given(simulated_pairs())
def test_given_starts_are_the_default_ones(pair):
    assert tm_score(*pair, gdt(*pair)) == tm_score(*pair)


@pytest.mark.parametrize("name", ["collinear", "planar", "both coincident", "far from the origin"])
def test_an_awkward_copy_scores_one(name):
    assert tm_score(*awkward_pairs()[name]) == pytest.approx(1)
