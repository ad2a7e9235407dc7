from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from caspdb.scoring.contacts import ContactAccuracy, conserved_contacts, contact_accuracy
from support.real_pairs import official_pairs

seeds = st.integers(0, 2**32 - 1)


def contacts(trace, numbers):
    is_close = np.linalg.norm(trace[:, None] - trace, axis=2) < 8
    return {
        (i, j)
        for i, j in combinations(range(len(trace)), 2)
        if is_close[i, j] and numbers[j] - numbers[i] >= 5
    }


def brute_force(model, native, numbers):
    observed = contacts(native, numbers)
    predicted = {pair for pair in contacts(model, numbers) if not np.isnan(native[list(pair)]).any()}
    shares = [
        100 * len(predicted & observed) / len(total) if total else None for total in (predicted, observed)
    ]
    return ContactAccuracy(*shares)


def hairpin():
    """Two strands of five, 7.5 A apart: each residue is within 8 A only of the one opposite."""
    return np.array([[3.8 * min(row, 9 - row), 7.5 * (row > 4), 0] for row in range(10)], np.float32)


def test_hand_worked_hairpin():
    # The native has 0-9, 1-8 and 2-7; 3-6 and 4-5 are too close in sequence.
    model = hairpin()
    model[9] = [100, 0, 0]
    assert contact_accuracy(model, hairpin()) == ContactAccuracy(cspc=100, csns=200 / 3)
    assert contact_accuracy(hairpin(), model) == ContactAccuracy(cspc=200 / 3, csns=100)


def test_separation_is_counted_in_target_positions():
    model = hairpin()
    model[9] = np.nan
    numbers = np.array([1, 2, 3, 4, 5, 20, 21, 22, 23, 24])
    assert contact_accuracy(model, hairpin(), numbers).csns == 80


def test_pairs_that_the_native_lacks_are_not_counted():
    native = hairpin()
    native[9] = np.nan
    assert contact_accuracy(hairpin(), native) == ContactAccuracy(100, 100)


def test_no_contacts_is_no_score():
    extended = np.outer(np.arange(10), [3.8, 0, 0])
    assert contact_accuracy(extended, hairpin()) == ContactAccuracy(cspc=None, csns=0)
    assert contact_accuracy(hairpin(), extended) == ContactAccuracy(cspc=0, csns=None)


@given(seeds, st.integers(0, 90))
def test_equals_brute_force(seed, length):
    random = np.random.default_rng(seed)
    native = random.normal(0, 2.2, (length, 3)).cumsum(axis=0).astype(np.float32)
    model = native + random.normal(0, 2, native.shape).astype(np.float32)
    for trace in model, native:
        trace[random.random(length) < 0.1] = np.nan
    numbers = random.choice([1, 1, 1, 3], length).cumsum()
    assert contact_accuracy(model, native, numbers) == brute_force(model, native, numbers)


def test_equals_brute_force_on_real_models(data):
    for pair in official_pairs(data)[::12]:
        assert contact_accuracy(*pair.traces, pair.numbers) == brute_force(*pair.traces, pair.numbers)


@given(seeds)
def test_a_moved_native_scores_100(seed):
    random = np.random.default_rng(seed)
    moved = Rotation.random(rng=random).apply(hairpin()) + random.normal(0, 50, 3)
    assert contact_accuracy(moved, hairpin()) == ContactAccuracy(100, 100)


def test_a_template_keeps_only_contacts_between_aligned_residues():
    template = np.vstack([np.full((2, 3), 50, np.float32), hairpin()])
    partners = np.arange(10) + 2
    assert conserved_contacts(hairpin(), template, partners) == 100
    partners[9] = -1
    assert conserved_contacts(hairpin(), template, partners) == 200 / 3
    assert conserved_contacts(hairpin(), template, np.full(10, -1)) == 0


def test_unpaired_arrays_are_refused():
    with pytest.raises(ValueError, match="paired by row"):
        contact_accuracy(hairpin()[1:], hairpin())
