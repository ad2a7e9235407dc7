"""The slips that users really make. None may give a believable wrong result."""

import pytest

from caspdb import CaspdbError, Database, InputError, compare
from support.small_round import ROUND, round_file, round_folder
from support.structures import moved, pdb, protein, random_sequence

ATOMS = protein(random_sequence(30, 0))


@pytest.fixture
def scored(tmp_path_factory, tmp_path):
    with Database(round_file(tmp_path_factory, tmp_path), write=True) as database:
        yield database


@pytest.fixture
def inputs(tmp_path_factory):
    return round_folder(tmp_path_factory) / "inputs"


def written(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def test_predictions_are_not_taken_for_natives(database, inputs):
    tally = database.ingest("natives", "E1", [inputs / "models", inputs / "natives"])
    assert tally.loaded == 3
    assert "ingest models" in tally.rejections[0].reason
    assert all(path.endswith(".pdb") for path in database.sql("select path from source_file")["path"])


def test_a_structure_given_as_a_table_is_rejected_once(database, tmp_path):
    [rejection] = database.ingest("scores", "E1", written(tmp_path, "a", f"MODEL 1\n{pdb(ATOMS)}")).rejections
    assert "it is a structure" in rejection.reason


def test_an_empty_folder_is_an_error(database, tmp_path_factory):
    with pytest.raises(InputError, match="nothing to load"):
        database.ingest("models", "E1", tmp_path_factory.mktemp("empty"))


def test_a_newcomer_named_like_a_listed_group_is_ranked_as_itself(scored, inputs):
    scored.ingest("models", ROUND.name, inputs / "natives/T1001.pdb", group="team-1")
    scored.score(measures="gdt")
    ranking = scored.rank(group="team-1")
    assert (ranking.group_code, ranking.worst_units["value"].to_list()) == ("team-1", [100])
    assert scored.rank(group=1).group_code == "001"


def test_rank_says_which_targets_it_leaves_out(scored, inputs):
    scored.ingest("models", ROUND.name, inputs / "natives/T1003.pdb", group="mine")
    with pytest.raises(CaspdbError, match="Not ranked on T1003: no official unit is scored"):
        scored.rank(group="mine")
    scored.ingest("models", ROUND.name, inputs / "natives/T1001.pdb", group="mine")
    scored.score(measures="gdt")
    assert scored.rank(group="mine").notes == ["Not ranked on T1003: for servers only; try --cohort servers."]


@pytest.mark.parametrize(("replace", "expected"), [(True, ["new.pdb"]), (False, ["old.pdb", "new.pdb"])])
def test_a_rerun_under_other_names_replaces_when_asked(database, tmp_path, replace, expected):
    options = {"group": "mine", "target": "T0001"}
    database.ingest("models", "E1", written(tmp_path, "old.pdb", pdb(ATOMS)), **options)
    new = written(tmp_path, "new.pdb", pdb(moved(ATOMS)))
    assert bool(database.ingest("models", "E1", new, replace=replace, **options).notes) != replace
    query = """select parse_filename(path) as name
        from model_segment join model using (model_id) join source_file using (source_id)
        order by model_number"""
    assert database.sql(query)["name"].to_list() == expected


def test_a_server_counts_once_before_and_after_the_group_list(database, tmp_path):
    database.ingest("scores", "E1", written(tmp_path, "s.csv", "model,gdt_ts\nT0001TS220_1,50\n"))
    database.ingest("models", "E1", written(tmp_path, "Fold_TS1", pdb(ATOMS)), target="T0001")
    assert database.view("predictors", is_in_field=True)["group_code"].to_list() == ["220"]
    assert database.view("data_gaps")["gap"].to_list() == ["group numbers", "natives", "servers"]
    database.ingest("groups", "E1", written(tmp_path, "g.csv", "220,Fold\n"), servers=True)
    assert database.view("predictors", experiment="e1")["is_in_field"].to_list() == [True]
    assert database.view("data_gaps")["gap"].to_list() == ["natives"]


def test_missing_lists_are_named_in_turn(database, tmp_path):
    database.ingest("scores", "E1", written(tmp_path, "s.csv", "model,gdt_ts\nT0001TS220_1-D1,50\n"))
    assert database.view("data_gaps")["gap"].to_list() == ["domain list", "servers"]
    database.ingest("domains", "E1", written(tmp_path, "d.csv", "target,domains\nT0001,1-30\n"))
    assert database.view("data_gaps")["gap"].to_list() == ["servers", "target kinds"]


def test_a_typed_trim_is_checked_against_what_is_loaded(scored, tmp_path):
    trims = written(tmp_path, "t.csv", "target,ranges,reason\nT1001,500-510,disorder\nT1010,1-3,disorder\n")
    tally = scored.ingest("trims", ROUND.name, trims)
    assert "runs past" in tally.rejections[0].reason
    assert tally.notes == ["created the target T1010"]


def test_compare_says_when_stereochemistry_lowers_lddt(inputs, tmp_path):
    native = inputs / "natives/T1001.pdb"
    assert compare(native, native, measures="lddt").select("lddt", "note").row(0) == (1, None)
    lines = native.read_text().splitlines()
    at = next(place for place, line in enumerate(lines) if line[12:16] == " CB ")
    lines[at] = f"{lines[at][:30]} 999.000{lines[at][38:]}"
    [note] = compare(native, written(tmp_path, "bent.pdb", "\n".join(lines)), measures="lddt")["note"]
    assert note == "residues that fail lDDT's stereochemistry check: 1"
