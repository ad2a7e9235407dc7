"""Where a sequence-independent search starts: superpositions of like-shaped fragments, roughly ranked.

Fragments are taken at even steps along the moving chain. Each is laid on its likest fragment, by internal
distances, in every zone of the fixed chain, so that seeds cover all pairings of one region with another.
"""

import numpy as np

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lane_shuffles import smaller
from caspdb.scoring.lanes import LANES, load, spread, sqrt, store
from caspdb.scoring.matching import Trace, moved
from caspdb.scoring.pair_sums import lane_table
from caspdb.scoring.quaternion import MOTION, SUMS, pair_terms
from caspdb.scoring.rigid import Singles, fit_many, load_motions

_POINTS = 5
"""A fragment is this many C-alphas, evenly spaced along the chain."""

_SPACINGS = (2, 4, 8)
"""Fragments span 9, 17 or 33 residues: a turn, a hairpin or helix, a pair of helices."""

_FEWEST_SEEDS, _MOST_SEEDS = 64, 512
"""For each spacing. In between, there are as many as the geometric mean of the chains' lengths."""

_MOVING_STEP, _FIXED_STEP = 3, 2
"""Ranking looks at every so many residues."""


def ranked_seeds(moving: Trace, fixed: Trace, reach: float) -> Singles:
    """(k, MOTION) motions, the most promising first, judged by pairs within the reach in angstroms."""
    motions = _fragment_motions(moving.points, fixed.points)
    costs = np.empty(motions.shape[1], np.float32)
    _rough_costs(moving.points, fixed.points, float(reach), motions, costs)
    return motions.T[costs.argsort(kind="stable")]


def _fragment_motions(moving: Singles, fixed: Singles) -> Singles:
    """(MOTION, k) fits of fragment pairs, padded to whole `LANES` with the identity."""
    shorter = min(len(moving), len(fixed))
    points = min(_POINTS, shorter)
    widest = (shorter - 1) // (points - 1)
    wanted = min(max(_FEWEST_SEEDS, int((len(moving) * len(fixed)) ** 0.5)), _MOST_SEEDS)
    sums = np.zeros((SUMS, len(_SPACINGS) * wanted + LANES), np.float32)
    count = 0
    for spacing in sorted({min(spacing, widest) for spacing in _SPACINGS}):
        count = _add_seeds(moving, fixed, points, spacing, wanted, sums, count)
    sums = np.ascontiguousarray(sums[:, : -(-count // LANES) * LANES])
    motions = np.empty((MOTION, sums.shape[1]), np.float32)
    fit_many(sums, motions)
    return motions


@kernel
def _add_seeds(
    moving: Singles, fixed: Singles, points: int, spacing: int, wanted: int, sums: Singles, count: int
) -> int:
    """Fill at most `wanted` columns of sums from column `count` on, and return the new count."""
    moving_shapes, fixed_shapes = _shapes(moving, points, spacing), _shapes(fixed, points, spacing)
    moving_starts, fixed_starts = moving_shapes.shape[1], fixed_shapes.shape[1]
    fragments = max(1, min(int(sqrt(wanted * moving_starts / fixed_starts)), wanted, moving_starts))
    zones = min(wanted // fragments, fixed_starts)
    unlikeness = np.empty(fixed_starts, np.float32)
    for fragment in range(fragments):
        start = (2 * fragment + 1) * moving_starts // (2 * fragments)
        _compare(moving_shapes, start, fixed_shapes, unlikeness)
        for zone in range(zones):
            likest = _least(unlikeness, zone * fixed_starts // zones, (zone + 1) * fixed_starts // zones)
            for offset in range(0, points * spacing, spacing):
                x, y, z = _point(moving, start + offset)
                u, v, w = _point(fixed, likest + offset)
                terms = pair_terms(x, y, z, u, v, w, np.float32(1.0))
                for term in range(SUMS):
                    sums[term, count] += terms[term]
            count += 1
    return count


@inlined
def _shapes(chain: Singles, points: int, spacing: int) -> Singles:
    """(pairs of points, starts): the internal distances of the fragment that starts at each residue."""
    shapes = np.empty((points * (points - 1) // 2, len(chain) - (points - 1) * spacing), np.float32)
    pair = 0
    for last in range(points):
        for first in range(last):
            heads, tails = chain[first * spacing :], chain[last * spacing :]
            for start in range(shapes.shape[1]):
                (x, y, z), (u, v, w) = _point(heads, start), _point(tails, start)
                shapes[pair, start] = np.sqrt((x - u) * (x - u) + (y - v) * (y - v) + (z - w) * (z - w))
            pair += 1
    return shapes


@inlined
def _compare(moving_shapes: Singles, start: int, fixed_shapes: Singles, unlikeness: Singles) -> None:
    """Sum the squared differences between one moving fragment's distances and each fixed fragment's."""
    for other in range(len(unlikeness)):
        unlikeness[other] = 0.0
    for pair in range(len(fixed_shapes)):
        distance = moving_shapes[pair, start]
        for other in range(len(unlikeness)):
            difference = fixed_shapes[pair, other] - distance
            unlikeness[other] += difference * difference


@inlined
def _least(values: Singles, start: int, stop: int) -> int:
    best, least = start, values[start]
    for at in range(start + 1, stop):
        if values[at] < least:
            best, least = at, values[at]
    return best


@inlined
def _point(chain: Singles, row: int) -> tuple[float, float, float]:
    return chain[row, 0], chain[row, 1], chain[row, 2]


@kernel
def _rough_costs(moving: Singles, fixed: Singles, reach: float, motions: Singles, totals: Singles) -> None:
    """For each motion, the least sum of d² - reach² over an in-order matching of the thinned chains.

    No pairs are needed, only the total, so the lanes hold different motions and never interact.
    """
    expanded = _expanded(fixed, reach)
    costs = lane_table(len(expanded))
    for at in range(0, motions.shape[1], LANES):
        motion, best = load_motions(motions, at), spread(0.0)
        for column in range(len(expanded)):
            store(costs, (column, 0), best)
        for row in range(0, len(moving), _MOVING_STEP):
            x, y, z = moved(motion, moving[row, 0], moving[row, 1], moving[row, 2])
            square = x * x + y * y + z * z
            best = diagonal = spread(0.0)
            for column in range(len(expanded)):
                u, v, w = _point(expanded, column)
                above = load(costs, (column, 0))
                by_pair = diagonal + (square + expanded[column, 3] + x * u + y * v + z * w)
                best = smaller(smaller(by_pair, above), best)
                store(costs, (column, 0), best)
                diagonal = above
        store(totals, at, best)


@inlined
def _expanded(fixed: Singles, reach: float) -> Singles:
    """For each sampled point q: -2q, then q² - reach². With these, (p - q)² takes three multiply-adds."""
    expanded = np.empty(((len(fixed) + _FIXED_STEP - 1) // _FIXED_STEP, 4), np.float32)
    for row in range(len(expanded)):
        x, y, z = _point(fixed, row * _FIXED_STEP)
        expanded[row, 0], expanded[row, 1], expanded[row, 2] = -2 * x, -2 * y, -2 * z
        expanded[row, 3] = x * x + y * y + z * z - reach * reach
    return expanded
