"""Keeping text as text in CSV: a spreadsheet runs a cell that starts like a formula, unless it is marked."""

import re

FORMULA_START = r"^(\s*[-=+@]|[\t\r])"
_MARKED = r"'\1"


def as_text(value: str) -> str:
    return re.sub(FORMULA_START, _MARKED, value)


def as_text_sql(expression: str) -> str:
    """The same, for an SQL expression of type varchar."""
    return f"regexp_replace({expression}, '{FORMULA_START}', '''{_MARKED[1:]}')"
