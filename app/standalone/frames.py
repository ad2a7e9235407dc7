"""`compare` and `align` for Python: the commands' rows as polars frames."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from caspdb.paths import PathLike, existing_paths
from caspdb.schema.work import Progress, unwatched
from caspdb.scoring.methods import Options, Search
from caspdb.standalone.align import alignment_survey
from caspdb.standalone.compare import comparison_survey

if TYPE_CHECKING:
    import polars as pl


def compare(
    native: PathLike,
    models: PathLike | Iterable[PathLike],
    *,
    residues: str | None = None,
    measures: str | Iterable[str] | None = None,
    search: Search = "default",
    join_segments: bool = False,
    chain: str | None = None,
    conformer: int | None = None,
    counts: bool = False,
    per_residue: bool = False,
    jobs: int | None = None,
    progress: Progress = unwatched,
) -> "pl.DataFrame":
    """A row of scores for each model in some files, folders or archives, on all cores.

    `residues` is like "8-273,280-300", in the native's numbering. A file that cannot be used gets a row with
    no values, and the cause in the column `rejection`.
    """
    return comparison_survey(
        existing_paths(native)[0],
        existing_paths(models),
        residues=residues,
        measures=measures,
        options=Options(search, join_segments),
        chain=chain,
        conformer=conformer,
        counts=counts,
        per_residue=per_residue,
    ).frame(jobs, progress)


def align(
    native: PathLike,
    templates: PathLike | Iterable[PathLike],
    *,
    residues: str | None = None,
    chain: str | None = None,
    conformer: int | None = None,
    jobs: int | None = None,
    progress: Progress = unwatched,
) -> "pl.DataFrame":
    """Coverage, identity, SWALI, RMSD and TM-score of each template chain, in a frame like `compare`'s."""
    survey = alignment_survey(
        existing_paths(native)[0],
        existing_paths(templates),
        residues=residues,
        chain=chain,
        conformer=conformer,
    )
    return survey.frame(jobs, progress)
