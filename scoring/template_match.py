"""How much of a native structure a template accounts for (Kryshtafovych, Fidelis and Moult 2009)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from caspdb.schema.chains import UNKNOWN, Coordinates
from caspdb.scoring.alignment_refinement import Candidates, refine
from caspdb.scoring.matching import (
    UNMATCHED,
    Rows,
    Trace,
    closest_matching,
    longest_matching,
    superposition_of,
    trace_of,
)
from caspdb.scoring.rigid import FEWEST_PAIRS, Superposition, rmsd
from caspdb.scoring.structure_alignment import CUTOFF, most_pairs, search
from caspdb.scoring.tm_score import distance_scale

SWALI_CUTOFF = 3.8
"""In angstroms: the distance from one C-alpha to the next."""

_TM_WIDTHS = (4, 2, 2, 1, 1, 1, 1, 1)


class TemplateMatch(NamedTuple):
    """A template against a native of n rows. Percentages divide by those that have a C-alpha."""

    coverage_pct: float
    """The longest in-order matching within 5 A."""
    seq_id_pct: float
    """Identical residues, as a percentage of the pairs in `partners`."""
    swali_pct: float
    """The longest in-order matching within 3.8 A, under the same superposition."""
    rmsd: float
    """Least squares over the pairs in `partners`, in angstroms."""
    tm_score: float
    """By the native's length, under the superposition and matching that are best for TM-score itself."""
    aligned_length: int
    """The number of pairs that `coverage_pct` counts."""
    partners: Rows
    """(n,): for each native row, the template row that it is paired with within 5 A, or -1.

    This is the matching that stays in register, which can be a few pairs short of the longest.
    """
    swali_partners: Rows
    """(n,): the same for the longest matching within 3.8 A."""
    superposition: Superposition
    """Moves the template onto the native."""


def match_template(
    native: ArrayLike, native_sequence: str, template: ArrayLike, template_sequence: str
) -> TemplateMatch | None:
    """Superpose a template on a native by structure alone; None if fewer than three residues can be paired.

    The chains are (n, 3) and (m, 3) C-alpha positions in angstroms, NaN where absent, with a letter per row.
    """
    moving, fixed = trace_of(template), trace_of(native)
    if (len(template_sequence), len(native_sequence)) != (moving.row_count, fixed.row_count):
        raise ValueError("each sequence must have one letter for each row of its coordinates")
    if min(len(moving.rows), len(fixed.rows)) < FEWEST_PAIRS:
        return None
    candidates = search(moving, fixed, CUTOFF)
    motion = most_pairs(moving, fixed, candidates, CUTOFF)
    partners = closest_matching(moving, fixed, motion, CUTOFF)
    deviation = rmsd(naive_model(template, partners), native)
    if deviation is None:
        return None
    swali_partners = longest_matching(moving, fixed, motion, SWALI_CUTOFF)
    aligned_length = _pair_count(longest_matching(moving, fixed, motion, CUTOFF))
    return TemplateMatch(
        coverage_pct=100 * aligned_length / len(fixed.rows),
        seq_id_pct=100
        * _identical_count(native_sequence, template_sequence, partners)
        / _pair_count(partners),
        swali_pct=100 * _pair_count(swali_partners) / len(fixed.rows),
        rmsd=deviation,
        tm_score=_best_tm_score(moving, fixed, candidates),
        aligned_length=aligned_length,
        partners=partners,
        swali_partners=swali_partners,
        superposition=superposition_of(motion, moving, fixed),
    )


def naive_model(template: ArrayLike, partners: Rows) -> Coordinates:
    """The template's (m, 3) C-alphas copied onto the native rows that they are paired with; NaN elsewhere."""
    model = np.asarray(template, np.float32).take(partners, axis=0)
    model[partners == UNMATCHED] = np.nan
    return model


def _pair_count(partners: Rows) -> int:
    return int(np.count_nonzero(partners != UNMATCHED))


def _identical_count(native_sequence: str, template_sequence: str, partners: Rows) -> int:
    """Two unknown residues are not known to be the same."""
    pairs = zip(native_sequence, partners.tolist(), strict=True)
    return sum(row != UNMATCHED and template_sequence[row] == letter != UNKNOWN for letter, row in pairs)


def _best_tm_score(moving: Trace, fixed: Trace, candidates: Candidates) -> float:
    length = len(fixed.rows)
    # TM-align leaves out pairs wider than this, so comparable scores must too.
    reach = 1.5 * min(length, len(moving.rows)) ** 0.3 + 3.5
    peaks = refine(moving, fixed, candidates.motions, distance_scale(length), reach, _TM_WIDTHS)
    return float(peaks.scores[0]) / length
