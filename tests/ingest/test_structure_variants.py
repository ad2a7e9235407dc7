"""Untidy files give the tidy file's residues, or a rejection, with and without a database."""

import gzip
import random

import numpy as np
import pytest

from caspdb.ingest.loaders import models, natives
from caspdb.ingest.pairing import read_models, read_native
from caspdb.ingest.sources import walk
from caspdb.schema.chains import BACKBONE
from caspdb.schema.errors import InputError
from support.structures import (
    Atom,
    changed,
    mmcif,
    moved,
    pdb,
    protein,
    random_sequence,
    renumbered,
    trace,
    ts,
)

SEQUENCE = random_sequence(19, 1) + "MGGI" + random_sequence(37, 2)
ATOMS, OTHER = protein(SEQUENCE), protein(random_sequence(70, 3), chain="B")
TEXT, ALL = pdb(ATOMS), list(range(1, 61))
GAPPED = [n for n in ALL if n > 3 and n not in (22, 40, 41, 43, 44)]
LONE = [21, *range(23, 61)]
SELENIUM = changed(
    changed(ATOMS, lambda a: a.number == 20, residue="MSE"), lambda a: a[:2] == ("SD", "MSE"), name="SE"
)
LIGANDS = [
    Atom(name, residue, number, (50, 50, number), record="HETATM")
    for name, residue, number in [("CA", "CA", 61), ("O", "HOH", 5), ("CA", "GLU", 90), ("CA", "SAH", 95)]
]
MINOR = changed(moved([a for a in ATOMS if a.number == 9]), altloc="A", occupancy=0.3)
ALTERNATES = MINOR + changed(ATOMS, lambda a: a.number == 9, altloc="B", occupancy=0.7)
TIED = changed(ATOMS, altloc="A", occupancy=0.5) + changed(moved(ATOMS), altloc="B", occupancy=0.5)
INSERTED = [a._replace(number=a.number - (a.number > 30), code=" A"[a.number == 31]) for a in ATOMS]


def only(numbers):
    return [atom for atom in ATOMS if atom.number in numbers]


def each_line(change):
    return "".join(change(line) + "\n" for line in TEXT.splitlines())


SAME = {
    "mmcif": mmcif(ATOMS),
    "gzip": gzip.compress(TEXT.encode()),
    "ts": "\n \n\t " + ts(TEXT),
    "from 101": pdb(renumbered(ATOMS, 101)),
    "from -5": pdb(renumbered(ATOMS, -5)),
    "off by one": pdb(renumbered(ATOMS, 2)),
    "tag": pdb(renumbered(protein("MHHHHHHSSG", -9) + ATOMS)),
    "parent chain": pdb(renumbered(protein(random_sequence(200, 4), -199) + ATOMS)),
    "fusion numbered apart": pdb([a._replace(number=a.number + 1000 * (20 < a.number < 40)) for a in ATOMS]),
    "blank chain": pdb(changed(ATOMS, chain=" ")),
    "complex": pdb(OTHER) + "TER\nEND\n" + TEXT,
    "complex as ts": ts(pdb(OTHER), TEXT),
    "dimer": TEXT + pdb(changed(moved(ATOMS, 30), chain="B")),
    "mse": pdb(SELENIUM),
    "mse as hetatm": pdb(changed(SELENIUM, lambda a: a.number == 20, record="HETATM")),
    "all hetatm": pdb(changed(ATOMS, record="HETATM")),
    "charmm isoleucine": pdb(changed(ATOMS, lambda a: a[:2] == ("CD1", "ILE"), name="CD")),
    "ligands": pdb(ATOMS + LIGANDS),
    "ligands in mmcif": mmcif(ATOMS + LIGANDS),
    "left-justified": pdb(ATOMS, "{:4}"),
    "no occupancy": each_line(lambda line: line[:54]),
    "all occupancies zero": pdb(changed(ATOMS, occupancy=0)),
    "junk after 66": each_line(lambda line: line[:66] + " 1SG 12 é?"),
    "hydrogens": pdb(ATOMS + changed([a for a in ATOMS if a.name == "N"], name="HA")),
    "crlf and bom": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "shuffled": pdb(random.Random(1).sample(ATOMS, len(ATOMS))),
    "alternates": pdb(ALTERNATES),
    "alternates in mmcif": mmcif(ALTERNATES),
    "tied alternates": pdb(TIED),
    "insertion": pdb(INSERTED),
    "insertion in mmcif": mmcif(INSERTED),
    "loop with no chain name": pdb(changed(ATOMS, lambda a: 20 < a.number < 30, chain=" ")),
    "side chains with no chain name": pdb(changed(ATOMS, lambda a: a.name not in BACKBONE, chain=" ")),
    "unnamed chain beside a named one": pdb(OTHER + changed(ATOMS, chain=" ")),
    "charges for occupancies": pdb([a._replace(occupancy=(a.number % 3 - 1) / 10) for a in ATOMS]),
    "no element or b": each_line(lambda line: line[:60]),
    "calcium as atom": pdb(ATOMS + changed(LIGANDS[:1], record="ATOM")),
    "ter after every line": TEXT.replace("\n", "\nTER\n"),
}
PARTIAL = {
    "shorter": (pdb(only(ALL[10:40])), ALL[10:40]),
    "gaps": (pdb(only(GAPPED)), GAPPED),
    "gaps and offset": (pdb([a._replace(number=a.number + 7) for a in only(GAPPED)]), GAPPED),
    "gaps closed up": (pdb(renumbered(only(GAPPED))), GAPPED),
    "c-alpha only": (pdb([a for a in ATOMS if a.name == "CA"]), ALL),
    "two residues": (pdb(only([5, 6])), [5, 6]),
    "point mutation": (pdb(renumbered(changed(ATOMS, lambda a: a.number == 21, residue="TRP"), 9)), ALL),
    "lone residue before a gap": (pdb([a._replace(number=a.number + 7) for a in only(LONE)]), LONE),
    "not predicted": (ts(pdb(changed(ATOMS, lambda a: a.number > 50, occupancy=0))), ALL[:50]),
}
HOMOLOGUE = "".join("WA"[letter == "W"] if n % 4 == 0 else letter for n, letter in enumerate(SEQUENCE))
REJECTED = {
    "another protein": (pdb(OTHER), "another protein"),
    "homologue": (pdb(protein(HOMOLOGUE)), "another protein"),
    "all alanine": (pdb(protein("A" * 60)), "another protein"),
    "all unknown": (pdb(changed(ATOMS, residue="UNK")), "another protein"),
    "twice over": (pdb(protein(SEQUENCE * 2, 201)), "more than one way"),
    "split chain": (pdb(changed(ATOMS, lambda a: a.number > 30, chain="B")), "split between"),
    "stars": (TEXT[:30] + "********" + TEXT[38:], "line 1:"),
    "nan": (TEXT[:38] + "     nan" + TEXT[46:], "line 1:"),
    "nan in mmcif": (mmcif(changed(ATOMS, lambda a: a.number == 7, xyz=(np.nan, 0, 0))), "residue 7"),
    "shifted right": (each_line(lambda line: line[:30] + " " + line[30:]), "line 1:"),
    "shifted left": (each_line(lambda line: line[:28] + line[29:]), "line 1:"),
    "indented": (TEXT[:79] + " " + TEXT[79:], "line 2:"),
    "cut in a line": (TEXT[: 79 * 100 + 50], "line 101:"),
    "cut mmcif": (mmcif(ATOMS)[:-12], "cut off"),
    "stray mmcif column": (mmcif(ATOMS).replace("_atom_site.group", "_other.group"), "one loop"),
    "cut gzip": (gzip.compress(TEXT.encode())[:-40], "cut off"),
    "repeated residue": (pdb(ATOMS + only([7])), "residue 7 of chain A is repeated"),
    "repeated in mmcif": (mmcif(ATOMS + only([7])), "repeated"),
    "empty": ("", "empty"),
    "html": ("<!DOCTYPE html><html>404</html>", "HTML"),
    "binary": (bytes(range(256)), "not plain text"),
    "only ligands": (pdb(LIGANDS), "no C-alpha"),
    "only water": (pdb(LIGANDS[1:2]), "no C-alpha"),
    "contacts": ("PFRMAT RR\n1 9 0 8 0.9\n", "PFRMAT RR"),
}


def paired(shelf, model, native=TEXT, ca_only=False, **options):
    (source,) = walk([shelf.write("T0001TS001_1", model)])
    native = read_native(shelf.write("T0001.pdb", native), like=[source], **options)
    return native, read_models(source, native, ca_only=ca_only)[0].segments[0]


def assert_in_place(chain, numbers):
    assert chain.numbers.tolist() == numbers
    np.testing.assert_allclose(chain.ca, [trace(number) for number in numbers], atol=1e-3)


@pytest.mark.parametrize("case", SAME)
def test_untidy_model_or_native_equals_the_tidy_one(shelf, case):
    native, model = paired(shelf, SAME[case])
    np.testing.assert_array_equal(model.atoms, native.unit.atoms)
    assert_in_place(paired(shelf, SAME[case], ca_only=True)[1], ALL)
    shelf.load(models, shelf.folder / "T0001TS001_1")
    shelf.load(natives, shelf.write("T0001.cif", SAME[case]))
    shelf.set_sequence(SEQUENCE)
    for table in ("model_segment", "native"):
        (stored,) = shelf.mapped(table)
        assert_in_place(stored, ALL)
        np.testing.assert_array_equal(stored.atoms, native.unit.atoms)
    native, model = paired(shelf, TEXT, SAME[case])
    np.testing.assert_array_equal(model.atoms, native.unit.atoms[np.isin(native.unit.numbers, model.numbers)])
    assert len(model) == len(ALL)


@pytest.mark.parametrize("case", PARTIAL)
def test_partial_model_is_placed_and_the_native_stays_whole(shelf, case):
    content, numbers = PARTIAL[case]
    native, model = paired(shelf, content)
    assert_in_place(model, numbers)
    assert_in_place(native.unit, ALL)
    shelf.set_sequence(SEQUENCE)
    shelf.load(models, shelf.folder / "T0001TS001_1")
    assert_in_place(shelf.mapped("model_segment")[0], numbers)


@pytest.mark.parametrize("case", REJECTED)
def test_unsafe_model_is_rejected_with_its_cause(shelf, case):
    content, cause = REJECTED[case]
    for ca_only in (False, True):
        with pytest.raises(InputError, match=cause):
            paired(shelf, content, ca_only=ca_only)
    shelf.set_sequence(SEQUENCE)
    shelf.load(models, shelf.folder / "T0001TS001_1")
    assert cause in shelf.rows("select reason from rejection")[0][0]
    assert shelf.rows("from model") == []


def test_native_with_gaps_closed_up_takes_a_whole_model(shelf):
    native, model = paired(shelf, TEXT, pdb(renumbered(only(GAPPED))))
    np.testing.assert_array_equal(model.atoms, native.unit.atoms)


@pytest.mark.parametrize("offset", [0, 100])
def test_gaps_on_both_sides_are_not_held_against_a_mutant(shelf, offset):
    native = changed(only([*range(1, 21), *range(31, 61)]), lambda a: a.number == 10, residue="TRP")
    model = [a._replace(number=a.number + offset) for a in only([*range(1, 31), *range(41, 61)])]
    assert_in_place(paired(shelf, pdb(model), pdb(native))[1], [*range(1, 21), *range(41, 61)])


def test_a_residue_that_the_native_lacks_is_not_paired_with_its_like(shelf):
    model = [a._replace(number=a.number + 7) for a in only([21, *range(25, 61)])]
    assert_in_place(paired(shelf, pdb(model), pdb(only(ALL[21:])))[1], ALL[24:])


def test_a_model_of_the_part_that_the_native_lacks_is_rejected(shelf):
    with pytest.raises(InputError, match="no residues in common"):
        paired(shelf, pdb(only(ALL[:30])), pdb(only(ALL[30:])))


def test_ranges_are_in_the_natives_own_numbering(shelf):
    native, model = paired(shelf, TEXT, pdb(INSERTED), residues="29-31")
    assert native.labels == ["29", "30", "30A", "31"]
    assert_in_place(model, [29, 30, 31, 32])


def test_ensemble_gives_one_conformer(shelf):
    ensemble = f"MODEL 1\n{TEXT}ENDMDL\nMODEL 2\n{pdb(moved(ATOMS, 5))}ENDMDL\n"
    first, second = (paired(shelf, TEXT, ensemble, conformer=n)[0].unit for n in (None, 2))
    assert_in_place(first, ALL)
    np.testing.assert_allclose(second.ca[:, 0] - first.ca[:, 0], 5, atol=1e-3)
    with pytest.raises(InputError, match="no conformer 3"):
        paired(shelf, TEXT, ensemble, conformer=3)


def test_chain_is_reported_and_can_be_overridden(shelf):
    assert "chain A" in paired(shelf, TEXT, SAME["complex"])[0].notes[0]
    assert paired(shelf, TEXT, SAME["dimer"], chain="B")[0].unit.name == "B"
