"""Paired points as a table of fitting terms, which `LANES` superpositions sweep at once.

Each lane holds its own superposition, so a sweep reads one pair at a time and never adds across lanes.
"""

import numpy as np
from numpy.typing import DTypeLike

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lanes import LANES, Lanes, store, zero_like
from caspdb.scoring.quaternion import SUMS, Values, squared_gap
from caspdb.scoring.rigid import Doubles, Floats, centred_pair_terms, centroids, load_motions


@kernel
def centred_terms(pairs: Doubles) -> tuple[Doubles, Doubles]:
    """The (n, SUMS) terms of (n, 6) pairs, centred so that they also suit float32, and the (6,) centre."""
    centre = centroids(pairs)
    terms = np.empty((len(pairs), SUMS))
    for row in range(len(pairs)):
        values = centred_pair_terms(pairs, row, centre)
        for term in range(SUMS):
            terms[row, term] = values[term]
    return terms, centre


@inlined
def lane_table(rows: int, dtype: DTypeLike = np.float32) -> Floats:
    """(rows, LANES) zeros, placed so that no row straddles two cache lines."""
    memory: Floats = np.zeros((rows + 1) * LANES, dtype)
    start = -np.int64(memory.ctypes.data) // memory.itemsize % LANES
    return memory[start : start + rows * LANES].reshape(rows, LANES)


@inlined
def measure_gaps(terms: Floats, motions: Floats, gaps: Floats) -> None:
    """Fill (n, LANES) gaps with each pair's squared distance under the (MOTION, LANES) motions.

    This is a loop of its own because motions and sums do not fit in the registers together.
    """
    motion = load_motions(motions, 0)
    for row in range(len(terms)):
        x, y, z = terms[row, 1], terms[row, 2], terms[row, 3]
        store(gaps, (row, 0), squared_gap(motion, x, y, z, terms[row, 4], terms[row, 5], terms[row, 6]))


@inlined
def no_sums(terms: Floats) -> Values:
    """`SUMS` lanes of zero, in the precision of the terms."""
    zero = zero_like(terms)
    four = zero, zero, zero, zero
    return four + four + four + four


@inlined
def add_pair(sums: Values, terms: Floats, row: int, weight: Lanes) -> Values:
    """The sums with one more pair, weighted lane by lane."""
    return (
        sums[0] + weight,
        sums[1] + weight * terms[row, 1],
        sums[2] + weight * terms[row, 2],
        sums[3] + weight * terms[row, 3],
        sums[4] + weight * terms[row, 4],
        sums[5] + weight * terms[row, 5],
        sums[6] + weight * terms[row, 6],
        sums[7] + weight * terms[row, 7],
        sums[8] + weight * terms[row, 8],
        sums[9] + weight * terms[row, 9],
        sums[10] + weight * terms[row, 10],
        sums[11] + weight * terms[row, 11],
        sums[12] + weight * terms[row, 12],
        sums[13] + weight * terms[row, 13],
        sums[14] + weight * terms[row, 14],
        sums[15] + weight * terms[row, 15],
    )


@inlined
def store_sums(table: Floats, sums: Values) -> None:
    """Write the sums to a (SUMS, LANES) table, as `fit_many` reads them."""
    for term in range(SUMS):
        store(table, (term, 0), sums[term])
