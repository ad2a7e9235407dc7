"""Whether a model's residues sit where the native's same residues do, once shape alone has superposed them.

AL0 and AL4: Kryshtafovych, Fidelis and Moult 2009. sf0 and sf4: Marchler-Bauer and Bryant 1999.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.scoring.alignment_refinement import Candidates, refine
from caspdb.scoring.compiled import kernel
from caspdb.scoring.gdt import Gdt, gdt
from caspdb.scoring.lanes import LANES, bits, pick, spread
from caspdb.scoring.matching import (
    UNMATCHED,
    Rows,
    Trace,
    closest_matching,
    motion_of,
    moved,
    squared_distances,
    trace_of,
)
from caspdb.scoring.rigid import FEWEST_PAIRS, Singles, Superposition
from caspdb.scoring.structure_alignment import CUTOFF, climb, search
from caspdb.scoring.template_match import SWALI_CUTOFF
from caspdb.scoring.threading_accuracy import TOLERATED_SHIFT

AL_CUTOFF = 4.0
"""In angstroms: the cut-off of the superposition behind CASP's official AL0."""

_EVENING_WIDTHS = (1, 1, 1, 1)

_NEAR_BEST = 0.9
"""A superposition with this share of the best one's score is an alternative for sf0."""

_SETTLED_SHARE = 0.7
"""Past this share of a perfect score, seeds could do better only on a chain that nearly repeats itself."""


class AlignmentAccuracy(NamedTuple):
    """Percentages divide by the residues that have a native C-alpha."""

    al0: float
    """Residues whose nearest native C-alpha is their own, and within 3.8 A."""
    al4: float
    """Residues whose nearest native C-alpha is within 3.8 A and at most 4 positions away. Includes `al0`."""
    sf0: int
    """Residues that the structure alignment pairs with themselves."""
    sf4: int
    """Further residues that it pairs with one at most 4 positions away."""
    is_placed: NDArray[np.bool_]
    """(n,): whether the residue is within 3.8 A of its own native C-alpha, nearest or not."""


def alignment_accuracy(
    model: ArrayLike, native: ArrayLike, numbers: ArrayLike | None = None, starts: Gdt | None = None
) -> AlignmentAccuracy | None:
    """AL0, AL4, sf0 and sf4, or None with fewer than three pairs.

    Both arrays are (n, 3) C-alpha positions in angstroms, paired by row, NaN where absent. `numbers` are the
    rows' positions in the target, consecutive by default. Passing `gdt(model, native)` as `starts` saves
    computing it again. Residues that the native lacks take no part.
    """
    starts = gdt(model, native) if starts is None else starts
    fixed = trace_of(native)
    resolved = np.full((fixed.row_count, 3), np.nan)
    resolved[fixed.rows] = np.asarray(model)[fixed.rows]
    moving = trace_of(resolved)
    if starts is None or len(moving.rows) < FEWEST_PAIRS:
        return None
    positions = np.arange(fixed.row_count) if numbers is None else np.asarray(numbers, np.int64)
    if positions.shape != (fixed.row_count,):
        raise ValueError(f"numbers must have shape ({fixed.row_count},), not {positions.shape}")
    candidates = _superpositions(moving, fixed, starts)
    nearest, is_placed = _neighbours(moving, fixed, _evened(moving, fixed, candidates))
    exact, close = _shift_counts(nearest, positions)
    alternatives = candidates.motions[candidates.scores >= _NEAR_BEST * candidates.scores[0]]
    sf0, sf4 = max(
        _shift_counts(closest_matching(moving, fixed, motion, CUTOFF), positions) for motion in alternatives
    )
    length = len(fixed.rows)
    return AlignmentAccuracy(100 * exact / length, 100 * (exact + close) / length, sf0, sf4, is_placed)


def _superpositions(moving: Trace, fixed: Trace, starts: Gdt) -> Candidates:
    """Peaks of the smooth count. The plain count's last pairs are won by slipping out of register."""
    motions = motion_of(Superposition(starts.rotations, starts.translations), moving, fixed)
    candidates = climb(moving, fixed, motions, AL_CUTOFF)
    if candidates.scores[0] >= _SETTLED_SHARE * len(moving.rows):
        return candidates
    return search(moving, fixed, AL_CUTOFF, list(candidates.motions))


def _evened(moving: Trace, fixed: Trace, candidates: Candidates) -> Singles:
    """The best motion refitted with more even weights, since all pairs within 3.8 A count alike."""
    motion: Singles = refine(moving, fixed, candidates.motions, AL_CUTOFF, CUTOFF, _EVENING_WIDTHS).motions[0]
    return motion


def _shift_counts(partners: Rows, positions: Rows) -> tuple[int, int]:
    """Rows paired with themselves, and further rows paired within the tolerated shift."""
    shifts = np.abs(positions[partners] - positions)[partners != UNMATCHED]
    exact = int(np.count_nonzero(shifts == 0))
    return exact, int(np.count_nonzero(shifts <= TOLERATED_SHIFT)) - exact


def _neighbours(moving: Trace, fixed: Trace, motion: Singles) -> tuple[Rows, NDArray[np.bool_]]:
    """For each row, the nearest native row within 3.8 A or `UNMATCHED`, and whether its own is that near."""
    nearest, is_placed = np.full(moving.row_count, UNMATCHED), np.zeros(moving.row_count, np.bool_)
    _find_neighbours(moving.points, moving.rows, fixed.columns, fixed.rows, motion, nearest, is_placed)
    return nearest, is_placed


@kernel
def _find_neighbours(
    moving: Singles,
    moving_rows: Rows,
    fixed: Singles,
    fixed_rows: Rows,
    motion: Singles,
    nearest: Rows,
    is_placed: NDArray[np.bool_],
) -> None:
    for point, row in enumerate(moving_rows):
        x, y, z = moved(motion, spread(moving[point, 0]), spread(moving[point, 1]), spread(moving[point, 2]))
        least = np.inf
        for at in range(0, fixed.shape[1], LANES):
            gaps = squared_distances(x, y, z, fixed, at)
            is_near = bits(gaps <= SWALI_CUTOFF**2)
            if not is_near:
                continue
            for lane in range(LANES):
                if is_near >> lane & 1:
                    other, gap = fixed_rows[at + lane], pick(gaps, lane)
                    is_placed[row] |= other == row
                    if gap < least or (gap == least and other == row):
                        least, nearest[row] = gap, other
