"""Reading a small table row by row, so that one bad row does not cost the others."""

import math
from collections.abc import Callable, Sequence
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from caspdb.ingest.readers import cells
from caspdb.ingest.readers.table import Faults, Layout, Table, read_table
from caspdb.schema.errors import InputError

Record = TypeVar("Record")
MAX_INTEGER = 9_999_999


class Records(NamedTuple, Generic[Record]):
    by_line: dict[int, Record]
    faults: Faults
    notes: Sequence[str] = ()


class Row(NamedTuple):
    """One row's cells by column name. A column that is absent reads like an empty cell."""

    texts: dict[str, str]
    numbers: dict[str, float | None]
    is_day_first: bool | None

    def text(self, column: str) -> str | None:
        text = self.texts.get(column, "")
        return None if text.lower() in cells.MISSING else text

    def needed(self, column: str) -> str:
        return given(column, self.text(column))

    def number(self, column: str, low: float = -math.inf, high: float = math.inf) -> float | None:
        if (text := self.text(column)) is None:
            return None
        if (number := self.numbers[column]) is None:
            raise InputError(cells.not_a_number(column, text))
        if not low <= number <= high:
            raise InputError(f"{column} is {cells.shown(text)}; it must be from {low:,} to {high:,}")
        return number

    def integer(self, column: str, low: int = 0, high: int = MAX_INTEGER) -> int | None:
        number = self.number(column, low, high)
        if number is not None and not number.is_integer():
            raise InputError(f"{column} is {number}; it must be a whole number")
        return None if number is None else int(number)

    def boolean(self, column: str) -> bool | None:
        text = self.text(column)
        return None if text is None else cells.parse_boolean(column, text)

    def day(self, column: str) -> date | None:
        text = self.text(column)
        return None if text is None else cells.parse_date(column, text, self.is_day_first)


def given(column: str, value: Record | None) -> Record:
    if value is None:
        raise InputError(f"the {column} is missing; fill it in")
    return value


def read_records(lines: Sequence[str], layout: Layout, parse: Callable[[Row], Record]) -> Records[Record]:
    return parse_rows(read_table(lines, layout), parse)


def parse_rows(table: Table, parse: Callable[[Row], Record]) -> Records[Record]:
    texts, numbers = table.cells.to_list(), cells.parse_numbers(table.cells).to_list()
    is_day_first = cells.day_comes_first(texts)
    records = Records[Record]({}, table.faults)
    for start, line in zip(range(0, len(texts), len(table.titles)), table.lines, strict=True):
        row = Row(
            {column: texts[start + place] for column, place in table.places.items()},
            {column: numbers[start + place] for column, place in table.places.items()},
            is_day_first,
        )
        try:
            records.by_line[line] = parse(row)
        except InputError as error:
            records.faults[line] = str(error)
    return records


def whole(records: Records[Record]) -> Records[Record]:
    """For tables whose rows mean something else when one is lacking: all of them, or none."""
    if records.faults:
        line, reason = min(records.faults.items())
        raise InputError(f"line {line}: {reason} (the rows belong together, so none was loaded)")
    return records
