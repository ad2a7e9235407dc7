import pytest

from caspdb import Database, integrity
from caspdb.schema.tables import metadata
from support.commands import caspdb
from support.small_round import round_file

HEADER_BYTES, BLOCK_BYTES = 3 * 4096, 2**18
FIRST = "where rowid = 0"
DAMAGE = {
    "scores are of an unknown measure": f"update score set measure = 'beauty' {FIRST}",
    "scores are not finite": f"update score set value = 'nan' {FIRST}",
    "counts are outside their unit's length": f"update superposition_count set residue_count = -1 {FIRST}",
    "models lack some of their 20 counts": f"delete from superposition_count {FIRST}",
    "computed counts fall as the threshold grows": """
        update superposition_count set residue_count = 0 where rowid = 19""",
    "computed scores have no receipt": f"""delete from scoring_receipt
        where (model_id, unit_id, run_id) in (select (model_id, unit_id, run_id) from score {FIRST})""",
    "models were scored twice by one method": f"""
        insert into scoring_run select 99, method, 99, parameters
        from scoring_run semi join (from scoring_receipt {FIRST}) using (run_id);
        insert into scoring_receipt select model_id, unit_id, 99, null from scoring_receipt {FIRST}""",
    "receipts join a model and a unit of different targets": f"""
        update scoring_receipt set unit_id = (select max(unit_id) from unit where name = 'T1003') {FIRST}""",
    "structures lack some of their residues": f"delete from residue_coordinates {FIRST}",
    "views or macros are missing or were replaced (run `caspdb upgrade`)": """
        create or replace view model_scores as select 100 as gdt_ts""",
}


@pytest.fixture(scope="module")
def _scored(tmp_path_factory):
    with Database(round_file(tmp_path_factory, tmp_path_factory.mktemp("check")), write=True) as database:
        yield database


@pytest.fixture
def scored(_scored):
    _scored.connection.begin()
    yield _scored
    _scored.connection.rollback()


def test_a_sound_database_passes(scored):
    assert scored.check() == []


@pytest.mark.parametrize("fault", integrity._RULES)
def test_each_rule_finds_its_damage(scored, fault):
    scored.connection.execute(DAMAGE[fault])
    assert f"1 {fault}" in scored.check()


def test_a_dropped_macro_is_found(scored):
    scored.connection.execute("drop macro z_score")
    assert scored.check() == ["1 views or macros are missing or were replaced (run `caspdb upgrade`)"]


def test_every_repeated_key_and_broken_link_is_found(scored):
    """Each table that has such keys or links gets a row, twice, that points nowhere."""
    expected = []
    for table in metadata.sorted_tables:
        links = [each for each in table.columns if "parent" in each.info and not each.foreign_keys]
        if links or table.info["key"]:
            expected += [f"rows of {table.name} point at a missing {parent_of(each)}" for each in links]
            expected += [f"repeat in {table.name}"] * bool(table.info["key"])
            for twin in (0, 1):
                add_stray_row(scored.connection, table, twin)
    found = "\n".join(scored.check())
    assert len(expected) > 50
    assert [fault for fault in expected if fault not in found] == []


def parent_of(column):
    return column.info["parent"].partition(".")[0]


def add_stray_row(connection, table, twin):
    """Twins differ only in their identity. A table with two kinds of origin gets a row of each."""
    row = {each.name: stray_value(each, twin) for each in table.columns if "parent" in each.info}
    row |= {each.name: stray_value(each, twin) for each in table.columns if not each.nullable}
    rows = [row]
    if {"run_id", "source_id"} <= row.keys():
        rows = [row | {"run_id": None}, row | {"source_id": None}]
    for each in rows:
        marks = ", ".join("?" * len(each))
        connection.execute(f"insert into {table.name} ({', '.join(each)}) values ({marks})", [*each.values()])


def stray_value(column, twin):
    if column.primary_key:
        return 9000 + twin
    if "parent" in column.info and not column.foreign_keys:
        return 8000
    return {"format": "TS", "positions": [1], "xyz": [1]}.get(column.name, 1)


def test_the_command_prints_what_it_finds_and_fails(tmp_path_factory, tmp_path):
    path = round_file(tmp_path_factory, tmp_path)
    assert caspdb("check", cwd=tmp_path).stdout == "ok\n"
    with Database(path, write=True) as database:
        database.connection.execute(DAMAGE["scores are not finite"])
    assert caspdb("check", cwd=tmp_path, status=1).stdout == "1 scores are not finite\n"


def test_a_flipped_bit_among_the_coordinates_is_found(tmp_path_factory, tmp_path):
    path = round_file(tmp_path_factory, tmp_path)
    with Database(path) as database:
        blocks = database.sql("from pragma_storage_info('residue_coordinates') where column_name = 'xyz'")
    content = bytearray(path.read_bytes())
    content[HEADER_BYTES + blocks["block_id"].max() * BLOCK_BYTES + 100] ^= 1
    path.write_bytes(content)
    assert "Corrupt database file" in caspdb("check", cwd=tmp_path, status=1).stderr
