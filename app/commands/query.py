"""Commands that read the views: `sql`, `views` and `export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from caspdb.commands.options import Db, Format, open_database
from caspdb.commands.printing import print_relation, print_rows
from caspdb.commands.terminal import progress_bar, say
from caspdb.paths import existing_paths
from caspdb.schema.errors import CaspdbError, UsageError

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[
        str | None, typer.Argument(help="SQL, a view, or a .sql file. Default, or -: standard input.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Read the SQL from a file.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow the SQL to change the database.")] = False,
    style: Format = "table",
    db: Db = None,
) -> None:
    """Run SQL, read-only unless asked, and print the rows."""
    from duckdb import InvalidInputException

    text = _query_text(query, file)
    with open_database(db, write=write) as database:
        try:
            relation = database.relation(text)
        except InvalidInputException as error:
            if "read-only mode" in str(error):
                raise CaspdbError("this SQL would change the database; pass --write to allow it") from error
            raise
        if relation is not None:
            print_relation(relation, style)


def _query_text(query: str | None, file: Path | None) -> str:
    from caspdb.queries.definitions import definitions

    if query and file:
        raise UsageError("give a query or a file, not both")
    if query and query.lower().endswith(".sql"):
        file = Path(query)
    if file:
        existing_paths(file)
        query = file.read_text(encoding="utf-8-sig")
    elif query == "-" or (query is None and not sys.stdin.isatty()):
        query = sys.stdin.read()
    if not query or not query.strip():
        raise UsageError("give a query, such as: caspdb sql 'from model_scores limit 5'")
    return f"from {query}" if query.strip().lower() in definitions() else query


@app.command()
def views(
    name: Annotated[str | None, typer.Argument(help="Show this view's question, columns and SQL.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="List building blocks and macros too.")] = False,
    style: Format = "table",
    db: Db = None,
) -> None:
    """List the views, or explain one."""
    from caspdb.queries.catalogue import column_descriptions
    from caspdb.queries.definitions import definition, definitions

    if name is None:
        listed = [each for each in definitions().values() if everything or each.is_analysis]
        rows = [(each.topic, each.name, each.version, each.question) for each in listed]
        print_rows(["topic", "view", "version", "question"], rows, style)
        return
    view = definition(name)
    with open_database(db) as database:
        columns = column_descriptions(database.connection, view.name)
    if style == "table":
        print(f"{view.name}, version {view.version}\n{view.question}\n")
    if columns:
        print_rows(["column", "type", "meaning"], columns, style)
    if style == "table":
        print(f"\n{view.text}", end="")


@app.command()
def export(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The folder to write.")],
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[VIEW]...", help="Default: every analysis.")
    ] = None,
    file_format: Annotated[
        Literal["csv", "parquet"], typer.Option("--format", "-f", help="The files' format.")
    ] = "csv",
    db: Db = None,
) -> None:
    """Write views to files, with their SQL and a manifest."""
    with open_database(db) as database, progress_bar("Exporting") as progress:
        files = database.export(out, names or (), file_format=file_format, progress=progress)
    say(f"Wrote {len(files)} of the views to {out}, with their SQL and manifest.json")
