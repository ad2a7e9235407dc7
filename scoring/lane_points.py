"""Distances from one atom to `LANES` others at once, inside kernels."""

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.scoring.compiled import inlined
from caspdb.scoring.lanes import LANES, Lanes, load


def padded_columns(points: Coordinates) -> NDArray[np.float32]:
    """(n, 3) points as rows of x, y and z, followed by enough NaN for a load from any of them."""
    columns = np.full((3, len(points) + LANES), np.nan, np.float32)
    columns[:, : len(points)] = points.T
    return columns


@inlined
def load_points(columns: NDArray[np.float32], at: int) -> tuple[Lanes, Lanes, Lanes]:
    """`LANES` points, from column `at` on, of an array whose first rows are x, y and z."""
    return load(columns, (0, at)), load(columns, (1, at)), load(columns, (2, at))


@inlined
def squared_distances(points: tuple[Lanes, Lanes, Lanes], atoms: Coordinates, atom: int) -> Lanes:
    """From each of `LANES` points to one row of (atoms, 3) positions."""
    dx, dy, dz = points[0] - atoms[atom, 0], points[1] - atoms[atom, 1], points[2] - atoms[atom, 2]
    return dx * dx + dy * dy + dz * dz
