"""Telling when a whole column is on another scale than its measure, as fractions for percentages."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.errors import InputError

POOR_GDT_TS = 30
"""Below this, a model may well have under 1% of anything else right."""


class Scale(NamedTuple):
    direction: int
    minimum: float
    maximum: float

    def __str__(self) -> str:
        return f"{self.minimum:g} " + ("or more" if math.isinf(self.maximum) else f"to {self.maximum:g}")


PERCENT = Scale(1, 0, 100)


def check_scale(
    title: str, column: NDArray[np.float64], scale: Scale, gdt_ts: NDArray[np.float64] | None = None
) -> None:
    """Refuse a column whose values would pass one by one, but not together. NaN is missing."""
    stated = column[~np.isnan(column)]
    if scale.maximum == 1 and 2 * np.count_nonzero(stated > 1) > len(stated):
        raise InputError(f"{title} seems to run from 0 to 100, but its scale is {scale}; divide it by 100")
    are_fractions = not np.any(stated > 1) and 2 * np.count_nonzero(stated > 0) > len(stated)
    are_poor = gdt_ts is not None and np.any(gdt_ts > 1) and not np.any(gdt_ts >= POOR_GDT_TS)
    if scale == PERCENT and are_fractions and not are_poor:
        raise InputError(f"{title} seems to run from 0 to 1, but its scale is {scale}; multiply it by 100")
