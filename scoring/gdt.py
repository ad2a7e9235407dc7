"""The global distance test: how many residues one rigid superposition can bring within each threshold."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from caspdb.scoring.rigid import FEWEST_PAIRS, Doubles, Superposition, paired, superpose

THRESHOLDS = tuple(step / 2 for step in range(1, 21))
"""In angstroms."""

TS_THRESHOLDS = (1.0, 2.0, 4.0, 8.0)
HA_THRESHOLDS = (0.5, 1.0, 2.0, 4.0)

Search = Literal["default", "paper"]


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
    """Counts and superpositions at every threshold, or None with fewer than three pairs."""
    pairs, unit_length = paired(model, native)
    if len(pairs) < FEWEST_PAIRS:
        return None
    fits, gaps = [], []
    for chosen in [pairs, *(pairs[at : at + 5] for at in range(0, len(pairs) - 4, 16))]:
        for cutoff in (8, 8, 4, 4, 2, 2, 1, 1):
            if (fit := superpose(chosen[:, :3], chosen[:, 3:])) is not None:
                fits.append(fit)
                gaps.append(np.linalg.norm(fit.apply(pairs[:, :3]) - pairs[:, 3:], axis=1))
                chosen = pairs[gaps[-1] <= cutoff]
    counts = (np.array(gaps)[..., None] <= THRESHOLDS).sum(axis=1)
    rotations, translations = map(np.array, zip(*(fits[at] for at in counts.argmax(axis=0)), strict=True))
    return Gdt(counts.max(axis=0), rotations, translations, unit_length)
