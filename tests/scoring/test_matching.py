from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caspdb.scoring.matching import closest_matching, longest_matching, motion_of, trace_of
from caspdb.scoring.rigid import Superposition
from support.traces import assert_in_order_within, coil, longest_matching_length

SEEDS = st.integers(0, 2**32)


def in_place(matching, moving, fixed, cutoff):
    traces = trace_of(moving), trace_of(fixed)
    return matching(*traces, motion_of(Superposition(np.eye(3), np.zeros(3)), *traces), cutoff)


def every_matching(moving, fixed, cutoff):
    """The pair distances of each in-order matching within the cut-off."""
    for size in range(min(len(moving), len(fixed)) + 1):
        for rows in combinations(moving, size):
            for columns in combinations(fixed, size):
                distances = np.linalg.norm(np.subtract(rows, columns).reshape(size, 3), axis=1)
                if (distances <= cutoff).all():
                    yield distances


def pair_distances(moving, fixed, partners):
    return np.linalg.norm(moving[partners] - fixed, axis=1)[partners >= 0]


@given(SEEDS, st.integers(1, 7), st.integers(1, 7))
def test_swali_matching_equals_brute_force(seed, moving_length, fixed_length):
    moving, fixed = np.split(
        np.random.default_rng(seed).uniform(0, 7, (moving_length + fixed_length, 3)), [moving_length]
    )
    partners = in_place(longest_matching, moving, fixed, 3.8)
    found = pair_distances(moving, fixed, partners)
    best = max(every_matching(moving, fixed, 3.8), key=lambda distances: (len(distances), -sum(distances**2)))
    assert_in_order_within(moving, fixed, partners, 3.8)
    assert len(found) == len(best)
    assert sum(found**2) == pytest.approx(sum(best**2), rel=0.05)


@given(SEEDS)
def test_closest_matching_equals_brute_force(seed):
    moving, fixed = np.random.default_rng(seed).uniform(0, 8, (2, 6, 3))
    found = pair_distances(moving, fixed, in_place(closest_matching, moving, fixed, 5))
    best = max(sum(25 / (25 + distances**2)) for distances in every_matching(moving, fixed, 5))
    assert sum(25 / (25 + found**2)) == pytest.approx(best, abs=1e-5)


@given(SEEDS, st.integers(1, 100), st.sampled_from([15, 16, 17, 31, 32, 33, 100]), st.floats(5, 40))
def test_longest_matching_is_longest_across_vector_boundaries(seed, moving_length, fixed_length, box):
    random = np.random.default_rng(seed)
    moving, fixed = random.uniform(0, box, (moving_length, 3)), random.uniform(0, box, (fixed_length, 3))
    moving[random.random(moving_length) < 0.1] = fixed[random.random(fixed_length) < 0.1] = np.nan
    partners = in_place(longest_matching, moving, fixed, 5)
    assert_in_order_within(moving, fixed, partners, 5)
    assert (partners >= 0).sum() == longest_matching_length(moving, fixed, 5)


def test_rounding_loses_no_pair_on_long_chains():
    moving, fixed = np.random.default_rng(0).uniform(0, 40, (2, 3000, 3))
    assert (in_place(longest_matching, moving, fixed, 5) >= 0).sum() == longest_matching_length(
        moving, fixed, 5
    )


def test_a_pair_exactly_at_the_cutoff_counts():
    moving, fixed = np.array([[3.0, 4, 0]]), np.zeros((1, 3))
    assert in_place(longest_matching, moving, fixed, 5).tolist() == [0]
    assert in_place(longest_matching, moving, fixed, 4.999).tolist() == [-1]


def test_longest_matching_slips_register_for_one_pair_and_closest_does_not():
    chain = coil(21)
    assert in_place(longest_matching, chain[1:], chain[:-1], 5).tolist() == list(range(20))
    assert in_place(closest_matching, chain[1:], chain[:-1], 5).tolist() == list(range(-1, 19))
