import io
import itertools
import tarfile
import zipfile
from datetime import date

import numpy as np
import pytest

from caspdb.ingest import sources
from caspdb.ingest.loaders import domains, lots, models, natives, targets, templates
from caspdb.ingest.readers.structures import read_predictions
from support.structures import (
    Atom,
    changed,
    mmcif,
    moved,
    pdb,
    protein,
    random_sequence,
    renumbered,
    ts,
)

SEQUENCE, PARENT = random_sequence(60, 1), random_sequence(40, 2)
ATOMS = protein(SEQUENCE)
TEXT, HALVES = pdb(ATOMS), [[a for a in ATOMS if (a.number > 30) == late] for late in (False, True)]
ALIGNMENT = "".join(f"{SEQUENCE[n + 9]} {n + 10} {PARENT[n - 1]} {n}\n" for n in range(1, 31))
NUMBERED = """select parse_filename(path), model_number from model_segment
    join model using (model_id) join source_file using (source_id) order by model_number, path"""


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_any_order_gives_the_same_mapping_and_one_rejection(shelf, order):
    shelf.write("in/T0001TS001_1", pdb(renumbered(HALVES[1])))
    shelf.write("in/T0001TS002_1", pdb(protein(PARENT)))
    native = shelf.write("T0001.pdb", pdb(protein(PARENT[::-1], chain="B") + renumbered(ATOMS, 201)))
    steps = [
        lambda: shelf.load(models, shelf.folder / "in"),
        lambda: shelf.load(natives, native),
        lambda: shelf.set_sequence(SEQUENCE),
    ]
    for step in order:
        steps[step]()
    assert [c.numbers.tolist() for c in shelf.mapped("model_segment")] == [list(range(31, 61))]
    assert [(c.name, c.numbers[0]) for c in shelf.mapped("native")] == [("A", 1)]
    assert len(shelf.rows("from rejection")) == 1
    assert not shelf.load(natives, native).rejections
    assert shelf.load(models, shelf.write("T0001TS002_1.pdb", TEXT)).loaded == 1


@pytest.mark.parametrize(
    ("loader", "name"), [(models, "T0001TS001_1"), (natives, "T0001"), (templates, "1abc")]
)
def test_a_copy_is_unchanged_and_a_change_needs_replace(shelf, loader, name):
    assert shelf.load(loader, shelf.write(name, TEXT)).loaded == 1
    assert shelf.load(loader, shelf.write(f"{name}.cif", mmcif(ATOMS))).unchanged == 1
    other = shelf.write(name, pdb(moved(ATOMS)))
    assert "--replace" in shelf.load(loader, other).rejections[0].reason
    assert shelf.load(loader, other, replace=True).loaded == 1
    assert shelf.rows("select (select count(*) from rejection), count(*) from structure") == [(0, 1)]


@pytest.mark.parametrize(("loader", "name"), [(models, "T0001TS001_1"), (natives, "T0001")])
def test_replacing_forgets_computed_scores(shelf, loader, name):
    shelf.load(natives, shelf.write("T0001", TEXT))
    shelf.load(models, shelf.write("T0001TS001_1", TEXT))
    shelf.rows("insert into score values (1, 1, 1, 'rmsd', 0, 1, null), (1, 1, 1, 'rmsd', 0, null, 1)")
    shelf.load(loader, shelf.write(name, pdb(moved(ATOMS))), replace=True)
    assert shelf.rows("select run_id from score") == [(None,)]
    assert len(shelf.mapped("model_segment")) == 1


def test_a_native_of_different_chains_says_that_it_waits(shelf):
    tally = shelf.load(natives, shelf.write("T0001.pdb", pdb(protein(PARENT, chain="B") + ATOMS)))
    assert ("has different chains" in tally.notes[0], shelf.mapped("native")) == (True, [])


def test_submission_gives_models_segments_parents_and_new_folds(shelf):
    text = ts(*map(pdb, HALVES), parent="2GS3A 1i16") + ts(TEXT, number=2) + ts("", number=3, parent="NONE")
    path = shelf.write("T0001TS043", text)
    assert shelf.load(models, path).loaded == 3
    assert shelf.load(models, path).unchanged == 3
    assert shelf.rows("select model_id, segment_number from model_segment") == [(1, 1), (1, 2), (2, 1)]
    assert shelf.rows("select name from model_parent where segment_id = 1") == [("2gs3_A",), ("1i16",)]
    assert shelf.rows("select model_number from model where predicts_new_fold") == [(3,)]


def test_domain_files_wait_for_their_own_natives(shelf):
    for domain, half in enumerate(HALVES, 1):
        shelf.write(f"in/T0001TS001_1-D{domain}", pdb(half))
    assert not shelf.load(models, shelf.folder / "in").rejections
    for domain, half in enumerate(HALVES, 1):
        assert not shelf.load(natives, shelf.write(f"T0001-D{domain}.pdb", pdb(half))).rejections
        assert len(shelf.mapped("model_segment")) == domain
    assert shelf.rows("select distinct model_id from model_segment") == [(1,)]


def test_alignment_copies_its_parent_and_follows_it(shelf):
    shelf.set_sequence(SEQUENCE)
    text = ts(ALIGNMENT, kind="AL", parent="1abc_A").replace("METHOD none", "METHOD none\nworth naming")
    path = shelf.write("T0001AL019_1", text)
    assert (shelf.load(models, path).loaded, shelf.mapped("model_segment")) == (1, [])
    wrong = shelf.load(templates, shelf.write("1abc.pdb", pdb(protein(PARENT, 2))))
    assert "parent's residue" in wrong.rejections[0].reason
    for shift in (0, 3):
        parent = pdb(moved(protein(PARENT), shift))
        shelf.load(templates, shelf.write("1abc.pdb", parent), replace=True)
        (built,) = shelf.mapped("model_segment")
        assert built.numbers.tolist() == list(range(11, 41))
        expected = read_predictions(parent.encode())[0].segments[0].chains[0]
        np.testing.assert_array_equal(built.atoms[:, :4], expected.atoms[:30, :4])
    assert (shelf.load(models, path).unchanged, shelf.rows("from rejection")) == (1, [])


def test_templates_have_every_chain_a_scope_and_a_date(shelf):
    header = f"{'HEADER':50}09-JAN-98   1ABC\nREVDAT   1   14-OCT-98 1ABC    0\n"
    shelf.write("in/T0001/pdb1abc.ent", header + pdb(ATOMS + changed(ATOMS, chain="B")))
    shelf.write("in/d2xyza_", TEXT)
    shelf.load(templates, shelf.folder / "in")
    assert shelf.rows("select name, target_id, pdb_code, release_date from template order by name") == [
        ("1abc_A", 1, "1abc", date(1998, 10, 14)),
        ("1abc_B", 1, "1abc", date(1998, 10, 14)),
        ("d2xyza_", None, "2xyz", None),
    ]


DEPOSITED = f"{'HEADER':50}09-JAN-98   1ABC\n"
CIF_DATES = "_entry.id 1ABC\n_pdbx_database_status.recvd_initial_deposition_date 1998-01-09\n"


@pytest.mark.parametrize(
    ("text", "released"),
    [
        (DEPOSITED + TEXT, date(1999, 1, 10)),
        (mmcif(ATOMS) + CIF_DATES, date(1999, 1, 10)),
        (mmcif(ATOMS) + CIF_DATES + "_database_PDB_rev.date 1998-10-14\n", date(1998, 10, 14)),
        (DEPOSITED.replace("1ABC", "0000") + TEXT, None),
    ],
    ids=["deposited", "deposited in mmcif", "released in mmcif", "not an entry"],
)
def test_a_deposition_date_alone_allows_for_the_longest_hold(shelf, text, released):
    tally = shelf.load(templates, shelf.write("1abc", text))
    assert shelf.rows("select release_date from template") == [(released,)]
    assert bool(tally.notes) == (released == date(1999, 1, 10))


def test_an_assumed_date_never_replaces_a_stated_one(shelf):
    stated = DEPOSITED + "REVDAT   1   14-OCT-98 1ABC    0\n" + TEXT
    for text in (DEPOSITED + TEXT, stated, DEPOSITED + pdb(moved(ATOMS))):
        assert shelf.load(templates, shelf.write("1abc", text), replace=True).loaded == 1
    assert shelf.rows("select release_date from template") == [(date(1998, 10, 14),)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_ranges_never_cut_a_native_by_its_authors_numbers(shelf, order):
    steps = [
        (models, shelf.write("T0001TS001_1", TEXT)),
        (natives, shelf.write("T0001.pdb", pdb(renumbered(ATOMS, 21)))),
        (domains, shelf.write("domains.csv", "target,domain,range\nT0001,1,1-40\n")),
    ]
    (rejection,) = [each for step in order for each in shelf.load(*steps[step]).rejections]
    assert "load the target's sequence" in rejection.reason
    assert shelf.mapped("native") == []
    shelf.set_sequence(SEQUENCE)
    assert [shelf.mapped(table)[0].numbers[0] for table in ("native", "model_segment")] == [1, 1]
    assert shelf.rows("from rejection") == []


@pytest.mark.parametrize(
    ("ordered", "spare"),
    [
        (["T0001/ranked_0.pdb", "T0001/ranked_1.pdb"], ["T0001/relaxed_model_1.pdb", "T0001/features.pkl"]),
        (
            ["t0001_relaxed_rank_001_model_5.pdb", "t0001_unrelaxed_rank_002_model_1.pdb"],
            ["t0001_unrelaxed_rank_001_model_5.pdb", "log.txt"],
        ),
        (["fold_t0001_model_0.cif", "fold_t0001_model_1.cif"], ["x_template_hit_0_chains_a.cif"]),
        (["T0001_model_0.cif", "T0001_model_1.cif"], ["confidence_T0001_model_0.json"]),
        (["T0001_trial3_1.pdb", "T0001_trial3_2.pdb"], [".DS_Store"]),
        (["mine_2.pdb", "mine_10.pdb"], ["mine_2.pdb.gz", "README"]),
    ],
)
def test_own_predictions_are_ordered_by_name(shelf, ordered, spare):
    shelf.set_sequence(SEQUENCE)
    for shift, name in enumerate(ordered + spare):
        shelf.write(f"in/{name}", pdb(moved(ATOMS, shift)))
    tally = shelf.load(models, shelf.folder / "in", group="mine")
    assert (tally.loaded, tally.skipped, tally.rejections) == (2, len(spare), [])
    assert shelf.load(models, shelf.folder / "in", group="mine").unchanged == 2
    assert shelf.rows(NUMBERED) == [(name.split("/")[-1], n) for n, name in enumerate(ordered, 1)]
    assert shelf.rows("select code, is_late from predictor_group") == [("mine", True)]


def test_a_later_file_takes_the_next_number(shelf):
    shelf.load(models, shelf.write("in/T0001_b.pdb", TEXT), group="mine")
    shelf.write("in/T0001_a.pdb", pdb(moved(ATOMS)))
    shelf.load(models, shelf.folder / "in", group="mine")
    assert shelf.rows(NUMBERED) == [("T0001_b.pdb", 1), ("T0001_a.pdb", 2)]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_official_number_is_in_the_field_in_either_order(shelf, order):
    loads = ("T0001_a.pdb", {"group": "1"}), ("T0001TS001_1", {})
    for name, options in (loads[turn] for turn in order):
        shelf.load(models, shelf.write(name, TEXT), **options)
    assert shelf.rows("select code, is_late from predictor_group") == [("001", False)]


def test_an_interrupted_load_keeps_its_lots_and_a_rerun_finishes(shelf, monkeypatch):
    monkeypatch.setattr(lots, "LOT_FILES", 1)
    paths = [shelf.write(f"T0001TS001_{n}", TEXT) for n in (1, 2, 3)]
    job, turns = shelf.job("models"), iter([1, 1, 0])
    job.progress = lambda done, total: 1 / next(turns)
    with pytest.raises(ZeroDivisionError):
        models.load(job, paths)
    assert str(shelf.load(models, *paths)) == "1 loaded, 2 unchanged, 0 skipped, 0 rejected"


@pytest.mark.parametrize(("mode", "cut"), [("w", 0), ("w:xz", 0), ("w", 1024), ("w", 1300), ("w:gz", -9)])
def test_archive_is_streamed_and_a_cut_one_is_reported(shelf, mode, cut):
    packed, content = io.BytesIO(), pdb(ATOMS[:4]).encode()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name in ("../T0001/a_TS1", "T0001/b_TS1", "__MACOSX/c"):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    tally = shelf.load(models, shelf.write("all.tar", packed.getvalue()[: cut or None]))
    assert ["cut off" in rejection.reason for rejection in tally.rejections] == [True] * bool(cut)
    assert tally.loaded == (1 if cut > 0 else 2)


def test_zip_member_past_the_limit_is_refused(shelf, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", len(TEXT))
    with zipfile.ZipFile(shelf.folder / "all.zip", "w") as archive:
        archive.writestr("T0001TS001_1", TEXT)
        archive.writestr("T0001TS001_2", TEXT + "\n")
    tally = shelf.load(models, shelf.folder / "all.zip")
    assert (tally.loaded, "limit" in tally.rejections[0].reason) == (1, True)


@pytest.mark.parametrize(("casp", "count"), [("casp13", 408), ("casp7", 15), ("casp11", 21), ("casp14", 27)])
def test_every_real_model_maps(shelf, data, casp, count):
    shelf.load(targets, data / casp / f"{casp}.seq.txt")
    assert shelf.load(models, data / casp / "models").rejections == []
    assert shelf.rows("select method, count(*) from residue_mapping group by all") == [("numbering", count)]


def test_real_models_are_known_by_sequence_alone(shelf, data):
    shelf.load(targets, data / "casp14/casp14.seq.txt")
    originals = sorted((data / "casp14/models").iterdir())
    for index, path in enumerate(originals):
        lines = [
            line for line in path.read_text().splitlines() if line[:4] == "ATOM" and line[13:16] == "CA "
        ]
        atoms = [Atom("CA", s[17:20], 0, tuple(float(s[n : n + 8]) for n in (30, 38, 46))) for s in lines]
        shelf.write(f"in/p{index:02}.cif", mmcif([a._replace(number=n) for n, a in enumerate(atoms, 1)]))
    assert shelf.load(models, shelf.folder / "in", group="mine").rejections == []
    found = shelf.rows(
        """select name, model_number, positions[1] from model_segment join model using (model_id)
        join target using (target_id) join residue_mapping using (structure_id) order by segment_id"""
    )
    firsts = [read_predictions(path.read_bytes())[0].segments[0].chains[0].numbers[0] for path in originals]
    assert found == [(path.name.split("TS")[0], 1, n) for path, n in zip(originals, firsts, strict=True)]
