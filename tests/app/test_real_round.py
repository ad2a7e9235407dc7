"""The main job on real CASP13 files, by the commands that the manual gives."""

import json

import numpy as np
import pytest

from caspdb import Database
from support.browser import opened
from support.commands import caspdb, csv_rows
from support.manual import follow
from support.real_pairs import read_tsv
from support.small_round import file_bytes


@pytest.fixture(scope="module")
def folder(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("round")
    (folder / "casp13").symlink_to(data / "casp13")
    follow("real-round.md", folder)
    return folder


def test_every_model_file_joins_its_official_row(folder):
    [status] = csv_rows("status", cwd=folder)
    assert (status["with_files"], status["computed"], status["rejected"]) == ("408", "408", "0")
    assert caspdb("check", cwd=folder).stdout == "ok\n"


@pytest.mark.parametrize(
    ("measure", "limit"),
    [("gdt_ts", 0.33), ("gdt_ha", 0.42), ("rmsd", 0.005), ("tm_score", 0.006), ("lddt", 0.012), ("al0", 3)],
)
def test_stored_scores_agree_with_the_official_tables(folder, measure, limit):
    with Database(folder / "casp.duckdb") as database:
        row = database.view("scorer_agreement", measure=measure).row(0, named=True)
    assert row["n"] == 408
    assert row["mean_error"] <= limit


def test_scoring_again_does_nothing(folder):
    assert caspdb("score", cwd=folder).stderr.startswith("0 pairs of model and unit scored, 0 templates")


def test_two_exports_are_the_same_bytes(folder):
    exports = []
    for name in ("first", "second"):
        caspdb("export", "--out", name, cwd=folder)
        exports.append(file_bytes(folder / name))
    assert exports[0] == exports[1]
    assert exports[0]["model_scores.csv"].count(b"\n") > 50_000
    assert json.loads(exports[0]["manifest.json"])["parameters"]["top_group_count"] == "10"


def test_the_report_loads_cleanly_and_says_what_is_missing(folder):
    with opened(folder / "report.html") as page:
        assert "043 A7D" in page.locator("#ranking").text_content()
        assert "caspdb ingest scores -e CASP8" in page.locator(".empty").last.inner_text()


def test_all_official_pairs_agree_through_ingest_and_score(data, database):
    for name in ("CASP11", "CASP13", "CASP14"):
        round_ = data / name.lower()
        inputs = {"domains": "domains.csv", "targets": f"{name.lower()}.seq.txt", "groups": "groups.tsv"}
        for kind, path in (inputs | {"natives": "natives", "models": "models"}).items():
            if (round_ / path).exists():
                assert database.ingest(kind, name, round_ / path).rejections == []
    database.score(measures="gdt")
    query = "select format('{}TS{}_{}{}', target, group_code, model_number, unit[len(target) + 1:]), gdt_ts"
    ours = dict(database.sql(f"{query} from model_scores").rows())
    pairs = read_tsv(data / "official_pairs.tsv")
    errors = np.array([ours[pair["official_name"]] - float(pair["gdt_ts"]) for pair in pairs])
    assert len(errors) == 456
    assert abs(errors.mean()) <= 0.15
    assert np.abs(errors).mean() <= 0.33
    assert np.abs(errors).max() <= 2
