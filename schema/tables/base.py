"""The vocabulary in which tables are declared.

DuckDB enforces some keys and `caspdb check` the rest, for two reasons. An index on a bulk table costs ten
times the table. And DuckDB cannot delete a row and its referrers in one transaction, so rows that are
replaced in everyday use (a model, a unit, a template) are pointed at by `link`, not `foreign_key`.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import CheckConstraint, Column, ForeignKey, Integer, MetaData, Table
from sqlalchemy.schema import SchemaItem

metadata = MetaData()


def table(name: str, comment: str, *items: SchemaItem, key: Sequence[str] = ()) -> Table:
    """A table. `key` names columns that are unique together, NULLs equal, but not indexed."""
    return Table(name, metadata, *items, comment=comment, info={"key": tuple(key)})


def column(name: str, kind: Any, comment: str, *, null: bool = False, primary: bool = False) -> Column[Any]:
    return Column(name, kind, comment=comment, nullable=null, primary_key=primary, autoincrement=False)


def identity(name: str) -> Column[int]:
    """A surrogate key. Writers number rows themselves: a sequence default can make a crash fatal."""
    return column(name, Integer, "Identifies the row within this database.", primary=True)


def foreign_key(parent: str, comment: str) -> Column[int]:
    """A reference to `table.column` that DuckDB enforces."""
    name = parent.partition(".")[2]
    return Column(name, Integer, ForeignKey(parent), comment=comment, nullable=False, info={"parent": parent})


def link(parent: str, comment: str, *, null: bool = False) -> Column[int]:
    """A reference to `table.column` that `caspdb check` verifies."""
    return Column(parent.partition(".")[2], Integer, comment=comment, nullable=null, info={"parent": parent})


def one_of(name: str, *values: str) -> CheckConstraint:
    return CheckConstraint(f"{name} in {values!r}")


def origin() -> tuple[SchemaItem, ...]:
    """Where a number came from: a scoring run or an imported file, never both."""
    return (
        link("scoring_run.run_id", "The run that computed it; NULL if imported.", null=True),
        link("source_file.source_id", "The file it was imported from; NULL if computed.", null=True),
        CheckConstraint("(run_id is null) != (source_id is null)"),
    )
