"""The kernel behind every GDT search: fit a set of pairs, select those within a cut-off, and repeat.

One such sequence is a path. Each lane follows its own, and takes up the next when that one ends.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lanes import (
    BYTE_ROWS,
    LANES,
    Lanes,
    bits,
    count_below,
    load,
    pick,
    spread,
    sqrt,
    store,
    store_bytes,
    where,
    zero_like,
)
from caspdb.scoring.pair_sums import add_pair, lane_table, measure_gaps, no_sums, store_sums
from caspdb.scoring.quaternion import MOTION, SUMS
from caspdb.scoring.rigid import FEWEST_PAIRS, Floats, fit_many

Bins: TypeAlias = NDArray[np.uint8]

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

    counts: Floats
    """(thresholds,)."""
    sums: Floats
    """(thresholds, SUMS)."""


@kernel
def run_sums(terms: Floats, runs: NDArray[np.int64]) -> Floats:
    """(m, SUMS) sums over the (m, 2) ranges of rows, each a start and a stop."""
    running = np.zeros((len(terms) + 1, SUMS))
    for row in range(len(terms)):
        for term in range(SUMS):
            running[row + 1, term] = running[row, term] + terms[row, term]
    sums = np.empty((len(runs), SUMS), terms.dtype)
    for run in range(len(runs)):
        start, stop = runs[run, 0], runs[run, 1]
        for term in range(SUMS):
            sums[run, term] = running[stop, term] - running[start, term]
    return sums


@kernel
def follow_paths(
    terms: Floats, seeds: Floats, cutoffs: Floats, records: Records, first: int, stop: int
) -> None:
    """Follow a path from each of the (m, SUMS) seeds, at its cut-off in angstroms.

    Every fit on the way is counted at the thresholds indexed `first` to `stop` - 1, and may set a record.
    """
    fitted, selected = lane_table(SUMS, terms.dtype), lane_table(SUMS, terms.dtype)
    motions, gaps = lane_table(MOTION, terms.dtype), lane_table(len(terms), terms.dtype)
    lane_cutoffs, fits_left = np.zeros(LANES, terms.dtype), np.zeros(LANES, np.float32)
    bins = _bin_table(len(terms))
    seen = np.zeros(_MEMORY_PER_PATH * len(seeds), np.uint64)
    started = 0
    while True:
        for lane in range(LANES):
            if fits_left[lane] == 0 and started < len(seeds):
                for term in range(SUMS):
                    selected[term, lane] = seeds[started, term]
                lane_cutoffs[lane], fits_left[lane] = cutoffs[started], _MOST_FITS_PER_PATH
                started += 1
        is_busy = load(fits_left, 0) > 0
        if not bits(is_busy):
            return
        fitted, selected = selected, fitted
        fit_many(fitted, motions)
        measure_gaps(terms, motions, gaps)
        _bin_and_select(terms, gaps, load(lane_cutoffs, 0), bins, selected)
        _update_records(records, first, stop, bins, where(is_busy, len(terms), 0), fitted)
        goes_on = is_busy & (load(selected, (0, 0)) >= FEWEST_PAIRS) & _differ(fitted, selected)
        store(fits_left, 0, where(goes_on, load(fits_left, 0) - 1, 0))
        for lane in range(LANES):
            # An idle lane must leave no mark, since its fits are not counted.
            if fits_left[lane] > 0:
                fits_left[lane] *= _is_new(seen, selected, lane_cutoffs, lane)


@inlined
def _bin_table(pair_count: int) -> Bins:
    """A byte for each pair and lane, with rows beyond every threshold to fill the last vector."""
    vectors = lane_table(-(-pair_count // BYTE_ROWS))
    bins: Bins = vectors.view(np.uint8).reshape(-1, LANES)
    bins.fill(_LAST_BIN)
    return bins


@inlined
def _bin_and_select(terms: Floats, gaps: Floats, cutoffs: Lanes, bins: Bins, selected: Floats) -> None:
    """Bin each pair's distance in units of `STEP`, and sum the pairs that are within the cut-off."""
    sums = no_sums(terms)
    for row in range(len(terms)):
        gap = load(gaps, (row, 0))
        sums = add_pair(sums, terms, row, where(gap <= cutoffs * cutoffs, zero_like(terms) + 1, 0))
        steps = sqrt(gap) * (1 / STEP)
        store_bytes(bins, (row, 0), where(steps < _LAST_BIN, steps, _LAST_BIN))
    store_sums(selected, sums)


@inlined
def _update_records(
    records: Records, first: int, stop: int, bins: Bins, bound: Lanes, fitted: Floats
) -> None:
    """Count downwards: a count bounds those at lower thresholds, so many need not be taken."""
    for threshold in range(stop - 1, first - 1, -1):
        if bits(bound > records.counts[threshold]):
            bound = where(bound > 0, _count_within(bins, threshold), 0)
        if bits(bound > records.counts[threshold]):
            for lane in range(LANES):
                if pick(bound, lane) > records.counts[threshold]:
                    records.counts[threshold] = pick(bound, lane)
                    for term in range(SUMS):
                        records.sums[threshold, term] = fitted[term, lane]


@inlined
def _count_within(bins: Bins, threshold: int) -> Lanes:
    counts = spread(0)
    for row in range(0, len(bins), _ROWS_PER_COUNT):
        counts += count_below(bins, row, min(len(bins), row + _ROWS_PER_COUNT), threshold + 1)
    return counts


@inlined
def _differ(before: Floats, after: Floats) -> Lanes:
    """The lanes whose sums have changed."""
    change = zero_like(before)
    for term in range(SUMS):
        step = load(after, (term, 0)) - load(before, (term, 0))
        change += step * step
    return change > 0


@inlined
def _is_new(seen: NDArray[np.uint64], selected: Floats, cutoffs: Floats, lane: int) -> bool:
    """Whether no path has gone on from this set at this cut-off. A set is known by the bits of its sums.

    A later set may displace one from the table, which costs a repeated path and changes no count.
    """
    key = np.uint64(np.float32(cutoffs[lane]).view(np.uint32))
    for term in range(SUMS):
        key = (key ^ np.uint64(np.float32(selected[term, lane]).view(np.uint32))) * _HASH_FACTOR
    slot = ((key >> np.uint64(32)) * np.uint64(len(seen))) >> np.uint64(32)
    is_new: bool = seen[slot] != key
    seen[slot] = key
    return is_new
