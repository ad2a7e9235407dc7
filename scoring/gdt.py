"""The global distance test: how many residues one rigid superposition can bring within each threshold."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.scoring.gdt_counts import exact_counts
from caspdb.scoring.gdt_search import STEP, Records, follow_paths, run_sums
from caspdb.scoring.methods import Search
from caspdb.scoring.pair_sums import centred_terms
from caspdb.scoring.quaternion import SUMS
from caspdb.scoring.rigid import FEWEST_PAIRS, Doubles, Floats, Singles, Superposition, paired

THRESHOLDS = tuple(step * STEP for step in range(1, 21))
"""In angstroms."""

TS_THRESHOLDS = (1.0, 2.0, 4.0, 8.0)
HA_THRESHOLDS = (0.5, 1.0, 2.0, 4.0)

_SEED_LENGTHS = (3, 5, 7)
_CUTOFFS = np.geomspace(1, 10, 6, dtype=np.float32)
_FEWEST_SEEDS = 96
_SEEDS_PER_ROOT_LENGTH = 6
_POLISH_FACTORS = (1.0, 1.15, 1.3)
_POLISH_CUTOFFS = np.outer(THRESHOLDS, _POLISH_FACTORS).astype(np.float32).ravel()


class Gdt(NamedTuple):
    """For each of `THRESHOLDS`, the most residues found within it, and the superposition that does so."""

    counts: NDArray[np.int64]
    """(20,), never falling."""
    rotations: Doubles
    """(20, 3, 3)."""
    translations: Doubles
    """(20, 3), in angstroms."""
    unit_length: int
    """Residues that have a native C-alpha."""

    @property
    def gdt_ts(self) -> float:
        """Mean percentage of the unit within 1, 2, 4 and 8 A."""
        return self._mean_percentage(TS_THRESHOLDS)

    @property
    def gdt_ha(self) -> float:
        """Mean percentage of the unit within 0.5, 1, 2 and 4 A."""
        return self._mean_percentage(HA_THRESHOLDS)

    def superposition(self, threshold: float) -> Superposition:
        """The superposition that achieves the count at one of `THRESHOLDS`."""
        if threshold not in THRESHOLDS:
            raise ValueError(f"threshold must be one of 0.5, 1, 1.5, ... 10, not {threshold}")
        index = THRESHOLDS.index(threshold)
        return Superposition(self.rotations[index], self.translations[index])

    def _mean_percentage(self, thresholds: tuple[float, ...]) -> float:
        total = sum(int(self.counts[THRESHOLDS.index(threshold)]) for threshold in thresholds)
        return 100 * total / (len(thresholds) * self.unit_length)


def gdt(model: ArrayLike, native: ArrayLike, search: Search = "default") -> Gdt | None:
    """Counts and superpositions at every threshold, or None with fewer than three pairs.

    Both arrays are (n, 3) C-alpha positions in angstroms, paired by row, NaN where absent. Each count is
    that of its superposition in float64, so it is a lower bound of the true maximum.

    `paper` is the search of Kryshtafovych, Fidelis and Moult 2009. The default departs from it to come
    nearer to CASP's official values, in less time.
    """
    if search not in _SEARCHES:
        raise ValueError(f"search must be 'default' or 'paper', not {search!r}")
    pairs, unit_length = paired(model, native)
    if len(pairs) < FEWEST_PAIRS:
        return None
    terms, centre = centred_terms(pairs)
    counts, motions = exact_counts(pairs, centre, _SEARCHES[search](terms).sums)
    return Gdt(counts, motions[:, :9].reshape(-1, 3, 3), motions[:, 9:], unit_length)


def _paper_search(terms: Doubles) -> Records:
    """Each threshold alone: every seed, refitted on the pairs within that threshold.

    It runs in float64, since float32 rounding would now and then send a path another way.
    """
    records, seeds = _no_records(terms), run_sums(terms, _short_runs(len(terms)))
    for index, threshold in enumerate(THRESHOLDS):
        follow_paths(terms, seeds, np.full(len(seeds), threshold), records, index, index + 1)
    return records


def _default_search(exact_terms: Doubles) -> Records:
    """A sample of seeds at a few cut-offs, each fit counted at every threshold; then polish the winners."""
    terms = exact_terms.astype(np.float32)
    records, (runs, cutoffs) = _no_records(terms), _sampled_paths(len(terms))
    follow_paths(terms, run_sums(terms, runs), cutoffs, records, 0, len(THRESHOLDS))
    winners = records.sums.repeat(len(_POLISH_FACTORS), axis=0)
    follow_paths(terms, winners, _POLISH_CUTOFFS, records, 0, len(THRESHOLDS))
    return records


_SEARCHES = {"default": _default_search, "paper": _paper_search}


def _no_records(terms: Floats) -> Records:
    return Records(np.zeros(len(THRESHOLDS), terms.dtype), np.zeros((len(THRESHOLDS), SUMS), terms.dtype))


def _short_runs(pair_count: int) -> NDArray[np.int64]:
    """The start and stop of every run of 3, 5 and 7 pairs."""
    starts = (np.arange(pair_count - length + 1) for length in _SEED_LENGTHS)
    return np.concatenate([np.c_[at, at + length] for at, length in zip(starts, _SEED_LENGTHS, strict=True)])


@lru_cache(maxsize=256)
def _sampled_paths(pair_count: int) -> tuple[NDArray[np.int64], Singles]:
    """(m, 2) runs and (m,) cut-offs: the whole chain at each cut-off, and short runs dealt out in turn.

    Neighbouring seeds mostly lead to the same sets, so an even sample of them loses little.
    """
    runs = _short_runs(pair_count)
    seed_count = min(len(runs), max(_FEWEST_SEEDS, _SEEDS_PER_ROOT_LENGTH * isqrt(pair_count)))
    path_count = seed_count * len(_CUTOFFS)
    sample = runs[np.arange(path_count) * len(runs) // path_count]
    whole_chain = np.tile([0, pair_count], (len(_CUTOFFS), 1))
    return np.concatenate([whole_chain, sample]), np.tile(_CUTOFFS, seed_count + 1)
