"""Writing a query's rows to a file."""

from pathlib import Path

from duckdb import DuckDBPyRelation

from caspdb.queries.spreadsheet import as_text, as_text_sql
from caspdb.schema.rows import quoted

_MAY_HOLD_TEXT = ("varchar", "enum", "blob", "list", "array", "struct", "map", "union", "variant")


def write_csv(rows: DuckDBPyRelation, path: Path) -> None:
    """CSV with a header, in which no text is taken for a formula."""
    columns = []
    for place, (name, kind) in enumerate(zip(rows.columns, rows.types, strict=True), start=1):
        value = as_text_sql(f"#{place}::varchar") if kind.id in _MAY_HOLD_TEXT else f"#{place}"
        columns.append(f"{value} as {quoted(as_text(name))}")
    rows.project(", ".join(columns)).write_csv(str(path), header=True)
