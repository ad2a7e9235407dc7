"""The inner count of lDDT: which of the native's short distances a model keeps.

Atoms are grouped into tiles of `LANES` consecutive ones, and each tile lists the partner atoms that lie near
any of its own. A partner is compared with a whole tile at once. Native distances are worked out again for
every model, so that memory goes to the short lists alone.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import Coordinates
from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.lane_points import load_points, squared_distances
from caspdb.scoring.lanes import LANES, Lanes, bits, load, spread, sqrt, store, where

INCLUSION_RADIUS = 15.0
THRESHOLDS = (0.5, 1.0, 2.0, 4.0)


class Neighbours(NamedTuple):
    """Pairs of atoms of different residues that lie within the inclusion radius in a native."""

    native: Coordinates
    """(atoms, 3)."""
    rows: NDArray[np.uint32]
    """(atoms,) each atom's residue."""
    members: NDArray[np.intp]
    """(tiles * LANES,) the atoms of the tiles; the last one is repeated to fill its tile."""
    tiles: NDArray[np.float32]
    """(4, tiles * LANES) their native x, y, z and row; NaN in the filling."""
    starts: NDArray[np.int64]
    """(tiles + 1,) where each tile's run of `partners` begins."""
    partners: NDArray[np.uint32]
    is_one_set: bool
    """Members and partners are the same atoms: each pair is taken once, with the later residue as partner."""


def find_neighbours(
    native: Coordinates, is_member: NDArray[np.bool_], is_partner: NDArray[np.bool_]
) -> Neighbours:
    """The pairs between two sets of atoms of an (n, slots, 3) native, given as equal or disjoint masks."""
    atoms = np.array(native, np.float32, order="C").reshape(-1, 3)
    rows = np.repeat(np.arange(len(native), dtype=np.uint32), native.shape[1])
    is_present = ~np.isnan(atoms[:, 0])
    members = np.flatnonzero(is_member.ravel() & is_present)
    candidates = np.flatnonzero(is_partner.ravel() & is_present).astype(np.uint32)
    is_one_set = np.array_equal(is_member, is_partner)

    filled = np.append(members, members[-1:].repeat(-len(members) % LANES))
    tiles = np.full((4, len(filled)), np.nan, np.float32)
    tiles[:3, : len(members)], tiles[3, : len(members)] = atoms[members].T, rows[members]

    runs, found = [candidates[:0]], np.empty_like(candidates)
    for at in range(0, len(filled), LANES):
        if is_one_set:
            candidates = candidates[np.searchsorted(candidates, np.uint32(filled[at])) :]
        runs.append(found[: _find_near(tiles, at, atoms, candidates, found)].copy())
    starts = np.cumsum([len(run) for run in runs])
    return Neighbours(atoms, rows, filled, tiles, starts, np.concatenate(runs), is_one_set)


def count_kept(model: Coordinates, neighbours: Neighbours) -> NDArray[np.float64]:
    """The thresholds that an (n, slots, 3) model meets, summed over each residue's pairs.

    The result is (2, n) whole numbers: for the residue's members, then for its partners.
    """
    atoms = np.ascontiguousarray(model, np.float32).reshape(-1, 3)
    model_tiles = np.ascontiguousarray(atoms.take(neighbours.members, axis=0).T)
    by_member = np.empty(len(neighbours.members), np.float32)
    by_partner_row = np.zeros((len(model), LANES), np.float32)
    _count_kept(atoms, model_tiles, neighbours, by_member, by_partner_row)
    by_member_row = np.bincount(neighbours.rows[neighbours.members], by_member, len(model))
    return np.array([by_member_row, np.einsum("ij->i", by_partner_row)], np.float64)


@kernel
def _find_near(
    tiles: NDArray[np.float32],
    at: int,
    atoms: Coordinates,
    candidates: NDArray[np.uint32],
    found: NDArray[np.uint32],
) -> int:
    """Put the candidates that are near any atom of one tile first in `found`, and give their number."""
    tile, count = load_points(tiles, at), 0
    for atom in candidates:
        found[count] = atom
        count += bits(squared_distances(tile, atoms, atom) < INCLUSION_RADIUS**2) != 0
    return count


@inlined
def _thresholds_met(in_model: Lanes, in_native: Lanes) -> Lanes:
    """0 to 4 in each lane, from squared distances; 0 where either is NaN."""
    # The squared difference of two roots, expanded so that it takes one root.
    squared_error = in_model + in_native - 2 * sqrt(in_model * in_native)
    met = spread(0)
    for missed in range(len(THRESHOLDS) - 1, -1, -1):
        met = where(squared_error < THRESHOLDS[missed] ** 2, len(THRESHOLDS) - missed, met)
    return met


@kernel
def _count_kept(
    model: Coordinates,
    model_tiles: NDArray[np.float32],
    neighbours: Neighbours,
    by_member: NDArray[np.float32],
    by_partner_row: NDArray[np.float32],
) -> None:
    native, rows, _, native_tiles, starts, partners, is_one_set = neighbours
    for tile in range(len(starts) - 1):
        at = tile * LANES
        model_tile, native_tile = load_points(model_tiles, at), load_points(native_tiles, at)
        own_rows = load(native_tiles, (3, at))
        own_rows_if_later = spread(-1) if is_one_set else own_rows
        total = spread(0)
        for atom in partners[starts[tile] : starts[tile + 1]]:
            row = rows[atom]
            in_native = squared_distances(native_tile, native, atom)
            is_pair = (in_native < INCLUSION_RADIUS**2) & ((own_rows < row) | (own_rows_if_later > row))
            met = where(is_pair, _thresholds_met(squared_distances(model_tile, model, atom), in_native), 0)
            total += met
            store(by_partner_row, (row, 0), load(by_partner_row, (row, 0)) + met)
        store(by_member, at, total)
