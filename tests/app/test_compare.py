"""`compare`, as a command and from Python, on simulated chains."""

import json
from pathlib import Path

import numpy as np
import pytest

import caspdb
from support import commands
from support.structures import along, changed, mmcif, pdb, random_sequence, renumbered, tar, ts
from support.traces import DEGENERATE, coil

SEQUENCE, POINTS = random_sequence(40, 1), coil(40)
ATOMS = along(SEQUENCE, POINTS)
OTHER = along(random_sequence(50, 2), coil(50, 2), chain="B")
TAIL_ASTRAY = along(SEQUENCE, POINTS + 100 * (np.arange(40) >= 30)[:, None])
"""Thirty residues are exact, and ten are far past every threshold."""
MEASURES = ["gdt_ts", "gdt_ha", "rmsd", "tm_score", "lddt", "lddt_ca", "al0", "al4", "cspc"]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("native.pdb", pdb(ATOMS))
    write("model.pdb", pdb(TAIL_ASTRAY))


def write(name, content):

    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def scores(content, native="native.pdb", **options):
    return caspdb.compare(native, write("given", content), jobs=1, **options).row(0, named=True)


def test_the_command_prints_a_row_for_each_model_and_python_gives_the_same():
    rows = commands.csv_rows("compare", "native.pdb", "model.pdb", "native.pdb")
    assert next(iter(rows[0])) == "model"
    assert set(MEASURES) <= set(rows[0])
    assert [(row["model"], float(row["gdt_ts"])) for row in rows] == [("model.pdb", 75), ("native.pdb", 100)]
    printed = commands.caspdb("compare", "native.pdb", "model.pdb", "--format", "json").stdout
    assert json.loads(printed) == caspdb.compare("native.pdb", "model.pdb").drop("rejection").to_dicts()


def test_a_rejection_keeps_the_rest_and_fails_the_command():
    write("all.tar", tar({"README": "", "a": pdb(OTHER), "b": pdb(ATOMS)}))
    done = commands.caspdb("compare", "native.pdb", "all.tar", "--format", "csv", status=1)
    assert [line.split(",")[0] for line in done.stdout.splitlines()] == ["model", "all.tar:b"]
    assert "rejected all.tar:a: its sequence" in done.stderr
    assert "1 measured, 1 skipped, 1 rejected" in done.stderr
    rejected = scores(pdb(OTHER))
    assert (rejected["gdt_ts"], "another protein" in rejected["rejection"]) == (None, True)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["native.pdb", "absent.pdb"], 2, "does not exist"),
        (["native.pdb", "model.pdb", "--measures", "gdtt"], 2, "no measure named"),
        (["native.pdb", "model.pdb", "--measures", "asp4"], 2, "need a database"),
        (["native.pdb", "model.pdb", "--residues", "9-2"], 2, "runs backwards"),
        (["native.pdb", "model.pdb", "--residues", "90-99"], 1, "run from 1 to 40"),
        (["native.pdb", "model.pdb", "--chain", "Q"], 1, "its chains are A"),
        (["empty.pdb", "model.pdb"], 1, "empty.pdb: it is empty"),
    ],
)
def test_a_failure_names_its_cause_and_prints_no_row(arguments, status, cause):
    write("empty.pdb", "")
    done = commands.caspdb("compare", *arguments, status=status)
    assert (cause in done.stderr, done.stdout) == (True, "")


def test_residues_measures_and_counts():
    options = "--residues", "1-10,26-35", "--measures", "gdt", "--counts"
    (row,) = commands.csv_rows("compare", "native.pdb", "model.pdb", *options)
    assert (float(row["gdt_ts"]), "lddt" in row) == (75, False)
    assert [row[f"count_{half / 2:g}"] for half in range(1, 21)] == ["15"] * 20


def test_per_residue_rows_follow_the_natives_numbers():
    write("native.pdb", pdb(renumbered(ATOMS, 101)))
    write("model.pdb", pdb(TAIL_ASTRAY[1:]))
    rows = commands.csv_rows("compare", "native.pdb", "model.pdb", "--per-residue")
    assert [(int(row["residue"]), row["amino_acid"]) for row in rows] == list(enumerate(SEQUENCE, 101))
    assert rows[0]["deviation"] == ""
    deviations = [float(row["deviation"]) for row in rows[1:]]
    assert deviations == pytest.approx([0] * 29 + [100 * 3**0.5] * 10, abs=0.01)


def test_any_number_of_jobs_gives_the_same_rows():
    noise = np.random.default_rng(0).normal(size=(12, 40, 3))
    write("all.tar", tar({f"m{n}": pdb(along(SEQUENCE, POINTS + each)) for n, each in enumerate(noise)}))
    alone, shared = (commands.csv_rows("compare", "native.pdb", "all.tar", "--jobs", jobs) for jobs in (1, 3))
    assert alone == shared
    assert [row["model"] for row in alone] == [f"all.tar:m{n}" for n in range(12)]


@pytest.mark.parametrize(("native_first", "model_first"), [(1, 1), (1, 8), (101, 1), (-4, -4), (-4, 1)])
def test_the_note_says_when_a_model_was_mapped_by_sequence(native_first, model_first):
    write("native.pdb", pdb(renumbered(ATOMS, native_first)))
    row = scores(pdb(renumbered(TAIL_ASTRAY, model_first)))
    assert row["gdt_ts"] == 75
    assert ("mapped by sequence" in row["note"]) == (native_first != model_first)


def test_the_natives_chain_is_chosen_by_the_first_model_that_fits_or_by_name():
    write("complex.cif", mmcif(OTHER + ATOMS + changed(TAIL_ASTRAY, chain="C")))
    done = commands.caspdb("compare", "complex.cif", write("empty", ""), "model.pdb", status=1)
    assert "the native is chain A" in done.stderr
    assert [scores(pdb(ATOMS), "complex.cif", chain=name)["gdt_ts"] for name in (None, "C")] == [100, 75]


def test_each_model_of_a_file_has_a_row_and_its_best_segment_stands():
    write("two", ts(pdb(ATOMS[:10]), pdb(ATOMS[10:]), number=2) + ts(pdb(ATOMS), number=5))
    assert caspdb.compare("native.pdb", "two").select("model", "gdt_ts").rows() == [
        ("two#2", 75),
        ("two#5", 100),
    ]


def test_too_little_to_measure_is_null_with_a_reason():
    two, trace = scores(pdb(ATOMS[:2])), scores(pdb(ATOMS))
    assert ({two[name] for name in MEASURES}, "fewer than 3" in two["note"]) == ({None}, True)
    assert (trace["lddt"], trace["lddt_ca"], "C-alphas only" in trace["note"]) == (None, 1, True)


def test_a_mirror_image_is_not_reflected_back():
    row = scores(pdb(along(SEQUENCE, POINTS * [1, 1, -1])))
    assert row["gdt_ts"] < 70
    assert row["rmsd"] > 3


@pytest.mark.parametrize("points", [DEGENERATE["one point"], DEGENERATE["a line"], coil(30) * [1, 1, 0]])
def test_a_degenerate_shape_fits_itself(points):
    text = pdb(along(SEQUENCE[:30], points))
    row = scores(text, write("flat.pdb", text))
    assert (row["gdt_ts"], row["rmsd"]) == (100, pytest.approx(0, abs=0.01))
    assert 0 < scores(text)["gdt_ts"] < 75


def test_real_complexes_pair_by_sequence(data):
    reference, model = data / "formats/7n0a_ref.cif", data / "formats/7n0a_model.cif"
    for chain in "ABC":
        assert caspdb.compare(reference, model, chain=chain, measures="gdt")["predicted_pct"][0] == 100


def test_joined_segments_score_alike_in_compare_and_in_a_database(database):
    text = ts(pdb(ATOMS[:10]), pdb(ATOMS[10:]))
    database.ingest("natives", "Simulated", "native.pdb", target="T0001")
    database.ingest("models", "Simulated", write("T0001TS001_1", text))
    for is_joined, expected in [(False, (2, 75)), (True, (0, 100)), (False, (2, 75))]:
        assert scores(text, join_segments=is_joined)["gdt_ts"] == expected[1]
        database.score(join_segments=is_joined, jobs=1)
        assert database.sql("select segment_number, gdt_ts from model_scores").rows() == [expected]
        assert database.check() == []
