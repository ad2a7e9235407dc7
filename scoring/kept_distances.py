"""The inner count of lDDT: which of the native's short distances a model keeps.

Atoms are grouped into tiles of `LANES` consecutive ones, and each tile lists the partner atoms that lie near
any of its own. A partner is compared with a whole tile at once, in vector lanes. Native distances are
worked out again for every model, which is faster than reading them and takes no memory.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.scoring.compiled import kernel

INCLUSION_RADIUS = 15.0
THRESHOLDS = (0.5, 1.0, 2.0, 4.0)
LANES = 32

_SQUARED_RADIUS = np.float32(INCLUSION_RADIUS**2)
_SQUARED_THRESHOLDS = tuple(np.float32(threshold**2) for threshold in THRESHOLDS)


class Neighbours(NamedTuple):
    """Pairs of atoms of different residues that lie within the inclusion radius in a native."""

    native: Coordinates
    """(atoms, 3)."""
    residues: NDArray[np.int32]
    """(atoms,) each atom's row."""
    members: NDArray[np.intp]
    """(tiles * LANES,) the atoms of the tiles; the last one is repeated to fill its tile."""
    tiles: Coordinates
    """(tiles, 3 * LANES) their native x, y and z; NaN in the filling."""
    tile_residues: NDArray[np.int32]
    """(tiles, LANES)."""
    starts: NDArray[np.int64]
    """(tiles + 1,) where each tile's run of `partners` begins."""
    partners: NDArray[np.uint32]
    is_one_set: bool
    """Members and partners are the same atoms, so a pair is taken only with its later residue as partner."""


def find_neighbours(
    native: Coordinates, is_member: NDArray[np.bool_], is_partner: NDArray[np.bool_]
) -> Neighbours:
    """The pairs between two sets of atoms of an (n, slots, 3) native, given as equal or disjoint masks."""
    atoms = np.array(native, np.float32, order="C").reshape(-1, 3)
    residues = np.repeat(np.arange(len(native), dtype=np.int32), native.shape[1])
    is_present = ~np.isnan(atoms[:, 0])
    members = np.flatnonzero(is_member.ravel() & is_present)
    candidates = np.flatnonzero(is_partner.ravel() & is_present).astype(np.uint32)
    is_one_set = np.array_equal(is_member, is_partner)

    filled = np.append(members, members[-1:].repeat(-len(members) % LANES))
    points = atoms[filled]
    points[len(members) :] = np.nan
    tiles, tile_residues = _tiled(points), residues[filled].reshape(-1, LANES)
    runs = [candidates[:0]]
    for tile, rows in zip(tiles, tile_residues, strict=True):
        first = np.searchsorted(candidates, np.uint32((rows[0] + 1) * native.shape[1])) if is_one_set else 0
        is_near = np.zeros(len(candidates) - first, np.bool_)
        _mark_near(tile, atoms, candidates[first:], is_near)
        runs.append(candidates[first:][is_near])
    starts = np.cumsum([len(run) for run in runs])
    return Neighbours(atoms, residues, filled, tiles, tile_residues, starts, np.concatenate(runs), is_one_set)


def count_kept(model: Coordinates, neighbours: Neighbours) -> NDArray[np.int64]:
    """(n,) for each residue of an (n, slots, 3) model, the thresholds met over all its pairs."""
    atoms = np.ascontiguousarray(model, np.float32).reshape(-1, 3)
    kept = np.zeros((2, len(model)), np.int64)
    _count_kept(
        atoms, _tiled(atoms.take(neighbours.members, axis=0)), neighbours, np.zeros(LANES, np.int32), kept
    )
    return kept


def _tiled(points: Coordinates) -> Coordinates:
    return np.ascontiguousarray(points.reshape(-1, LANES, 3).transpose(0, 2, 1)).reshape(-1, 3 * LANES)


@kernel
def _squared_distance(tile, lane, x, y, z):
    dx, dy, dz = tile[lane] - x, tile[LANES + lane] - y, tile[2 * LANES + lane] - z
    return dx * dx + dy * dy + dz * dz


@kernel
def _mark_near(tile, atoms, candidates, marks) -> None:
    for index in range(len(candidates)):
        atom = candidates[index]
        near = False
        for lane in range(LANES):
            near |= (
                _squared_distance(tile, lane, atoms[atom, 0], atoms[atom, 1], atoms[atom, 2])
                < _SQUARED_RADIUS
            )
        marks[index] = near


@kernel
def _count_kept(model, model_tiles, neighbours, lane_counts, kept) -> None:
    native = neighbours.native
    for tile in range(len(model_tiles)):
        model_tile, native_tile, rows = (
            model_tiles[tile],
            neighbours.tiles[tile],
            neighbours.tile_residues[tile],
        )
        for index in range(neighbours.starts[tile], neighbours.starts[tile + 1]):
            atom = neighbours.partners[index]
            row = neighbours.residues[atom]
            mx, my, mz = model[atom, 0], model[atom, 1], model[atom, 2]
            nx, ny, nz = native[atom, 0], native[atom, 1], native[atom, 2]
            total = np.int32(0)
            for lane in range(LANES):
                m = _squared_distance(model_tile, lane, mx, my, mz)
                n = _squared_distance(native_tile, lane, nx, ny, nz)
                root = np.sqrt(m * n)
                error = m + n - (root + root)
                met = 0
                for threshold in _SQUARED_THRESHOLDS:
                    met += error < threshold
                counts = (n < _SQUARED_RADIUS) & (
                    (rows[lane] < row) | ((rows[lane] > row) & (not neighbours.is_one_set))
                )
                met = met if counts else 0
                lane_counts[lane] += met
                total = np.int32(total + met)
            kept[1, row] += total
        for lane in range(LANES):
            kept[0, rows[lane]] += lane_counts[lane]
            lane_counts[lane] = 0
