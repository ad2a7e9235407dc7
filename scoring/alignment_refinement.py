"""Improving superpositions by turns: match residues under each, refit it on its pairs, keep the best going.

Both steps raise the score of `matching.match`, the sum of 1 / (1 + (d / scale)²) over the pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lanes import LANES, load, spread, store
from caspdb.scoring.matching import UNMATCHED, Rows, Trace, match
from caspdb.scoring.pair_sums import lane_table
from caspdb.scoring.quaternion import MOTION, SUMS, pair_terms, squared_gap
from caspdb.scoring.rigid import Singles, fit_many, load_motions

_REFITS = 4
"""Reweighted fits in a turn. They run across lanes, so they cost little beside the matchings."""

_SETTLED_GAIN = 0.02
"""A superposition rests once a turn adds less than this to its score, in which an exact pair counts 1."""

_SAME_ROTATION = 0.03
_SAME_SHIFT = 0.5
"""Two motions count as one if no rotation element, and no shift in angstroms, differs by more than these."""

_IS_PAIRED = 3
"""In a table of pairs, the row after the partner's x, y and z."""


class Candidates(NamedTuple):
    """Distinct superpositions, best first."""

    motions: Singles
    """(k, MOTION)."""
    scores: Singles
    """(k,)."""


def refine(
    moving: Trace, fixed: Trace, motions: Singles, scale: float, reach: float, widths: Sequence[int]
) -> Candidates:
    """Take a turn for each of `widths`, on that many of the best; to begin with, `motions` are best first.

    `motions` is (k, MOTION); `scale` and `reach` are in angstroms, as `matching` describes them.
    """
    motions = np.array(motions[: widths[0]], np.float32, order="C")
    scores, order = np.zeros(len(motions), np.float32), np.arange(len(motions))
    count = _take_turns(
        moving.points, fixed.columns, float(scale), float(reach), np.array(widths), motions, scores, order
    )
    return Candidates(motions[order[:count]], scores[order[:count]])


@kernel
def _take_turns(
    moving: Singles,
    fixed: Singles,
    scale: float,
    reach: float,
    widths: Rows,
    motions: Singles,
    scores: Singles,
    order: Rows,
) -> int:
    """Update motions and scores, rank the distinct ones at the head of `order`, and return their number."""
    is_settled = np.zeros(len(motions), np.bool_)
    active = np.empty(len(motions), np.int64)
    count = _rank(motions, scores, order)
    for width in widths:
        busy = 0
        for candidate in order[: min(width, count)]:
            if not is_settled[candidate]:
                active[busy] = candidate
                busy += 1
        for at in range(0, busy, LANES):
            _take_turn(
                moving, fixed, scale, reach, active[at : min(at + LANES, busy)], motions, scores, is_settled
            )
        count = _rank(motions, scores, order[:count])
    return count


@inlined
def _take_turn(
    moving: Singles,
    fixed: Singles,
    scale: float,
    reach: float,
    chosen: Rows,
    motions: Singles,
    scores: Singles,
    is_settled: NDArray[np.bool_],
) -> None:
    """One turn for at most `LANES` chosen candidates, a lane each."""
    pairs = np.zeros((len(moving), _IS_PAIRED + 1, LANES), np.float32)
    by_lane, new_scores = np.zeros((MOTION, LANES), np.float32), np.empty(LANES, np.float32)
    found = np.empty(len(moving), np.int64)
    for lane, candidate in enumerate(chosen):
        match(moving, fixed, motions[candidate], scale, reach, found)
        for row, column in enumerate(found):
            if column != UNMATCHED:
                for axis in range(3):
                    pairs[row, axis, lane] = fixed[axis, column]
                pairs[row, _IS_PAIRED, lane] = 1.0
        for value in range(MOTION):
            by_lane[value, lane] = motions[candidate, value]
    for _ in range(_REFITS):
        _refit(moving, pairs, scale, by_lane, new_scores)
    for lane, candidate in enumerate(chosen):
        is_settled[candidate] = new_scores[lane] < scores[candidate] + _SETTLED_GAIN
        scores[candidate] = new_scores[lane]
        for value in range(MOTION):
            motions[candidate, value] = by_lane[value, lane]


@inlined
def _refit(moving: Singles, pairs: Singles, scale: float, motions: Singles, scores: Singles) -> None:
    """Score (MOTION, LANES) motions on their pairs, then replace them with fits that score no less."""
    sums = lane_table(SUMS)
    motion, score, sharpness = load_motions(motions, 0), spread(0.0), spread(1.0 / (scale * scale))
    for row in range(len(moving)):
        x, y, z = spread(moving[row, 0]), spread(moving[row, 1]), spread(moving[row, 2])
        u, v, w = load(pairs, (row, 0, 0)), load(pairs, (row, 1, 0)), load(pairs, (row, 2, 0))
        closeness = load(pairs, (row, _IS_PAIRED, 0)) / (
            1.0 + sharpness * squared_gap(motion, x, y, z, u, v, w)
        )
        score += closeness
        # The score is convex in d², so least squares weighted by its slope cannot lower it.
        terms = pair_terms(x, y, z, u, v, w, closeness * closeness)
        for term in range(SUMS):
            store(sums, (term, 0), load(sums, (term, 0)) + terms[term])
    store(scores, 0, score)
    fit_many(sums, motions)


@inlined
def _rank(motions: Singles, scores: Singles, order: Rows) -> int:
    """Sort `order` stably by falling score, move repeats out of its head, and return that head's length."""
    for end in range(1, len(order)):
        at = end
        while at > 0 and scores[order[at]] > scores[order[at - 1]]:
            order[at], order[at - 1] = order[at - 1], order[at]
            at -= 1
    count = 0
    for candidate in order:
        at = 0
        while at < count and not _is_same(motions, order[at], candidate):
            at += 1
        if at == count:
            order[count] = candidate
            count += 1
    return count


@inlined
def _is_same(motions: Singles, first: int, second: int) -> bool:
    for value in range(MOTION):
        if abs(motions[first, value] - motions[second, value]) > (
            _SAME_ROTATION if value < 9 else _SAME_SHIFT
        ):
            return False
    return True
