"""Tables about templates: figures for those who have no coordinates, and reference alignments."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from caspdb.ingest.names import template_name
from caspdb.ingest.ranges import MAX_POSITION
from caspdb.ingest.readers.cells import shown
from caspdb.ingest.readers.records import Records, Row, given, read_records, whole
from caspdb.ingest.readers.scales import PERCENT, check_scale
from caspdb.ingest.readers.subjects import UNIT_COLUMNS, UnitName, checked_name, unit_of
from caspdb.ingest.readers.table import Layout
from caspdb.schema.errors import InputError

_TEMPLATE = {"template": "template_name parent pdb_chain"}
_PERCENTAGES = {
    "coverage_pct": "coverage cov",
    "seq_id_pct": "identity identity_pct seq_id sequence_identity",
    "swali_pct": "swali",
    "conserved_contacts_pct": "conserved_contacts",
}
_NAIVE = {"gdt_ts": "naive_gdt_ts", "al0": "naive_al0"}
_FIGURES = Layout(
    {
        **UNIT_COLUMNS,
        **_TEMPLATE,
        **_PERCENTAGES,
        **_NAIVE,
        "aligned_length": "aligned",
        "rmsd": "",
        "tm_score": "",
        "release_date": "released",
    },
    ["template", "unit|target", "coverage_pct", "seq_id_pct"],
)
_PAIRS = Layout(
    {
        **UNIT_COLUMNS,
        **_TEMPLATE,
        "method": "program source",
        "position": "target_position target_residue target_number",
        "template_residue": "template_number template_position",
        "insertion_code": "template_insertion_code",
    },
    ["template", "target|unit", "method", "position", "template_residue"],
)
_RESIDUE = re.compile(r"(-?\d{1,6})(?:[.,]0+)? ?([A-Za-z]?)", re.ASCII)


class TemplateFigures(NamedTuple):
    unit: UnitName
    template: str
    release_date: date | None
    match: dict[str, float | None]
    naive: dict[str, float | None]


class ReferencePair(NamedTuple):
    target: str
    template: str
    method: str
    position: int
    template_number: int
    insertion_code: str


def read_template_figures(lines: Sequence[str]) -> Records[TemplateFigures]:
    records = read_records(lines, _FIGURES, _figures)
    rows = [figures.match | figures.naive for figures in records.by_line.values()]
    for column in (*_PERCENTAGES, *_NAIVE):
        check_scale(column, np.array([row[column] for row in rows], dtype=float), PERCENT)
    return records


def read_reference_alignments(lines: Sequence[str]) -> Records[ReferencePair]:
    records = read_records(lines, _PAIRS, _pair)
    positions: dict[tuple[object, ...], int] = {}
    for line, (target, template, method, position, *residue) in records.by_line.items():
        if (first := positions.setdefault((target, template, method, *residue), position)) != position:
            records.faults[line] = f"the template residue is paired with position {first} too; remove one"
    return whole(records)


def _template(row: Row) -> str:
    return template_name(checked_name("template", row.needed("template")))


def _figures(row: Row) -> TemplateFigures:
    match = {column: row.number(column, 0, 100) for column in _PERCENTAGES}
    given("coverage", match["coverage_pct"])
    match["aligned_length"] = row.integer("aligned_length", 0, MAX_POSITION)
    match["rmsd"] = row.number("rmsd", 0)
    match["tm_score"] = row.number("tm_score", 0, 1)
    naive = {column: row.number(column, 0, 100) for column in _NAIVE}
    return TemplateFigures(unit_of(row.texts), _template(row), row.day("release_date"), match, naive)


def _pair(row: Row) -> ReferencePair:
    text = row.needed("template_residue")
    if not (residue := _RESIDUE.fullmatch(text)):
        raise InputError(f"the template residue is {shown(text)}; write its number, like 52 or 52A")
    return ReferencePair(
        unit_of(row.texts).target,
        _template(row),
        checked_name("method", row.needed("method").rstrip(".")).upper(),
        given("position", row.integer("position", 1, MAX_POSITION)),
        int(residue[1]),
        (residue[2] or row.text("insertion_code") or "").upper(),
    )
