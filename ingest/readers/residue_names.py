"""What residue and atom names mean. A name is held as gemmi holds it: eight bytes, read as an integer."""

from functools import lru_cache

import gemmi
import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.readers.code_table import CodeTable
from caspdb.schema.chains import ATOM_NAMES, UNKNOWN

NOT_PROTEIN = "-"
UNLISTED = "?"

_PARENTS = {
    "C": "CYX CYM CYN SEC",
    "D": "ASH",
    "E": "GLH",
    "H": "HID HIE HIP HSD HSE HSP",
    "K": "LYN LSN PYL",
}
"""Force fields' names for protonation states, and the two rare coded amino acids."""
_PARENT_OF = {name: letter for letter, names in _PARENTS.items() for name in names.split()}
_OXYGEN_SYNONYMS = {"OT1": "O", "OC1": "O", "O1": "O"}
_SYNONYMS = {"M": {"SE": "SD"}, "C": {"SE": "SG"}, "I": {"CD": "CD1"}}


def name_code(name: str) -> int:
    return int.from_bytes(name.encode(), "little")


def name_text(code: int) -> str:
    return code.to_bytes(8, "little").partition(b"\0")[0].decode(errors="replace")


@lru_cache(maxsize=4096)
def residue_letter(code: int) -> str:
    """An amino acid's letter (its parent's, in lower case, if modified), `NOT_PROTEIN` or `UNLISTED`."""
    name = name_text(code).upper()
    if name in _PARENT_OF:
        return _PARENT_OF[name].lower()
    listed = gemmi.find_tabulated_residue(name)
    if not listed or not listed.found():
        return UNLISTED
    if not listed.is_amino_acid():
        return NOT_PROTEIN
    return listed.one_letter_code if listed.one_letter_code.upper() in ATOM_NAMES else UNKNOWN


def _slot_table() -> tuple[CodeTable, NDArray[np.int8]]:
    slots: dict[tuple[int, int], int] = {}
    for letter, names in ATOM_NAMES.items():
        spellings = {name: name for name in names} | _OXYGEN_SYNONYMS | _SYNONYMS.get(letter, {})
        slots |= {(ord(letter), name_code(given)): names.index(name) for given, name in spellings.items()}
    codes = CodeTable(code for _, code in slots)
    table = np.full((128, codes.size), -1, np.int8)
    for (row, code), slot in slots.items():
        table[row, code % codes.size] = slot
    return codes, table


_ATOM_CODES, _SLOT_TABLE = _slot_table()


def atom_slots(letters: NDArray[np.uint8], names: NDArray[np.uint64]) -> NDArray[np.int8]:
    """Each atom's slot in its residue, or -1 for hydrogens and whatever else the residue does not have."""
    columns, is_known = _ATOM_CODES.find(names)
    return np.where(is_known, _SLOT_TABLE[letters, columns], np.int8(-1))
