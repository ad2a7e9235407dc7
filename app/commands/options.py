"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from caspdb.paths import database_path

if TYPE_CHECKING:
    from caspdb.database import Database

DB_HELP = "The database file. Default: $CASPDB_DATABASE, else casp.duckdb."


def _here_or_before_the_command(context: typer.Context, path: Path | None) -> Path | None:
    return path or context.find_root().params.get("db")


Db = Annotated[
    Path | None, typer.Option("--db", metavar="FILE", help=DB_HELP, callback=_here_or_before_the_command)
]
Paths = Annotated[list[Path], typer.Argument(exists=True, help="Files, folders or archives.")]
Experiment = Annotated[str, typer.Option("--experiment", "-e", help="The experiment, such as CASP13.")]
AnyExperiment = Annotated[str | None, typer.Option("--experiment", "-e", help="Only this experiment.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Cores to use. Default: all.")]
Format = Annotated[Literal["table", "csv", "json"], typer.Option("--format", "-f", help="How to print rows.")]
Measures = Annotated[
    str | None,
    typer.Option(
        help="Only these, between commas: gdt, tm_score, lddt, alignment, contacts, or any measure."
    ),
]
GdtSearch = Annotated[
    Literal["default", "paper"],
    typer.Option(help="The GDT search: ours, or the CASP8 paper's to the letter."),
]
JoinSegments = Annotated[
    bool, typer.Option("--join-segments", help="Score a model's segments as one where they do not clash.")
]
Chain = Annotated[str | None, typer.Option(help="The native's chain. Default: chosen by sequence.")]
Conformer = Annotated[
    int | None, typer.Option(min=1, help="The conformer of an NMR native. Default: the first.")
]


def open_database(db: Path | None, *, write: bool = False, create: bool = False) -> "Database":
    """Only an ingest creates the file: for any other command, a missing one is a mistyped path."""
    from caspdb.database import Database
    from caspdb.database_file import require_file

    if not create:
        require_file(database_path(db))
    return Database(db, write=write or create)
