"""Domain lists, in every round's layout, and trims."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from caspdb.ingest.ranges import Range, parse_ranges
from caspdb.ingest.readers.cells import shown
from caspdb.ingest.readers.records import Records, Row, given, read_records
from caspdb.ingest.readers.subjects import UNIT_COLUMNS, UnitName, parse_unit, unit_of
from caspdb.ingest.readers.table import Layout, column_key
from caspdb.ingest.readers.target_list import TARGET_COLUMNS, Target, pdb_code, says_cancelled, target_kind
from caspdb.schema.errors import InputError

DISORDER = "disorder"
_RANGE_COLUMNS = {"first": "start from first_position", "last": "end to last_position"}
_DOMAINS = Layout(
    {
        **UNIT_COLUMNS,
        **TARGET_COLUMNS,
        **_RANGE_COLUMNS,
        "ranges": "range domain_definition domain_definitions definition segments boundaries domains",
        "residues": "",
        "length": "residues_in_domain",
        "category": "classification class domain_classification",
    },
    required=["target|unit", "ranges|domain|residues|first"],
)
_TRIMS = Layout(
    {**UNIT_COLUMNS, **_RANGE_COLUMNS, "ranges": "range residues trim segments", "reason": "why cause"},
    required=["target|unit", "ranges|first"],
)
_CATEGORIES = {
    column_key(spelling): spellings[0]
    for spellings in (
        ["FM"],
        ["FM/TBM", "TBM/FM"],
        ["TBM"],
        ["TBM-HA", "HA-TBM", "HA"],
        ["TBM-easy"],
        ["TBM-hard"],
        ["MultiDom", "multi", "multidomain"],
        ["FM-sp", "FM-special"],
        ["not evaluated"],
        ["cancelled", "canceled"],
    )
    for spelling in spellings
}


class Domain(NamedTuple):
    target: Target
    domain_number: int
    ranges: list[Range]
    """Empty if the row only says that nothing was evaluated."""
    category: str | None


class Trim(NamedTuple):
    unit: UnitName
    ranges: list[Range]
    reason: str


def read_domains(lines: Sequence[str]) -> Records[Domain]:
    return read_records(lines, _DOMAINS, _domain)


def read_trims(lines: Sequence[str]) -> Records[Trim]:
    return read_records(lines, _TRIMS, _trim)


def _domain(row: Row) -> Domain:
    label, definition = _definition(row)
    unit = parse_unit(row.text("target") or "", row.text("unit") or "", label)
    category = _category(row.text("category"))
    has_no_ranges = not definition or says_cancelled(definition)
    is_withdrawn = has_no_ranges and any(map(says_cancelled, row.texts.values()))
    # A row that names a domain withdraws only that domain.
    is_cancelled = (is_withdrawn and unit.domain_number is None) or says_cancelled(row.text("kind"))
    target = Target(
        unit.target,
        kind=target_kind(row.text("kind")),
        is_cancelled=is_cancelled or None,
        pdb_code=pdb_code(row.text("pdb_code")),
    )
    if is_withdrawn or (has_no_ranges and category == "not evaluated"):
        return Domain(target, 1, [], category)
    if "-" in (row.text("length") or ""):
        raise InputError("the domain's length reads like a range; put ranges that have commas in quotes")
    number = 1 if unit.domain_number is None else unit.domain_number
    return Domain(target, number, _target_ranges(definition), category)


def _definition(row: Row) -> tuple[str, str]:
    """The domain's label and its ranges, from one cell (`D2: 224-297`) or from several."""
    label = row.text("domain") or ""
    if "ranges" in row.texts or "first" in row.texts:
        definition = _stated_ranges(row)
    elif "-" in (row.text("residues") or ""):
        definition = row.needed("residues")
    else:
        label, definition = "", label
        if definition.isdigit():
            raise InputError(f"domain {definition} has no ranges; add a column titled ranges")
    inner_label, colon, rest = definition.partition(":")
    return (
        (inner_label.strip(), rest.strip())
        if colon and not says_cancelled(inner_label)
        else (label, definition)
    )


def _stated_ranges(row: Row) -> str:
    if "ranges" in row.texts:
        return row.text("ranges") or ""
    return "-".join(str(given(end, row.integer(end))) for end in _RANGE_COLUMNS)


def _target_ranges(text: str) -> list[Range]:
    ranges = parse_ranges(text)
    if ranges[0][0] < 1:
        raise InputError(f"the ranges start at {ranges[0][0]}; count along the target's sequence from 1")
    return ranges


def _category(text: str | None) -> str | None:
    """One spelling for the known categories. Others stay as typed."""
    if text is None:
        return None
    return (
        "cancelled" if says_cancelled(text) else _CATEGORIES.get(column_key(text), _words("category", text))
    )


def _trim(row: Row) -> Trim:
    reason = _words("reason", row.text("reason") or "unstated").lower().replace("_", " ")
    ranges = _target_ranges(_stated_ranges(row))
    return Trim(unit_of(row.texts), ranges, DISORDER if reason.startswith(DISORDER) else reason)


def _words(column: str, text: str) -> str:
    if not re.search(r"[^\W\d]", text):
        raise InputError(
            f"the {column} is {shown(text)}; use words, and put ranges that have commas in quotes"
        )
    return " ".join(text.split())
