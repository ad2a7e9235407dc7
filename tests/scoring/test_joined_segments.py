import numpy as np
import pytest

from caspdb.schema.chains import CA, SLOTS
from caspdb.scoring.joined_segments import join_segments
from support.real_pairs import official_pairs


def segment(atoms, rows):
    part = np.full_like(atoms, np.nan)
    part[rows] = atoms[rows]
    return part


def straight_trace(step=3.8):
    atoms = np.full((10, SLOTS, 3), np.nan, np.float32)
    atoms[:, CA] = np.outer(np.arange(10), [step, 0, 0])
    return atoms


def test_real_structures_cut_into_interleaved_segments_join_again(data):
    for pair in {pair.official["unit"]: pair for pair in official_pairs(data)}.values():
        parts = [segment(pair.native, slice(first, None, 3)) for first in (2, 0, 1)]
        np.testing.assert_array_equal(join_segments(parts), pair.native)


def test_rows_between_segments_stay_absent():
    trace = straight_trace()
    joined = join_segments([segment(trace, [0, 1]), segment(trace, [8, 9])])
    np.testing.assert_array_equal(joined, segment(trace, [0, 1, 8, 9]))


def test_segments_that_share_a_residue_stay_apart():
    trace = straight_trace()
    assert join_segments([segment(trace, slice(0, 6)), segment(trace + 50, slice(5, 10))]) is None


@pytest.mark.parametrize(("distance", "is_joined"), [(2.9, False), (3.1, True)])
def test_segments_that_clash_stay_apart(distance, is_joined):
    trace = straight_trace()
    trace[5:, CA] = trace[:5, CA] + [0, distance, 0]
    joined = join_segments([segment(trace, slice(0, 5)), segment(trace, slice(5, 10))])
    assert (joined is not None) == is_joined


def test_a_cis_peptide_between_segments_is_no_clash():
    trace = straight_trace(step=2.9)
    np.testing.assert_array_equal(
        join_segments([segment(trace, slice(0, 5)), segment(trace, slice(5, 10))]), trace
    )


def test_no_segments_make_no_model():
    assert join_segments([]) is None
