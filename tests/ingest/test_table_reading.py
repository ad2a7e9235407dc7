"""The forms that one table may take, and the cells in it."""

from datetime import date

import polars as pl
import pytest

from caspdb.ingest.readers.cells import day_comes_first, parse_date, parse_numbers
from caspdb.ingest.readers.domain_list import read_domains
from caspdb.ingest.readers.group_list import read_groups
from caspdb.ingest.readers.table import MAX_COLUMNS, MAX_LINE_LENGTH, Layout, read_table, text_lines
from caspdb.ingest.readers.target_list import read_targets
from caspdb.schema.errors import InputError

LAYOUT = Layout({"target": "", "seq_id": "identity"}, ["target", "seq_id"])


def table_of(text):
    return read_table(text_lines(text.encode()), LAYOUT)


def lines_of(text):
    return text.splitlines(keepends=True)


@pytest.mark.parametrize(
    "text",
    [
        "target,seq_id\nT1,61.5\nT2,7\n",
        "\ufeffTARGET;Seq Id\r\nT1;61,5\r\nT2;7",
        "Target\tseqid\rT1\t61.5\rT2\t7\r",
        "target   identity\n\nT1    61.5\n  T2  7\n",
        "Identity by target\n\ntarget,identity\nT1,61.5\n,\nT2,7\n",
        "sep=;\nTarget identity;;\nidentity;target;;\n61.5;T1;;\n7;T2;;\nTotal;;\n",
        '"target", "seq_id"\n"T1", "61,5"\n# a remark\ntarget,seq_id\nT2,7\n',
        "seq_id,target,\n61.5,T1,0\n7,T2,1\n",
        "```\ntarget|seq_id|note\nT1|61.5%|\nT2|7\n```\n",
    ],
)
def test_forms_of_one_table_read_alike(text):
    table = table_of(text)
    assert table.column(table.places["target"]).to_list() == ["T1", "T2"]
    assert parse_numbers(table.column(table.places["seq_id"])).to_list() == [61.5, 7]
    assert table.faults == {}


def test_faults_name_the_files_own_lines():
    table = table_of('title\ntarget,seq_id\n"T\n1",1\nT2,6,5\n#REF!,3\n"T4,4\nT5,5\n')
    assert table.lines == [3, 6]
    assert "3 cells" in table.faults[5]
    assert "by line 8" in table.faults[7]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"target,seq_id\n", "no rows"),
        (b"<html>Not found</html>", "no header"),
        (b"target,seq_id\nT\xe9,1\n", "line 2 is not UTF-8"),
        (b"target,seq_id,SEQ ID\nT1,1,2\n", "two columns"),
        (b"target,seq_id" + b",x" * MAX_COLUMNS, "limit"),
        (b"x" * (MAX_LINE_LENGTH + 1), "limit"),
    ],
    ids=range(7),
)
def test_unusable_files_are_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(text_lines(content), LAYOUT)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1,234", "61,5"], [1.234, 61.5]),
        (["1,234", "61.5"], [1234, 61.5]),
        (["1,234", "7"], [None, 7]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "61,5"], [1234, 61.5]),
        (["1.234", "7"], [1.234, 7]),
        (["1,234.5", "1.234,5", "1 234,5"], [1234.5] * 3),
        (["\u22122.5", "1e-2", "40 %", "nan", "inf", "1-97"], [-2.5, 0.01, 40, None, None, None]),
    ],
)
def test_numbers(texts, numbers):
    assert parse_numbers(pl.Series(texts)).to_list() == numbers


@pytest.mark.parametrize(
    "text",
    ["2020-05-18", "2020/5/18 00:00", "18.05.2020", "18/05/2020", "5/18/20", "18-May-2020", "May 18, 2020"],
)
def test_dates(text):
    assert parse_date("deadline", text, None) == date(2020, 5, 18)


def test_other_dates_settle_the_order_of_day_and_month():
    assert parse_date("", "01/02/2024", day_comes_first(["25/02/2024"])) == date(2024, 2, 1)
    assert parse_date("", "01/02/2024", day_comes_first(["02/25/2024"])) == date(2024, 1, 2)
    faults = read_targets(lines_of("target,deadline\nT1,01/02/2024\n")).faults
    assert faults == {2: "deadline 01/02/2024 may give the day or the month first; write it as YYYY-MM-DD"}


@pytest.mark.parametrize(
    ("cell", "number", "ranges"),
    [
        ("1-97", 1, [(1, 97)]),
        ("D2: 224-297", 2, [(224, 297)]),
        ('"t0515-d3:1-123, 140-252"', 3, [(1, 123), (140, 252)]),
        ("T0515-D0: 1-9", 0, [(1, 9)]),
    ],
)
def test_domain_definitions(cell, number, ranges):
    domain = read_domains(lines_of(f"Target,Domains\nT0515,{cell}\n")).by_line[2]
    assert (domain.target.name, domain.domain_number, domain.ranges) == ("T0515", number, ranges)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("T0515,T0516-D1: 1-9,FM,", "not one of target"),
        ("T0515,1-9,20-30,", "in quotes"),
        ("T0515,Jan-97,FM,", "made it a date"),
        ("T0515,0-9,FM,", "from 1"),
        ("T0515,1-999999,FM,", "limit"),
    ],
)
def test_bad_domain_rows(row, cause):
    assert cause in read_domains(lines_of(f"Target,Domains,Classification,PDB\n{row}\n")).faults[2]


def test_a_spreadsheets_number_is_no_pdb_code():
    records = read_domains(
        lines_of("target,ranges,pdb\nA,1-9,3.00E+38\nB,1-9,3E38\nC,1-9,3000\nD,1-9,3E+38\n")
    )
    assert [domain.target.pdb_code for domain in records.by_line.values()] == [None, "3e38", None, None]


def test_a_group_list_needs_no_header():
    records = read_groups(lines_of("Group list\n43 Some Server\n220s name\n"))
    assert list(records.by_line.values()) == [("043", "Some Server", None), ("220", "name", True)]


def test_fasta():
    records = read_targets(
        lines_of(
            ">H0953 Tip, phage, subunit 2, 4 residues;\nac\nDE*\n"
            ">T0001 Cut off, 9 residues|\nACD\n>mine\nAC-D\n>empty\n>T0002 x, 5 residues;\nAresidues;A\n"
        )
    )
    assert [target[:2] for target in records.by_line.values()] == [("T0953s2", "ACDE"), ("T0002", "ARESA")]
    assert "header says 9" in records.faults[4]
    assert "'-' at position 3" in records.faults[6]
    assert "0 residues" in records.faults[8]


@pytest.mark.parametrize(
    ("cells", "is_cancelled"),
    [
        ("Canceled: no structure,", True),
        ("-,Cancelled", True),
        ("D2: Canceled,", None),
        ("-,not evaluated", None),
    ],
)
def test_rows_with_no_ranges(cells, is_cancelled):
    domain = read_domains(lines_of(f"Target,Domains,Classification\nT0515,{cells}\n")).by_line[2]
    assert (domain.target.is_cancelled, domain.ranges) == (is_cancelled, [])
