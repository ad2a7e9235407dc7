"""Keeping text as text in CSV.

A spreadsheet runs a cell that starts like a formula, unless it is marked. A terminal obeys escapes.
"""

import re

FORMULA_START = r"^(\s*[-=+@]|[\t\r])"
CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f" + "\u202a-\u202e\u2066-\u2069"
"""The inside of a character class, for Python or DuckDB. Tab and line feed are not in it."""
_MARKED = r"'\1"


def as_text(value: str) -> str:
    return re.sub(FORMULA_START, _MARKED, value)


def as_text_sql(expression: str) -> str:
    """The same for an SQL expression of type varchar, with U+FFFD in place of each control character."""
    marked = f"regexp_replace({expression}, '{FORMULA_START}', '''{_MARKED[1:]}')"
    inert = f"regexp_replace({marked}, '[{CONTROLS}]', '\ufffd', 'g')"
    return f"if(regexp_matches({expression}, '{FORMULA_START}|[{CONTROLS}]'), {inert}, {expression})"
