"""A predicted target-template alignment against a reference one (Marchler-Bauer and Bryant 1999)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

TOLERATED_SHIFT = 4


@dataclass(frozen=True)
class ThreadingAccuracy:
    """A residue's shift is the number of template rows between its predicted and its reference partner."""

    acrct: int
    """Pairs with no shift."""
    aspc: float
    """Those, as a percentage of the predicted pairs."""
    asp4: float
    """Pairs shifted by 0 to 4, as a percentage of the predicted pairs."""
    asns: float
    """Pairs with no shift, as a percentage of the reference's pairs."""
    shift_error: float | None
    """The mean absolute shift of residues that both align; None if there are none."""


def threading_accuracy(
    predicted: NDArray[np.integer], reference: NDArray[np.integer]
) -> ThreadingAccuracy | None:
    """Compare two alignments to one template, or None if either aligns nothing.

    Each is (n,): the template row of every row of the unit, or -1.
    """
    is_predicted, is_in_reference = predicted >= 0, reference >= 0
    predicted_length, reference_length = int(is_predicted.sum()), int(is_in_reference.sum())
    if not (predicted_length and reference_length):
        return None
    shifts = np.abs(predicted - reference)[is_predicted & is_in_reference]
    exact = int((shifts == 0).sum())
    return ThreadingAccuracy(
        acrct=exact,
        aspc=100 * exact / predicted_length,
        asp4=100 * int((shifts <= TOLERATED_SHIFT).sum()) / predicted_length,
        asns=100 * exact / reference_length,
        shift_error=float(shifts.mean()) if len(shifts) else None,
    )
