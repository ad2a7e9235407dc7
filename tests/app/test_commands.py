"""The commands that query and configure a database."""

import json
import os
import shutil

import pytest

from caspdb import CaspdbError, Database, UsageError
from caspdb.commands.printing import print_rows
from support.commands import caspdb, csv_rows

QUERY = "select '043' as code, 1.5::double as value, null as missing"


@pytest.fixture
def folder(empty_file, tmp_path):
    shutil.copy(empty_file, tmp_path / "casp.duckdb")
    return tmp_path


def test_sql_prints_a_table_csv_or_json(folder):
    table, csv, text = (caspdb("sql", QUERY, "-f", f, cwd=folder).stdout for f in ("table", "csv", "json"))
    assert table.splitlines()[::2] == ["code  value  missing", "043   1.500"]
    assert csv == "code,value,missing\n043,1.5,\n"
    assert json.loads(text) == [{"code": "043", "value": 1.5, "missing": None}]


def test_sql_reads_a_file_or_standard_input(folder):
    (folder / "q.sql").write_text(QUERY, encoding="utf-8-sig")
    assert csv_rows("sql", "q.sql", cwd=folder) == csv_rows("sql", input=QUERY, cwd=folder) != []


def test_sql_changes_the_database_only_when_asked(folder):
    change = "create table mine as select 1 as n"
    assert "--write" in caspdb("sql", change, status=1, cwd=folder).stderr
    caspdb("sql", change, "--write", cwd=folder)
    assert csv_rows("sql", "from mine", cwd=folder) == [{"n": "1"}]


def test_the_option_beats_the_variable_and_only_ingest_creates_a_file(folder):
    environment = os.environ | {"CASPDB_DATABASE": "other.duckdb"}
    assert "no database at other.duckdb" in caspdb("score", status=1, cwd=folder, env=environment).stderr
    caspdb("--db", "casp.duckdb", "status", cwd=folder, env=environment)
    assert not (folder / "other.duckdb").exists()


def test_views_explains_a_view_and_suggests_a_spelling(folder):
    shown = caspdb("views", "server_human_ratio", cwd=folder).stdout
    assert all(part in shown for part in ("best human model", "ratio", "DOUBLE", "select"))
    assert "model_scores" in caspdb("views", "model_score", status=2, cwd=folder).stderr


def test_set_changes_what_views_read(folder):
    caspdb("set", "outlier_z", "-2.5", cwd=folder)
    assert csv_rows("sql", "select number_parameter('outlier_z') as z", cwd=folder) == [{"z": "-2.5"}]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("top_group_count", "0"),
        ("top_group_count", "six"),
        ("outlier_z", "nan"),
        ("outlier_z", "2"),
        ("bootstrap_interval_pct", "0.95"),
        ("chance_category", "XX"),
        ("formula1_measures", "cspc,gdt"),
        ("progress_confidence_level", "95"),
        ("bootstrap_interval_pct", "150"),
        ("progress_unit_set", "no such set"),
        ("difficulty_experiments", "CASP99"),
        ("include_late_entrants", "perhaps"),
        ("no_such_parameter", "1"),
    ],
)
def test_a_bad_parameter_is_refused(database, name, value):
    before = database.sql("from parameter order by all")
    with pytest.raises(UsageError):
        database.set_parameter(name, value)
    assert database.sql("from parameter order by all").equals(before)


def test_the_api_is_read_only_unless_asked(empty_file):
    with Database(empty_file) as database, pytest.raises(CaspdbError, match="write=True"):
        database.score()


def test_order_places_an_experiment_in_time(folder):
    (folder / "groups.csv").write_text("group,name\n1,One\n")
    with Database(folder / "casp.duckdb", write=True) as database:
        for name in ("Lab2", "Pilot"):
            database.ingest("groups", name, folder / "groups.csv")
        assert database.sql("select name, ordinal from experiment").rows() == [("Lab2", 2), ("Pilot", 3)]
    caspdb("order", "pilot", 1, cwd=folder)
    assert [row["experiment"] for row in csv_rows("status", cwd=folder)] == ["Pilot", "Lab2"]


def test_an_option_that_the_kind_lacks_is_wrong_usage(database, tmp_path):
    with pytest.raises(UsageError, match="option for scores"):
        database.ingest("scores", "E1", tmp_path, group="043")


def test_a_wide_table_is_split_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "16")
    print_rows(["unit", "first", "second"], [("T1", 1, 2)], "table")
    assert capsys.readouterr().out.splitlines()[::2] == [
        "unit  first",
        "T1        1",
        "unit  second",
        "T1         2",
    ]


def test_the_api_takes_named_arguments_and_lists(database):
    assert database.sql("select $a + 1", {"a": 1}).item() == 2
    assert database.view("formula_terms", measure=["lddt", "qse"])["measure"].to_list() == ["lddt", "qse"]
