"""Score tables in the database."""

import pytest

from support.table_loading import SCORES, lga_report

OFFICIAL = """#  Model  GR#  GDT_TS  NP_P  RANK  Z-M1-GDT  RMS_CA  AL0_P  SOV

-  starting_model  -  60.97  -  -  -  4.23  -  -
1  T0001TS220_1  220s  RVER  70.50  100.00  1  1.20  2.500  104.00  -1.00
2  T0001TS043_2_3  043  40.00  90.00  2  N/A  NaN  30.00  Inf
"""


def test_an_official_table(loader):
    tally = loader.load("scores", OFFICIAL, name="T0001-D2.txt")
    assert loader.rows(SCORES) == [
        ("T0001-D2", "043", 2, "al0", 30),
        ("T0001-D2", "043", 2, "gdt_ts", 40),
        ("T0001-D2", "043", 2, "predicted_pct", 90),
        ("T0001-D2", "220", 1, "gdt_ts", 70.5),
        ("T0001-D2", "220", 1, "predicted_pct", 100),
        ("T0001-D2", "220", 1, "rmsd", 2.5),
    ]
    assert loader.rows("select distinct segment_number from score") == [(1,), (3,)]
    assert loader.rows("select code from predictor_group where is_server") == [("220",)]
    assert (tally.loaded, len(tally.notes)) == (2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "model,gdt_ts\nrun/T0001TS043_1-D1.pdb,61.5\n",
        "\tModel\tGR#\tGDT_TS\tTarget_Neff\tTarget_PDB_code\n0\tT0001TS043_1-D1\t43\t61.5\t0.5\t1e10\n",
        "Target;Domain;Group;Model;GDT-TS\nT0001;D1;43;1;61,5\n",
        "target,unit,group_code,model_number,source,gdt_ts,unit_id\nT0001,T0001-D1,043,1.0,imported,61.5,7\n",
        "Model scores for target T0001\nunit model GDT\nT0001-D1 T0001TS043_1 61.5\n",
    ],
)
def test_ways_to_name_one_model(loader, text):
    loader.load("scores", text)
    assert loader.rows(SCORES) == [("T0001-D1", "043", 1, "gdt_ts", 61.5)]


def test_the_file_name_gives_no_domain_when_rows_give_their_own(loader):
    loader.load(
        "scores", "model,gdt_ts\nT0001TS043_1-D1,60\nT0001TS043_1,40\n", name="T0001-D1_and_whole.csv"
    )
    assert [(row[0], row[-1]) for row in loader.rows(SCORES)] == [("T0001", 40), ("T0001-D1", 60)]


@pytest.mark.parametrize("header", ["", "NAME N1 N2 DIST N RMSD GDT_TS LGA_S3 LGA_Q\n"])
def test_an_lga_summarys_rmsd_is_local(loader, header):
    loader.load("scores", header + "T0001TS043_1.lga:SUMMARY(GDT) 40 50 4.0 30 1.25 55.000 50.1 2.2\n")
    assert loader.rows("select measure, value from score where measure like '%rmsd'") == [("lga_rmsd", 1.25)]


def test_an_lga_report(loader):
    counts = "select threshold, residue_count, unit_length from superposition_count"
    loader.load("scores", lga_report())
    assert loader.rows(counts) == [(step / 2, 10 + step, 40) for step in range(1, 21)]
    assert ("T0001-D1", "043", 1, "rmsd", 6.5) in loader.rows(SCORES)
    assert loader.load("scores", lga_report()).unchanged == 1
    assert "count within 0.5 A" in loader.reasons("scores", lga_report(first_count=12))
    loader.load("scores", lga_report(first_count=12), replace=True)
    assert loader.rows(counts) == [(step / 2, 11 + step, 40) for step in range(1, 21)]
    assert "do not fit" in loader.reasons("scores", lga_report(first_count=30))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("T0001TS043_2,043,150", "off its scale of 0 to 100"),
        ("T0001TS043_2,043,#DIV/0!", "not a number"),
        ("T0001TS043_2,043,61,5", "4 cells"),
        ("T0001TS043_2,043", "2 cells"),
        ('T0001TS043_2,043,"61,500"', "decimals or thousands"),
        ("T0001TS043_2,044,50", "group 043's"),
        ("T0001TS043_0,043,50", "models from 1"),
        ("ranked_0,043,50", "does not identify a model"),
        ("T0001TS043_1,043,51", "an earlier row gives '50.0'"),
    ],
)
def test_a_bad_row_costs_only_itself(loader, row, cause):
    reasons = loader.reasons("scores", f"model,group,gdt_ts\nT0001TS043_1,043,50\n{row}\n")
    assert reasons.startswith("line 3: ")
    assert cause in reasons
    assert loader.rows(SCORES) == [("T0001", "043", 1, "gdt_ts", 50)]


@pytest.mark.parametrize(
    ("titles", "first", "second", "remedy"),
    [
        ("gdt_ts,lddt", "0.61,0.6", "0.2,0.3", "multiply"),
        ("gdt_ts,al0", "61,0.6", "20,0.1", "multiply"),
        ("gdt_ts,lddt", "61,60", "20,30", "divide"),
    ],
)
def test_a_column_on_another_scale_rejects_its_file(loader, titles, first, second, remedy):
    reasons = loader.reasons("scores", f"model,{titles}\nT0001TS001_1,{first}\nT0001TS001_2,{second}\n")
    assert remedy in reasons
    assert loader.rows(SCORES) == []


def test_poor_models_may_have_under_one_percent_aligned(loader):
    assert loader.load("scores", "model,gdt_ts,al0\nT0001TS001_1,9.5,0.6\n").loaded == 1


@pytest.mark.parametrize(
    "values", list(map(str.split, ["61.54 61.538", "61.538 61.54", "61.5 61.538 61.54"]))
)
@pytest.mark.parametrize("in_one_file", [True, False])
def test_the_finest_rounding_is_kept(loader, values, in_one_file):
    rows = [f"T0001TS001_1,{value}\n" for value in values]
    for text in ["".join(rows)] if in_one_file else rows:
        loader.load("scores", "model,gdt_ts\n" + text)
    assert loader.rows("select value from score") == [(61.538,)]


def test_a_conflict_needs_replace_but_a_blank_does_not(loader):
    loader.load("scores", "model,lddt\nT0001TS001_1,0.80\nT0001TS001_2,0.7\n")
    changed = "model,lddt,rmsd\nT0001TS001_1,0.84,2\nT0001TS001_2,,3\n"
    assert "line 2: lddt is '0.84' but '0.8' is stored" in loader.reasons("scores", changed)
    assert loader.rows("select value from score") == [(0.7,), (0.8,), (3,)]
    assert loader.load("scores", changed, replace=True).loaded == 1
    assert loader.rows("select value from score") == [(0.7,), (0.84,), (2,), (3,)]


def test_models_counted_from_zero_are_reported(loader):
    assert "models from 1" in loader.reasons("scores", "unit,group,model_number,gdt_ts\nT0001,043,0,50\n")


def test_a_folder_keeps_its_good_files(loader, tmp_path):
    folder = tmp_path / "download"
    folder.mkdir()
    for name, text in {"README": "Hello", "a.txt": "<html></html>", "b.txt": OFFICIAL}.items():
        (folder / name).write_text(text)
    assert str(loader.paths("scores", folder)) == "2 loaded, 0 unchanged, 1 skipped, 1 rejected"


def test_an_interrupted_load_stores_nothing(loader, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    loader.load("groups", "1 One\n")
    before = loader.everything()
    monkeypatch.setattr("caspdb.ingest.job.Job.record_outcome", interrupt)
    with pytest.raises(KeyboardInterrupt):
        loader.load("scores", OFFICIAL)
    assert loader.everything() == before
