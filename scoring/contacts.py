"""C-alpha contacts: those that a model gets right, and those that a template keeps."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.scoring.compiled import kernel
from caspdb.scoring.lane_points import load_points, padded_columns, squared_distances
from caspdb.scoring.lanes import LANES, spread, store, where

CONTACT_DISTANCE = 8.0
MINIMUM_SEPARATION = 5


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
        raise ValueError("Contacts need (n, 3) C-alphas of model and native, paired by row, and n numbers.")
    first_partners = np.searchsorted(positions, positions + MINIMUM_SEPARATION)
    model, native = np.ascontiguousarray(model, np.float32), np.ascontiguousarray(native, np.float32)
    counts = np.empty((3, LANES), np.float32)
    _count_contacts(model, native, padded_columns(model), padded_columns(native), first_partners, counts)
    predicted, observed, correct = counts.sum(axis=1, dtype=np.int64).tolist()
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
def _count_contacts(
    model: Coordinates,
    native: Coordinates,
    model_columns: NDArray[np.float32],
    native_columns: NDArray[np.float32],
    first_partners: NDArray[np.intp],
    counts: NDArray[np.float32],
) -> None:
    """Fill (3, LANES) `counts` with each lane's predicted, observed and correct contacts."""
    predicted, observed, correct = spread(0), spread(0), spread(0)
    for row in range(len(native)):
        for at in range(first_partners[row], len(native), LANES):
            in_native = squared_distances(load_points(native_columns, at), native, row)
            in_model = squared_distances(load_points(model_columns, at), model, row)
            is_resolved = in_native >= 0
            is_predicted = is_resolved & (in_model < CONTACT_DISTANCE**2)
            is_observed = in_native < CONTACT_DISTANCE**2
            predicted += where(is_predicted, 1, 0)
            observed += where(is_observed, 1, 0)
            correct += where(is_predicted & is_observed, 1, 0)
    store(counts, (0, 0), predicted)
    store(counts, (1, 0), observed)
    store(counts, (2, 0), correct)
