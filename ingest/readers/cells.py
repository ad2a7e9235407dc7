"""What a table's cell means: numbers, dates and yes or no, as people and spreadsheets spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

import polars as pl

from caspdb.schema.errors import InputError

MISSING = frozenset(
    ["", "-", "--", "\u2013", "\u2014", "?", "n/a", "#n/a", "na", "<na>", "null", "nan", "inf", "-inf"]
)
"""Cells that state no value, in lower case."""

_YES = frozenset(["yes", "y", "true", "t", "1", "1.0", "1,0"])
_NO = frozenset(["no", "n", "false", "f", "0", "0.0", "0,0"])
_NEARLY_A_NUMBER = r"^[-+\u2212]?[.,]?[0-9][0-9.,'\s]*([eE][-+]?[0-9]+)?%?$"
_GROUPED = r"^[-+]?[1-9][0-9]{{0,2}}(\{mark}[0-9]{{3}})+(\{other}[0-9]*)?$"
_DECIMAL = r"^[-+]?[0-9]*\{mark}[0-9]+([eE][-+]?[0-9]+)?$"
_TIME = re.compile(r"[T ]\d{1,2}:\d\d.*")
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/](\d{1,2})[-/](\d{4}|\d\d)", re.ASCII)
_NAMED_MONTH_FORMS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
MONTHS = 12


def shown(text: str) -> str:
    """A cell for a message: quoted, and cut short."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def parse_numbers(cells: pl.Series) -> pl.Series:
    """The finite number in each of a table's cells, or null.

    `1,234` is read by the decimal mark that the other cells use, and is null if they do not settle it.
    """
    numbers = cells.cast(pl.Float64, strict=False)
    if cells.filter(numbers.is_null()).str.contains(_NEARLY_A_NUMBER).any():
        cells = cells.str.replace("\u2212", "-").str.replace(r"\s*%$", "")
        cells = cells.str.replace_all(r"([0-9])[\s']([0-9]{3})\b", "${1}${2}")
        numbers = _with_decimal_points(cells).cast(pl.Float64, strict=False)
    return pl.select(pl.when(numbers.is_finite()).then(numbers)).to_series()


def _with_decimal_points(cells: pl.Series) -> pl.Series:
    cell = pl.first()
    text, is_doubtful = cell.str.replace(",", "."), pl.lit(False)
    for mark, other in (",.", ".,"):
        is_grouped = cell.str.contains(_GROUPED.format(mark=mark, other=other))
        is_decimal = cell.str.contains(_DECIMAL.format(mark=mark))
        marks_decimals = (is_decimal & ~is_grouped).any()
        other_does = (
            cell.str.contains(_DECIMAL.format(mark=other))
            & ~cell.str.contains(_GROUPED.format(mark=other, other=mark))
        ).any()
        is_thousands = is_grouped & (~is_decimal | (other_does & ~marks_decimals))
        ungrouped = cell.str.replace_all(mark, "", literal=True).str.replace(",", ".")
        text = pl.when(is_thousands).then(ungrouped).otherwise(text)
        if mark == ",":
            is_doubtful = is_grouped & is_decimal & (marks_decimals == other_does)
    return cells.to_frame().select(pl.when(~is_doubtful).then(text)).to_series()


def not_a_number(title: str, text: str) -> str:
    """Why `parse_numbers` gave nothing for a cell."""
    if re.fullmatch(r"[-+]?\d{1,3},\d{3}", text):
        return f"the comma in {title} {text} may mark decimals or thousands; write a point, or no mark"
    return f"{title} is {shown(text)}, which is not a number; correct it or leave it empty"


def parse_boolean(title: str, text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise InputError(f"{title} is {shown(text)}; write yes or no")
    return text.lower() in _YES


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """Whether a table writes 18/05/2020 and not 05/18/2020; None if its dates do not settle that."""
    dates = [found for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    day_first, month_first = (any(int(found[place]) > MONTHS for found in dates) for place in (1, 2))
    return day_first if day_first != month_first else None


def parse_date(title: str, text: str, is_day_first: bool | None) -> date:
    day = _TIME.sub("", text)
    forms: tuple[str, ...] = ("%Y %m %d", *_NAMED_MONTH_FORMS)
    if found := _DAY_AND_MONTH.fullmatch(day):
        first, second = int(found[1]), int(found[2])
        if is_day_first is None and first != second and max(first, second) <= MONTHS:
            raise InputError(f"{title} {text} may give the day or the month first; write it as YYYY-MM-DD")
        order = "%d %m" if is_day_first or (is_day_first is None and first > MONTHS) else "%m %d"
        forms = (f"{order} %Y", f"{order} %y")
    elif re.fullmatch(r"\d{1,2}\.\d{1,2}\.\d+", day):
        forms = ("%d %m %Y", "%d %m %y")
    elif re.fullmatch(r"\d{8}", day):
        forms = ("%Y%m%d",)
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"[-/., ]+", " ", day), form).date()
    raise InputError(f"{title} is {shown(text)}, which is not a date; write it as YYYY-MM-DD")
