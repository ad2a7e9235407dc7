"""A protein chain in memory: the form in which readers, the database and the measures exchange it."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Coordinates: TypeAlias = NDArray[np.float32]
"""Positions in angstroms, NaN where absent: (n, 3) for C-alphas, (n, SLOTS, 3) for heavy atoms."""

DECIMALS = 3
"""Coordinates are read to the precision of PDB format, so that every form of a structure scores alike."""

BACKBONE = ("N", "CA", "C", "O")
CA = BACKBONE.index("CA")
UNKNOWN = "X"
MAX_CA_STEP = 4.5
"""C-alphas further apart than this, in angstroms, are not of consecutive residues."""

_SIDE_CHAINS = {
    "A": "CB",
    "C": "CB SG",
    "D": "CB CG OD1 OD2",
    "E": "CB CG CD OE1 OE2",
    "F": "CB CG CD1 CD2 CE1 CE2 CZ",
    "G": "",
    "H": "CB CG ND1 CD2 CE1 NE2",
    "I": "CB CG1 CG2 CD1",
    "K": "CB CG CD CE NZ",
    "L": "CB CG CD1 CD2",
    "M": "CB CG SD CE",
    "N": "CB CG OD1 ND2",
    "P": "CB CG CD",
    "Q": "CB CG CD OE1 NE2",
    "R": "CB CG CD NE CZ NH1 NH2",
    "S": "CB OG",
    "T": "CB OG1 CG2",
    "V": "CB CG1 CG2",
    "W": "CB CG CD1 CD2 NE1 CE2 CE3 CZ2 CZ3 CH2",
    "Y": "CB CG CD1 CD2 CE1 CE2 CZ OH",
    UNKNOWN: "",
}

ATOM_NAMES = {letter: (*BACKBONE, *names.split()) for letter, names in _SIDE_CHAINS.items()}
"""Each amino acid's heavy atoms, in slot order. The order is part of the stored format."""

SLOTS = max(map(len, ATOM_NAMES.values()))


@dataclass(frozen=True)
class Chain:
    """The residues of one chain, in order, numbered as their file numbers them."""

    name: str
    sequence: str
    """A letter per residue."""
    numbers: NDArray[np.int32]
    insertion_codes: str
    """A character per residue, a space for none."""
    atoms: Coordinates
    """(n, SLOTS, 3), each residue's atoms in the order of `ATOM_NAMES`."""

    def __len__(self) -> int:
        return len(self.sequence)

    @property
    def ca(self) -> Coordinates:
        """(n, 3) C-alpha positions."""
        return np.ascontiguousarray(self.atoms[:, CA])

    def rows_by_label(self) -> dict[tuple[int, str], int]:
        """Each residue's index, by its number and insertion code, which is empty for none."""
        labels = zip(self.numbers.tolist(), map(str.strip, self.insertion_codes), strict=True)
        return {label: row for row, label in enumerate(labels)}

    def select(self, rows: NDArray[np.intp]) -> "Chain":
        """The residues at these indices."""
        return Chain(
            self.name,
            _letters(self.sequence, rows),
            self.numbers[rows],
            _letters(self.insertion_codes, rows),
            self.atoms[rows],
        )

    def mapped(self, positions: NDArray[np.int32]) -> "Chain":
        """The chain numbered by rising target position, less the residues whose position is 0."""
        whole = Chain(self.name, self.sequence, positions, " " * len(self), self.atoms)
        return whole if positions.all() else whole.select(np.flatnonzero(positions))


def are_linked(ca: NDArray[np.floating]) -> NDArray[np.bool_]:
    """(n - 1,) whether each C-alpha lies near enough to the one before to follow it in a chain."""
    return np.asarray(np.square(ca[1:] - ca[:-1]).sum(axis=1) <= MAX_CA_STEP**2)


def letter_codes(text: str) -> NDArray[np.uint8]:
    """A sequence as an array, for comparing and indexing."""
    return np.frombuffer(text.encode("ascii"), np.uint8)


def _letters(text: str, rows: NDArray[np.intp]) -> str:
    return letter_codes(text)[rows].tobytes().decode("ascii")
