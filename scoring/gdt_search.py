"""The kernel behind every GDT search: fit a set of pairs, select those within a cut-off, and repeat.

One such sequence is a path. Each lane follows its own, and takes up the next when that one ends.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lanes import (
    BYTE_ROWS,
    LANES,
    bits,
    count_below,
    load,
    pick,
    spread,
    sqrt,
    store_bytes,
    where,
)
from caspdb.scoring.pair_sums import add_pair, gap_at, no_sums, store_sums
from caspdb.scoring.quaternion import MOTION, SUMS
from caspdb.scoring.rigid import FEWEST_PAIRS, Singles, fit_many, load_motions

STEP = 0.5
"""Angstroms between thresholds. The one at index k is (k + 1) * STEP."""

_LAST_BIN = 255
_ROWS_PER_COUNT = 255 * BYTE_ROWS
_MOST_FITS_PER_PATH = 200
"""Paths always converge in exact arithmetic; this ends one that rounding has sent in a circle."""

_MEMORY_PER_PATH = 8
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Records(NamedTuple):
    """At each threshold, the best count so far and the sums whose fit gave it."""

    counts: Singles
    """(thresholds,)."""
    sums: Singles
    """(thresholds, SUMS)."""


@kernel
def run_sums(terms: Singles, runs: NDArray[np.int64]) -> Singles:
    """(m, SUMS) sums over the (m, 2) ranges of rows, each a start and a stop."""
    running = np.zeros((len(terms) + 1, SUMS))
    for row in range(len(terms)):
        for term in range(SUMS):
            running[row + 1, term] = running[row, term] + terms[row, term]
    sums = np.empty((len(runs), SUMS), np.float32)
    for run in range(len(runs)):
        start, stop = runs[run, 0], runs[run, 1]
        for term in range(SUMS):
            sums[run, term] = running[stop, term] - running[start, term]
    return sums


@kernel
def follow_paths(
    terms: Singles, seeds: Singles, cutoffs: Singles, records: Records, first: int, stop: int
) -> None:
    """Follow a path from each of the (m, SUMS) seeds, at its cut-off in angstroms.

    Every fit on the way is counted at the thresholds indexed `first` to `stop` - 1, and may set a record.
    """
    fitted = np.zeros((SUMS, LANES), np.float32)
    selected = np.zeros((SUMS, LANES), np.float32)
    motions = np.zeros((MOTION, LANES), np.float32)
    lane_cutoffs = np.zeros(LANES, np.float32)
    fits_left = np.zeros(LANES, np.int64)
    bins = np.full((len(terms) + -len(terms) % BYTE_ROWS, LANES), _LAST_BIN, np.uint8)
    seen = np.zeros(_MEMORY_PER_PATH * len(seeds), np.uint64)
    started = 0
    while True:
        is_busy = False
        for lane in range(LANES):
            if fits_left[lane] == 0 and started < len(seeds):
                for term in range(SUMS):
                    selected[term, lane] = seeds[started, term]
                lane_cutoffs[lane], fits_left[lane] = cutoffs[started], _MOST_FITS_PER_PATH
                started += 1
            is_busy |= fits_left[lane] > 0
        if not is_busy:
            return
        fitted, selected = selected, fitted
        fit_many(fitted, motions)
        _sweep(terms, motions, lane_cutoffs, bins, selected)
        _update_records(bins, len(terms), fitted, fits_left, records, first, stop)
        for lane in range(LANES):
            goes_on = fits_left[lane] > 0 and selected[0, lane] >= FEWEST_PAIRS
            goes_on = goes_on and _is_new(seen, selected, lane_cutoffs, lane)
            fits_left[lane] = fits_left[lane] - 1 if goes_on else 0


@inlined
def _sweep(
    terms: Singles, motions: Singles, cutoffs: Singles, bins: NDArray[np.uint8], selected: Singles
) -> None:
    """Bin each pair's distance in units of `STEP`, and sum the pairs that are within the cut-off."""
    motion = load_motions(motions, 0)
    limit = load(cutoffs, 0) * load(cutoffs, 0)
    sums = no_sums()
    for row in range(len(terms)):
        gap = gap_at(terms, row, motion)
        steps = sqrt(gap) * (1 / STEP)
        store_bytes(bins, (row, 0), where(steps < _LAST_BIN, steps, _LAST_BIN))
        sums = add_pair(sums, terms, row, where(gap <= limit, 1, 0))
    store_sums(selected, sums)


@inlined
def _update_records(
    bins: NDArray[np.uint8],
    pair_count: int,
    fitted: Singles,
    fits_left: NDArray[np.int64],
    records: Records,
    first: int,
    stop: int,
) -> None:
    # A count bounds those at lower thresholds, so most of them need not be taken.
    counts = spread(pair_count)
    for threshold in range(stop - 1, first - 1, -1):
        if not bits(counts > records.counts[threshold]):
            continue
        counts = spread(0)
        for row in range(0, len(bins), _ROWS_PER_COUNT):
            counts += count_below(bins, row, min(len(bins), row + _ROWS_PER_COUNT), threshold + 1)
        if not bits(counts > records.counts[threshold]):
            continue
        for lane in range(LANES):
            if fits_left[lane] > 0 and pick(counts, lane) > records.counts[threshold]:
                records.counts[threshold] = pick(counts, lane)
                for term in range(SUMS):
                    records.sums[threshold, term] = fitted[term, lane]


@inlined
def _is_new(seen: NDArray[np.uint64], selected: Singles, cutoffs: Singles, lane: int) -> bool:
    """Whether no path has gone on from this set at this cut-off. A set is known by the bits of its sums.

    A later set may displace one from the table, which costs a repeated path and changes no count.
    """
    key = np.uint64(np.float32(cutoffs[lane]).view(np.uint32))
    for term in (0, 1, 5, 9):
        key = (key ^ np.uint64(np.float32(selected[term, lane]).view(np.uint32))) * _HASH_FACTOR
    slot = ((key >> np.uint64(32)) * np.uint64(len(seen))) >> np.uint64(32)
    is_new: bool = seen[slot] != key
    seen[slot] = key
    return is_new
