"""The lines of a PDB-format text, indexed in place, and its atom lines checked and given to gemmi.

gemmi takes any field that is not a number for zero, so each number's shape is checked first.
"""

import re
import string
from collections.abc import Iterator

import gemmi
import numpy as np
from numpy.typing import NDArray

from caspdb.ingest.readers.code_table import CodeTable
from caspdb.ingest.readers.residue_names import name_code
from caspdb.ingest.readers.residues import Atoms, Rows
from caspdb.schema.errors import InputError

MAX_LINE_LENGTH = 10_000

_WIDTH = 61
"""The columns that gemmi is given: up to the occupancy, and a newline."""
_ATOM_NAME, _RESIDUE_NAME, _SPARE_COLUMN = 12, 17, 20
_NUMBERS, _OCCUPANCY = slice(22, 54), slice(54, 60)
_COORDINATE_POINTS, _OCCUPANCY_POINT = (34, 42, 50), 57
_NEWLINE, _POINT, _SPACE = b"\n. "
_ATOM, _HETATM, _REMARK, _ANISOU = map(name_code, ("ATOM", "HETA", "REMA", "ANIS"))
_CA_SPELLINGS = tuple(map(name_code, (" CA ", "CA  ", "  CA")))
_WATERS = tuple(map(name_code, ("HOH", "WAT", "SOL", "TIP")))
_DECIMAL = re.compile(rb" *(\d+\.?\d*|\.\d+)\s*")

# A field's shape is its text with every digit as 0 and every letter as A.
_TO_SHAPE = bytes.maketrans((string.digits + string.ascii_letters).encode(), b"0" * 10 + b"A" * 52)
_INTEGERS = [sign + "0" * digits for sign in ("", "-") for digits in range(1, 7)]


def _shapes(texts: list[str]) -> CodeTable:
    return CodeTable(name_code(text) for text in texts if len(text) == 8)


_LABEL_SHAPES = _shapes(
    [f"{number:{side}4}{code}   " for number in _INTEGERS for side in "<>" for code in " A"]
)
_COORDINATE_SHAPES = _shapes(
    [f"{whole}.{'0' * places}".rjust(8) for whole in ("", "-", *_INTEGERS) for places in range(1, 7)]
)


class PdbLines:
    """Lines are indexed from 0."""

    def __init__(self, content: bytes) -> None:
        # The padding lets a window of full width be read at the start of any line.
        self._text = b"".join((b"\n", content, b"\n", b" " * _WIDTH))
        self._bytes = np.frombuffer(self._text, np.uint8)
        self._starts = (self._bytes == _NEWLINE).nonzero()[0] + 1
        self._lengths = self._starts[1:] - self._starts[:-1] - 1
        if self._lengths.max() > MAX_LINE_LENGTH:
            raise InputError(
                f"line {self._lengths.argmax() + 1} passes the limit of {MAX_LINE_LENGTH:,} characters; "
                "give a PDB, mmCIF, TS or AL file"
            )
        self._words = self._windows("<u4")
        self._tags = self._words[self._starts[:-1]]
        self._is_atom = (self._tags == _ATOM) | (self._tags == _HETATM)
        self._atom_lines: Rows = self._is_atom.nonzero()[0]

    def __len__(self) -> int:
        return len(self._lengths)

    def records(self) -> Iterator[tuple[int, str]]:
        """The lines other than atoms, remarks and empty ones, each with its index."""
        is_wanted = ~self._is_atom & (self._tags != _REMARK) & (self._tags != _ANISOU) & (self._lengths > 0)
        for line in is_wanted.nonzero()[0].tolist():
            yield line, self._line(line)

    def atom_lines(self, start: int, stop: int) -> Rows:
        first, last = self._atom_lines.searchsorted((start, stop)).tolist()
        return self._atom_lines[first:last]

    def atoms(self, lines: Rows, *, ca_only: bool) -> Atoms:
        """The atoms on these lines, less water."""
        if ca_only:
            lines = self._ca_or_suspect(lines)
        residue_names = self._words[_RESIDUE_NAME:][self._starts[lines]] & 0xFFFFFF
        lines = lines[~_is_one_of(residue_names, _WATERS)]
        rows = self._windows(f"V{_WIDTH}")[self._starts[lines]].view(np.uint8).reshape(-1, _WIDTH)
        self._check_numbers(rows, lines)
        self._default_occupancies(rows, lines)
        # gemmi would take a residue name's fourth letter for part of the chain's name.
        rows[:, _SPARE_COLUMN] = _SPACE
        rows[:, -1] = _NEWLINE
        return Atoms.of(gemmi.FlatStructure(gemmi.read_pdb_string(rows.tobytes())))

    def _windows(self, kind: str) -> NDArray[np.uint32]:
        """An item of this type starting at every byte."""
        count = len(self._text) - np.dtype(kind).itemsize + 1
        return np.ndarray((count,), kind, self._text, strides=(1,))

    def _line(self, line: int) -> str:
        return self._text[self._starts[line] : self._starts[line + 1]].decode(errors="replace").rstrip()

    def _ca_or_suspect(self, lines: Rows) -> Rows:
        """The C-alpha lines, and those whose decimal points are out of place, for the full check."""
        starts = self._starts[lines]
        is_wanted = _is_one_of(self._words[_ATOM_NAME:][starts], _CA_SPELLINGS)
        for column in _COORDINATE_POINTS:
            is_wanted |= self._bytes[column:][starts] != _POINT
        return lines[is_wanted]

    def _check_numbers(self, rows: NDArray[np.uint8], lines: Rows) -> None:
        shapes = np.frombuffer(rows[:, _NUMBERS].tobytes().translate(_TO_SHAPE), "<u8").reshape(-1, 4)
        columns = shapes.T.copy()
        is_sound = _LABEL_SHAPES.find(columns[0])[1] & _COORDINATE_SHAPES.find(columns[1:])[1].all(axis=0)
        is_sound &= self._lengths[lines] >= _NUMBERS.stop
        if not is_sound.all():
            line = lines[is_sound.argmin()]
            raise InputError(
                f"line {line + 1}: columns 23-54 should hold a residue number and three coordinates, but "
                f"read {self._line(line)[_NUMBERS]!r}; mend the line, or write the file as mmCIF"
            )

    def _default_occupancies(self, rows: NDArray[np.uint8], lines: Rows) -> None:
        """An absent occupancy is 1: gemmi would read 0, which means not predicted."""
        lengths = self._lengths[lines]
        for row in ((rows[:, _OCCUPANCY_POINT] != _POINT) | (lengths < _OCCUPANCY.stop)).nonzero()[0]:
            given = rows[row, : lengths[row]][_OCCUPANCY].tobytes()
            field = given.rstrip() if _DECIMAL.fullmatch(given) else b"1.00"
            rows[row, _OCCUPANCY] = np.frombuffer(field.rjust(6), np.uint8)


def _is_one_of(words: NDArray[np.uint32], choices: tuple[int, ...]) -> NDArray[np.bool_]:
    found = np.asarray(words == choices[0])
    for choice in choices[1:]:
        found |= words == choice
    return found
