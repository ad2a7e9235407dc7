"""The stored spelling of a name that a user typed, or an error that offers the right ones."""

from collections.abc import Sequence

from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection, values


def spelling_among(known: Sequence[str], what: str, name: str) -> str:
    for candidate in known:
        if candidate.lower() == name.strip().lower():
            return candidate
    raise UsageError.unknown(what, name, known)


def experiment_named(connection: Connection, name: str) -> str:
    return spelling_among(values(connection, "select name from experiment"), "experiment", name)


def group_named(connection: Connection, experiment: str | None, name: str) -> str:
    """The code of a group given by code, with or without its zeros, or failing that by name."""
    groups = connection.execute(
        "select group_code, group_name from predictors where experiment = coalesce(?, experiment)",
        [experiment],
    ).fetchall()
    spellings = [(code, code) for code, _ in groups] + [(code.lstrip("0"), code) for code, _ in groups]
    spellings += [(group_name, code) for code, group_name in groups if group_name]
    found = spelling_among([spelling for spelling, _ in spellings], "group", str(name))
    return str(next(code for spelling, code in spellings if spelling == found))
