"""After any change of input, a database must come to equal one that was loaded with the changed input."""

import json
import shutil
import tarfile

import pytest

from caspdb import Database
from support.small_round import ROUND, file_bytes, load, round_file, round_folder

SCORES = {
    "measure_values": "experiment, unit, group_code, model_number, measure, value",
    "gdt_curve": "experiment, unit, group_code, model_number, threshold, residue_count",
    "residue_scores": "experiment, unit, group_code, model_number, position, deviation, lddt",
    "template_matches": "experiment, unit, template, coverage_pct, rmsd, tm_score",
}
"""The views through which stored results reach all others."""
VIEWS = [*SCORES.keys() - {"template_matches"}, "best_template", "best_naive_model", "scoring_notes", "units"]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def bent(text):
    """Every atom past residue 30 is moved 3 A along x."""
    return "".join(
        f"{line[:30]}{float(line[30:38]) + 3:8.3f}{line[38:]}"
        if line.startswith("ATOM") and int(line[22:26]) > 30
        else line
        for line in text.splitlines(keepends=True)
    )


def bend(path):
    path.write_text(bent(path.read_text()))


def bend_a_model(folder):
    with tarfile.open(folder / "T1001.tar.gz") as archive:
        for member in archive:
            (folder / member.name.partition("/")[2]).write_bytes(archive.extractfile(member).read())
    (folder / "T1001.tar.gz").unlink()
    bend(folder / "T1001TS001_1")


def add_a_native_of_one_domain(folder):
    (folder / "T1002-D1.pdb").write_text(bent((folder / "T1002.pdb").read_text()))


CHANGES = {
    "domain": ("domains", lambda folder: edit(folder / "domains.csv", "D1: 1-66", "D1: 1-50")),
    "trim": ("trims", lambda folder: edit(folder / "trims.csv", "1-4", "1-9")),
    "new trim": ("trims", lambda folder: edit(folder / "trims.csv", "T1001", "T1002,55-60,disorder\nT1001")),
    "native": ("natives", lambda folder: bend(folder / "T1001.pdb")),
    "new native": ("natives", add_a_native_of_one_domain),
    "model": ("models", bend_a_model),
    "template": ("templates", lambda folder: [bend(path) for path in folder.glob("T1001/*")]),
    "later deadline": ("targets", lambda folder: edit(folder / "targets.csv", "2002-07-01", "2005-07-01")),
    "earlier deadline": ("targets", lambda folder: edit(folder / "targets.csv", "2002-07-01", "1999-07-01")),
}


def shown(database):
    return {
        (view, *row)
        for view, columns in SCORES.items()
        for row in database.connection.sql(f"select {columns} from {view}").fetchall()
    }


def exported(database, folder):
    """Lists stay in the manifest once they have been read, so only structure files are compared."""
    database.export(folder, VIEWS)
    files = file_bytes(folder)
    inputs = json.loads(files.pop("manifest.json"))["inputs"]
    return files, [each for each in inputs if each["kind"] in ("natives", "templates", "models")]


@pytest.mark.parametrize("change", CHANGES)
def test_no_score_outlives_its_input(change, database, tmp_path, tmp_path_factory):
    kind, alter = CHANGES[change]
    inputs = shutil.copytree(round_folder(tmp_path_factory) / "inputs", tmp_path / "inputs")
    alter(inputs / kind)
    load(database, inputs)
    database.score(per_residue=True, jobs=1)
    right = shown(database)
    with Database(round_file(tmp_path_factory, inputs), write=True) as old:
        assert shown(old) != right
        assert not old.ingest(kind, ROUND.name, inputs / kind, replace=True, jobs=1).rejections
        assert shown(old) <= right
        assert old.check() == []
        old.score(per_residue=True, jobs=1)
        assert shown(old) == right
        assert exported(old, tmp_path / "old") == exported(database, tmp_path / "fresh")
