"""Which unit, group or model a table's row is about."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from caspdb.ingest import names
from caspdb.ingest.readers.cells import MISSING, shown
from caspdb.schema.errors import InputError

UNIT_COLUMNS = {
    "target": "target_name target_id tar_id targets",
    "unit": "unit_name evaluation_unit eu",
    "domain": "domain_number domain_id",
}
GROUP_COLUMNS = {"group": "group_code gr group_number group_id group_no code group_name predictor method"}
MODEL_COLUMNS = {
    "model": "model_name name file filename",
    "model_number": "model_no model_num model_index",
    "segment": "segment_number",
    **UNIT_COLUMNS,
    **GROUP_COLUMNS,
}
MAX_NAME_LENGTH = 200

_REFINED_DOMAIN = re.compile(r"T?R\d{3,4}-D\d+", re.IGNORECASE)
"""A refinement target whose own name ends like a domain's."""
_FORM = re.compile(r"(.+)-(untrimmed|ordered)", re.IGNORECASE)
_NUMBERED_GROUP = re.compile(r"(?:TS|AL|G)?(\d{1,9})(?:[.,]0+)?(s)?", re.IGNORECASE | re.ASCII)
_NO_FRACTION = r"(?:[.,]0+)?(?:[eE]\+?0+)?"
_WHOLE_NUMBER = re.compile(rf"(\d{{1,7}}){_NO_FRACTION}", re.ASCII)
_DOMAIN_NUMBER = re.compile(rf"D?(\d{{1,4}}){_NO_FRACTION}", re.IGNORECASE | re.ASCII)
_SERVER_MODEL = re.compile(r"(.+)_(?:TS|AL)(\d{1,7})(?:-D(\d{1,4}))?(?:\.\w+)?", re.IGNORECASE | re.ASCII)
_UNIT_IN_FILE_NAME = re.compile(
    rf"(?<![a-z0-9])({names.CASP_TARGET})(?:(?:TS|AL)[\d_]+)?(?:[-_]D(?P<domain>\d{{1,4}}))?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)


class UnitName(NamedTuple):
    target: str
    domain_number: int | None = None
    form: str = ""
    """`untrimmed` or `ordered`; empty for the official ranges and for a whole chain."""

    def __str__(self) -> str:
        return names.unit_name(self.target, self.domain_number) + (self.form and f"-{self.form}")


class Subject(NamedTuple):
    """A model's segment on a unit."""

    unit: UnitName
    group: str
    is_server: bool
    model_number: int
    is_unrefined: bool
    segment_number: int


def checked_name(what: str, text: str) -> str:
    if not text or len(text) > MAX_NAME_LENGTH or not text.isprintable():
        raise InputError(
            f"the {what} is {shown(text)}; give a name of 1 to {MAX_NAME_LENGTH} printable characters"
        )
    return text


@lru_cache(maxsize=4096)
def parse_unit(target: str, unit: str = "", domain: str = "") -> UnitName:
    """The unit that a target, a unit and a domain cell name together. Any of them may be empty."""
    number = _DOMAIN_NUMBER.fullmatch(domain)
    text = checked_name("target or unit", unit or (domain if not number else "") or target)
    if target and text != target and (short := _DOMAIN_NUMBER.fullmatch(text)):
        text = f"{target}-D{short[1]}"
    found = _FORM.fullmatch(text)
    text, form = (found[1], found[2].lower()) if found else (text, "")
    name, domain_number = names.split_unit_name(text)
    if unit == target and _REFINED_DOMAIN.fullmatch(target):
        return UnitName(names.target_name(target))
    if target and text.lower() != target.lower() and name.lower() != target.lower():
        raise InputError(f"the unit {shown(text)} is not one of target {shown(target)}; correct either")
    if number and domain_number not in (None, int(number[1])):
        raise InputError(f"{shown(text)} is not domain {number[1]}; correct either")
    return UnitName(name, int(number[1]) if number else domain_number, form)


def unit_of(cells: Mapping[str, str]) -> UnitName:
    return parse_unit(*(_stated(cells, column) for column in UNIT_COLUMNS))


def unit_in_file_name(file_name: str) -> UnitName | None:
    """`T1052-D1` from `T1052-D1_predictions.csv`."""
    if not (found := _UNIT_IN_FILE_NAME.search(file_name)):
        return None
    return UnitName(names.target_name(found[1]), int(found["domain"]) if found["domain"] else None)


@lru_cache(maxsize=4096)
def parse_group(text: str) -> tuple[str, bool]:
    """A group's code or name, and whether it is marked as a server, as in `220s`."""
    if found := _NUMBERED_GROUP.fullmatch(text):
        return names.group_code(found[1]), bool(found[2])
    return checked_name("group", text), False


def subject_of(cells: Mapping[str, str], file_unit: UnitName | None = None) -> Subject:
    """Read a CASP model name, or else target, group and model number cells. `file_unit` fills gaps."""
    group = _stated(cells, "group")
    unit = unit_of(cells) if _stated(cells, "target") or _stated(cells, "unit") else None
    name = _stated(cells, "model").removesuffix(":SUMMARY(GDT)").rpartition("/")[2].rpartition(":")[2]
    if name and (model := names.parse_model_name(name)):
        code, is_server = parse_group(group or model.group_code)
        if code.isdigit() and code != model.group_code:
            raise InputError(
                f"the model is group {model.group_code}'s but the row says {code}; correct either"
            )
        if unit is None and _stated(cells, "domain"):
            unit = parse_unit(model.target, "", cells["domain"])
        unit = _agreed_unit(UnitName(model.target, model.domain_number), unit, file_unit)
        segment = model.segment_number or _segment_number(cells)
        number = _model_number(model.model_number)
        return Subject(unit, model.group_code, is_server, number, model.is_unrefined, segment)
    return _subject_by_columns(cells, name, unit, file_unit)


def _subject_by_columns(
    cells: Mapping[str, str], name: str, unit: UnitName | None, file_unit: UnitName | None
) -> Subject:
    """`name` may be a model's number, or a server's file name such as `Zhang-Server_TS1`."""
    group, number = _stated(cells, "group"), _stated(cells, "model_number") or name
    server = _SERVER_MODEL.fullmatch(name)
    named = unit or (file_unit and UnitName(file_unit.target))
    if not named or not (server or (group and _WHOLE_NUMBER.fullmatch(number))):
        raise InputError(
            f"{shown(number)} does not identify a model; give a name like T0951TS043_1, "
            "or a target, a group and a model number"
        )
    if server:
        group, number = group or server[1], server[2]
        named = UnitName(named.target, int(server[3])) if server[3] else named
    unit = _agreed_unit(named, unit, file_unit)
    model_number = _model_number(_whole("model number", number))
    return Subject(unit, *parse_group(group), model_number, False, _segment_number(cells))


def _agreed_unit(named: UnitName, stated: UnitName | None, file_unit: UnitName | None) -> UnitName:
    """The unit, from the model's name, the row's other cells and the file's name, in that order."""
    if stated and str(stated).lower() != named.target.lower():
        is_other = named.domain_number not in (None, stated.domain_number)
        if is_other or stated.target.lower() != named.target.lower():
            raise InputError(f"the model is of {named} but the row says {stated}; correct either")
        return stated
    if named.domain_number is None and file_unit and file_unit.target == named.target:
        return file_unit
    return named


def _model_number(number: int) -> int:
    """Analyses take model 1 for a group's first choice, so a count from 0 would give them its second."""
    if number == 0:
        raise InputError("the model number is 0; count each group's models from 1, and load with --replace")
    return number


def _segment_number(cells: Mapping[str, str]) -> int:
    text = _stated(cells, "segment")
    if (number := _whole("segment", text) if text else 1) > names.MAX_SEGMENTS:
        raise InputError(f"segment {number} passes the limit of {names.MAX_SEGMENTS}")
    return number


def _whole(what: str, text: str) -> int:
    if not (found := _WHOLE_NUMBER.fullmatch(text)):
        raise InputError(f"the {what} is {shown(text)}; it must be a whole number")
    return int(found[1])


def _stated(cells: Mapping[str, str], column: str) -> str:
    text = cells.get(column)
    return text if text and text.lower() not in MISSING else ""
