"""The threading measures through `ingest` and `score`, on a simulated parent with the native's shape."""

import pytest

from support.structures import Shelf, along, pdb, random_sequence, ts
from support.traces import coil, displaced

TARGET, PARENT, POINTS = random_sequence(60, 1), random_sequence(60, 2), coil(60)
ALIGNED = range(50)


def scored(database, folder, shifts, parent="1abc_A", template="1abc.pdb", chain="A"):
    """The scores of an AL file and of the TS file built from it: residue n copies the parent's n + shift."""
    shelf, points = Shelf(database.connection, folder), displaced(POINTS)
    pairs = list(zip(ALIGNED, [row + shift for row, shift in zip(ALIGNED, shifts, strict=True)], strict=True))
    rows = "".join(f"{TARGET[ours]} {ours + 1} {PARENT[theirs]} {theirs + 101}\n" for ours, theirs in pairs)
    atoms = pdb(along(TARGET[: len(pairs)], [points[theirs] for _, theirs in pairs]))
    files = [
        ("models", "T0001AL001_1", ts(rows, kind="AL", parent=parent)),
        ("models", "T0001TS002_1", ts(atoms, parent=parent)),
        ("natives", "T0001.pdb", pdb(along(TARGET, POINTS))),
        ("templates", template, pdb(along(PARENT, points, 101, chain=chain))),
    ]
    for kind, name, text in files:
        assert not database.ingest(kind, "Simulated", shelf.write(name, text), jobs=1).rejections
    database.score(jobs=1)
    query = "select measure, value from score where model_id = ?"
    return [dict(database.sql(query, [model_id]).rows()) for model_id in (1, 2)]


@pytest.mark.parametrize(
    ("shifts", "sf0", "sf4", "aspc", "asp4", "shift_error"),
    [
        ([0] * 50, 50, 0, 100, 100, 0),
        ([4] * 50, 0, 50, 0, 100, 4),
        ([5] * 50, 0, 0, 0, 0, 5),
        ([0] * 25 + [4] * 15 + [5] * 10, 25, 15, 50, 80, 2.2),
    ],
    ids=["0", "4", "5", "mixed"],
)
def test_hand_worked_shifts_as_al_and_as_ts(database, tmp_path, shifts, sf0, sf4, aspc, asp4, shift_error):
    aligned, built = scored(database, tmp_path, shifts)
    expected = {"sf0": sf0, "sf4": sf4, "aspc": aspc, "asp4": asp4, "shift_error": shift_error}
    assert {name: aligned[name] for name in expected} == pytest.approx(expected)
    assert built == pytest.approx(aligned)
    gdt_ts = database.sql("select gdt_ts from model_scores")["gdt_ts"].to_list()
    assert gdt_ts == [gdt_ts[0]] * 2


@pytest.mark.parametrize(
    ("parent", "template", "chain", "is_found"),
    [
        ("2fne_A", "2FNEA.atm", "A", True),
        ("2GS3A", "pdb2gs3.ent", "A", True),
        ("1i16", "1i16.pdb", "A", True),
        ("1i16_A", "1i16.pdb", " ", True),
        ("d1asha_", "d1asha_", "A", True),
        ("1ash_A", "d1asha_", "A", True),
        ("2fne_B", "2fne.pdb", "A", False),
        ("2fne_A", "T0002/2fne.pdb", "A", False),
    ],
)
def test_building_and_scoring_find_the_same_parent(database, tmp_path, parent, template, chain, is_found):
    both = scored(database, tmp_path, [0] * 50, parent, template, chain)
    assert [each.get("acrct") for each in both] == [50 if is_found else None] * 2
    assert bool(both[0]) == is_found
