import shutil
import subprocess
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from caspdb.scoring.alignment_accuracy import alignment_accuracy
from caspdb.scoring.gdt import gdt
from support.real_pairs import official_pairs
from support.traces import DEGENERATE, coil, displaced, helix, write_trace

TM_ALIGN_ERROR, TM_ALIGN_ERROR_ON_GOOD_MODELS = 3.08, 1.54
"""AL0's mean error from official under TM-align's superposition: on all pairs, and where GDT_TS >= 50."""


def threaded(native, shift):
    """A model of perfect shape, whose residue i sits where the native's i + shift does."""
    model = np.full_like(native, np.nan)
    model[: len(native) - shift] = native[shift:]
    return displaced(model)


@pytest.mark.parametrize(
    ("shift", "expected"),
    [
        (0, (100, 100, 100, 0)),
        (1, (0, 99, 0, 99)),
        (4, (0, 96, 0, 96)),
        (5, (0, 0, 0, 0)),
        (30, (0, 0, 0, 0)),
    ],
)
def test_hand_worked_shifts(shift, expected):
    native = coil(100)
    accuracy = alignment_accuracy(threaded(native, shift), native)
    assert (accuracy.al0, accuracy.al4, accuracy.sf0, accuracy.sf4) == expected


def test_stretches_with_different_shifts_are_counted_apart():
    native = coil(100)
    model = np.concatenate([native[:50], native[54:80], native[81:], np.full((5, 3), np.nan)])
    accuracy = alignment_accuracy(displaced(model), native)
    assert (accuracy.al0, accuracy.al4, accuracy.sf0, accuracy.sf4) == (50, 76, 50, 26)
    assert accuracy.is_placed.tolist() == [True] * 50 + [False] * 50


def test_a_shift_across_a_gap_is_measured_in_target_positions():
    native, numbers = coil(100), np.r_[1:51, 71:121]
    accuracy = alignment_accuracy(threaded(native, 2), native, numbers)
    assert (accuracy.al4, accuracy.sf4) == (96, 96)


def test_missing_model_residues_are_wrong_and_missing_native_ones_do_not_count():
    native = coil(100)
    model = displaced(native)
    model[:20] = native[80:] = np.nan
    accuracy = alignment_accuracy(model, native)
    assert (accuracy.al0, accuracy.al4, accuracy.sf0, accuracy.sf4) == (75, 75, 60, 0)
    assert np.flatnonzero(accuracy.is_placed).tolist() == list(range(20, 80))


def test_a_residue_nearer_its_neighbour_is_placed_but_not_aligned():
    native = coil(100)
    model = native.copy()
    model[40] += 0.6 * (native[41] - native[40])
    accuracy = alignment_accuracy(model, native)
    assert (accuracy.al0, accuracy.al4) == (99, 100)
    assert accuracy.is_placed.all()


def test_sf0_takes_a_near_best_alternative_and_al0_the_best():
    """Only one of two pieces can be superposed: 48 residues in register, or 50 shifted by 5."""
    first, second, absent = coil(48, 1), coil(55, 2) + 300, np.full((5, 3), np.nan)
    native, model = np.concatenate([first, second]), np.concatenate([first, second[5:] + 300, absent])
    accuracy = alignment_accuracy(model, native)
    assert (accuracy.al0, accuracy.sf0) == (0, 48)


def test_a_helix_is_taken_in_register():
    accuracy = alignment_accuracy(threaded(helix(40), 4), helix(40))
    assert (accuracy.sf0, accuracy.sf4) == (36, 0)


def test_passing_the_gdt_changes_nothing():
    model, native = coil(90, 1), coil(90, 2)
    assert (
        alignment_accuracy(model, native, starts=gdt(model, native))[:4]
        == alignment_accuracy(model, native)[:4]
    )


def test_fewer_than_three_pairs_give_none():
    assert alignment_accuracy(threaded(coil(10), 8), coil(10)) is None


def test_numbers_of_the_wrong_length_are_refused():
    with pytest.raises(ValueError, match="numbers"):
        alignment_accuracy(coil(10), coil(10), numbers=range(9))


@pytest.mark.parametrize(("model", "native"), list(product(DEGENERATE, repeat=2)))
def test_degenerate_chains_give_figures_in_range(model, native):
    accuracy = alignment_accuracy(DEGENERATE[model], DEGENERATE[native])
    assert 0 <= accuracy.al0 <= accuracy.al4 <= 100
    assert 0 <= accuracy.sf0 + accuracy.sf4 <= 30


def al0_under_tm_align(model, native, folder):
    write_trace(folder / "model.pdb", model)
    write_trace(folder / "native.pdb", native)
    subprocess.run(
        ["TMalign", "model.pdb", "native.pdb", "-m", "m"], cwd=folder, check=True, capture_output=True
    )
    matrix = np.loadtxt(folder / "m", skiprows=2, max_rows=3)
    distances = cdist(model @ matrix[:, 2:].T + matrix[:, 1], native)
    return 100 * np.mean(distances.diagonal() <= np.minimum(distances.min(axis=1), 3.8))


def official_errors(data, al0_of):
    """Mean error from official AL0 on all pairs, and where GDT_TS >= 50."""
    pairs = official_pairs(data)
    errors = np.array([abs(al0_of(pair) - float(pair.official["al0"])) for pair in pairs])
    return errors.mean(), errors[[float(pair.official["gdt_ts"]) >= 50 for pair in pairs]].mean()


def test_al0_is_a_tenth_nearer_official_than_under_tm_aligns_superposition(data):
    overall, good = official_errors(data, lambda pair: alignment_accuracy(*pair.traces, pair.numbers).al0)
    assert overall <= 0.9 * TM_ALIGN_ERROR
    assert good <= 0.9 * TM_ALIGN_ERROR_ON_GOOD_MODELS


@pytest.mark.skipif(not shutil.which("TMalign"), reason="needs TMalign")
def test_the_stated_errors_are_tm_aligns(data, tmp_path):
    errors = official_errors(data, lambda pair: al0_under_tm_align(*pair.traces, tmp_path))
    assert errors == pytest.approx((TM_ALIGN_ERROR, TM_ALIGN_ERROR_ON_GOOD_MODELS), abs=0.02)
