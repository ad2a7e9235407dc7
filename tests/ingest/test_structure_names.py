"""What names and headers say about a model, through `ingest`."""

import pytest

from caspdb.ingest.loaders import groups, models, natives
from caspdb.schema.errors import UsageError
from support.structures import pdb, protein, random_sequence, ts

TEXT = pdb(protein(random_sequence(20, 1)))
STORED = """select target.name, code, model_number, is_unrefined, segment_number, domain_number
    from model join target using (target_id) join predictor_group using (group_id)
    join model_segment using (model_id)"""


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("T0759TS011_4", ("T0759", "011", 4, False, 1, None)),
        ("t0759ts011_4.pdb.gz", ("T0759", "011", 4, False, 1, None)),
        ("T0759_TS011_4", ("T0759", "011", 4, False, 1, None)),
        ("T0759TS011_4-D1", ("T0759", "011", 4, False, 1, 1)),
        ("T0759-D1TS011_4", ("T0759", "011", 4, False, 1, 1)),
        ("T0388TS296_1_2-D1", ("T0388", "296", 1, False, 2, 1)),
        ("T0945TS064_1-D3_2", ("T0945", "064", 1, False, 2, 3)),
        ("T0387AL019_1", ("T0387", "019", 1, False, 1, None)),
        ("T0201TS012_2u", ("T0201", "012", 2, True, 1, None)),
        ("T1046s1TS427_1", ("T1046s1", "427", 1, False, 1, None)),
        ("T1228v1TS427_1", ("T1228v1", "427", 1, False, 1, None)),
        ("R0949TS043_1", ("R0949", "043", 1, False, 1, None)),
        ("R0976-D2TS043_1", ("R0976-D2", "043", 1, False, 1, None)),
        ("TR520TS043_1", ("TR520", "043", 1, False, 1, None)),
        ("kinaseTS043_1", ("kinase", "043", 1, False, 1, None)),
        ("T0951/Zhang-Server_TS1", ("T0951", "Zhang-Server", 1, False, 1, None)),
        ("T0951/MUSICS_server_TS2", ("T0951", "MUSICS_server", 2, False, 1, None)),
        ("T0288/SAM-T02_AL3_2", ("T0288", "SAM-T02", 3, False, 2, None)),
    ],
)
def test_model_name(shelf, name, stored):
    assert not shelf.load(models, shelf.write(name, TEXT)).rejections
    assert shelf.rows(STORED) == [stored]


@pytest.mark.parametrize("name", ["T0951/final1_2.pdb", "T0951_results1_1.cif", "T0951/FINAL1_2"])
def test_a_word_ending_in_al_or_ts_is_no_casp_name(shelf, name):
    path = shelf.write(name, TEXT)
    assert "--group" in shelf.load(models, path).rejections[0].reason
    shelf.load(models, path, group="mine")
    assert shelf.rows(STORED) == [("T0951", "mine", 1, False, 1, None)]


@pytest.mark.parametrize(
    ("folder", "header", "target"),
    [
        ("in", "T0388", "T0388"),
        ("in", "t0388.fasta", "T0388"),
        ("in", "kinase", "kinase"),
        ("T0951", "T0388", "T0388"),
        ("T0951", "job_17", "T0951"),
        ("T0953s1", "T0953", "T0953s1"),
    ],
)
def test_a_servers_target_is_the_headers_or_the_folders(shelf, folder, header, target):
    shelf.load(models, shelf.write(f"{folder}/Zhang-Server_TS1", ts(TEXT, target=header)))
    assert shelf.rows("select name from target") == [(target,)]


@pytest.mark.parametrize("order", [1, -1])
def test_the_group_list_numbers_a_server_before_or_after(shelf, order):
    steps = [
        (groups, shelf.write("groups.csv", "group,name\n324,Zhang-Server\n")),
        (models, shelf.write("T0951/Zhang-Server_TS1", TEXT)),
    ]
    for loader, path in steps[::order]:
        shelf.load(loader, path)
    assert shelf.rows(STORED) == [("T0951", "324", 1, False, 1, None)]


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("T0951.pdb", ("T0951", None)),
        ("T0953s1-D1.pdb", ("T0953s1", 1)),
        ("t0951_native.cif.gz", ("T0951", None)),
        ("T0951/5cbk.pdb", ("T0951", None)),
    ],
)
def test_native_name(shelf, name, stored):
    shelf.load(natives, shelf.write(name, TEXT))
    assert shelf.rows("select name, domain_number from native join target using (target_id)") == [stored]


def test_the_registration_code_is_stored_nowhere(shelf):
    assert shelf.load(models, shelf.write("T0001TS001_1", ts(TEXT))).loaded == 1
    assert "1234-5678" not in str([shelf.rows(f"from {table}") for (table,) in shelf.rows("show tables")])


def test_only_a_named_group_is_marked_as_a_server(shelf):
    path = shelf.write("T0001TS001_1", TEXT)
    with pytest.raises(UsageError, match="needs --group"):
        shelf.load(models, path, is_server=True)
    shelf.load(models, path, group="mine", is_server=True)
    assert shelf.rows("select code, is_server from predictor_group") == [("mine", True)]
