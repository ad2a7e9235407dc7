"""Commands that look after a database: `status`, `set`, `order`, `check`, `upgrade` and `remove`."""

from typing import Annotated, Literal

import typer

from caspdb.commands.options import Db, Format, open_database
from caspdb.commands.printing import print_relation, print_rows
from caspdb.commands.terminal import say, say_some
from caspdb.paths import database_path

app = typer.Typer()


@app.command()
def status(style: Format = "table", db: Db = None) -> None:
    """Count what is loaded, scored and rejected in each experiment."""
    with open_database(db) as database:
        print_relation(database.connection.view("experiment_status").order("ordinal, experiment"), style)
        say_some(database.data_gaps())


@app.command("set", context_settings={"ignore_unknown_options": True})
def set_parameter(
    name: Annotated[str | None, typer.Argument(help="The parameter. Without it, list them all.")] = None,
    value: Annotated[
        str | None, typer.Argument(help="Its new value. Without it, show the present one.")
    ] = None,
    style: Format = "table",
    db: Db = None,
) -> None:
    """List or change the cut-offs and unit sets that views use."""
    with open_database(db, write=value is not None) as database:
        if name is not None and value is not None:
            database.set_parameter(name, value)
        print_rows(["name", "value", "description"], database.parameters(name), style)


@app.command()
def order(
    experiment: Annotated[str, typer.Argument(help="The experiment.")],
    ordinal: Annotated[int, typer.Argument(help="Its place in time: larger is later.")],
    db: Db = None,
) -> None:
    """Place an experiment in time, if its name does not."""
    with open_database(db, write=True) as database:
        database.set_order(experiment, ordinal)


@app.command()
def check(db: Db = None) -> None:
    """Verify the database's keys, links and scores."""
    with open_database(db) as database:
        problems = database.check()
    print("\n".join(problems) or "ok")
    if problems:
        raise typer.Exit(1)


@app.command()
def upgrade(db: Db = None) -> None:
    """Migrate the tables and rebuild the views for this release."""
    from caspdb import database_file

    path = database_path(db)
    say(
        f"Upgraded {path}."
        if database_file.upgrade(path)
        else f"{path} was up to date; its views are rebuilt."
    )


@app.command()
def remove(
    kind: Annotated[
        Literal["model", "group", "target", "experiment"], typer.Argument(help="What to remove.")
    ],
    name: Annotated[str, typer.Argument(help="Its name: T0951TS043_1, 043, T0951 or CASP13.")],
    experiment: Annotated[
        str | None, typer.Option("--experiment", "-e", help="The experiment it is in.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    db: Db = None,
) -> None:
    """Delete something, with all that depends on it."""
    with open_database(db, write=True) as database:
        removal = database.removal(kind, name, experiment)
        say("Rows to delete: " + ", ".join(f"{n:,} of {table}" for table, n in removal.row_counts().items()))
        if not yes:
            typer.confirm("Delete them?", abort=True, err=True)
        removal.run()
    say(f"Removed {kind} {name}.")
