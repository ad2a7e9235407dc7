"""Each stated limit admits input at its edge, and refuses input just past it by name."""

import gzip
import zipfile

import numpy as np
import pytest

from caspdb.ingest import sources
from caspdb.ingest.loaders import models, scores
from caspdb.ingest.mapping import rising_positions
from caspdb.ingest.ranges import parse_ranges
from caspdb.ingest.readers.structures import read_predictions
from caspdb.ingest.readers.table import text_lines
from caspdb.schema.errors import InputError
from support.structures import Atom, mmcif, pdb, tar

ONE = pdb([Atom("CA", "GLY", 1, (0, 0, 0))])


def glycines(numbers):
    return [Atom("CA", "GLY", number, (0, 0, 0)) for number in numbers]


def waters(count):
    return [Atom("O", "HOH", number, (0, 0, 0), record="HETATM") for number in range(count)]


@pytest.mark.parametrize(
    ("limit", "read", "text"),
    [
        pytest.param(10_000, read_predictions, lambda n: ONE + "R" * n, id="line"),
        pytest.param(4_000_000, read_predictions, lambda n: ONE + "\n" * (n - 1), id="lines"),
        pytest.param(10_000, read_predictions, lambda n: mmcif(glycines(range(n))), id="residues"),
        pytest.param(100_000, read_predictions, lambda n: mmcif(glycines([n])), id="residue number"),
        pytest.param(999, read_predictions, lambda n: f"PARENT N/A\n{ONE}" * n, id="segments"),
        pytest.param(10_000, read_predictions, lambda n: "PARENT 1abc\n" * n + ONE, id="parents"),
        pytest.param(10_000, read_predictions, lambda n: "MODEL\nPARENT NONE\n" * n, id="models"),
        pytest.param(4_000_000, text_lines, lambda n: "a" + "\r" * n, id="table lines"),
        pytest.param(200_000, text_lines, lambda n: "a" * n, id="table line"),
        pytest.param(100_000, lambda text: parse_ranges(text.decode()), "1-{}".format, id="position"),
    ],
)
def test_limit_is_exact(limit, read, text):
    assert read(text(limit).encode())
    with pytest.raises(InputError, match=f"{limit:,}"):
        read(text(limit + 1).encode())


def test_a_chain_of_countless_waters_is_refused_before_it_is_built():
    with pytest.raises(InputError, match="50,000 residues, waters and ligands"):
        read_predictions(mmcif(waters(50_001)).encode())


def test_numbers_that_leap_up_and_down_do_not_add_up():
    assert rising_positions(np.int32([1, 90_002, 3, 90_004])).tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("name", ["big", "big.gz", "big.tar"])
def test_size_is_limited_once_gunzipped(shelf, monkeypatch, name):
    monkeypatch.setattr(sources, "MAX_BYTES", 20_000)
    pack = {"big": bytes, "big.gz": gzip.compress, "big.tar": lambda content: tar({"a": content})}[name]
    assert len(next(sources.walk([shelf.write(name, pack(b" " * 20_000))])).read()) == 20_000
    with pytest.raises(InputError, match="limit"):
        next(sources.walk([shelf.write(name, pack(b" " * 20_001))])).read()


def test_archives_nest_one_level(shelf):
    inner = tar({"T0001TS001_1": ONE, "c.tar": tar({"T0001TS002_1": ONE})})
    tally = shelf.load(models, shelf.write("a.tar", tar({"b.tar": inner})))
    assert (tally.loaded, ["nested too deeply" in each.reason for each in tally.rejections]) == (1, [True])


def test_a_tables_rejections_end_in_a_count(shelf):
    table = "model,gdt_ts\nT0001TS001_1,50\n" + "nameless,50\n" * 1_200
    rejections = shelf.load(scores, shelf.write("scores.csv", table)).rejections
    assert (len(rejections), "200" in rejections[-1].reason) == (1_001, True)


def test_member_names_never_become_paths(shelf, monkeypatch):
    folder = shelf.folder / "a" / "b"
    names = ["../T0001TS001_1", f"{folder}/T0001TS002_1", "..\\T0001TS003_1", "c/T0001TS004_1"]
    shelf.write("a/b/all.tar", tar(dict.fromkeys(names, ONE)))
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        for name in names:
            archive.writestr(name, ONE)
    monkeypatch.chdir(folder)
    before = set(folder.parent.rglob("*"))
    assert str(shelf.load(models, folder)) == "4 loaded, 4 unchanged, 0 skipped, 0 rejected"
    assert set(folder.parent.rglob("*")) == before
