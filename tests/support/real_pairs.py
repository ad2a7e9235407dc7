"""Real models beside their natives, read with gemmi alone so that measures are tested apart from ingest."""

import csv
import tarfile
from functools import cache
from typing import NamedTuple

import gemmi
import numpy as np

from caspdb.schema.chains import ATOM_NAMES, CA, SLOTS


class Pair(NamedTuple):
    official: dict
    sequence: str
    numbers: np.ndarray
    model: np.ndarray
    native: np.ndarray

    @property
    def traces(self):
        return self.model[:, CA].copy(), self.native[:, CA].copy()


def read_tsv(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def residues(text):
    """Residue number -> (letter, (SLOTS, 3) atoms) for the first chain of a tidy PDB text."""
    lines = "\n".join(line for line in text.splitlines() if line.startswith("ATOM"))
    found = {}
    for residue in gemmi.read_pdb_string(lines, max_line_length=66)[0][0]:
        letter = gemmi.find_tabulated_residue(residue.name).one_letter_code.upper()
        atoms = np.full((SLOTS, 3), np.nan, np.float32)
        for atom in residue:
            if atom.name in ATOM_NAMES[letter]:
                atoms[ATOM_NAMES[letter].index(atom.name)] = atom.pos.tolist()
        if np.isfinite(atoms[CA, 0]):
            found[residue.seqid.num] = letter, atoms
    return found


def read_chain(path):
    """(sequence, (n, SLOTS, 3) atoms)."""
    letters, atoms = zip(*residues(path.read_text()).values(), strict=True)
    return "".join(letters), np.stack(atoms)


@cache
def _members(path):
    with tarfile.open(path) as archive:
        return {entry.name: archive.extractfile(entry).read().decode() for entry in archive if entry.isfile()}


def model_text(data, name):
    archive, _, member = name.partition(":")
    return _members(data / archive)[member] if member else (data / name).read_text()


@cache
def official_pairs(data):
    """Every row of official_pairs.tsv, with model and native paired by row over the unit."""
    absent = "X", np.full((SLOTS, 3), np.nan, np.float32)
    read_native = cache(lambda name: residues((data / name).read_text()))
    pairs = []
    for row in read_tsv(data / "official_pairs.tsv"):
        native, model = read_native(row["native"]), residues(model_text(data, row["model"]))
        ranges = [tuple(map(int, part.split("-"))) for part in (row["ranges"] or "0-9999").split(",")]
        numbers = [n for n in native if any(first <= n <= last for first, last in ranges)]
        pairs.append(
            Pair(
                row,
                "".join(native[n][0] for n in numbers),
                np.array(numbers, np.int32),
                np.stack([model.get(n, absent)[1] for n in numbers]),
                np.stack([native[n][1] for n in numbers]),
            )
        )
    return pairs
