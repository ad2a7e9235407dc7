import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caspdb.scoring.gdt import gdt
from caspdb.scoring.structure_alignment import align_structures
from support.traces import assert_in_order_within, coil, displaced, longest_matching_length


@pytest.mark.parametrize("length", [3, 4, 9, 16, 60, 400, 2000])
def test_a_displaced_copy_is_put_back(length):
    fixed = coil(length)
    moving = displaced(fixed)
    alignment = align_structures(moving, fixed)
    assert alignment.partners.tolist() == list(range(length))
    if length > 3:  # A triangle with two equal sides also fits backwards.
        assert np.abs(alignment.superposition.apply(moving) - fixed).max() < 0.05


@pytest.mark.parametrize("start", [0, 731, 1420])
def test_a_noisy_piece_is_found_in_a_long_chain_either_way_round(start):
    chain = coil(1500)
    piece = displaced(chain[start : start + 80] + np.random.default_rng(0).normal(0, 0.5, (80, 3)))
    rows = np.arange(start, start + 80)
    assert (align_structures(chain, piece).partners == rows).all()
    assert (align_structures(piece, chain).partners[rows] == np.arange(80)).all()


def test_partners_are_rows_of_the_arrays_as_given():
    chain = coil(50)
    moving, fixed = displaced(np.insert(chain, [0, 0, 20], np.nan, axis=0)), chain.copy()
    fixed[30] = np.nan
    expected = [*range(2, 22), *range(23, 33), -1, *range(34, 53)]
    assert align_structures(moving, fixed).partners.tolist() == expected


@given(st.integers(0, 1000), st.integers(3, 90), st.integers(3, 90), st.floats(1, 9))
def test_the_returned_superposition_is_proper_and_gives_the_returned_pairs(seed, m, n, cutoff):
    moving, fixed = displaced(coil(m, seed)), coil(n, seed + 1)
    superposition, partners = align_structures(moving, fixed, cutoff)
    assert superposition.rotation @ superposition.rotation.T == pytest.approx(np.eye(3), abs=1e-5)
    assert np.linalg.det(superposition.rotation) == pytest.approx(1, abs=1e-5)
    assert_in_order_within(superposition.apply(moving), fixed, partners, cutoff)
    assert (partners >= 0).sum() >= longest_matching_length(superposition.apply(moving), fixed, cutoff - 1e-3)


@given(st.integers(0, 1000))
def test_the_result_is_no_worse_than_any_start(seed):
    moving, fixed = coil(70, seed), coil(70, seed + 1)
    starts = [gdt(moving, fixed).superposition(4.5), align_structures(moving, fixed, 4).superposition]
    least = max(longest_matching_length(start.apply(moving), fixed, 4.999) for start in starts)
    assert (align_structures(moving, fixed, starts=starts).partners >= 0).sum() >= least


def test_a_mirror_image_is_not_matched_whole():
    chain = coil(120)
    assert (align_structures(chain * [1, 1, -1], chain).partners >= 0).mean() < 0.7


@pytest.mark.parametrize(
    "short", [np.empty((0, 3)), coil(2), np.full((9, 3), np.nan), np.full((9, 3), np.inf)]
)
def test_fewer_than_three_residues_give_none(short):
    assert align_structures(short, coil(20)) is None
    assert align_structures(coil(20), short) is None


def test_wrong_arguments_are_refused():
    with pytest.raises(ValueError, match="shape"):
        align_structures(np.zeros((5, 2)), coil(5))
    with pytest.raises(ValueError, match="cutoff"):
        align_structures(coil(5), coil(5), cutoff=0)
