"""Small tables of judgements: unit sets, fold verdicts, ranks, flags and confidences."""

from collections.abc import Sequence

from caspdb.ingest.readers.records import Records, Row, given, read_records
from caspdb.ingest.readers.subjects import (
    GROUP_COLUMNS,
    MODEL_COLUMNS,
    UNIT_COLUMNS,
    Subject,
    UnitName,
    checked_name,
    parse_group,
    subject_of,
    unit_of,
)
from caspdb.ingest.readers.table import Layout
from caspdb.schema.errors import InputError

BUILT_IN_SETS = ("official", "progress")
_MODEL = "model|model_number"
_FLAGS = {"has_motif": "motif", "is_found_by_blast": "found_by_blast blast", "is_new_fold": "new_fold"}
_UNIT_SETS = Layout({**UNIT_COLUMNS, "unit_set": "set set_name name"}, ["unit|target", "unit_set"])
_VERDICTS = Layout({**MODEL_COLUMNS, "correct": "is_correct correct_fold verdict"}, ["correct", _MODEL])
_RANKS = Layout({**GROUP_COLUMNS, "rank": "place assessor_rank"}, ["rank", "group"])
_UNIT_FLAGS = Layout({**UNIT_COLUMNS, **_FLAGS}, ["unit|target", "|".join(_FLAGS)])
_CONFIDENCES = Layout({**MODEL_COLUMNS, "confidence": "conf"}, ["confidence", _MODEL])
_VERDICT_WORDS = {"correct": True, "right": True, "incorrect": False, "wrong": False}


def read_unit_sets(lines: Sequence[str]) -> Records[tuple[UnitName, str]]:
    return read_records(lines, _UNIT_SETS, _member)


def read_fold_verdicts(lines: Sequence[str]) -> Records[tuple[Subject, bool]]:
    return read_records(lines, _VERDICTS, _verdict)


def read_assessor_ranks(lines: Sequence[str]) -> Records[tuple[str, int]]:
    return read_records(lines, _RANKS, _rank)


def read_unit_flags(lines: Sequence[str]) -> Records[tuple[UnitName, dict[str, bool | None]]]:
    return read_records(lines, _UNIT_FLAGS, _flags)


def read_confidences(lines: Sequence[str]) -> Records[tuple[Subject, float]]:
    return read_records(lines, _CONFIDENCES, _confidence)


def _member(row: Row) -> tuple[UnitName, str]:
    name = checked_name("unit set", row.needed("unit_set"))
    if name.lower() in BUILT_IN_SETS:
        raise InputError(f"the set {name.lower()} is built in; give yours another name")
    return unit_of(row.texts), name


def _verdict(row: Row) -> tuple[Subject, bool]:
    word = row.needed("correct").lower()
    is_correct = _VERDICT_WORDS[word] if word in _VERDICT_WORDS else bool(row.boolean("correct"))
    return subject_of(row.texts), is_correct


def _rank(row: Row) -> tuple[str, int]:
    return parse_group(row.needed("group"))[0], given("rank", row.integer("rank", 1))


def _flags(row: Row) -> tuple[UnitName, dict[str, bool | None]]:
    return unit_of(row.texts), {flag: row.boolean(flag) for flag in _FLAGS}


def _confidence(row: Row) -> tuple[Subject, float]:
    whole = 100 if row.needed("confidence").endswith("%") else 1
    return subject_of(row.texts), given("confidence", row.number("confidence", 0, whole)) / whole
