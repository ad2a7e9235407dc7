"""C-alpha contacts: those that a model gets right, and those that a template keeps."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.schema.errors import UsageError
from caspdb.scoring.compiled import kernel

CONTACT_DISTANCE = 8.0
MINIMUM_SEPARATION = 5

_SQUARED_DISTANCE = np.float32(CONTACT_DISTANCE**2)


@dataclass(frozen=True)
class ContactAccuracy:
    """Percentages of contacts (Marchler-Bauer and Bryant 1999)."""

    cspc: float | None
    """Of the model's contacts, those that the native has too; None if the model has none."""
    csns: float | None
    """Of the native's contacts, those that the model has too; None if the native has none."""


def contact_accuracy(
    model: Coordinates, native: Coordinates, numbers: NDArray[np.int32] | None = None
) -> ContactAccuracy:
    """Contact specificity and sensitivity of (n, 3) C-alphas, paired by row, NaN where absent.

    A contact is two C-alphas under 8 A and at least 5 positions apart. `numbers` are the rows' ascending
    positions in the target, by default consecutive. Pairs that the native does not resolve are not counted.
    """
    positions = np.arange(len(native)) if numbers is None else numbers
    if not model.shape == native.shape == (len(positions), 3):
        raise UsageError("Contacts need (n, 3) C-alphas of model and native, paired by row, and n numbers.")
    first_partners = np.searchsorted(positions, positions + MINIMUM_SEPARATION)
    predicted, observed, correct = _count_contacts(
        np.ascontiguousarray(model.T, np.float32), np.ascontiguousarray(native.T, np.float32), first_partners
    )
    return ContactAccuracy(
        cspc=100 * correct / predicted if predicted else None,
        csns=100 * correct / observed if observed else None,
    )


def conserved_contacts(
    native: Coordinates,
    template: Coordinates,
    partners: NDArray[np.integer],
    numbers: NDArray[np.int32] | None = None,
) -> float | None:
    """Percentage of the native's contacts that an aligned template keeps, or None if it has none.

    The C-alphas are (n, 3) and (m, 3); `partners` gives the template row of each native row, or -1.
    """
    threaded = np.full_like(native, np.nan)
    threaded[partners >= 0] = template[partners[partners >= 0]]
    return contact_accuracy(threaded, native, numbers).csns


@kernel
def _squared_distance(columns: Coordinates, first: int, second: np.uint64) -> np.float32:
    dx = columns[0, second] - columns[0, first]
    dy = columns[1, second] - columns[1, first]
    dz = columns[2, second] - columns[2, first]
    squared: np.float32 = dx * dx + dy * dy + dz * dz
    return squared


@kernel
def _count_contacts(
    model: Coordinates, native: Coordinates, first_partners: NDArray[np.intp]
) -> tuple[int, int, int]:
    """The predicted, observed and correct contacts of (3, n) columns."""
    predicted = observed = correct = 0
    length = len(first_partners)
    for row in range(length):
        for partner in range(first_partners[row], length):
            # An unsigned index cannot wrap around, which lets the loop vectorise.
            in_native = _squared_distance(native, row, np.uint64(partner))
            in_model = _squared_distance(model, row, np.uint64(partner))
            is_predicted = (in_model < _SQUARED_DISTANCE) & ~np.isnan(in_native)
            is_observed = in_native < _SQUARED_DISTANCE
            predicted += int(is_predicted)
            observed += int(is_observed)
            correct += int(is_predicted & is_observed)
    return predicted, observed, correct
