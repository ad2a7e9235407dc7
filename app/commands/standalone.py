"""Commands that need no database: `compare` and `align`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from caspdb.commands.options import Chain, Conformer, Format, GdtSearch, Jobs, JoinSegments, Measures, Paths
from caspdb.commands.printing import print_rows
from caspdb.commands.terminal import progress_bar, say, say_some

if TYPE_CHECKING:
    from caspdb.standalone.survey import Survey

app = typer.Typer()

NativePath = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The experimental structure.")]
Residues = Annotated[str | None, typer.Option(help="Only these of the native's residues: 8-273,280-300.")]


@app.command()
def compare(
    native: NativePath,
    models: Paths,
    residues: Residues = None,
    measures: Measures = None,
    search: GdtSearch = "default",
    join_segments: JoinSegments = False,
    chain: Chain = None,
    conformer: Conformer = None,
    counts: Annotated[bool, typer.Option("--counts", help="Add the 20 GDT counts.")] = False,
    per_residue: Annotated[
        bool, typer.Option("--per-residue", help="Print a row per residue instead.")
    ] = False,
    jobs: Jobs = None,
    style: Format = "table",
) -> None:
    """Score models against a native, with no database."""
    from caspdb.scoring.methods import Options
    from caspdb.standalone.compare import comparison_survey

    survey = comparison_survey(
        native,
        models,
        residues=residues,
        measures=measures,
        options=Options(search, join_segments),
        chain=chain,
        conformer=conformer,
        counts=counts,
        per_residue=per_residue,
    )
    _print(survey, jobs, style)


@app.command()
def align(
    native: NativePath,
    templates: Paths,
    residues: Residues = None,
    chain: Chain = None,
    conformer: Conformer = None,
    jobs: Jobs = None,
    style: Format = "table",
) -> None:
    """Superpose templates on a native by structure alone, with no database."""
    from caspdb.standalone.align import alignment_survey

    _print(
        alignment_survey(native, templates, residues=residues, chain=chain, conformer=conformer), jobs, style
    )


def _print(survey: "Survey", jobs: int | None, style: str) -> None:
    with progress_bar("Measuring") as progress:
        rows = list(survey.rows(jobs, progress))
    print_rows(survey.columns, rows, style)
    tally = survey.tally
    say_some(tally.notes)
    for path, reason in tally.rejections:
        say(f"rejected {path}: {reason}")
    if tally.skipped or tally.rejections:
        say(
            f"files: {tally.loaded:,} measured, {tally.skipped:,} skipped, {len(tally.rejections):,} rejected"
        )
    if tally.rejections:
        raise typer.Exit(1)
