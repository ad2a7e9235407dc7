import numpy as np
import pytest
from hypothesis import given

from caspdb.scoring.gdt import THRESHOLDS, gdt
from support.real_pairs import official_pairs
from support.simulated_pairs import (
    assert_proper,
    awkward_pairs,
    distances,
    kabsch,
    moved,
    random_trace,
    simulated_pairs,
)

AWKWARD = awkward_pairs()
both_searches = pytest.mark.parametrize("search", ["default", "paper"])


def paper_count(model, native, threshold):
    """The paper's procedure in plain float64 numpy."""
    both = np.isfinite(model + native).all(axis=1)
    model, native = model[both].astype(float), native[both].astype(float)
    best, seen = 0, set()
    for length in (3, 5, 7):
        for start in range(len(model) - length + 1):
            chosen = tuple(range(start, start + length))
            while len(chosen) >= 3 and chosen not in seen:
                seen.add(chosen)
                fit = kabsch(model[list(chosen)], native[list(chosen)])
                chosen = tuple(np.flatnonzero(distances(model, native, *fit) <= threshold).tolist())
                best = max(best, len(chosen))
    return best


def assert_achieved(result, model, native):
    for threshold, count in zip(THRESHOLDS, result.counts, strict=True):
        fit = result.superposition(threshold)
        assert_proper(fit.rotation)
        assert (np.linalg.norm(fit.apply(model) - native, axis=1) <= threshold).sum() == count
    assert (np.diff(result.counts) >= 0).all()


@pytest.fixture(scope="module")
def scored(data):
    return [(pair, gdt(*pair.traces)) for pair in official_pairs(data)]


@pytest.fixture
def trace():
    return random_trace(np.random.default_rng(1), 40)


def test_gdt_ts_matches_official_values(scored):
    errors = np.array([result.gdt_ts - float(pair.official["gdt_ts"]) for pair, result in scored])
    assert len(errors) == 456
    assert abs(errors.mean()) <= 0.15
    assert np.abs(errors).mean() <= 0.33
    assert np.abs(errors).max() <= 2


def test_gdt_ha_matches_official_values(scored):
    errors = [result.gdt_ha - float(pair.official["gdt_ha"]) for pair, result in scored]
    assert np.abs(errors).mean() <= 0.42


def test_real_counts_are_achieved(scored):
    for pair, result in scored:
        assert_achieved(result, *pair.traces)


def test_the_default_finds_more_than_the_paper_search_at_every_threshold(scored):
    gains = [result.counts - gdt(*pair.traces, "paper").counts for pair, result in scored[::4]]
    assert (np.mean(gains, axis=0) > 0).all()


@pytest.mark.parametrize("row", [30, 200, 330, 410])
def test_the_paper_search_equals_plain_numpy(data, row):
    model, native = official_pairs(data)[row].traces
    expected = [paper_count(model, native, threshold) for threshold in THRESHOLDS]
    assert gdt(model, native, "paper").counts.tolist() == expected


@given(simulated_pairs())
def test_the_paper_search_equals_plain_numpy_on_simulated_pairs(pair):
    counts = gdt(*pair, "paper").counts
    for index in (1, 3, 7):
        expected = paper_count(*pair, THRESHOLDS[index])
        is_carried_up = expected < counts[index - 1]
        assert is_carried_up or counts[index] == expected


@both_searches
@given(pair=simulated_pairs())
def test_counts_are_achieved_and_never_fall(pair, search):
    assert_achieved(gdt(*pair, search), *pair)


@both_searches
@pytest.mark.parametrize("name", AWKWARD)
def test_counts_are_achieved_on_awkward_shapes(name, search):
    assert_achieved(gdt(*AWKWARD[name], search), *AWKWARD[name])


@both_searches
def test_counts_are_achieved_when_distances_equal_thresholds(search):
    rng = np.random.default_rng(2)
    for _ in range(300):
        native = np.cumsum(4 * np.eye(3)[rng.integers(0, rng.integers(1, 4), rng.integers(3, 12))], axis=0)
        model = native + np.outer(rng.integers(-8, 9, len(native)) / 2, [1, 0, 0]) + 0.1
        assert_achieved(gdt(model, native, search), model, native)


@given(simulated_pairs())
def test_rigid_motion_changes_no_count_beyond_a_borderline_pair(pair):
    rng = np.random.default_rng(3)
    changes = gdt(*(moved(points, rng, reach=1e4) for points in pair)).counts - gdt(*pair).counts
    assert np.abs(changes).sum() <= 1


@both_searches
@given(pair=simulated_pairs())
def test_a_copy_of_the_native_scores_100(pair, search):
    result = gdt(moved(pair[1], np.random.default_rng(4)), pair[1], search)
    assert result.gdt_ts == result.gdt_ha == 100


@both_searches
def test_the_larger_of_two_rigid_parts_sets_the_score(trace, search):
    model = trace.copy()
    model[30:] += 500
    result = gdt(model, trace, search)
    assert result.counts.tolist() == [30] * 20
    assert result.gdt_ts == 75


@both_searches
def test_a_long_chain_counts_past_the_range_of_a_byte(search):
    rng = np.random.default_rng(5)
    native = random_trace(rng, 1501)
    model = np.concatenate([native[:301] + 900, native[301:]])
    assert gdt(moved(model, rng), native, search).counts.tolist() == [1200] * 20


def test_a_mirror_image_is_not_a_match(trace):
    assert gdt(trace * [1, 1, -1], trace).gdt_ha < 50


def test_a_residue_missing_from_the_model_is_wrong_and_from_the_native_is_ignored(trace):
    gapped = trace.copy()
    gapped[5:15] = np.nan
    assert (gdt(gapped, trace).unit_length, gdt(gapped, trace).gdt_ts) == (40, 75)
    assert (gdt(trace, gapped).unit_length, gdt(trace, gapped).gdt_ts) == (30, 100)


@pytest.mark.parametrize("placeholder", [999.999, 9999.999, 1e6])
def test_residues_parked_far_away_do_not_spoil_the_rest(trace, placeholder):
    model = trace.copy()
    model[20:] = placeholder
    assert gdt(model, trace).counts.tolist() == [20] * 20


def test_dtype_and_layout_do_not_matter():
    model, native = (points.astype(np.float16) for points in AWKWARD["mirror image"])
    expected = gdt(model.astype(float), native.astype(float)).counts
    for convert in (np.asarray, np.asfortranarray, np.ndarray.tolist, lambda points: points.astype(">f4")):
        np.testing.assert_array_equal(gdt(convert(model), convert(native)).counts, expected)


def test_too_few_pairs_have_no_score(trace):
    model = trace.copy()
    model[2:] = np.nan
    assert gdt(model, trace) is None


def test_wrong_arguments_are_refused(trace):
    with pytest.raises(ValueError, match="shape"):
        gdt(trace[1:], trace)
    with pytest.raises(ValueError, match="search"):
        gdt(trace, trace, "lga")
    with pytest.raises(ValueError, match="threshold"):
        gdt(trace, trace).superposition(0.7)
