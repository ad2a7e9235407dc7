"""Rows on stdout, as an aligned table, CSV or JSON."""

import csv
import json
import math
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from caspdb.commands.terminal import printable, say
from caspdb.queries.spreadsheet import as_text

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

MAX_TABLE_ROWS = 1_000
"""On a terminal. In a pipe or file, a table has every row."""
_LONGEST_RULE = 40

Row = Sequence[object]


def print_rows(columns: Sequence[str], rows: Iterable[Row], style: str) -> None:
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[style](columns, rows)


def print_relation(relation: "DuckDBPyRelation", style: str) -> None:
    if style != "csv":
        print_rows(relation.columns, chain.from_iterable(iter(lambda: relation.fetchmany(10_000), [])), style)
        return
    from caspdb.queries.files import write_csv

    with tempfile.TemporaryDirectory() as folder:
        write_csv(relation, path := Path(folder) / "rows.csv")
        with path.open(encoding="utf-8", newline="") as file:
            shutil.copyfileobj(file, sys.stdout)


def _print_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in chain([columns], rows):
        writer.writerow([as_text(printable(value)) if isinstance(value, str) else value for value in row])


def _print_json(columns: Sequence[str], rows: Iterable[Row]) -> None:
    print("[", end="")
    for place, row in enumerate(rows):
        record = dict(zip(columns, map(_json_value, row), strict=True))
        print(",\n " * bool(place) + json.dumps(record, default=str), end="")
    print("]")


def _json_value(value: object) -> object:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value


def _print_table(columns: Sequence[str], rows: Iterable[Row]) -> None:
    rows = iter(rows)
    shown = list(islice(rows, MAX_TABLE_ROWS if sys.stdout.isatty() else None))
    cells = [_table_column(name, [row[place] for row in shown]) for place, name in enumerate(columns)]
    blocks = _blocks(cells, shutil.get_terminal_size().columns) if sys.stdout.isatty() else [cells]
    print(
        "\n\n".join(
            "\n".join("  ".join(line).rstrip() for line in zip(*block, strict=True)) for block in blocks
        )
    )
    if next(rows, None) is not None:
        say(f"These are the first {MAX_TABLE_ROWS:,} rows; --format csv gives all.")


def _blocks(columns: list[list[str]], width: int) -> list[list[list[str]]]:
    """Columns past the terminal's width go in a further table, which repeats the first. Prose wraps."""
    blocks = [columns[:2]]
    for column in columns[2:]:
        is_prose = column is columns[-1] and len(column[0]) > _LONGEST_RULE
        if not is_prose and sum(len(each[0]) + 2 for each in blocks[-1]) + len(column[0]) > width:
            blocks.append([columns[0]])
        blocks[-1].append(column)
    return blocks


def _table_column(name: str, values: list[object]) -> list[str]:
    is_numeric = any(
        isinstance(value, int | float | Decimal) and not isinstance(value, bool) for value in values
    )
    largest = max((abs(value) for value in values if isinstance(value, float)), default=0)
    texts = [_cell(value, 2 if largest >= 10 else 3) for value in (name, *values)]
    width = max(map(len, texts))
    header, *body = (text.rjust(width) if is_numeric else text.ljust(width) for text in texts)
    return [header, ("-" * min(width, _LONGEST_RULE)).ljust(width), *body]


def _cell(value: object, decimals: int) -> str:
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 10**-decimals and decimals > 2 else f"{value:.{decimals}f}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(" ".join(str(value).split()))
