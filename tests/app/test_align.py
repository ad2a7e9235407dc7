"""`align`, as a command and from Python, on simulated chains."""

import pytest

import caspdb
from support import commands
from support.structures import along, mmcif, pdb, random_sequence
from support.traces import coil, displaced

SEQUENCE, POINTS = random_sequence(40, 1), coil(40)
DIVERGED = "".join("WA"[old == "W"] if n % 2 else old for n, old in enumerate(SEQUENCE))
TEMPLATE = along(DIVERGED[10:], displaced(POINTS[10:]), 501)
"""Three quarters of the native's shape, with every second residue changed."""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "native.pdb").write_text(pdb(along(SEQUENCE, POINTS)))
    (tmp_path / "template.pdb").write_text(pdb(TEMPLATE))
    return tmp_path / "native.pdb", tmp_path / "template.pdb"


def test_the_command_and_python_give_the_hand_worked_row(files):
    (row,) = commands.csv_rows("align", *files)
    assert list(row) == ["template", "coverage_pct", "seq_id_pct", "swali_pct", "rmsd", "tm_score"]
    name, *figures = row.values()
    assert list(map(float, figures)) == pytest.approx([75, 50, 75, 0, 0.75], abs=0.01)
    assert caspdb.align(*files).rows() == [(name, *map(float, figures), None)]


def test_residues_set_the_length(files):
    assert caspdb.align(*files, residues="11-40")["coverage_pct"].to_list() == [100]


def test_every_chain_of_a_template_has_a_row_and_the_natives_can_be_chosen(files, tmp_path):
    (both := tmp_path / "both.cif").write_text(mmcif(TEMPLATE + along(SEQUENCE, POINTS, chain="B")))
    rows = caspdb.align(files[0], both).select("template", "coverage_pct").rows()
    assert rows == [(f"{both}:A", 75), (f"{both}:B", 100)]
    with pytest.raises(caspdb.InputError, match=r"A \(30 residues\), B \(40 residues\); choose one"):
        caspdb.align(both, files[1])
    assert caspdb.align(both, files[1], chain="B")["coverage_pct"].to_list() == [75]


def test_a_rejection_keeps_the_rest_whatever_the_jobs(files, tmp_path):
    (tmp_path / "page.pdb").write_text("<html>Not found</html>")
    alone, shared = (
        commands.caspdb("align", files[0], tmp_path, "--jobs", jobs, "--format", "csv", status=1)
        for jobs in (1, 2)
    )
    assert alone.stdout == shared.stdout
    assert len(alone.stdout.splitlines()) == 3
    assert "page.pdb: it is an HTML" in alone.stderr
