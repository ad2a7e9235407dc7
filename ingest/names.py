"""CASP's names for targets, units, groups, models and templates, in their one stored spelling."""

import re
from typing import NamedTuple

CASP_TARGET = r"(?P<series>TR|[A-Z])(?P<serial>\d{3,4})(?P<variant>(?:[svx]\d+)*)"
PDB_ENTRY = r"[1-9][a-z0-9]{3}"
MAX_SEGMENTS = 999
"""In one model: names have three digits for the segment."""

_TARGET = re.compile(CASP_TARGET + r"(?P<domain>-D\d+)?", re.IGNORECASE | re.ASCII)
_UNIT = re.compile(r"(?P<target>.+?)(?:[-_]D(?P<domain>\d{1,4}))?", re.IGNORECASE | re.ASCII | re.DOTALL)
_MODEL = re.compile(
    r"(?P<target>[^\s/]+?)(?:TS|AL)(?P<group>\d{1,4})_(?P<number>\d{1,7})(?P<unrefined>u)?"
    r"(?:_(?P<segment>\d{1,3}))?(?:-D(?P<domain>\d{1,4})(?:_(?P<late_segment>\d{1,3}))?)?(?:\.[\w.]+)?",
    re.IGNORECASE | re.ASCII,
)
_PDB_CHAIN = re.compile(
    rf"(?P<entry>{PDB_ENTRY})(?:[_:.](?P<long>[a-z0-9]{{1,4}})|(?P<short>[a-z0-9]))?_?", re.I
)


class ModelName(NamedTuple):
    target: str
    group_code: str
    model_number: int
    is_unrefined: bool
    segment_number: int | None
    domain_number: int | None


def target_name(text: str) -> str:
    """`t1046S1` as `T1046s1`. A name that is not CASP's stays as typed."""
    text = text.strip()
    if not (found := _TARGET.fullmatch(text)):
        return text
    series, serial, variant, domain = found.groups("")
    return series.upper() + serial + variant.lower() + domain.upper()


def split_unit_name(text: str) -> tuple[str, int | None]:
    """`T0951-D1` as its target and domain number; the number is None for a whole chain."""
    found = _UNIT.fullmatch(text.strip())
    if not found or not found["domain"]:
        return target_name(text), None
    return target_name(found["target"]), int(found["domain"])


def unit_name(target: str, domain_number: int | None) -> str:
    return target if domain_number is None else f"{target}-D{domain_number}"


def group_code(text: str) -> str:
    """`43` as `043`, since spreadsheets drop the zeros. A name stays as typed."""
    text = text.strip()
    return text.lstrip("0").zfill(3) if text.isascii() and text.isdigit() else text


def parse_model_name(text: str) -> ModelName | None:
    """The parts of a name such as `T0388TS296_1_2-D1.lga`, or None if it is not of that form."""
    if not (found := _MODEL.fullmatch(text.strip())):
        return None
    segment = found["segment"] or found["late_segment"]
    return ModelName(
        target_name(found["target"]),
        group_code(found["group"]),
        int(found["number"]),
        bool(found["unrefined"]),
        int(segment) if segment else None,
        int(found["domain"]) if found["domain"] else None,
    )


def template_name(text: str) -> str:
    """`2GS3A`, `2gs3:A` and `2GS3_A` as `2gs3_A`. Other names, such as SCOP ids, stay as typed."""
    text = text.strip()
    if not (found := _PDB_CHAIN.fullmatch(text)):
        return text
    chain = found["long"] or found["short"]
    return found["entry"].lower() + (f"_{chain}" if chain else "")
