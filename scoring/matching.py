"""In-order, one-to-one matching of two C-alpha traces under a given superposition, by dynamic programming.

A moving residue left out costs 1. A pair at distance d costs d² / (scale² + d²), and is allowed only within a
reach. With TM-score's d0 as the scale, the cheapest matching has the best TM-score. With a scale so large
that all pairs together cost less than 1, it is the longest matching, and among the longest the closest.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lane_shuffles import running_minimum, shift_in, smaller, spread_last
from caspdb.scoring.lanes import LANES, Lanes, bits, load, spread, store, where
from caspdb.scoring.pair_sums import lane_table
from caspdb.scoring.rigid import Doubles, Singles, Superposition

Rows: TypeAlias = NDArray[np.int64]

UNMATCHED = -1

_WIDEST = 1e6
"""In angstroms. No molecule lies further out, and float32 fits would overflow."""

_FAR = 1e9
"""Where padding lies, and what a pair beyond the reach costs."""


class Trace(NamedTuple):
    """The C-alphas that a chain has, in the form that kernels read."""

    points: Singles
    """(n, 3) positions less `centre`."""
    columns: Singles
    """The same transposed, and padded to whole `LANES`."""
    rows: Rows
    """The row of the caller's array that each came from."""
    centre: Doubles
    row_count: int
    """Rows in the caller's array, absent residues included."""


def trace_of(points: ArrayLike) -> Trace:
    """Pack (n, 3) positions in angstroms, leaving out rows that are not finite."""
    positions = np.array(points, np.float64, order="C")
    if positions.shape[1:] != (3,):
        raise ValueError(f"C-alpha positions must have shape (n, 3), not {positions.shape}")
    centred = np.empty(positions.shape, np.float32)
    columns = np.full((3, (len(positions) // LANES + 1) * LANES), _FAR, np.float32)
    rows, centre = np.empty(len(positions), np.int64), np.zeros(3)
    count = _pack(positions, centred, columns, rows, centre)
    return Trace(centred[:count], columns, rows[:count], centre, len(positions))


def motion_of(superposition: Superposition, moving: Trace, fixed: Trace) -> Singles:
    """A superposition, or a stack of them, as (..., MOTION) values that act on the centred traces."""
    rotation, translation = superposition
    shift = translation + rotation @ moving.centre - fixed.centre
    return np.concatenate([rotation.reshape(*shift.shape[:-1], 9), shift], axis=-1, dtype=np.float32)


def superposition_of(motion: Singles, moving: Trace, fixed: Trace) -> Superposition:
    """The reverse of `motion_of`, for one motion."""
    rotation = motion[:9].astype(np.float64).reshape(3, 3)
    return Superposition(rotation, motion[9:] + fixed.centre - rotation @ moving.centre)


def longest_matching(moving: Trace, fixed: Trace, motion: Singles, cutoff: float) -> Rows:
    """For each of the fixed chain's rows, its partner in the longest matching within the cut-off (<=)."""
    return _cheapest_matching(moving, fixed, motion, counting_scale(moving, cutoff), cutoff)


def closest_matching(moving: Trace, fixed: Trace, motion: Singles, cutoff: float) -> Rows:
    """Like `longest_matching`, but it gives up a pair rather than put a good stretch out of register.

    Neighbouring C-alphas are 3.8 A apart, so within 5 A the longest matching may pair every residue with
    its true partner's neighbour to gain one pair at an end. Here a pair at the cut-off is worth half as
    much as an exact one.
    """
    return _cheapest_matching(moving, fixed, motion, cutoff, cutoff)


def longest_score(moving: Trace, fixed: Trace, motion: Singles, cutoff: float) -> float:
    """The length of `longest_matching`, less a fraction that grows with its pairs' distances."""
    found = np.empty(len(moving.rows), np.int64)
    return match(moving.points, fixed.columns, motion, counting_scale(moving, cutoff), float(cutoff), found)


def counting_scale(moving: Trace, reach: float) -> float:
    """The scale at which all pairs cost under a half together, so that rounding cannot lose one."""
    return float(reach * (2 * len(moving.rows) + 1) ** 0.5)


def _cheapest_matching(moving: Trace, fixed: Trace, motion: Singles, scale: float, reach: float) -> Rows:
    """For each of the fixed chain's rows, the moving row that it is paired with, or `UNMATCHED`."""
    found = np.empty(len(moving.rows), np.int64)
    match(moving.points, fixed.columns, motion, float(scale), float(reach), found)
    is_paired = found != UNMATCHED
    partners = np.full(fixed.row_count, UNMATCHED)
    partners[fixed.rows[found[is_paired]]] = moving.rows[is_paired]
    return partners


@kernel
def match(moving: Singles, fixed: Singles, motion: Singles, scale: float, reach: float, found: Rows) -> float:
    """Fill `found` with the fixed column paired with each moving point, and return the matching's score.

    The score is the number of moving points less the cost: the sum of 1 / (1 + (d / scale)²) over the pairs.
    """
    blocks = fixed.shape[1] // LANES
    costs = lane_table(blocks)
    # Two bits a cell, for whether a pair or a skipped row gave its cost: a sixteenth of the costs' memory.
    steps = np.empty((len(found), blocks, 2), np.uint16)
    scale_squared, reach_squared = spread(scale * scale), spread(reach * reach)
    for row in range(len(found)):
        x, y, z = moved(motion, spread(moving[row, 0]), spread(moving[row, 1]), spread(moving[row, 2]))
        above_before, best = spread(row), spread(row + 1)
        for block in range(blocks):
            gap, above = squared_distances(x, y, z, fixed, block * LANES), load(costs, (block, 0))
            by_pair, by_skip = spread(_FAR), above + 1.0
            # Costs never rise along a row, so a block with nothing in reach, as most are, needs no scan.
            in_block = by_skip
            if bits(gap <= reach_squared):
                pair_cost = where(gap <= reach_squared, gap / (scale_squared + gap), _FAR)
                by_pair = shift_in(above_before, above) + pair_cost
                in_block = running_minimum(smaller(by_pair, by_skip))
            above_before, best = above, smaller(in_block, spread_last(best))
            store(costs, (block, 0), best)
            steps[row, block, 0], steps[row, block, 1] = bits(by_pair <= best), bits(by_skip <= best)
    _trace_back(steps, found)
    return len(found) - float(costs[-1, -1])


@inlined
def moved(motion: Any, x: Any, y: Any, z: Any) -> tuple[Any, Any, Any]:
    """A point under `MOTION` values."""
    return (
        motion[9] + motion[0] * x + motion[1] * y + motion[2] * z,
        motion[10] + motion[3] * x + motion[4] * y + motion[5] * z,
        motion[11] + motion[6] * x + motion[7] * y + motion[8] * z,
    )


@inlined
def squared_distances(x: Lanes, y: Lanes, z: Lanes, columns: Singles, at: int) -> Lanes:
    """From a point to `LANES` of a trace's columns, from column `at` on."""
    dx, dy, dz = x - load(columns, (0, at)), y - load(columns, (1, at)), z - load(columns, (2, at))
    return dx * dx + dy * dy + dz * dz


@inlined
def _trace_back(steps: NDArray[np.uint16], found: Rows) -> None:
    column = steps.shape[1] * LANES - 1
    for row in range(len(found) - 1, -1, -1):
        found[row] = UNMATCHED
        while column >= 0:
            block, bit = column // LANES, 1 << column % LANES
            if steps[row, block, 0] & bit:
                found[row] = column
                column -= 1
                break
            if steps[row, block, 1] & bit:
                break
            column -= 1


@kernel
def _pack(points: Doubles, centred: Singles, columns: Singles, rows: Rows, centre: Doubles) -> int:
    count = 0
    for row in range(len(points)):
        if abs(points[row, 0]) + abs(points[row, 1]) + abs(points[row, 2]) < _WIDEST:
            rows[count] = row
            count += 1
    for axis in range(3):
        for at in range(count):
            centre[axis] += points[rows[at], axis] / count
        for at in range(count):
            centred[at, axis] = columns[axis, at] = points[rows[at], axis] - centre[axis]
    return count
