"""Four simulated rounds, taken through the ordinary ingest, score and report."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from caspdb.database import Database
from caspdb.schema.drafts import draft_of
from caspdb.schema.errors import CaspdbError
from caspdb.schema.rows import values
from caspdb.simulation.rounds import KINDS, Round, write_table
from caspdb.simulation.structure_text import pdb_file
from caspdb.simulation.targets import Group, model_errors
from caspdb.workers import local_mapper

ROUNDS = tuple(Round(number, target_count=18, group_count=12) for number in (1, 2, 3, 4))
NEWCOMER = Group("MyMethod", "MyMethod", is_server=False, error=0.9, model_count=2, is_threader=False)
_UNRELEASED = "T2003.pdb"
"""As in real rounds, a native is never released."""
_MARKER = "README.txt"
_NOTICE = "Everything here is simulated, and was written by `caspdb demo`.\n"

log = logging.getLogger("caspdb")


def build_demo(path: Path, jobs: int | None = None) -> Path:
    """Make the demo's database at `path` and its files beside it, and return the report's path.

    An existing database is never written to: the demo's own is reported on again, and any other refused.
    """
    folder = path.with_name(f"{path.stem}-demo")
    if path.exists():
        _require_demo(path)
        log.info("%s already holds the demo.", path)
    _claim(folder)
    if not path.exists():
        with draft_of(path) as draft:
            with Database(draft, write=True) as database:
                _fill(database, folder, ROUNDS, jobs)
            if path.exists():
                raise CaspdbError(f"another program made {path} meanwhile, and it is untouched")
            draft.rename(path)
    log.info("Drawing the report.")
    with Database(path) as database:
        database.report(folder / "report.html")
    return folder / "report.html"


def _require_demo(path: Path) -> None:
    with Database(path) as database:
        names = values(database.connection, "select name from experiment order by ordinal")
    if names != [each.name for each in ROUNDS]:
        raise CaspdbError(f"{path} is not the demo's, and is untouched; try `caspdb demo --db demo.duckdb`")


def _claim(folder: Path) -> None:
    marker = folder / _MARKER
    if folder.exists() and any(folder.iterdir()) and not (marker.is_file() and marker.read_text() == _NOTICE):
        raise CaspdbError(f"{folder} is not the demo's, and is untouched; try `caspdb demo --db demo.duckdb`")
    folder.mkdir(exist_ok=True)
    marker.write_text(_NOTICE)


def _fill(database: Database, folder: Path, rounds: Sequence[Round], jobs: int | None) -> None:
    for each in rounds:
        log.info("Simulating and loading %s.", each.name)
        shutil.rmtree(folder / each.name, ignore_errors=True)
        each.write(folder / each.name, local_mapper(jobs))
        (folder / each.name / "natives" / _UNRELEASED).unlink(missing_ok=True)
        for kind in KINDS:
            database.ingest(kind, each.name, folder / each.name / kind, jobs=jobs)
    first, last = rounds[0], rounds[-1]
    _enter_newcomer(database, last, folder / last.name / NEWCOMER.name)
    database.ingest_papers()
    log.info("Scoring.")
    database.score(jobs=jobs)
    database.score(first.name, measures="residues", jobs=jobs)
    _enter_assessment(database, first, folder / first.name)


def _enter_newcomer(database: Database, round_: Round, folder: Path) -> None:
    """A method run later on half the targets, with AlphaFold's file names and one failed download."""
    random = np.random.default_rng(0)
    for target in round_.targets()[1::2]:
        (folder / target.name).mkdir(parents=True)
        models = target.protein().copies(model_errors(target, NEWCOMER, round_.skill, random), random)
        for rank, model in enumerate(models):
            (folder / target.name / f"ranked_{rank}.pdb").write_bytes(pdb_file(model))
    (folder / target.name / f"ranked_{len(models)}.pdb").write_text("<html>404 Not Found</html>")
    database.ingest("models", round_.name, folder, group=NEWCOMER.name)


def _enter_assessment(database: Database, round_: Round, folder: Path) -> None:
    """A simulated assessor's ranking and score table: our values, blurred as another program's would be."""
    scores = database.view("model_scores", experiment=round_.name, unit=f"{round_.targets()[0].name}-D1")
    blurred = np.clip(
        scores["gdt_ts"].to_numpy() + np.random.default_rng(0).normal(0, 0.3, len(scores)), 0, 100
    )
    rows = zip(scores["unit"], scores["group_code"], scores["model_number"], blurred.round(2), strict=True)
    write_table(folder, "scores", "unit,group,model_number,gdt_ts", rows)
    by_error = sorted(round_.groups(), key=lambda group: group.error)
    write_table(
        folder, "assessor-ranks", "group,rank", ((g.code, rank) for rank, g in enumerate(by_error, 1))
    )
    for kind in ("scores", "assessor-ranks"):
        database.ingest(kind, round_.name, folder / kind)
