"""Commands that draw: `plot` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

from caspdb.commands.options import AnyExperiment, Db, open_database
from caspdb.commands.printing import print_rows
from caspdb.commands.terminal import progress_bar, say

app = typer.Typer()


@app.command()
def plot(
    name: Annotated[str | None, typer.Argument(help="The figure. Without it, list them all.")] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="A .svg, .pdf or .png file. Default: NAME.svg."),
    ] = None,
    experiment: AnyExperiment = None,
    unit: Annotated[str | None, typer.Option(help="The unit of gdt-curves.")] = None,
    group: Annotated[str | None, typer.Option(help="A group to show in gdt-curves or ranking.")] = None,
    db: Db = None,
) -> None:
    """Draw a figure from the views."""
    from caspdb.queries.figures.gallery import FIGURES

    if name is None:
        print_rows(["figure", "shows"], [(name, figure.title) for name, figure in FIGURES.items()], "table")
        return
    out = out or Path(f"{name}.svg")
    with open_database(db) as database:
        database.plot(name, out, experiment=experiment, unit=unit, group=group)
    say(f"Wrote {out}")


@app.command()
def report(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The page to write.")] = Path(
        "report.html"
    ),
    db: Db = None,
) -> None:
    """Write the figures, key tables and provenance as one offline HTML page."""
    with open_database(db) as database, progress_bar("Drawing") as progress:
        database.report(out, progress=progress)
    say(f"Wrote {out}")
