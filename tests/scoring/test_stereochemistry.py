from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from biotite import structure
from biotite.sequence import ProteinSequence
from biotite.structure.info import bonds_in_residue
from scipy.spatial import KDTree

from caspdb.schema.chains import ATOM_NAMES, SLOTS, UNKNOWN
from caspdb.scoring.ideal_geometry import ideal_geometry
from caspdb.scoring.stereochemistry import chemistry_of, remove_implausible
from support.real_pairs import official_pairs

AMINO_ACIDS = sorted(set(ATOM_NAMES) - {UNKNOWN})
RADII = {"C": 1.7, "N": 1.55, "O": 1.52, "S": 1.8}


def measure(points):
    if len(points) == 2:
        return structure.distance(*points)
    return np.degrees(structure.angle(*points))


def build(*residues):
    """(sequence, model) from (letter, {atom name: position}) pairs."""
    model = np.full((len(residues), SLOTS, 3), np.nan, np.float32)
    for row, (letter, atoms) in enumerate(residues):
        for name, position in atoms.items():
            model[row, ATOM_NAMES[letter].index(name)] = position
    return "".join(letter for letter, _ in residues), model


def survivors(*residues, numbers=None):
    sequence, model = build(*residues)
    checked = remove_implausible(model, chemistry_of(sequence), numbers)
    return [
        " ".join(ATOM_NAMES[letter][slot] for slot in np.flatnonzero(~np.isnan(atoms[:, 0])))
        for letter, atoms in zip(sequence, checked, strict=True)
    ]


def serine(ca_cb=1.525, cb_og=1.418, degrees=111.2):
    turn = np.radians(degrees)
    og = (cb_og * np.cos(turn), cb_og * np.sin(turn), 0)
    return "S", {"CA": (ca_cb, 0, 0), "CB": (0, 0, 0), "OG": og}


@pytest.mark.parametrize("letter", AMINO_ACIDS)
def test_bonds_and_angles_are_those_of_the_chemical_component_dictionary(letter):
    listed = bonds_in_residue(ProteinSequence.convert_letter_1to3(letter))
    bonds = {frozenset(bond) for bond in listed if set(bond) <= set(ATOM_NAMES[letter])}
    angles = {(first & second, first ^ second) for first, second in combinations(bonds, 2) if first & second}
    ours = ideal_geometry(letter)
    assert len(ours) == len(bonds) + len(angles)
    assert {frozenset(names) for names in ours if len(names) == 2} == bonds
    assert {(frozenset(names[1:2]), frozenset(names[::2])) for names in ours if len(names) == 3} == angles


def test_ideal_values_are_near_the_medians_of_experimental_structures(data):
    residues = defaultdict(list)
    for pair in {pair.official["native"]: pair for pair in official_pairs(data)}.values():
        for letter, atoms in zip(pair.sequence, pair.native, strict=True):
            residues[letter].append(atoms)
    for letter in AMINO_ACIDS:
        atoms = np.stack(residues[letter])
        for names, (mean, spread) in ideal_geometry(letter).items():
            values = measure([atoms[:, ATOM_NAMES[letter].index(name)] for name in names])
            assert abs(np.nanmedian(values) - mean) < 2.5 * spread, (letter, names)


@pytest.mark.parametrize(
    ("residue", "left"),
    [
        (serine(), "CA CB OG"),
        (serine(cb_og=1.418 + 11.9 * 0.013), "CA CB OG"),
        (serine(cb_og=1.418 + 12.1 * 0.013), "CA"),
        (serine(cb_og=1.418 - 12.1 * 0.013), "CA"),
        (serine(degrees=111.2 + 11.9 * 2.7), "CA CB OG"),
        (serine(degrees=111.2 + 12.1 * 2.7), "CA"),
        (serine(degrees=111.2 - 12.1 * 2.7), "CA"),
        (serine(ca_cb=1.525 + 12.1 * 0.015), ""),
        (("G", {"N": (-1.456, 0, 0), "CA": (0, 0, 0), "C": (1.514, 0, 0)}), ""),
    ],
)
def test_twelve_standard_deviations_are_tolerated(residue, left):
    assert survivors(residue) == [left]


@pytest.mark.parametrize(
    ("name", "limit"),
    [("CB", 1.7 + 1.8 - 1.5), ("N", 1.55 + 1.8 - 1.5), ("O", 1.52 + 1.8 - 1.5), ("SG", 1.03)],
)
def test_clash_distances_from_a_sulfur(name, limit):
    sulfur = "C", {"SG": (0, 0, 0)}
    assert survivors(sulfur, ("C", {name: (limit + 0.01, 0, 0)})) == ["SG", name]
    assert survivors(sulfur, ("C", {name: (limit - 0.01, 0, 0)})) == ["", ""]


def test_a_clash_costs_a_side_chain_or_a_whole_residue():
    intruder = "A", {"O": (0, 0, 1.6), "CB": (0, 0, 5)}
    assert survivors(serine(), intruder) == ["CA", ""]


def test_only_consecutive_residues_share_a_peptide_bond():
    first, second = ("G", {"C": (0, 0, 0)}), ("G", {"N": (1.33, 0, 0)})
    assert survivors(first, second) == ["C", "N"]
    assert survivors(first, second, numbers=np.array([7, 8])) == ["C", "N"]
    assert survivors(first, second, numbers=np.array([7, 9])) == ["", ""]
    assert survivors(second, first) == ["", ""]


def test_a_distorted_side_chain_clashes_with_nothing():
    assert survivors(serine(cb_og=3), ("G", {"O": (0, 0, 1.6)})) == ["CA", "O"]


def plain_check(pair):
    model = pair.model.copy()

    def remove(row, names):
        model[row, 0 if {"N", "CA", "C", "O"} & set(names) else 4 :] = np.nan

    ideals = {letter: ideal_geometry(letter) for letter in ATOM_NAMES}
    for row, letter in enumerate(pair.sequence):
        for names, (mean, spread) in ideals[letter].items():
            value = measure([pair.model[row, ATOM_NAMES[letter].index(name)] for name in names])
            if abs(value - mean) > 12 * spread:
                remove(row, names if len(names) == 2 else names[1:2])

    rows, slots = np.nonzero(~np.isnan(model[..., 0]))
    names = [ATOM_NAMES[pair.sequence[row]][slot] for row, slot in zip(rows, slots, strict=True)]
    points = model[rows, slots]
    for i, j in KDTree(points).query_pairs(3):
        step, both = pair.numbers[rows[j]] - pair.numbers[rows[i]], (names[i], names[j])
        if (step == 0 and both in ideals[pair.sequence[rows[i]]]) or (step == 1 and both == ("C", "N")):
            continue
        limit = 1.03 if names[i][0] == names[j][0] == "S" else RADII[names[i][0]] + RADII[names[j][0]] - 1.5
        if np.linalg.norm(points[i] - points[j]) < limit:
            remove(rows[i], both[:1])
            remove(rows[j], both[1:])
    return model


def test_equals_a_plain_reading_on_real_models(data):
    removed = 0
    for pair in official_pairs(data)[::12]:
        checked = remove_implausible(pair.model, chemistry_of(pair.sequence), pair.numbers)
        np.testing.assert_array_equal(checked, plain_check(pair))
        removed += np.isnan(checked).sum() - np.isnan(pair.model).sum()
    assert removed > 0
