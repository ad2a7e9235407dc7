"""Chains as the text of PDB, TS and AL files."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

import gemmi
import numpy as np
from numpy.typing import NDArray

from caspdb.schema.chains import ATOM_NAMES, Chain

_LINE = 81
_COORDINATES = slice(30, 54)
_WHOLE = np.array([f"{sign + str(n):>4}" for sign in ("", "-") for n in range(1000)], "S4").view(np.uint32)
_FRACTION = np.array([f".{n:03}" for n in range(1000)], "S4").view(np.uint32)


def atom_lines(chain: Chain) -> bytes:
    """ATOM records. Only the coordinates are formatted afresh, by look-up: a benchmark writes billions."""
    present = ~np.isnan(chain.atoms[:, :, 0])
    lines = _blank_lines(chain.name, chain.sequence, chain.numbers.tobytes(), present.tobytes()).copy()
    thousandths = np.rint(chain.atoms[present] * 1000).astype(np.int32)
    whole, fraction = np.divmod(np.abs(thousandths), 1000)
    fields = np.stack([_WHOLE[whole + 1000 * (thousandths < 0)], _FRACTION[fraction]], axis=-1)
    lines[:, _COORDINATES] = fields.reshape(len(lines), -1).view(np.uint8)
    return lines.tobytes()


@lru_cache(maxsize=16)
def _blank_lines(name: str, sequence: str, numbers: bytes, present: bytes) -> NDArray[np.uint8]:
    labels, slots = np.frombuffer(numbers, np.int32), np.frombuffer(present, bool).reshape(len(sequence), -1)
    lines = []
    for serial, (row, slot) in enumerate(np.argwhere(slots), start=1):
        atom, residue = (
            ATOM_NAMES[sequence[row]][slot],
            gemmi.expand_one_letter(sequence[row], gemmi.ResidueKind.AA),
        )
        lines.append(
            f"ATOM  {serial:5}  {atom:<3} {residue} {name}{labels[row]:4}{'':28}  1.00 20.00{atom[0]:>12}  \n"
        )
    return np.frombuffer("".join(lines).encode(), np.uint8).reshape(-1, _LINE)


def pdb_file(chain: Chain, released: date | None = None) -> bytes:
    header = "TITLE     SIMULATED STRUCTURE\n"
    if released:
        header += f"REVDAT   1   {released:%d-%b-%y}         0\n".upper()
    return header.encode() + atom_lines(chain) + b"TER\nEND\n"


def alignment_lines(sequence: str, template: Chain, pairs: Iterable[tuple[int, int]]) -> bytes:
    """The rows of an AL file, for pairs of a target position and a template row."""
    return "".join(
        f"{sequence[position - 1]} {position:4} {template.sequence[row]} {template.numbers[row]:4}\n"
        for position, row in pairs
    ).encode()


def submission(file_format: str, target: str, number: int, segments: Iterable[tuple[str, bytes]]) -> bytes:
    """A TS or AL file of one model, from each segment's parent and lines."""
    header = f"PFRMAT {file_format}\nTARGET {target}\nMETHOD Simulated\nMODEL {number}\n".encode()
    return (
        header
        + b"".join(f"PARENT {parent}\n".encode() + lines + b"TER\n" for parent, lines in segments)
        + b"END\n"
    )
