import csv
import json
import shutil

import pytest

from caspdb import Database
from caspdb.commands.terminal import printable
from support.commands import caspdb, csv_rows
from support.small_round import ROUND, round_file, round_folder, sound_rows

FORMULA, SCRIPT, INJECTION = "=SUM(A1)", "</script><script>alert(1)</script>", "'; drop table model; --"
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m"
NAMES = {"001": FORMULA, "002": SCRIPT, "003": INJECTION, "004": "[/bold]{0}$x%s"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Four listed groups with awkward names, and a late one whose code holds terminal escapes."""
    folder = tmp_path_factory.mktemp("text")
    with (folder / "groups.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("group", "name"), *NAMES.items()])
    shutil.copytree(round_folder(tmp_path_factory) / "inputs" / "natives", folder / "own")
    with Database(round_file(tmp_path_factory, folder), write=True) as database:
        assert database.ingest("groups", ROUND.name, folder / "groups.csv", replace=True).loaded == 4
        assert database.ingest("models", ROUND.name, folder / "own", group=ESCAPES, jobs=1).loaded == 3
        database.score(jobs=1)
    return folder


def assert_inert(text):
    assert set("\x1b\x07\x9b").isdisjoint(text)


def test_csv_marks_a_formula_and_parquet_keeps_the_exact_text(folder, tmp_path):
    with Database(folder / "casp.duckdb") as database:
        [exported] = database.export(tmp_path, "predictors")
        [exact] = database.export(tmp_path, "predictors", file_format="parquet")
        kept = dict(database.sql("select group_code, group_name from read_parquet(?)", [str(exact)]).rows())
    assert kept.items() >= NAMES.items()
    assert ESCAPES in kept
    text = exported.read_text(encoding="utf-8")
    assert_inert(text)
    for rows in (
        csv.DictReader(text.splitlines()),
        csv_rows("sql", "from predictors", cwd=folder),
        csv_rows("rank", cwd=folder),
    ):
        names = {row["group_code"]: row["group_name"] for row in rows}
        assert names.items() >= (NAMES | {"001": "'=SUM(A1)"}).items()
        assert_inert("".join(names))


def test_every_start_of_a_formula_is_marked_and_no_number_is(folder):
    query = """select '+1' as a, '-1+1' as b, '@x' as c, ' =1' as d, chr(9) || 'x' as e, '=1'::blob as f,
        -1.5 as g, 'a=b' as h, [chr(27)] as i, null::varchar as "=j" """
    [row] = csv_rows("sql", query, cwd=folder)
    assert list(row.values()) == ["'+1", "'-1+1", "'@x", "' =1", "'\tx", "'=1", "-1.5", "a=b", "[\ufffd]", ""]
    assert list(row)[-1] == "'=j"


def test_tables_and_json_spell_escapes_out(folder):
    table = caspdb("sql", "from predictors", cwd=folder).stdout
    assert_inert(table)
    assert r"\x1b]0;title\x07\x1b[2J\x9b31m" in table
    text = caspdb("sql", "from predictors", "--format", "json", cwd=folder).stdout
    assert_inert(text)
    assert ESCAPES in [row["group_code"] for row in json.loads(text)]


def test_rank_places_a_group_whatever_its_name(folder):
    with Database(folder / "casp.duckdb") as database:
        assert database.rank(group=INJECTION).group_code == "003"
    done = caspdb("rank", "--group", ESCAPES, cwd=folder)
    assert f"{printable(ESCAPES)} ranks 1 of" in done.stdout
    assert_inert(done.stdout + done.stderr)


def test_remove_takes_just_the_named_group(folder, tmp_path):
    path = shutil.copy(folder / "casp.duckdb", tmp_path)
    assert_inert(caspdb("remove", "group", "none", "-e", ROUND.name, cwd=tmp_path, status=2).stderr)
    assert_inert(caspdb("remove", "group", ESCAPES, "-e", ROUND.name, "--yes", cwd=tmp_path).stderr)
    with Database(path, write=True) as database:
        for name in NAMES.values():
            database.removal("group", name, ROUND.name).run()
        assert sorted(database.view("predictors")["group_code"]) == ["005", "006", "007"]
    assert sound_rows(path)["model"]


def test_the_report_shows_markup_and_runs_none(folder):
    with Database(folder / "casp.duckdb") as database:
        database.report(folder / "report.html")
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "&lt;/script&gt;&lt;script&gt;alert(1)" in page
    assert "<script>alert(1)" not in page
