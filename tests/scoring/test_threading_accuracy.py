import numpy as np
import pytest

from caspdb.scoring.threading_accuracy import ThreadingAccuracy, threading_accuracy

REFERENCE = np.arange(10, 20)


@pytest.mark.parametrize(
    ("shift", "expected"),
    [
        (0, ThreadingAccuracy(acrct=10, aspc=100, asp4=100, asns=100, shift_error=0)),
        (4, ThreadingAccuracy(acrct=0, aspc=0, asp4=100, asns=0, shift_error=4)),
        (-4, ThreadingAccuracy(acrct=0, aspc=0, asp4=100, asns=0, shift_error=4)),
        (5, ThreadingAccuracy(acrct=0, aspc=0, asp4=0, asns=0, shift_error=5)),
    ],
)
def test_a_uniform_shift(shift, expected):
    assert threading_accuracy(REFERENCE + shift, REFERENCE) == expected


def test_specificity_and_sensitivity_have_their_own_lengths():
    predicted = np.array([0, 1, 2, 7, 9, 10, 11, 12, -1])
    reference = np.array([0, 1, -1, 3, 4, -1, -1, -1, 8])
    # Eight pairs against five; the four residues in both are shifted by 0, 0, 4 and 5.
    expected = ThreadingAccuracy(acrct=2, aspc=25, asp4=37.5, asns=40, shift_error=2.25)
    assert threading_accuracy(predicted, reference) == expected


def test_alignments_of_different_residues_have_no_shift():
    result = threading_accuracy(np.array([0, -1]), np.array([-1, 0]))
    assert result == ThreadingAccuracy(acrct=0, aspc=0, asp4=0, asns=0, shift_error=None)


def test_an_empty_alignment_has_no_accuracy():
    assert threading_accuracy(np.full(10, -1), REFERENCE) is None
    assert threading_accuracy(REFERENCE, np.full(10, -1)) is None
