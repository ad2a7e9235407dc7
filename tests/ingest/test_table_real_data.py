"""Every real list and score table."""

import csv
import shutil
from datetime import date

import duckdb
import pytest

from caspdb.ingest.names import parse_model_name
from support.table_loading import SCORES, Loader

LISTS = {
    "casp7": {"targets": ["casp7.seq.txt"], "domains": ["domains.csv"]},
    "casp8": {
        "targets": ["casp8.seq.txt", "target_types.csv"],
        "domains": ["domains.csv"],
        "groups": ["servers.txt"],
    },
    "casp11": {"targets": ["casp11.seq.txt"], "domains": ["domains.csv"]},
    "casp13": {"targets": ["casp13.seq.txt"], "domains": ["domains.csv"], "groups": ["groups.tsv"]},
    "casp14": {"targets": ["casp14.seq.txt", "targetlist.csv"], "domains": ["domains.csv"]},
}
TABLES = {"casp8": "lga_summary.txt", "casp11": "tables", "casp13": "tables", "casp14": "tables"}


@pytest.fixture(scope="module")
def real(data, tables_only_file, tmp_path_factory):
    """Scores first and lists last, the order that leaves the most to fill in."""
    folder = tmp_path_factory.mktemp("real")
    with duckdb.connect(shutil.copy(tables_only_file, folder)) as connection:
        loader = Loader(connection, folder)
        tallies = {
            (name, "scores"): loader.paths("scores", data / name / path, experiment=name)
            for name, path in TABLES.items()
        }
        for name, kinds in LISTS.items():
            for kind, paths in kinds.items():
                tallies[name, kind] = loader.paths(
                    kind, *(data / name / path for path in paths), experiment=name
                )
        yield loader, tallies


def test_every_row_loads(real):
    _, tallies = real
    assert [tally.rejections for tally in tallies.values() if tally.rejections] == []
    assert [tallies[name, "scores"].loaded for name in TABLES] == [133_514, 513, 58_670, 62_538]
    assert [tallies[name, "domains"].loaded for name in LISTS] == [124, 164, 131, 125, 107]


def test_values_match_the_official_pairs(real, data):
    measures = ("gdt_ts", "gdt_ha", "al0", "al4", "rmsd")
    rows = (
        real[0].connection.execute(f"{SCORES} where measure in {measures} and unit.name >= 'T07'").fetchall()
    )
    stored = {row[:4]: row[4] for row in rows}
    with (data / "official_pairs.tsv").open() as file:
        pairs = [
            (parse_model_name(pair["official_name"]), pair) for pair in csv.DictReader(file, delimiter="\t")
        ]
    assert len(pairs) == 456
    for name, pair in pairs:
        key = (f"{name.target}-D{name.domain_number}", name.group_code, name.model_number)
        assert [stored[*key, measure] for measure in measures] == [
            float(pair[measure]) for measure in measures
        ]


def test_targets(real):
    query = "select name, length(sequence), kind, is_cancelled, deadline, pdb_code from target"
    targets = {row[0]: row[1:] for row in real[0].rows(query)}
    assert targets["T0953s2"] == (249, "all_groups", False, None, "6f45")
    assert targets["T1025"] == (268, "server_only", False, date(2020, 5, 22), "6uv6")
    assert targets["T1072s1"][2:] == (True, date(2020, 7, 22), "6r17")
    assert targets["T0407"][4] is None


def test_loading_again_changes_nothing(real, data):
    loader, _ = real
    state = "select (select count(*) from score), (select count(*) from source_file)"
    before = loader.rows(state)
    assert loader.paths("scores", *data.glob("casp13/tables/T099*"), experiment="casp13").loaded == 0
    assert loader.paths("domains", data / "casp14/domains.csv", experiment="casp14").loaded == 0
    assert loader.rows(state) == before


def test_a_raw_lga_report_gives_its_own_gdt_ts(loader, data):
    assert loader.paths("scores", data / "formats/T0540TS001_1.lga").loaded == 1
    counted = """select avg(100 * residue_count / unit_length) from superposition_count
        where threshold in (1, 2, 4, 8)"""
    assert loader.rows(counted)[0][0] == pytest.approx(60)
    assert loader.rows("select value from score where measure in ('gdt_ts', 'rmsd')") == [(4.868,), (60,)]
