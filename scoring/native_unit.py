"""A unit's native, prepared once for the many models that are scored against it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import BACKBONE, Chain, Coordinates, letter_codes
from caspdb.scoring.lddt import LddtReference, lddt_reference


class NativeUnit:
    """`chain` holds the unit's resolved residues, numbered by rising target position."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.ca = chain.ca
        self.numbers = chain.numbers

    def __len__(self) -> int:
        return len(self.chain)

    @cached_property
    def lddt_reference(self) -> LddtReference:
        return lddt_reference(self.chain.atoms, self.chain.sequence)

    def rows_of(self, positions: NDArray[np.integer]) -> NDArray[np.intp]:
        """The unit's row for each target position, or -1."""
        rows = np.searchsorted(self.numbers, positions)
        return np.where(np.searchsorted(self.numbers, positions, "right") > rows, rows, -1)

    def paired(self, model: Chain) -> Coordinates:
        """(n, SLOTS, 3): the atoms of a model numbered by target position, in the unit's rows."""
        rows = self.rows_of(model.numbers)
        inside = np.flatnonzero(rows >= 0)
        atoms = np.full_like(self.chain.atoms, np.nan)
        atoms[rows[inside]] = model.atoms[inside]
        # At a point mutation the same slot holds a different atom, so only the backbone and CB compare.
        differs = letter_codes(model.sequence)[inside] != letter_codes(self.chain.sequence)[rows[inside]]
        atoms[rows[inside[differs]], len(BACKBONE) + 1 :] = np.nan
        return atoms
