"""Sequence-independent superposition: the most in-order C-alpha pairs within a cut-off.

A count is a rugged thing to climb, and it cannot tell a residue from its neighbour 3.8 A away. So the search
climbs a smooth count, in which a pair is worth less the wider it is, and turns to the plain count at the end.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from caspdb.scoring.alignment_refinement import Candidates, refine
from caspdb.scoring.alignment_seeds import ranked_seeds
from caspdb.scoring.matching import (
    Rows,
    Trace,
    counting_scale,
    longest_matching,
    longest_score,
    motion_of,
    superposition_of,
    trace_of,
)
from caspdb.scoring.rigid import FEWEST_PAIRS, Singles, Superposition

CUTOFF = 5.0
"""In angstroms, as in Kryshtafovych, Fidelis and Moult 2009."""

# Scales and reaches are multiples of the cut-off; widths are the candidates refined in each turn.
_CAPTURE_SCALE, _CAPTURE_REACH, _CAPTURE_WIDTHS = 1.0, 2.0, (16, 8)
_SMOOTH_SCALE, _SMOOTH_REACH, _SMOOTH_WIDTHS = 0.8, 1.5, (8, 4, 4, 2, 2, 2, 1, 1)
_COUNTING_REACHES, _COUNTING_WIDTH = (1.4, 1.2, 1.0), 3


class StructureAlignment(NamedTuple):
    """A superposition of the moving chain onto the fixed one, and the longest matching under it."""

    superposition: Superposition
    partners: Rows
    """(n,): for each fixed row, the moving row that it is paired with, or -1."""


def align_structures(
    moving: ArrayLike, fixed: ArrayLike, cutoff: float = CUTOFF, starts: Sequence[Superposition] | None = None
) -> StructureAlignment | None:
    """The best alignment found, or None if either chain has fewer than three residues.

    The chains are (m, 3) and (n, 3) C-alpha positions in angstroms; NaN rows are ignored. `starts` are tried
    beside the search's own seeds, and the result has at least as many pairs as any of them.
    """
    if not 0 < cutoff < np.inf:
        raise ValueError(f"cutoff must be a positive distance in angstroms, not {cutoff}")
    moving_trace, fixed_trace = trace_of(moving), trace_of(fixed)
    if min(len(moving_trace.rows), len(fixed_trace.rows)) < FEWEST_PAIRS:
        return None
    given = [motion_of(start, moving_trace, fixed_trace) for start in starts or ()]
    candidates = search(moving_trace, fixed_trace, cutoff, given)
    motion = most_pairs(moving_trace, fixed_trace, candidates, cutoff, given)
    return StructureAlignment(
        superposition_of(motion, moving_trace, fixed_trace),
        longest_matching(moving_trace, fixed_trace, motion, cutoff),
    )


def search(moving: Trace, fixed: Trace, cutoff: float, starts: Sequence[Singles] = ()) -> Candidates:
    """Peaks of the smooth count, climbed from the given motions and from fragment seeds."""
    reach = _CAPTURE_REACH * cutoff
    seeds = ranked_seeds(moving, fixed, reach)
    captured = refine(moving, fixed, seeds, _CAPTURE_SCALE * cutoff, reach, _CAPTURE_WIDTHS)
    return climb(moving, fixed, np.vstack([*starts, captured.motions[: _SMOOTH_WIDTHS[0]]]), cutoff)


def climb(moving: Trace, fixed: Trace, motions: Singles, cutoff: float) -> Candidates:
    """Peaks of the smooth count, climbed from (k, MOTION) motions alone."""
    widths = len(motions), *_SMOOTH_WIDTHS[1:]
    return refine(moving, fixed, motions, _SMOOTH_SCALE * cutoff, _SMOOTH_REACH * cutoff, widths)


def most_pairs(
    moving: Trace, fixed: Trace, candidates: Candidates, cutoff: float, rivals: Sequence[Singles] = ()
) -> Singles:
    """The motion with the longest matching, among the rivals, the best candidates and refits of those.

    Plain least squares on pairs from a little beyond the cut-off draws the near misses inside it.
    """
    motions = candidates.motions[:_COUNTING_WIDTH]
    tried = [*motions, *rivals]
    for factor in _COUNTING_REACHES:
        reach = factor * cutoff
        motions = refine(
            moving, fixed, motions, counting_scale(moving, reach), reach, [_COUNTING_WIDTH]
        ).motions
        tried.extend(motions)
    return max(tried, key=lambda motion: longest_score(moving, fixed, motion, cutoff))
