"""The manual's walk-through: AlphaFold2's CASP14 models, disguised as a newcomer's."""

import gemmi
import pytest

from caspdb import Database
from support.commands import caspdb
from support.manual import examples, follow


@pytest.fixture(scope="module")
def walk_through(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "casp14").symlink_to(data / "casp14")
    for job, path in enumerate(sorted((data / "casp14" / "models").iterdir()), start=1):
        atoms = "\n".join(line for line in path.read_text().splitlines() if line.startswith("ATOM"))
        structure = gemmi.read_pdb_string(atoms)
        structure[0][0].name = "A"
        for number, residue in enumerate(structure[0][0], start=1):
            residue.seqid.num = number
        structure.setup_entities()
        (job_folder := folder / "predictions" / f"job{job}").mkdir(parents=True)
        structure.make_mmcif_document().write_file(str(job_folder / "ranked_0.cif"))
    return folder, follow("own-method.md", folder)


def test_the_newcomer_lands_beside_its_original(walk_through):
    with Database(walk_through[0] / "casp.duckdb") as database:
        ranking = database.rank(group="MyMethod")
    assert set(ranking.standings["group_code"][:2]) == {"427", "MyMethod"}
    assert ranking.neighbours.filter(rival_code="427")["p_value"].item() > 0.05


def test_the_manual_shows_the_headline_that_is_printed(walk_through):
    assert examples("own-method.md", "text")[0].splitlines()[0] in walk_through[1]


def test_the_official_standings_do_not_move(walk_through):
    with Database(walk_through[0] / "casp.duckdb") as database:
        standings = database.rank().standings
    assert standings.filter(group_code="427")["sum_z_floor0"].item() == pytest.approx(245.6105, abs=1e-4)


def test_a_mistyped_group_is_wrong_usage(walk_through):
    assert "MyMethod" in caspdb("rank", "--group", "MyMetod", status=2, cwd=walk_through[0]).stderr
