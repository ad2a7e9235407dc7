"""Residue ranges, as typed (`8-273,280-300`) and as sets of positions."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from caspdb.schema.errors import InputError

Range: TypeAlias = tuple[int, int]
"""First and last position, both included."""

MAX_POSITION = 100_000
_DASH = r"(?:[-\u2010-\u2015\u2212]|\.\.)"
_RANGE = re.compile(rf"(-?\d{{1,9}})(?:{_DASH}(-?\d{{1,9}}))?", re.ASCII)


def parse_ranges(text: str) -> list[Range]:
    """The ranges in order, with those that touch or overlap merged."""
    closed_up = re.sub(rf" ?({_DASH}) ?", r"\1", " ".join(text.split()))
    ranges = [_parse_range(part) for part in re.split(r"[,;+ ]+", closed_up) if part]
    if not ranges:
        raise InputError("no residue range is given; write one like 8-273,280-300")
    merged: list[Range] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def _parse_range(part: str) -> Range:
    if not (found := _RANGE.fullmatch(part)):
        raise InputError(
            f"{part[:40]!r} is not a residue range; write one like 8-273 "
            "(if a spreadsheet made it a date, format the column as text and type it again)"
        )
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise InputError(f"the range {part} runs backwards")
    if max(-first, last) > MAX_POSITION:
        raise InputError(f"the range {part} passes the limit of position {MAX_POSITION:,}")
    return first, last


def positions_in(ranges: Iterable[Range]) -> set[int]:
    return {position for first, last in ranges for position in range(first, last + 1)}


def ranges_of(positions: set[int]) -> list[Range]:
    firsts = sorted(position for position in positions if position - 1 not in positions)
    lasts = sorted(position for position in positions if position + 1 not in positions)
    return list(zip(firsts, lasts, strict=True))


def format_ranges(ranges: Iterable[Range]) -> str:
    return ",".join(f"{first}-{last}" for first, last in ranges)
