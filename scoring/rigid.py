"""Least-squares superposition of paired points: one fit from Python, one or many from a kernel.

A kernel gathers the `quaternion.SUMS` sums over the pairs that it has chosen, then calls `fit_one`
or `fit_many` (a column per fit). Both give `quaternion.MOTION` values for `quaternion.squared_gap`.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lanes import LANES, load, store
from caspdb.scoring.quaternion import MOTION, SUMS, Values, fit, pair_terms, squared_gap

Doubles: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Floats: TypeAlias = NDArray[np.floating[Any]]
"""Float32 or float64, alike in all the arguments of one call."""

FEWEST_PAIRS = 3
"""Fewer points than this do not fix a superposition."""

_SQUARINGS_IN_FLOAT64 = 52
_SQUARINGS_IN_FLOAT32 = 14


class Superposition(NamedTuple):
    """A proper rotation (3, 3), then a translation (3,) in angstroms, that move a model onto its native."""

    rotation: Doubles
    translation: Doubles

    def apply(self, points: ArrayLike) -> Doubles:
        """The (..., 3) points, moved."""
        return np.asarray(points, np.float64) @ self.rotation.T + self.translation


def superpose(model: ArrayLike, native: ArrayLike) -> Superposition | None:
    """The superposition of least RMSD, or None with fewer than three pairs.

    Both arrays are (n, 3) positions in angstroms, paired by row, NaN where absent.
    """
    pairs, _ = paired(model, native)
    if len(pairs) < FEWEST_PAIRS:
        return None
    motion, _ = _least_squares(pairs)
    return Superposition(motion[:9].reshape(3, 3), motion[9:])


def rmsd(model: ArrayLike, native: ArrayLike) -> float | None:
    """Root-mean-square deviation in angstroms under `superpose`, or None with fewer than three pairs."""
    pairs, _ = paired(model, native)
    return _least_squares(pairs)[1] if len(pairs) >= FEWEST_PAIRS else None


def paired(model: ArrayLike, native: ArrayLike) -> tuple[Doubles, int]:
    """The rows that both have, side by side as (pairs, 6), and the number of rows that the native has."""
    model, native = np.asarray(model), np.asarray(native)
    if model.shape != native.shape or model.shape[1:] != (3,):
        raise ValueError(
            f"model and native must both have shape (n, 3), not {model.shape} and {native.shape}"
        )
    rows = np.empty((len(model), 6))
    rows[:, :3], rows[:, 3:] = model, native
    pair_count, native_count = _pack_complete_rows(rows)
    return rows[:pair_count], native_count


@kernel
def fit_one(sums: Doubles) -> Values:
    """The motion, as a tuple, for (SUMS,) float64 sums."""
    return fit(
        (
            sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7],
            sums[8], sums[9], sums[10], sums[11], sums[12], sums[13], sums[14], sums[15],
        ),
        _SQUARINGS_IN_FLOAT64,
    )  # fmt: skip


@kernel
def fit_many(sums: Floats, motions: Floats) -> None:
    """Fill (MOTION, m) motions from (SUMS, m) sums. Both are C-ordered, and m is a multiple of `LANES`."""
    squarings = _SQUARINGS_IN_FLOAT32 if sums.itemsize == 4 else _SQUARINGS_IN_FLOAT64
    for at in range(0, sums.shape[1], LANES):
        first_half = _four_rows(sums, 0, at) + _four_rows(sums, 4, at)
        second_half = _four_rows(sums, 8, at) + _four_rows(sums, 12, at)
        motion = fit(first_half + second_half, squarings)
        for row in range(MOTION):
            store(motions, (row, at), motion[row])


@inlined
def load_motions(motions: Floats, at: int) -> Values:
    """`LANES` columns of (MOTION, m) motions, from column `at` on."""
    return _four_rows(motions, 0, at) + _four_rows(motions, 4, at) + _four_rows(motions, 8, at)


@inlined
def centroids(pairs: Doubles) -> Doubles:
    """The (6,) mean of (n, 6) pairs."""
    centre = np.zeros(6)
    share = 1 / len(pairs)
    for row in range(len(pairs)):
        for column in range(6):
            centre[column] += share * pairs[row, column]
    return centre


@inlined
def centred_pair_terms(pairs: Doubles, row: int, centre: Doubles) -> Values:
    """What one of the (n, 6) pairs adds to the sums, measured from the (6,) centre."""
    x, y, z = pairs[row, 0] - centre[0], pairs[row, 1] - centre[1], pairs[row, 2] - centre[2]
    u, v, w = pairs[row, 3] - centre[3], pairs[row, 4] - centre[4], pairs[row, 5] - centre[5]
    return pair_terms(x, y, z, u, v, w, 1.0)


@inlined
def uncentre(motion: Doubles, centre: Doubles) -> None:
    """Turn a (MOTION,) motion between centred points into one between the points as given."""
    for axis in range(3):
        motion[9 + axis] += centre[3 + axis]
        for other in range(3):
            motion[9 + axis] -= motion[3 * axis + other] * centre[other]


@inlined
def exact_gap(pairs: Doubles, row: int, m: Doubles) -> float:
    """The squared distance of one of the (n, 6) pairs under a (MOTION,) motion."""
    motion = m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11]
    x, y, z = pairs[row, 0], pairs[row, 1], pairs[row, 2]
    gap: float = squared_gap(motion, x, y, z, pairs[row, 3], pairs[row, 4], pairs[row, 5])
    return gap


@inlined
def _four_rows(table: Floats, row: int, at: int) -> tuple[Any, ...]:
    first, second = load(table, (row, at)), load(table, (row + 1, at))
    return first, second, load(table, (row + 2, at)), load(table, (row + 3, at))


@kernel
def _pack_complete_rows(rows: Doubles) -> tuple[int, int]:
    pair_count = native_count = 0
    for row in range(len(rows)):
        if np.isfinite(rows[row, 3] + rows[row, 4] + rows[row, 5]):
            native_count += 1
            if np.isfinite(rows[row, 0] + rows[row, 1] + rows[row, 2]):
                for column in range(6):
                    rows[pair_count, column] = rows[row, column]
                pair_count += 1
    return pair_count, native_count


@kernel
def _least_squares(pairs: Doubles) -> tuple[Doubles, float]:
    """The (MOTION,) fit of all pairs, and its RMSD."""
    centre = centroids(pairs)
    sums = np.zeros(SUMS)
    for row in range(len(pairs)):
        terms = centred_pair_terms(pairs, row, centre)
        for term in range(SUMS):
            sums[term] += terms[term]
    motion = np.array(fit_one(sums))
    uncentre(motion, centre)
    total = 0.0
    for row in range(len(pairs)):
        total += exact_gap(pairs, row, motion)
    return motion, np.sqrt(total / len(pairs))
