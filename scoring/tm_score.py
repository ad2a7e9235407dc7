"""TM-score of a model whose residues are paired with the native's by number."""

import numpy as np
from numpy.typing import ArrayLike

from caspdb.scoring.compiled import kernel
from caspdb.scoring.gdt import THRESHOLDS, Gdt, gdt
from caspdb.scoring.lanes import LANES, bits, load, pick, spread, where
from caspdb.scoring.pair_sums import add_pair, centred_terms, lane_table, measure_gaps, no_sums, store_sums
from caspdb.scoring.quaternion import MOTION, SUMS
from caspdb.scoring.rigid import FEWEST_PAIRS, Singles, fit_many, paired

_SMALLEST_SCALE = 0.5
_STARTS = np.linspace(0, len(THRESHOLDS) - 1, LANES).round().astype(np.intp)
"""A GDT threshold for each lane, spread evenly."""

_MOST_FITS = 100
_LEAST_GAIN = 1e-5
"""Climbing ends when no start's sum over residues grows by this share."""


def tm_score(model: ArrayLike, native: ArrayLike, starts: Gdt | None = None) -> float | None:
    """TM-score from 0 to 1, by the native's length, or None with fewer than three pairs.

    Both arrays are (n, 3) C-alpha positions in angstroms, paired by row, NaN where absent. `starts` is
    their `gdt`, which is computed if not given.

    Zhang and Skolnick 2004. The search departs from theirs: it climbs from the GDT superpositions.
    """
    pairs, unit_length = paired(model, native)
    if len(pairs) < FEWEST_PAIRS or (starts := starts or gdt(model, native)) is None:
        return None
    terms, centre = centred_terms(pairs)
    rotations = starts.rotations[_STARTS]
    motions = np.empty((MOTION, LANES), np.float32)
    motions[:9] = rotations.reshape(LANES, 9).T
    motions[9:] = (starts.translations[_STARTS] + rotations @ centre[:3] - centre[3:]).T
    return _climb(terms.astype(np.float32), motions, distance_scale(unit_length)) / unit_length


def distance_scale(length: int) -> float:
    """TM-score's d0 in angstroms: the distance at which a residue earns half marks."""
    return max(_SMALLEST_SCALE, 1.24 * float(np.cbrt(length - 15)) - 1.8)


@kernel
def _climb(terms: Singles, motions: Singles, scale: float) -> float:
    """The highest sum of 1 / (1 + (d / scale)**2) reached from the (MOTION, LANES) starts.

    That term is convex in d**2, so a fit that weights each pair by its term squared never lowers the sum.
    """
    weighted, gaps = lane_table(SUMS), lane_table(len(terms))
    best = spread(0)
    for _ in range(_MOST_FITS):
        measure_gaps(terms, motions, gaps)
        sums, total = no_sums(terms), spread(0)
        for row in range(len(terms)):
            credit = scale * scale / (scale * scale + load(gaps, (row, 0)))
            total += credit
            sums = add_pair(sums, terms, row, credit * credit)
        is_rising = bits(total > best * (1 + _LEAST_GAIN))
        best = where(total > best, total, best)
        if not is_rising:
            break
        store_sums(weighted, sums)
        fit_many(weighted, motions)
    highest = 0.0
    for lane in range(LANES):
        highest = max(highest, pick(best, lane))
    return highest
