import shutil

import pytest

from caspdb import Database, UsageError
from caspdb.schema.tables import metadata
from support.commands import caspdb
from support.small_round import ROUND, file_bytes, load, round_file, round_folder, stored_rows, table_rows
from support.structures import pdb, protein, random_sequence

OTHER = "Other2"
TABLES = {
    "scores": "unit,group,model_number,gdt_ts\nT1001-D1,001,1,55.5\nT1002-D1,002,1,44.5",
    "fold-verdicts": "unit,group,model_number,correct\nT1001-D1,001,1,yes",
    "assessor-ranks": "group,rank\n001,1\n002,2",
    "unit-sets": "unit_set,unit\nmine,T1001-D1",
    "template-figures": "unit,template,coverage,identity,naive_gdt_ts\nT1001-D1,2xyz_A,86.4,31.6,70",
    "reference-alignments": "target,template,method,position,template_residue\nT1001,2xyz_A,VAST,5,52",
}
DOOMED = {
    "model": ("t1001ts001_1", "target = 'T1001' and group_code = '001' and model_number = 1"),
    "group": ("1", "group_code = '001'"),
    "target": ("T1001", "target = 'T1001'"),
    "experiment": (ROUND.name, "true"),
}
VIEWS = ["model_scores", "residue_scores", "best_naive_model", "unit_flags"]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """The round's files and a table of every other kind."""
    folder = tmp_path_factory.mktemp("removal") / "inputs"
    shutil.copytree(round_folder(tmp_path_factory) / "inputs", folder)
    for kind, text in TABLES.items():
        (folder / kind).mkdir()
        (folder / kind / "table.csv").write_text(text)
    return folder


@pytest.fixture(scope="module")
def full_file(inputs, tmp_path_factory):
    """Two experiments with the same names in them. The first has rows in every table."""
    path = round_file(tmp_path_factory, inputs.parent)
    (misfit := inputs.parent / "T1001TS001_6").write_text(pdb(protein(random_sequence(60, seed=1))))
    with Database(path, write=True) as database:
        database.ingest("models", OTHER, misfit)
        database.ingest("targets", OTHER, inputs / "targets")
        load(database, inputs, OTHER, ("domains", "groups", "natives", "templates", "models"))
        load(database, inputs, kinds=TABLES)
        database.score(OTHER, measures="gdt", jobs=1)
    return path


@pytest.fixture
def full(full_file, tmp_path):
    with Database(shutil.copy(full_file, tmp_path), write=True) as database:
        yield database


@pytest.mark.parametrize("kind", DOOMED)
def test_just_the_named_thing_goes_and_its_files_load_again(full, inputs, tmp_path, kind):
    name, condition = DOOMED[kind]
    everything = "from model_scores order by all"
    full.export(tmp_path / "before", VIEWS)
    kept = full.sql(f"from ({everything}) where not (experiment = '{ROUND.name}' and {condition})")
    assert 0 < len(kept) < len(full.sql(everything))
    full.removal(kind, name, ROUND.name).run()
    assert full.check() == []
    assert full.sql(everything).equals(kept)
    load(full, inputs)
    load(full, inputs, kinds=TABLES)
    full.score(ROUND.name, per_residue=True, jobs=1)
    assert full.check() == []
    full.export(tmp_path / "after", VIEWS)
    for view in VIEWS:
        assert file_bytes(tmp_path / "after")[f"{view}.csv"] == file_bytes(tmp_path / "before")[f"{view}.csv"]


def test_without_its_experiments_a_database_is_as_new(full, empty_file):
    papers = {"printed_standing", "printed_target"}
    assert {name for name, rows in table_rows(full.connection).items() if rows} >= {*metadata.tables} - papers
    for name in (ROUND.name, OTHER):
        full.removal("experiment", name).run()
    assert table_rows(full.connection) | {"scoring_run": []} == stored_rows(empty_file)


@pytest.mark.parametrize(("kind", "name"), [("model", "T1001TS001_6"), ("group", "001"), ("target", "T1001")])
def test_a_chain_that_was_set_aside_goes_with_its_rejection(full, kind, name):
    count = "select (select count(*) from unmapped_chain), (select count(*) from rejection)"
    assert full.sql(count).row(0) == (1, 1)
    full.removal(kind, name, OTHER).run()
    assert full.sql(count).row(0) == (0, 0)


def test_a_late_group_can_be_removed_beside_its_listed_namesake(full):
    full.connection.execute("insert into predictor_group values (99, 1, 'Team-1', null, null, true)")
    full.removal("group", "Team-1", ROUND.name).run()
    assert sorted(full.view("predictors", experiment=ROUND.name)["group_code"]) == [
        f"00{n}" for n in "1234567"
    ]


def test_an_unknown_name_or_a_missing_experiment_is_wrong_usage(full):
    with pytest.raises(UsageError, match="try T1001, T1002, T1003"):
        full.removal("target", "T1004", ROUND.name)
    with pytest.raises(UsageError, match="say which experiment"):
        full.removal("target", "T1001")


def test_the_command_asks_first(full_file, tmp_path):
    path, command = shutil.copy(full_file, tmp_path), ("remove", "target", "T1001", "-e", ROUND.name)
    for answer in ("n\n", ""):
        assert "1 of target" in caspdb(*command, input=answer, cwd=tmp_path, status=1).stderr
    assert stored_rows(path) == stored_rows(full_file)
    caspdb(*command, input="y\n", cwd=tmp_path)
    assert len(stored_rows(path)["target"]) == 5
