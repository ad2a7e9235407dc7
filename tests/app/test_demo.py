"""The demo, and all that needs rows in every view: figures, the report and the manual's examples."""

import os
import shlex
import shutil
import subprocess
import sys

import duckdb
import pytest

from caspdb import Database
from caspdb.queries.definitions import views
from caspdb.queries.figures.gallery import FIGURES
from support.browser import opened
from support.commands import caspdb, csv_rows
from support.manual import examples

DIGESTS = """
import duckdb, hashlib, sys
print(duckdb.__version__)
connection = duckdb.connect("casp.duckdb", read_only=True)
for view in sys.argv[1:]:
    rows = connection.sql(f"from {view} order by all").fetchall()
    print(view, len(rows), hashlib.sha256(repr(rows).encode()).hexdigest())
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, caspdb("demo", cwd=folder).stdout


@pytest.fixture
def plain(demo):
    with duckdb.connect(demo[0] / "casp.duckdb", read_only=True) as connection:
        yield connection


def test_the_rounds_are_sound_and_called_simulated(demo):
    assert [row["experiment"] for row in csv_rows("status", cwd=demo[0])] == [f"Simulated{n}" for n in "1234"]
    assert caspdb("check", cwd=demo[0]).stdout == "ok\n"


def test_every_view_has_rows_of_its_grain_in_plain_duckdb(plain):
    for name, view in views().items():
        query = f"select count(*), count(distinct ({', '.join(view.grain)})) from {name}"
        rows, distinct = plain.sql(query).fetchone()
        assert 0 < rows == distinct, name


def test_another_version_of_duckdb_gives_the_same_rows(demo):
    if not (other := os.environ.get("CASPDB_TEST_OTHER_PYTHON")):
        pytest.skip("set CASPDB_TEST_OTHER_PYTHON to a Python that has DuckDB 2")
    ours, theirs = (
        subprocess.check_output([python, "-Ic", DIGESTS, *views()], cwd=demo[0], text=True).splitlines()
        for python in (sys.executable, other)
    )
    assert ours[0] != theirs[0]
    assert ours[1:] == theirs[1:]


def test_the_suggested_commands_print_rows(demo):
    suggestions = demo[1].partition("Try:\n")[2].splitlines()
    assert len(suggestions) == 3
    for line in suggestions:
        assert len(caspdb(*shlex.split(line)[1:], cwd=demo[0]).stdout.splitlines()) > 2


def test_a_database_that_is_not_the_demos_is_untouched(empty_file, tmp_path):
    shutil.copy(empty_file, tmp_path / "casp.duckdb")
    assert "not the demo's" in caspdb("demo", status=1, cwd=tmp_path).stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [empty_file.read_bytes()]


def test_a_folder_that_is_not_the_demos_is_untouched(tmp_path):
    (tmp_path / "casp-demo" / "Simulated1").mkdir(parents=True)
    assert "not the demo's" in caspdb("demo", status=1, cwd=tmp_path).stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["casp-demo", "Simulated1"]


def test_the_report_draws_every_figure_with_tooltips(demo):
    with opened(demo[0] / "casp-demo" / "report.html") as page:
        assert sorted(page.eval_on_selector_all(".chart", "all => all.map(c => c.id)")) == sorted(FIGURES)
        page.locator("#casp8-figs1 .role-mark path").first.hover()
        assert "Simulated1" in page.locator("#vg-tooltip-element").inner_text()


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("PNG", b"\x89PNG")])
def test_plot_writes_the_format_that_the_name_asks_for(demo, tmp_path, suffix, start):
    caspdb("plot", "casp8-fig2", "--out", tmp_path / f"figure.{suffix}", cwd=demo[0])
    assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)


def test_a_round_keeps_its_colour_when_drawn_alone(demo):
    with Database(demo[0] / "casp.duckdb") as database:
        charts = database.plot("best-models"), database.plot("casp8-fig5", experiment="simulated3")
    every, alone = (chart.to_dict()["encoding"]["color"]["scale"]["range"] for chart in charts)
    assert alone == [every[2]]


def test_a_figure_with_no_data_says_what_to_load(empty_file, tmp_path):
    done = caspdb("plot", "casp8-fig1", "--db", empty_file, status=1, cwd=tmp_path)
    assert "caspdb ingest templates" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "query", examples("queries.md", "sql"), ids=range(len(examples("queries.md", "sql")))
)
def test_a_query_of_the_manual_gives_rows(plain, query):
    assert plain.sql(query).fetchall()


def test_the_manuals_python_runs(demo, monkeypatch):
    monkeypatch.chdir(demo[0])
    names = {}
    exec("".join(examples("python.md", "python")), names)
    assert names["tally"].loaded == len(names["scores"])
    assert names["models"]["gdt_ts"].is_null().all()
    assert names["templates"]["coverage_pct"].max() > 90
