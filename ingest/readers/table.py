"""Finding the header and the separator of a table, and cutting it into cells."""

import csv
import io
import re
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

import polars as pl

from caspdb.ingest.readers.cells import shown
from caspdb.ingest.sources import check_line_count
from caspdb.schema.errors import InputError

MAX_LINE_LENGTH = 200_000
MAX_COLUMNS = 1_000
MAX_TITLE_LINES = 50
_SEPARATORS = "\t;,|"
_CELLS_PER_CHUNK = 500_000
_NOT_DATA = re.compile(r"#(?!N/A|[A-Z/0]+[!?])|```|(?i:(grand )?totals?:?$)")
"""First cells of comments (but not spreadsheet errors, such as #REF!), code fences and rows of totals."""
_NOT_IN_KEYS = str.maketrans("", "", string.punctuation + string.whitespace + "\u00a0\ufeff")

Faults: TypeAlias = dict[int, str]
"""The cause and remedy for each line that cannot be used."""


class Layout(NamedTuple):
    """What one kind of table may look like."""

    columns: Mapping[str, str]
    """For each column, the titles that it may have besides its own name, the preferred ones first."""
    required: Sequence[str]
    """Columns that the header must have. `unit|target` asks for either."""
    headless: tuple[str, str] | None = None
    """For files with no header: a pattern that their rows match, and the titles to assume."""
    mend: Callable[[list[str], Mapping[str, int]], list[str]] | None = None
    """Repairs a row of the wrong width, given the columns' places. By default, short rows are filled."""
    free_text: str | None = None
    """A column that, if it is the last, may hold the separator without quotes."""

    def places(self, titles: Sequence[str]) -> dict[str, int]:
        """Where in a header each known column is."""
        keys = {column_key(title): place for place, title in enumerate(titles)}
        found = {name: [keys[key] for key in self.keys(name) if key in keys] for name in self.columns}
        return {name: places[0] for name, places in found.items() if places}

    def keys(self, column: str) -> list[str]:
        return f"{column} {self.columns[column]}".replace("_", "").split()


class Table(NamedTuple):
    titles: list[str]
    places: dict[str, int]
    lines: list[int]
    """Each row's line in the file, from 1."""
    cells: pl.Series
    """The text of every cell, row after row."""
    faults: Faults

    def column(self, place: int) -> pl.Series:
        return self.cells.gather_every(len(self.titles), place)


class _Header(NamedTuple):
    titles: list[str]
    separator: str | None
    """None for runs of white space."""
    body_start: int
    max_splits: int = -1
    """Limits splitting at white space, so that the last cell may hold some."""


def column_key(title: str) -> str:
    """A title without its case, spaces and punctuation, all of which get lost."""
    return title.lower().translate(_NOT_IN_KEYS)


def text_lines(content: bytes) -> list[str]:
    check_line_count(content)
    try:
        lines = io.StringIO(content.decode("utf-8-sig"), newline=None).readlines()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text; save the file as CSV UTF-8") from None
    if not any(map(str.strip, lines)):
        raise InputError("the file is empty")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise InputError(f"a line passes the limit of {MAX_LINE_LENGTH:,} characters")
    return lines


def read_table(lines: Sequence[str], layout: Layout) -> Table:
    """The rows under the header, less empty rows, comments, totals and repeats of the header."""
    header = _find_header(lines[:MAX_TITLE_LINES], layout)
    if _ends_in_untitled_column(lines, header):
        header.titles.append("")
    titles, places = header.titles, layout.places(header.titles)
    _check_titles(titles, places)
    faults: Faults = {}
    rows = _even_rows(_split_rows(lines, header, faults), header, places, layout, faults)
    numbers: list[int] = []
    chunks = [pl.Series(dtype=pl.String)]
    while chunk := list(islice(rows, _CELLS_PER_CHUNK // len(titles))):
        numbers += [number for number, _ in chunk]
        chunks.append(pl.Series([cell for _, row in chunk for cell in row], dtype=pl.String))
    if not numbers and not faults:
        raise InputError("the table has a header but no rows")
    return Table(titles, places, numbers, pl.concat(chunks).str.strip_chars(), faults)


def _find_header(lines: Sequence[str], layout: Layout) -> _Header:
    """The line and separator that give the most known titles. Prose has spaces, so they count last."""
    needs = [need.split("|") for need in layout.required]
    telltales = [key for column in needs[0] for key in layout.keys(column)]
    best: tuple[tuple[bool, int], _Header] | None = None
    for number, line in enumerate(lines, 1):
        if not any(map(column_key(line).__contains__, telltales)):
            continue
        for separator in [*(mark for mark in _SEPARATORS if mark in line), None]:
            titles = _titles(line, separator)
            places = layout.places(titles)
            merit = (separator is not None and len(titles) > 1, len(places))
            if all(places.keys() & need for need in needs) and (best is None or merit > best[0]):
                best = merit, _Header(titles, separator, number)
    found, assumed = best[1] if best else None, _assumed_header(lines, layout)
    if assumed and found and not _outranks(found, assumed, layout):
        return assumed
    if header := found or assumed:
        return header
    wanted = " and ".join(f"one of ({', '.join(need)})" if need[1:] else need[0] for need in needs)
    raise InputError(f"no header was found in the first {MAX_TITLE_LINES} lines; it must name: {wanted}")


def _outranks(found: _Header, assumed: _Header, layout: Layout) -> bool:
    """A title or a row of a headless file may hold a known word. A header has several, above the rows."""
    return found.body_start <= assumed.body_start and len(set(layout.places(found.titles).values())) > 1


def _assumed_header(lines: Sequence[str], layout: Layout) -> _Header | None:
    for index, line in enumerate(lines):
        if layout.headless and re.match(layout.headless[0], line):
            separator = next((mark for mark in _SEPARATORS if mark in line.strip()), None)
            titles = layout.headless[1].split()
            return _Header(titles, separator, index, len(titles) - 1)
    return None


def _titles(line: str, separator: str | None) -> list[str]:
    titles = [title.strip().strip('"').strip() for title in line.split(separator)]
    if separator and '"' in line and len(line) < csv.field_size_limit():
        titles = [
            title.strip() for title in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        ]
    while titles and not titles[-1]:
        titles.pop()
    return titles


def _ends_in_untitled_column(lines: Sequence[str], header: _Header) -> bool:
    """Whether the header's last separator opens a column that the first rows all fill, as an index does."""
    mark, start = header.separator, header.body_start
    if not (mark and start and lines[start - 1].rstrip("\n").endswith(mark)):
        return False
    rows = [line.rstrip(" \n") for line in lines[start : start + MAX_TITLE_LINES] if line.strip(f"{mark} \n")]
    return all(row.count(mark) == len(header.titles) and not row.endswith(mark) for row in rows)


def _check_titles(titles: Sequence[str], places: Mapping[str, int]) -> None:
    if len(titles) > MAX_COLUMNS:
        raise InputError(f"the table passes the limit of {MAX_COLUMNS:,} columns")
    keys = [column_key(title) for title in titles]
    for place in places.values():
        if keys.count(keys[place]) > 1:
            raise InputError(f"two columns are titled {shown(titles[place])}; remove or rename one")


def _split_rows(lines: Sequence[str], header: _Header, faults: Faults) -> Iterator[tuple[int, list[str]]]:
    body = islice(lines, header.body_start, None)
    if header.separator is None:
        yield from enumerate((line.split(None, header.max_splits) for line in body), header.body_start + 1)
        return
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True, strict=True)
    while (first := header.body_start + reader.line_num + 1) <= len(lines):
        try:
            yield first, next(reader)
        except csv.Error:
            last = header.body_start + reader.line_num
            faults[first] = f"a quoted cell does not end properly by line {last}; mend its quotation marks"


def _even_rows(
    rows: Iterator[tuple[int, list[str]]],
    header: _Header,
    places: Mapping[str, int],
    layout: Layout,
    faults: Faults,
) -> Iterator[tuple[int, list[str]]]:
    titles, width = header.titles, len(header.titles)
    ends_in_free_text = places.get(layout.free_text or "") == width - 1
    for number, row in rows:
        if not any(map(str.strip, row)) or _NOT_DATA.match(row[0]) or row[:width] == titles:
            continue
        if len(row) > width and not any(map(str.strip, row[width:])):
            row = row[:width]
        if len(row) > width and ends_in_free_text:
            row[width - 1 :] = [f"{header.separator or ''} ".join(row[width - 1 :])]
        if len(row) != width:
            row = layout.mend(row, places) if layout.mend else row + [""] * (width - len(row))
        if len(row) == width:
            yield number, row
        else:
            faults[number] = (
                f"the row has {len(row)} cells and the header {width}; "
                "give every column one cell, in quotes if it holds the separator"
            )
