import csv
from functools import cache

import numpy as np
import pytest
from biotite import structure
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from caspdb.schema.chains import ATOM_NAMES, CA, SLOTS
from caspdb.scoring.lddt import SYMMETRIC_ATOMS, lddt, lddt_ca, lddt_reference
from support.real_pairs import official_pairs

seeds = st.integers(0, 2**32 - 1)
ROUNDING = 0.005


def simulated_pair(seed, length=40):
    """(sequence, model, native): a cloud of atoms around a random walk, and a noisy copy with holes."""
    random = np.random.default_rng(seed)
    sequence = "".join(random.choice(list(ATOM_NAMES), length))
    native = random.normal(0, 2.2, (length, 1, 3)).cumsum(axis=0) + random.normal(0, 1.5, (length, SLOTS, 3))
    native[np.arange(SLOTS) >= np.array([len(ATOM_NAMES[letter]) for letter in sequence])[:, None]] = np.nan
    model = native + random.normal(0, 1, native.shape)
    for atoms in model, native:
        atoms[random.random((length, SLOTS)) < 0.05] = np.nan
    return sequence, model.astype(np.float32), native.astype(np.float32)


def exchanged(atoms, sequence):
    result = atoms.copy()
    for row, letter in enumerate(sequence):
        for pair in SYMMETRIC_ATOMS.get(letter, ()):
            slots = [ATOM_NAMES[letter].index(name) for name in pair]
            result[row, slots] = atoms[row, slots[::-1]]
    return result


def brute_force(model, native, sequence):
    """The definition on full distance matrices: (score, per residue)."""
    rows = np.repeat(np.arange(len(native)), SLOTS)

    def distances(atoms):
        points = atoms.reshape(-1, 3).astype(float)
        return np.linalg.norm(points[:, None] - points, axis=2)

    in_native = distances(native)
    is_pair = (in_native < 15) & (rows[:, None] != rows)

    def kept(atoms):
        errors = np.abs(distances(atoms) - in_native)
        return is_pair * sum(errors < threshold for threshold in (0.5, 1, 2, 4)) / 4

    indices = np.arange(len(rows)).reshape(-1, SLOTS)
    is_fixed = (exchanged(indices, sequence) == indices).ravel()
    other = exchanged(model, sequence)
    gains = np.bincount(rows, (kept(other) - kept(model))[:, is_fixed].sum(axis=1) * ~is_fixed)
    best = kept(np.where(gains[:, None, None] > 0, other, model)).sum(axis=1)
    return best.sum() / is_pair.sum(), np.bincount(rows, best) / np.bincount(rows, is_pair.sum(axis=1))


def unchecked(model, native, sequence):
    return lddt(model, lddt_reference(native, sequence), check_stereochemistry=False)


def biotite_lddt(model, native, aggregation):
    is_present = ~np.isnan(native[..., 0])
    reference = structure.AtomArray(is_present.sum())
    reference.coord, reference.res_id = native[is_present], np.nonzero(is_present)[0]
    return structure.lddt(reference, model[is_present], aggregation=aggregation)


@cache
def official_lddts(data, experiment, unit):
    (path,) = (data / experiment.lower() / "tables").glob(f"{unit}[._]*")
    lines = path.read_text().splitlines()
    header, *rows = csv.reader(lines, delimiter="\t") if path.suffix == ".csv" else map(str.split, lines)
    return {row[header.index("Model")]: row[header.index("LDDT")] for row in rows if row}


def errors_from_official(data, prefix):
    references, errors = {}, []
    for pair in official_pairs(data):
        experiment, unit = pair.official["experiment"], pair.official["unit"]
        if f"{experiment} {unit}".startswith(prefix):
            if unit not in references:
                references[unit] = lddt_reference(pair.native, pair.sequence)
            official = float(official_lddts(data, experiment, unit)[pair.official["official_name"]])
            errors.append(abs(lddt(pair.model, references[unit], pair.numbers).score - official))
    return np.array(errors)


@pytest.mark.parametrize(("prefix", "count", "limit"), [("CASP13", 408, 0.012), ("CASP13 T0951", 155, 0.004)])
def test_mean_error_from_the_official_casp13_tables(data, prefix, count, limit):
    errors = errors_from_official(data, prefix)
    assert len(errors) == count
    assert errors.mean() <= limit


@pytest.mark.parametrize(("experiment", "count"), [("CASP11", 21), ("CASP14", 27)])
def test_rounds_to_the_official_value(data, experiment, count):
    errors = errors_from_official(data, experiment)
    assert len(errors) == count
    assert errors.max() <= ROUNDING


def test_agrees_with_biotite_on_real_models(data):
    for pair in official_pairs(data)[::38]:
        # Biotite takes atom names as given, and an unknown residue has no symmetric atoms.
        ours = unchecked(pair.model, pair.native, "X" * len(pair.sequence))
        assert ours.score == pytest.approx(biotite_lddt(pair.model, pair.native, "all"), abs=2e-5)
        assert ours.per_residue == pytest.approx(biotite_lddt(pair.model, pair.native, "residue"), abs=1e-3)


def test_c_alpha_score_agrees_with_biotite_on_real_models(data):
    for pair in official_pairs(data)[::38]:
        model, native = pair.traces
        ours = lddt_ca(model, lddt_reference(pair.native, pair.sequence))
        assert ours.score == pytest.approx(biotite_lddt(model[:, None], native[:, None], "all"), abs=1e-4)


def test_hand_worked_trace():
    native = np.full((4, SLOTS, 3), np.nan, np.float32)
    native[:, CA] = [[0, 0, 0], [4, 0, 0], [8, 0, 0], [23, 0, 0]]
    model = np.array([[0, 0, 0], [4.75, 0, 0], [11, 0, 0], [23, 0, 0]], np.float32)
    # Errors of 0.75, 3 and 2.25 A meet 3, 1 and 1 thresholds. The last residue is not under 15 A from any.
    result = lddt_ca(model, lddt_reference(native, "GGGG"))
    assert result.score == 5 / 12
    np.testing.assert_array_equal(result.per_residue, [4 / 8, 4 / 8, 2 / 8, np.nan])


@pytest.mark.parametrize("length", [2, 3, 17, 60])
def test_equals_brute_force(length):
    sequence, model, native = simulated_pair(length, length)
    score, per_residue = brute_force(model, native, sequence)
    result = unchecked(model, native, sequence)
    assert result.score == pytest.approx(score, abs=2e-5)
    assert result.per_residue == pytest.approx(per_residue, abs=1e-3)


@given(seeds)
def test_the_native_scores_one_under_either_naming(seed):
    sequence, _, native = simulated_pair(seed)
    assert unchecked(native, native, sequence).score == 1
    assert unchecked(exchanged(native, sequence), native, sequence).score == 1
    assert lddt_ca(native[:, CA], lddt_reference(native, sequence)).score == 1


@given(seed=seeds)
def test_rigid_motion_changes_nothing(data, seed):
    random = np.random.default_rng(seed)
    pair = official_pairs(data)[seed % len(official_pairs(data))]
    moved = pair.model @ Rotation.random(rng=random).as_matrix() + random.normal(0, 50, 3)
    reference = lddt_reference(pair.native, pair.sequence)
    assert lddt(moved, reference).score == pytest.approx(lddt(pair.model, reference).score, abs=1e-4)


@given(seeds, st.sets(st.integers(0, 39), min_size=1, max_size=39))
def test_dropping_residues_never_raises_the_unchecked_score(seed, dropped):
    sequence, model, native = simulated_pair(seed)
    partial = model.copy()
    partial[list(dropped)] = np.nan
    result = unchecked(partial, native, sequence)
    assert result.score < unchecked(model, native, sequence).score
    assert (result.per_residue[list(dropped)] == 0).all()


def test_a_trace_on_either_side_has_only_a_c_alpha_score():
    sequence, _, native = simulated_pair(0)
    trace = np.full_like(native, np.nan)
    trace[:, CA] = native[:, CA]
    assert lddt(trace, lddt_reference(native, sequence)) is None
    assert lddt(native, lddt_reference(trace, sequence)) is None
    assert lddt_ca(native[:, CA], lddt_reference(trace, sequence)).score == 1


def test_a_native_with_no_distances_gives_no_score():
    sequence, model, native = simulated_pair(0, length=1)
    for atoms in native, np.full_like(native, np.nan):
        reference = lddt_reference(atoms, sequence)
        assert lddt(model, reference) is None
        assert lddt_ca(model[:, CA], reference) is None


def test_a_model_collapsed_to_a_point_scores_zero():
    sequence, model, native = simulated_pair(0)
    assert lddt(model * 0, lddt_reference(native, sequence)).score == 0


def test_the_model_is_left_as_it_was():
    sequence, model, native = simulated_pair(0)
    before = model.copy()
    lddt(model, lddt_reference(native, sequence))
    np.testing.assert_array_equal(model, before)


def test_unpaired_arrays_are_refused():
    sequence, model, native = simulated_pair(0)
    reference = lddt_reference(native, sequence)
    with pytest.raises(ValueError, match="native has shape"):
        lddt_reference(native, sequence[1:])
    with pytest.raises(ValueError, match="model has shape"):
        lddt(model[1:], reference)
    with pytest.raises(ValueError, match="numbers has shape"):
        lddt(model, reference, np.arange(3))
    with pytest.raises(ValueError, match="model_ca has shape"):
        lddt_ca(model, reference)
