"""The check that precedes lDDT: atoms in impossible positions earn no credit (Mariani et al. 2013)."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from caspdb.schema.chains import ATOM_NAMES, BACKBONE, SLOTS, Coordinates
from caspdb.scoring.compiled import inlined, kernel
from caspdb.scoring.ideal_geometry import ideal_geometry
from caspdb.scoring.lane_points import load_points, padded_columns, squared_distances
from caspdb.scoring.lanes import LANES, bits

TOLERATED_DEVIATIONS = 12.0
CLASH_TOLERANCE = 1.5
"""Angstroms by which two unbonded atoms may come closer than the sum of their van der Waals radii."""
VAN_DER_WAALS_RADII = {"C": 1.70, "N": 1.55, "O": 1.52, "S": 1.80}
SULFUR_CLASH = 1.03
"""Two sulfurs may be a disulfide, so they clash only 1 A inside that bond's 2.03 A."""

_CORE_RADII = {element: radius - CLASH_TOLERANCE / 2 for element, radius in VAN_DER_WAALS_RADII.items()}
_SULFUR_CORE = np.float32(_CORE_RADII["S"])
_LONGEST_CLASH = np.float32(_CORE_RADII["S"] + _CORE_RADII["C"])
_SIDE_CHAIN = len(BACKBONE)
_N, _C = BACKBONE.index("N"), BACKBONE.index("C")


class Chemistry(NamedTuple):
    """What the check expects of one sequence. Atoms are indexed as `row * SLOTS + slot`."""

    bonds: NDArray[np.int32]
    """(bonds, 2) atoms."""
    length_limits: NDArray[np.float32]
    """(bonds, 2) the least and greatest tolerated squared length."""
    angles: NDArray[np.int32]
    """(angles, 3) atoms, the vertex in the middle."""
    cosine_limits: NDArray[np.float32]
    """(angles, 2) the least and greatest tolerated cosine."""
    core_radii: NDArray[np.float32]
    """Per atom: two unbonded atoms clash when closer than the sum of these."""
    bonded: NDArray[np.int32]
    """Per atom: bit `SLOTS + k` is set when it is bonded to the atom k slots along the chain."""


def chemistry_of(sequence: str) -> Chemistry:
    """The expected bonds, angles and radii of a sequence of at least one residue."""
    residues = [_residue_chemistry(letter) for letter in sequence]
    placed = [
        residue._replace(bonds=residue.bonds + row * SLOTS, angles=residue.angles + row * SLOTS)
        for row, residue in enumerate(residues)
    ]
    return Chemistry(*map(np.concatenate, zip(*placed, strict=True)))


def remove_implausible(
    model: Coordinates, chemistry: Chemistry, numbers: NDArray[np.int32] | None = None
) -> Coordinates:
    """A copy of an (n, SLOTS, 3) model, with NaN for the parts that fail the check.

    A fault in the side chain removes the side chain, and one in the backbone the whole residue. Bonds and
    angles go first, so an atom that they remove clashes with nothing. `numbers` are the rows' positions
    in the target: only consecutive ones share a peptide bond.
    """
    checked = np.array(model, np.float32, order="C")
    atoms = checked.reshape(-1, 3)
    positions = np.arange(len(model)) if numbers is None else numbers
    _remove(checked, _distorted_atoms(atoms, chemistry))
    _remove(checked, _clashing_atoms(atoms, chemistry, positions))
    return checked


@cache
def _residue_chemistry(letter: str) -> Chemistry:
    names = ATOM_NAMES[letter]
    bonds, lengths = _tolerated(letter, atom_count=2)
    angles, degrees = _tolerated(letter, atom_count=3)
    radii = np.zeros(SLOTS, np.float32)
    radii[: len(names)] = [_CORE_RADII[name[0]] for name in names]
    bonded = np.zeros(SLOTS, np.int32)
    for slot, other in [*bonds, *bonds[:, ::-1], (_C, _N + SLOTS), (_N, _C - SLOTS)]:
        bonded[slot] |= 1 << (SLOTS + other - slot)
    cosines = np.cos(np.radians(degrees[:, ::-1]))
    return Chemistry(bonds, lengths**2, angles, cosines, radii, bonded)


def _tolerated(letter: str, atom_count: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """The slots of a residue's bonds or angles, and the least and greatest tolerated value of each."""
    ideals = {names: ideal for names, ideal in ideal_geometry(letter).items() if len(names) == atom_count}
    slots = [[ATOM_NAMES[letter].index(name) for name in names] for names in ideals]
    margins = np.array([-TOLERATED_DEVIATIONS, TOLERATED_DEVIATIONS])
    limits = [mean + spread * margins for mean, spread in ideals.values()]
    return np.array(slots, np.int32), np.array(limits, np.float32)


def _remove(model: Coordinates, faulty_atoms: NDArray[np.intp]) -> None:
    rows, slots = np.divmod(faulty_atoms, SLOTS)
    model[rows, _SIDE_CHAIN:] = np.nan
    model[rows[slots < _SIDE_CHAIN]] = np.nan


def _distorted_atoms(atoms: Coordinates, chemistry: Chemistry) -> NDArray[np.intp]:
    """Both ends of each bad bond, and the vertex of each bad angle. An absent atom makes nothing bad."""
    is_distorted = np.zeros(len(atoms), np.bool_)
    _mark_bonds(atoms, chemistry.bonds, chemistry.length_limits, is_distorted)
    _mark_angles(atoms, chemistry.angles, chemistry.cosine_limits, is_distorted)
    return np.flatnonzero(is_distorted)


@inlined
def _dot(atoms: Coordinates, vertex: int, first: int, second: int) -> float:
    """The dot product of the vectors from one atom to two others."""
    total = 0.0
    for axis in range(3):
        origin = atoms[vertex, axis]
        total += (atoms[first, axis] - origin) * (atoms[second, axis] - origin)
    return total


@kernel
def _mark_bonds(
    atoms: Coordinates, bonds: NDArray[np.int32], limits: NDArray[np.float32], marks: NDArray[np.bool_]
) -> None:
    for bond in range(len(bonds)):
        first, second = bonds[bond, 0], bonds[bond, 1]
        squared = _dot(atoms, first, second, second)
        if squared < limits[bond, 0] or squared > limits[bond, 1]:
            marks[first] = marks[second] = True


@kernel
def _mark_angles(
    atoms: Coordinates, angles: NDArray[np.int32], limits: NDArray[np.float32], marks: NDArray[np.bool_]
) -> None:
    for angle in range(len(angles)):
        first, vertex, second = angles[angle, 0], angles[angle, 1], angles[angle, 2]
        lengths = np.sqrt(_dot(atoms, vertex, first, first) * _dot(atoms, vertex, second, second))
        product = _dot(atoms, vertex, first, second)
        if product < limits[angle, 0] * lengths or product > limits[angle, 1] * lengths:
            marks[vertex] = True


def _clashing_atoms(
    atoms: Coordinates, chemistry: Chemistry, numbers: NDArray[np.integer]
) -> NDArray[np.intp]:
    """Sweep along x, so that each atom meets only those in a thin slab beyond it."""
    present = np.flatnonzero(~np.isnan(atoms[:, 0]))
    order = present[np.argsort(atoms[:, 0].take(present))]
    columns = padded_columns(atoms.take(order, axis=0))
    places = (numbers.astype(np.int64)[:, None] * SLOTS + np.arange(SLOTS)).ravel()
    is_clashing = np.zeros(len(atoms), np.bool_)
    _mark_clashes(atoms, order, columns, chemistry.core_radii, chemistry.bonded, places, is_clashing)
    return np.flatnonzero(is_clashing)


@kernel
def _mark_clashes(
    atoms: Coordinates,
    order: NDArray[np.intp],
    columns: NDArray[np.float32],
    radii: NDArray[np.float32],
    bonded: NDArray[np.int32],
    places: NDArray[np.int64],
    marks: NDArray[np.bool_],
) -> None:
    """`columns` holds the atoms in `order` of rising x, then `LANES` of NaN; `places` counts target slots."""
    for rank in range(len(order)):
        atom, at = order[rank], rank + 1
        while columns[0, at] <= atoms[atom, 0] + _LONGEST_CLASH:
            close = bits(squared_distances(load_points(columns, at), atoms, atom) < _LONGEST_CLASH**2)
            while close:
                other = order[at + trailing_zeros(close)]
                close &= close - 1
                if not _is_bonded(bonded[atom], places[other] - places[atom]):
                    limit = _clash_distance(radii[atom], radii[other])
                    if _dot(atoms, atom, other, other) < limit * limit:
                        marks[atom] = marks[other] = True
            at += LANES


@inlined
def _is_bonded(bonded: int, offset: int) -> bool:
    return abs(offset) < SLOTS and (bonded >> (SLOTS + offset)) & 1 == 1


@inlined
def _clash_distance(first_radius: float, second_radius: float) -> float:
    return SULFUR_CLASH if first_radius == second_radius == _SULFUR_CORE else first_radius + second_radius
