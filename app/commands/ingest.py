"""`caspdb ingest`: a command per kind of input."""

from pathlib import Path
from typing import Annotated, Any

import typer

from caspdb.commands.options import Chain, Conformer, Db, Experiment, Jobs, Paths, open_database
from caspdb.commands.terminal import progress_bar, say, say_some

app = typer.Typer(
    help="Load files, folders or archives. The first ingest creates the database.", no_args_is_help=True
)

Replace = Annotated[bool, typer.Option("--replace", help="Let changed input replace what is stored.")]
Target = Annotated[str | None, typer.Option(help="The target of every file, if names do not say.")]

_PLAIN_KINDS = {
    "targets": "Sequences (FASTA) and target lists.",
    "domains": "The assessors' domain lists.",
    "trims": "Ranges left out of evaluation, with reasons.",
    "scores": "Official score tables, LGA output, or a CSV of scores.",
    "unit-sets": "Your own sets of units to analyse.",
    "template-figures": "Templates' coverage and identity, without coordinates.",
    "reference-alignments": "Target-template alignments by VAST, DALI and the like.",
    "fold-verdicts": "The assessor's verdicts on which models have the fold.",
    "assessor-ranks": "The assessor's ranking of groups.",
    "unit-flags": "Motif, BLAST and new-fold flags of units.",
    "confidences": "Groups' confidence in their models.",
    "formulas": "Ranking formulas, as weights on z-scores.",
    "rules": "Accuracy rules for home runs.",
}


def _ingest(db: Path | None, kind: str, experiment: str, paths: list[Path], **options: Any) -> None:
    with open_database(db, create=True) as database, progress_bar(f"Loading {kind}") as progress:
        tally = database.ingest(kind, experiment, paths, progress=progress, **options)
    say_some(tally.notes)
    rejections = [f"rejected {path}: {reason}" for path, reason in tally.rejections]
    say_some(rejections, ": caspdb sql 'from rejections'")
    say(f"{kind}: {tally}")
    if rejections:
        raise typer.Exit(1)


@app.command()
def models(
    experiment: Experiment,
    paths: Paths,
    group: Annotated[
        str | None, typer.Option(help="Enter every file as this group's: your own method.")
    ] = None,
    server: Annotated[bool, typer.Option("--server", help="The group given is a server.")] = False,
    target: Target = None,
    chain: Annotated[str | None, typer.Option(help="The models' chain. Default: chosen by sequence.")] = None,
    replace: Replace = False,
    jobs: Jobs = None,
    db: Db = None,
) -> None:
    """Predictions: TS, AL, PDB or mmCIF."""
    options = {"group": group, "is_server": server, "target": target, "chain": chain}
    _ingest(db, "models", experiment, paths, replace=replace, jobs=jobs, **options)


@app.command()
def natives(
    experiment: Experiment,
    paths: Paths,
    target: Target = None,
    chain: Chain = None,
    conformer: Conformer = None,
    replace: Replace = False,
    jobs: Jobs = None,
    db: Db = None,
) -> None:
    """Experimental structures, named for their targets or domains."""
    options = {"target": target, "chain": chain, "conformer": conformer}
    _ingest(db, "natives", experiment, paths, replace=replace, jobs=jobs, **options)


@app.command()
def templates(
    experiment: Experiment,
    paths: Paths,
    target: Target = None,
    replace: Replace = False,
    jobs: Jobs = None,
    db: Db = None,
) -> None:
    """Known structures: in a folder named for a target, or for all."""
    _ingest(db, "templates", experiment, paths, replace=replace, jobs=jobs, target=target)


@app.command()
def groups(
    experiment: Experiment,
    paths: Paths,
    servers: Annotated[bool, typer.Option("--servers", help="Every listed group is a server.")] = False,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Lists of groups' numbers and names."""
    _ingest(db, "groups", experiment, paths, replace=replace, servers=servers)


def _add_plain_command(kind: str, summary: str) -> None:
    @app.command(kind, help=summary)
    def command(experiment: Experiment, paths: Paths, replace: Replace = False, db: Db = None) -> None:
        _ingest(db, kind, experiment, paths, replace=replace)


for _kind, _summary in _PLAIN_KINDS.items():
    _add_plain_command(_kind, _summary)


@app.command()
def papers(db: Db = None) -> None:
    """The CASP3 paper's Tables 1 and 2, which ship with caspdb."""
    with open_database(db, create=True) as database:
        say(f"papers: {database.ingest_papers()}")
