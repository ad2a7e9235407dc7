"""A model's separately submitted segments as one model (Marchler-Bauer and Bryant 1999)."""

from collections.abc import Sequence

import numpy as np

from caspdb.schema.chains import CA, Coordinates

CLASH_DISTANCE = 3.0
"""Angstroms between C-alphas of different segments: well inside any contact in a real protein."""


def join_segments(segments: Sequence[Coordinates]) -> Coordinates | None:
    """All segments in one (n, SLOTS, 3) array, each in the frame in which it was submitted.

    Every segment covers the same n rows, with NaN outside its own residues. None if there are no segments,
    two of them predict the same residue, or they clash. The paper asks only that the result be physically
    plausible; judging that by C-alphas treats traces and all-atom models alike.
    """
    if not segments:
        return None
    joined = np.full_like(segments[0], np.nan)
    for segment in segments:
        rows = np.flatnonzero(~np.isnan(segment[:, CA, 0]))
        if not np.isnan(joined[rows, CA, 0]).all() or _clashes(segment[:, CA], joined[:, CA]):
            return None
        joined[rows] = segment[rows]
    return joined


def _clashes(first: Coordinates, second: Coordinates) -> bool:
    others = np.flatnonzero(~np.isnan(second[:, 0]))
    points = second[others]
    for row in np.flatnonzero(~np.isnan(first[:, 0])):
        is_close = np.linalg.norm(points - first[row], axis=1) < CLASH_DISTANCE
        # Neighbours in the chain are exempt: a cis peptide brings them to 2.9 A.
        if (np.abs(others[is_close] - row) > 1).any():
            return True
    return False
