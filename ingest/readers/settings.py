"""Tables of ranking formulas and of home-run rules."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from caspdb.ingest.readers.cells import shown
from caspdb.ingest.readers.records import Records, Row, given, read_records, whole
from caspdb.ingest.readers.scales import Scale
from caspdb.ingest.readers.score_table import measure_named, measures_by_key
from caspdb.ingest.readers.subjects import checked_name
from caspdb.ingest.readers.table import Layout
from caspdb.schema.errors import InputError

_FORMULAS = Layout({"formula": "name", "measure": "", "weight": ""}, ["weight", "formula", "measure"])
_RULES = Layout(
    {
        "rule": "name",
        "measure": "",
        "comparison": "operator",
        "threshold": "cutoff",
        "min_predicted_pct": "min_coverage min_coverage_pct",
        "min_confidence_pct": "min_confidence",
    },
    ["threshold", "rule", "measure"],
)
_COMPARISONS = {">": ">", ">=": ">=", "\u2265": ">=", "<": "<", "<=": "<=", "\u2264": "<="}
_FRACTION = re.compile(r"(-?\d{1,9}) ?/ ?([1-9]\d{0,8})", re.ASCII)


class Term(NamedTuple):
    """One measure's row of a formula or a rule."""

    name: str
    measure: str
    values: dict[str, Any]


def read_formulas(lines: Sequence[str], scales: Mapping[str, Scale]) -> Records[Term]:
    return whole(read_records(lines, _FORMULAS, lambda row: _weighted(row, scales)))


def read_rules(lines: Sequence[str], scales: Mapping[str, Scale]) -> Records[Term]:
    return whole(read_records(lines, _RULES, lambda row: _test(row, scales)))


def _measure(row: Row, scales: Mapping[str, Scale]) -> str:
    title = row.needed("measure")
    if (name := measure_named(title, measures_by_key(scales))) not in scales:
        raise InputError(f"no measure is named {shown(title)}; correct it, or first load scores that have it")
    return name


def _weighted(row: Row, scales: Mapping[str, Scale]) -> Term:
    text = row.needed("weight")
    if fraction := _FRACTION.fullmatch(text):
        weight = int(fraction[1]) / int(fraction[2])
    else:
        weight = given("weight", row.number("weight")) / (100 if text.endswith("%") else 1)
    return Term(checked_name("formula", row.needed("formula")), _measure(row, scales), {"weight": weight})


def _test(row: Row, scales: Mapping[str, Scale]) -> Term:
    measure = _measure(row, scales)
    direction, minimum, maximum = scales[measure]
    comparison = row.text("comparison") or ("<=" if direction < 0 else ">=")
    if comparison not in _COMPARISONS:
        raise InputError(f"the comparison is {shown(comparison)}; write >, >=, < or <=")
    values = {
        "comparison": _COMPARISONS[comparison],
        "threshold": given("threshold", row.number("threshold", minimum, maximum)),
        **{least: row.number(least, 0, 100) or 0.0 for least in ("min_predicted_pct", "min_confidence_pct")},
    }
    return Term(checked_name("rule", row.needed("rule")), measure, values)
