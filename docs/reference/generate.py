"""Write the reference pages beside this file: `python docs/reference/generate.py`."""

import inspect
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import typer.main

import caspdb
from caspdb import cli, measures
from caspdb.queries.catalogue import column_descriptions
from caspdb.queries.definitions import definitions
from caspdb.schema.tables import metadata

NOTICE = "<!-- Written by generate.py from the source. Do not edit. -->"
_EVERYWHERE = ("experiment", "source_file", "scoring_run")
"""Parents of so many tables that their lines would hide the rest of the diagram."""


def pages(database: caspdb.Database) -> dict[str, str]:
    parts = {
        "commands.md": _commands(),
        "python.md": _python(),
        "schema.md": _schema(database),
        "views.md": _views(database),
    }
    return {name: "\n\n".join([NOTICE, *blocks]) + "\n" for name, blocks in parts.items()}


def _commands() -> Iterator[str]:
    yield "# Commands"
    yield (
        "Results go to stdout, and messages to stderr. The exit status is 0 if all was done, 1 after a\n"
        "failure or a rejected input (the rest is kept), and 2 for wrong usage."
    )
    yield from _command(typer.main.get_command(cli.app), "caspdb")


def _command(command: Any, name: str) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for child_name, child in children.items():
            yield from _command(child, f"{name} {child_name}")
        return
    context = command.context_class(command, info_name=name, terminal_width=110)
    yield f"## {name}\n\n```text\n{command.get_help(context)}\n```"


def _python() -> Iterator[str]:
    yield "# Python reference\n\n[Python](../python.md) has examples."
    for module in (caspdb, measures):
        yield f"## {module.__name__}"
        for name in module.__all__:
            if callable(member := getattr(module, name)):
                yield _callable(name, member)
        if module is caspdb:
            methods = vars(caspdb.Database).items()
            yield from (_callable(f"Database.{name}", each) for name, each in methods if name[0] != "_")


def _callable(name: str, member: Any) -> str:
    is_error = inspect.isclass(member) and issubclass(member, Exception)
    parameters = [] if is_error else inspect.signature(member).parameters.values()
    plain = inspect.Signature(
        [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    )
    signature = re.sub(r"<function (\w+) at \w+>", r"\1", str(plain))
    return f"### {name}\n\n`{name}{signature}`\n\n{inspect.getdoc(member)}"


def _schema(database: caspdb.Database) -> Iterator[str]:
    yield "# Tables"
    yield f"Each line joins a row to those that point at it. Links to {', '.join(_EVERYWHERE)} are left out."
    links = {
        (column.info["parent"].partition(".")[0], table.name)
        for table in metadata.tables.values()
        for column in table.columns
        if "parent" in column.info
    }
    lines = (f"    {parent} --> {child}" for parent, child in sorted(links) if parent not in _EVERYWHERE)
    yield "\n".join(["```mermaid", "flowchart LR", *lines, "```"])
    for name, table in sorted(metadata.tables.items()):
        key = table.info["key"] or table.primary_key.columns.keys()
        yield f"## {name}\n\n{table.comment}" + f" Key: {', '.join(key)}." * bool(key)
        yield _table(("Column", "Type", "Meaning"), column_descriptions(database.connection, name))


def _views(database: caspdb.Database) -> Iterator[str]:
    yield "# Views"
    yield (
        "`caspdb views NAME` also gives the meaning of each column, and the SQL. `caspdb views --all`\n"
        "adds the macros and building blocks."
    )
    analyses = (each for each in definitions().values() if each.is_analysis)
    for topic, views in groupby(analyses, lambda each: each.topic):
        yield f"## {topic.capitalize()}"
        for view in views:
            columns = database.connection.view(view.name).columns
            listed = ", ".join(f"**{name}**" if name in view.grain else name for name in columns)
            source = f" Source: {view.source}." * bool(view.source)
            yield f"### {view.name}\n\n{view.question}{source} Version {view.version}.\n\nColumns: {listed}"
    yield "Bold columns together identify a row."
    yield "## Parameters\n\n`caspdb set NAME VALUE` changes one."
    defaults = database.sql("select name, value, description from parameter order by name")
    yield _table(("Parameter", "Default", "Meaning"), defaults.rows())


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, caspdb.Database(f"{folder}/a.duckdb", write=True) as empty:
        for file_name, text in pages(empty).items():
            Path(__file__).with_name(file_name).write_text(text, encoding="utf-8")
