"""From a search's winners to float64 superpositions, and the counts that they really achieve."""

import numpy as np
from numpy.typing import NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.gdt_search import STEP
from caspdb.scoring.lanes import LANES
from caspdb.scoring.quaternion import MOTION, SUMS
from caspdb.scoring.rigid import Doubles, Floats, exact_gap, fit_many, uncentre

_ROUNDING = 1e-9
"""Angstroms: far more than float64 arithmetic can be out by."""

_NUDGE = (1e-7, 1.4e-7, 1.7e-7)
_MOST_NUDGES = 8


@kernel
def exact_counts(pairs: Doubles, centre: Doubles, winners: Floats) -> tuple[NDArray[np.int64], Doubles]:
    """(thresholds,) counts and (thresholds, MOTION) motions, from the (thresholds, SUMS) centred winners.

    A threshold whose count is below the one before takes over that one's motion.
    """
    counts = np.zeros(len(winners), np.int64)
    motions = _refit(winners)
    for index in range(len(winners)):
        motion, threshold = motions[index], (index + 1) * STEP
        _make_orthogonal(motion)
        uncentre(motion, centre)
        counts[index] = _settled_count(pairs, motion, threshold)
        if index > 0 and counts[index] < counts[index - 1]:
            for value in range(MOTION):
                motion[value] = motions[index - 1, value]
            counts[index] = _settled_count(pairs, motion, threshold)
    return counts, motions


@inlined
def _refit(winners: Floats) -> Doubles:
    """The very motions that the search counted, a row each."""
    columns = len(winners) + -len(winners) % LANES
    sums, fits = np.zeros((SUMS, columns), winners.dtype), np.zeros((MOTION, columns), winners.dtype)
    for index in range(len(winners)):
        for term in range(SUMS):
            sums[term, index] = winners[index, term]
    fit_many(sums, fits)
    motions = np.zeros((len(winners), MOTION))
    for index in range(len(winners)):
        for value in range(MOTION):
            motions[index, value] = fits[value, index]
    return motions


@inlined
def _make_orthogonal(motion: Doubles) -> None:
    """Remove the search's rounding from the rotation, by Gram-Schmidt on its rows."""
    for row in range(0, 9, 3):
        for earlier in range(0, row, 3):
            overlap = _dot(motion, row, earlier)
            for axis in range(3):
                motion[row + axis] -= overlap * motion[earlier + axis]
        length = np.sqrt(_dot(motion, row, row))
        for axis in range(3):
            motion[row + axis] /= length


@inlined
def _dot(values: Doubles, first: int, second: int) -> float:
    total = 0.0
    for axis in range(3):
        total += values[first + axis] * values[second + axis]
    return total


@inlined
def _settled_count(pairs: Doubles, motion: Doubles, threshold: float) -> int:
    """The pairs within the threshold, after nudging the motion until none lies right on it.

    Such a pair would count or not by the order in which a reader does the arithmetic.
    """
    inner, outer = (threshold - _ROUNDING) ** 2, (threshold + _ROUNDING) ** 2
    surely = perhaps = 0
    for _ in range(_MOST_NUDGES):
        surely = perhaps = 0
        for row in range(len(pairs)):
            gap = exact_gap(pairs, row, motion)
            surely += gap <= inner
            perhaps += gap <= outer
        if surely == perhaps:
            break
        for axis in range(3):
            motion[9 + axis] += _NUDGE[axis]
    return surely
