"""`caspdb score`."""

from typing import Annotated

import typer

from caspdb.commands.options import AnyExperiment, Db, GdtSearch, Jobs, JoinSegments, Measures, open_database
from caspdb.commands.terminal import progress_bar, say, say_some

app = typer.Typer()


@app.command()
def score(
    experiment: AnyExperiment = None,
    measures: Measures = None,
    search: GdtSearch = "default",
    join_segments: JoinSegments = False,
    per_residue: Annotated[
        bool, typer.Option("--per-residue", help="Store each residue's scores too.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this dask scheduler.")
    ] = None,
    db: Db = None,
) -> None:
    """Compute the scores that are missing, committing as it goes."""
    with open_database(db, write=True) as database, progress_bar("Scoring") as progress:
        scored = database.score(
            experiment,
            measures=measures,
            search=search,
            join_segments=join_segments,
            per_residue=per_residue,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
        say_some(database.data_gaps(experiment))
    say(str(scored))
