"""From gemmi's atoms to protein chains, by the same rules for every file format.

A residue exists if its C-alpha does, so reading the C-alphas alone gives the same residues.
"""

from itertools import pairwise
from typing import NamedTuple, TypeAlias

import gemmi
import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.ranges import MAX_POSITION
from caspdb.ingest.readers.residue_names import (
    NOT_PROTEIN,
    UNLISTED,
    atom_slots,
    name_code,
    name_text,
    residue_letter,
)
from caspdb.schema.chains import CA, DECIMALS, MAX_CA_STEP, SLOTS, UNKNOWN, Chain, are_linked, letter_codes
from caspdb.schema.errors import InputError

MAX_RESIDUES = 10_000
"""The most residues in one chain."""

Rows: TypeAlias = NDArray[np.intp]

_CA_NAME = name_code("CA")
_NUMBER_SHIFT, _CHAIN_SHIFT = 8, 41
_NEARBY_ROWS = 4
"""How far to look for a residue's neighbour among the C-alphas: past its own alternate locations."""


class Atoms(NamedTuple):
    """A column per field and a row per atom. Names are `name_code`s."""

    names: NDArray[np.uint64]
    residue_names: NDArray[np.uint64]
    chain_names: NDArray[np.uint64]
    numbers: NDArray[np.int32]
    insertion_codes: NDArray[np.uint8]
    alternate_locations: NDArray[np.int8]
    record_types: NDArray[np.int8]
    occupancies: NDArray[np.float32]
    xyz: NDArray[np.float64]

    @classmethod
    def of(cls, flat: gemmi.FlatStructure) -> "Atoms":
        return cls(
            np.asarray(flat.atom_names).view(np.uint64)[:, 0],
            np.asarray(flat.residue_names).view(np.uint64)[:, 0],
            np.asarray(flat.chain_ids).view(np.uint64)[:, 0],
            flat.resnums,
            flat.icodes.view(np.uint8),
            flat.altlocs,
            flat.het_flags,
            flat.occ,
            flat.pos,
        )

    def select(self, rows: Rows | slice) -> "Atoms":
        return Atoms._make(column[rows] for column in self)

    def describe(self, row: int) -> str:
        chain = name_text(int(self.chain_names[row]))
        label = f"{self.numbers[row]}{chr(self.insertion_codes[row]).strip()}"
        return f"residue {label} of chain {chain}" if chain else f"residue {label}"


def protein_chains(atoms: Atoms, *, ca_only: bool, is_prediction: bool) -> list[Chain]:
    """The chains in file order. In a prediction, occupancy 0 means not predicted, unless all have it."""
    atoms, is_ca = atoms._replace(xyz=atoms.xyz.round(DECIMALS)), atoms.names == _CA_NAME
    # A column with negative values holds something else, such as charges.
    if is_prediction and atoms.occupancies.min(initial=1) == 0 and atoms.occupancies[is_ca].any():
        predicted = np.flatnonzero(atoms.occupancies)
        atoms, is_ca = atoms.select(predicted), is_ca[predicted]
    rows, sequence = _amino_acids(atoms, is_ca.nonzero()[0])
    if not sequence:
        return []
    keys = _label_keys(atoms)
    if (atoms.chain_names != atoms.chain_names[0]).any():
        atoms = _with_blank_chain_named(atoms, keys, rows)
        _, first_rows, chains = np.unique(atoms.chain_names, return_index=True, return_inverse=True)
        keys |= first_rows[chains] << _CHAIN_SHIFT
    if not (keys[rows[1:]] > keys[rows[:-1]]).all():
        rows, sequence = _amino_acids(atoms, _in_chain_order(atoms, keys, _one_each(atoms, keys, rows)))
    xyz = np.full((len(rows), SLOTS, 3), np.nan, np.float32)
    if ca_only:
        xyz[:, CA] = atoms.xyz[rows]
    else:
        _fill_slots(xyz, atoms, keys, rows, sequence)
    return _split(atoms, rows, sequence, xyz)


def _amino_acids(atoms: Atoms, rows: Rows) -> tuple[Rows, str]:
    """Of the atoms named CA, those of a protein, and their letters: no calcium, no free amino acid."""
    letters = "".join(map(residue_letter, atoms.residue_names[rows].tolist()))
    is_hetero = atoms.record_types[rows] == ord("H")
    if letters.isalpha() and not is_hetero.any():
        return rows, letters.upper()
    codes = letter_codes(letters)
    is_kept = codes != ord(NOT_PROTEIN)
    is_modified = codes >= ord("a")
    doubtful = np.flatnonzero(is_kept & ((codes == ord(UNLISTED)) | (is_hetero & ~is_modified)))
    is_kept[doubtful] = _have_neighbours(atoms, rows, doubtful)
    return rows[is_kept], codes[is_kept].tobytes().decode().upper().replace(UNLISTED, UNKNOWN)


def _have_neighbours(atoms: Atoms, rows: Rows, which: Rows) -> NDArray[np.bool_]:
    own = rows[which, None]
    near = rows[np.clip(which[:, None] + np.arange(-_NEARBY_ROWS, _NEARBY_ROWS + 1), 0, len(rows) - 1)]
    steps = np.abs(atoms.numbers[near] - atoms.numbers[own])
    is_next = (steps == 1) | ((steps == 0) & (atoms.insertion_codes[near] != atoms.insertion_codes[own]))
    is_close = np.linalg.norm(atoms.xyz[near] - atoms.xyz[own], axis=2) <= MAX_CA_STEP
    return np.asarray((is_next & is_close).any(axis=1))


def _label_keys(atoms: Atoms) -> NDArray[np.int64]:
    """A number per atom that sorts by residue number and insertion code, with room above for the chain."""
    return ((atoms.numbers.astype(np.int64) + 2**31) << _NUMBER_SHIFT) | atoms.insertion_codes


def _with_blank_chain_named(atoms: Atoms, labels: NDArray[np.int64], ca_rows: Rows) -> Atoms:
    """A loop or side chains that another program added with no chain name belong to the only named chain."""
    names = atoms.chain_names[ca_rows]
    named, blank = ca_rows[names != 0], ca_rows[names == 0]
    if len(np.unique(atoms.chain_names[named])) > 1 or np.isin(labels[blank], labels[named]).any():
        return atoms
    return atoms._replace(chain_names=np.full_like(atoms.chain_names, names.max()))


def _most_occupied(atoms: Atoms, rows: Rows, places: NDArray[np.int64]) -> Rows:
    """Indices into `rows` of the one atom kept for each place: highest occupancy, first on ties."""
    order = np.lexsort((-atoms.occupancies[rows], places))
    return np.sort(order[np.unique(places[order], return_index=True)[1]])


def _one_each(atoms: Atoms, keys: NDArray[np.int64], rows: Rows) -> Rows:
    """One C-alpha per residue. Two with the same alternate location are a repeated residue."""
    ordered = rows[np.lexsort((atoms.alternate_locations[rows], keys[rows]))]
    is_repeat = (np.diff(keys[ordered]) == 0) & (np.diff(atoms.alternate_locations[ordered]) == 0)
    if is_repeat.any():
        raise InputError(
            f"{atoms.describe(ordered[is_repeat.argmax()])} is repeated; number each residue once, "
            "give each chain a name, and start each model with a MODEL line"
        )
    return rows[_most_occupied(atoms, rows, keys[rows])]


def _in_chain_order(atoms: Atoms, keys: NDArray[np.int64], rows: Rows) -> Rows:
    """By number, unless the file's order links more residues, as it does where a fusion is numbered apart."""
    by_number = rows[keys[rows].argsort()]
    as_filed = rows[(keys[rows] >> _CHAIN_SHIFT).argsort(kind="stable")]
    return max(by_number, as_filed, key=lambda order: int(are_linked(atoms.xyz[order]).sum()))


def _fill_slots(
    xyz: NDArray[np.float32], atoms: Atoms, keys: NDArray[np.int64], ca_rows: Rows, sequence: str
) -> None:
    order = keys[ca_rows].argsort()
    residues = order[keys[ca_rows[order[:-1]]].searchsorted(keys)]
    owners = ca_rows[residues]
    slots = atom_slots(letter_codes(sequence)[residues], atoms.names)
    belongs = (keys[owners] == keys) & (atoms.residue_names[owners] == atoms.residue_names)
    rows = (belongs & (slots >= 0)).nonzero()[0]
    places = (residues * SLOTS + slots)[rows]
    if np.bincount(places).max() > 1:
        kept = _most_occupied(atoms, rows, places)
        rows, places = rows[kept], places[kept]
    for axis in range(3):
        xyz.reshape(-1, 3)[:, axis][places] = atoms.xyz[:, axis][rows]


def _split(atoms: Atoms, rows: Rows, sequence: str, xyz: NDArray[np.float32]) -> list[Chain]:
    names, numbers = atoms.chain_names[rows], atoms.numbers[rows]
    if numbers.min() < -MAX_POSITION or numbers.max() > MAX_POSITION:
        raise InputError(f"a residue has no number, or one past the limit of {MAX_POSITION:,}; renumber it")
    codes = atoms.insertion_codes[rows].tobytes().decode("ascii")
    chains = []
    for start, stop in pairwise([0, *((names[1:] != names[:-1]).nonzero()[0] + 1).tolist(), len(rows)]):
        if stop - start > MAX_RESIDUES:
            raise InputError(f"a chain passes the limit of {MAX_RESIDUES:,} residues; cut it into domains")
        part = slice(start, stop)
        chains.append(
            Chain(name_text(int(names[start])), sequence[part], numbers[part], codes[part], xyz[part])
        )
    return chains
