import hashlib
import json

import duckdb
import polars as pl
import pytest

from caspdb import CaspdbError, Database, UsageError
from caspdb.queries.definitions import definition, views
from caspdb.schema.drafts import draft_of
from support.small_round import ROUND, drafts, file_bytes, round_folder

VIEWS = ["model_scores", "server_top_six"]


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    with Database(round_folder(tmp_path_factory) / "scored.duckdb") as database:
        yield database


def test_two_exports_of_every_analysis_have_the_same_bytes(scored, tmp_path):
    files = scored.export(tmp_path / "first")
    scored.export(tmp_path / "second")
    assert {file.stem for file in files} == {name for name, view in views().items() if view.is_analysis}
    assert file_bytes(tmp_path / "first") == file_bytes(tmp_path / "second")


def test_parquet_holds_the_rows_of_the_csv_and_repeats_too(scored, tmp_path):
    [text] = scored.export(tmp_path / "csv", "model_scores")
    [first] = scored.export(tmp_path / "first", "model_scores", file_format="parquet")
    [second] = scored.export(tmp_path / "second", "model_scores", file_format="parquet")
    assert first.read_bytes() == second.read_bytes()
    rows = pl.read_parquet(first)
    assert rows.equals(pl.read_csv(text, schema=rows.schema))
    assert rows["gdt_ts"].to_list() == pytest.approx(
        scored.view("model_scores")["gdt_ts"].to_list(), abs=1e-8
    )


def test_the_manifest_accounts_for_rows_sql_settings_and_inputs(scored, tmp_path, tmp_path_factory):
    scored.export(tmp_path, VIEWS)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    installed = dict(scored.sql("select name, fingerprint from installed_view").rows())
    assert sorted(manifest["views"]) == VIEWS
    assert "gdt_totals" in manifest["upstream"]
    for entry in manifest["views"].values():
        assert entry["sha256"] == hashlib.sha256((tmp_path / entry["file"]).read_bytes()).hexdigest()
    for section, folder in (("views", "sql"), ("upstream", "sql/upstream")):
        for name, entry in manifest[section].items():
            assert (entry["version"], entry["fingerprint"]) == (definition(name).version, installed[name])
            assert (tmp_path / folder / f"{name}.sql").read_bytes() == definition(name).text.encode()
    assert manifest["parameters"] == dict(scored.sql("select name, value from parameter").rows())
    assert {"gdt", "lddt"} <= {run["method"] for run in manifest["scoring_runs"]}
    native = (round_folder(tmp_path_factory) / "inputs" / "natives" / "T1001.pdb").read_bytes()
    inputs = {(entry["kind"], entry["file"]): entry for entry in manifest["inputs"]}
    assert inputs["natives", "T1001.pdb"]["sha256"] == hashlib.sha256(native).hexdigest()
    assert inputs["models", "T1001"]["experiment"] == ROUND.name


def test_exports_share_a_folder_with_each_other_and_with_other_files(scored, tmp_path):
    (tmp_path / "sql").mkdir()
    own = {"notes.txt": b"notes", "mine.csv": b"a,b", "sql/mine.sql": b"select 1"}
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    for view in (*VIEWS, *VIEWS):
        scored.export(tmp_path, view)
    assert file_bytes(tmp_path).items() >= own.items()
    assert all((tmp_path / f"{view}.csv").exists() for view in VIEWS)
    assert drafts(tmp_path) == []


@pytest.mark.parametrize("name", ["manifest.json", "unit_sets.csv", "sql/unit_sets.sql"])
def test_a_users_file_of_the_same_name_is_never_overwritten(scored, tmp_path, name):
    scored.export(tmp_path, "server_top_six")
    (tmp_path / name).write_text("my own work")
    before = file_bytes(tmp_path)
    with pytest.raises(CaspdbError, match="is not from an export"):
        scored.export(tmp_path, "unit_sets")
    assert file_bytes(tmp_path) == before


def test_an_export_cut_short_while_moving_in_has_no_manifest_and_can_be_redone(scored, tmp_path, monkeypatch):
    scored.export(tmp_path, "server_top_six")
    replace = type(tmp_path).replace

    def stop_after_one_table(source, destination):
        replace(source, destination)
        if destination.suffix == ".csv":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(type(tmp_path), "replace", stop_after_one_table)
        with pytest.raises(KeyboardInterrupt):
            scored.export(tmp_path, VIEWS)
    assert not (tmp_path / "manifest.json").exists()
    scored.export(tmp_path, VIEWS)
    assert sorted(json.loads((tmp_path / "manifest.json").read_text())["views"]) == VIEWS


def test_a_failed_export_leaves_the_earlier_one(database, tmp_path):
    database.export(tmp_path / "out", VIEWS)
    before = file_bytes(tmp_path / "out")
    database.connection.execute("drop view server_top_six")
    with pytest.raises(duckdb.CatalogException):
        database.export(tmp_path / "out", VIEWS)
    assert file_bytes(tmp_path / "out") == before


def test_a_dead_draft_is_swept_up_and_a_live_one_is_not(scored, tmp_path):
    (tmp_path / ".out.draft-dead").mkdir()
    with draft_of(tmp_path / "out") as live:
        live.write_text("still being written")
        scored.export(tmp_path / "out", "server_top_six")
        assert drafts(tmp_path) == [live.parent]
    (tmp_path / ".out.draft-dead").mkdir()
    scored.export(tmp_path / "out", "server_top_six")
    assert drafts(tmp_path) == []


@pytest.mark.parametrize(("view", "message"), [("model_score", "try .*model_scores"), ("z_score", "a macro")])
def test_only_views_are_exported(scored, tmp_path, view, message):
    with pytest.raises(UsageError, match=message):
        scored.export(tmp_path / "out", view)
    assert list(tmp_path.iterdir()) == []
