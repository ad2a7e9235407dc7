"""Running one kind of loader on some paths."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.pending import settle
from caspdb.ingest.tally import Tally
from caspdb.schema.errors import InputError, UsageError
from caspdb.schema.rows import Connection
from caspdb.schema.work import Mapper, Progress

KINDS = (
    *("targets", "domains", "trims", "groups", "natives", "models", "templates", "scores", "unit_sets"),
    *("template_figures", "reference_alignments", "fold_verdicts", "assessor_ranks", "unit_flags"),
    *("confidences", "formulas", "rules"),
)
"""Each is a module of `loaders`, with a function `load(job, paths, **options)`."""
_ANNOTATIONS = (
    "trims",
    "unit_sets",
    "template_figures",
    "reference_alignments",
    "fold_verdicts",
    "unit_flags",
)
"""Kinds that are typed by hand, and usually speak of targets and units that are already loaded."""


def run_ingest(
    connection: Connection,
    kind: str,
    experiment: str,
    paths: Sequence[Path],
    replace: bool,
    mapper: Mapper,
    progress: Progress,
    options: dict[str, Any],
) -> Tally:
    if (kind := kind.replace("-", "_")) not in KINDS:
        raise UsageError.unknown("kind of input", kind, KINDS)
    load = import_module(f"caspdb.ingest.loaders.{kind}").load
    if unknown := options.keys() - (known := load.__kwdefaults__ or {}).keys():
        raise UsageError.unknown(f"option for {kind}", min(unknown), known)
    known_before = _names(connection)
    job = Job(connection, registry.experiment_id(connection, experiment), kind, replace, mapper, progress)
    load(job, paths, **options)
    settle(job)
    tally = job.tally
    if not (tally.loaded or tally.unchanged or tally.rejections):
        raise InputError(f"found nothing to load as {kind} in {', '.join(map(str, paths))}")
    for what, name in sorted(_names(connection) - known_before):
        if what == "experiment" or (kind in _ANNOTATIONS and any(each == what for each, _ in known_before)):
            tally.notes.append(f"created the {what} {name}")
    return tally


def _names(connection: Connection) -> set[tuple[str, str]]:
    """A mistyped name makes a new thing, so the user is told of those that were perhaps not meant."""
    query = """select 'experiment', name from experiment
        union select 'target', name from target union select 'unit', name from unit where kind = 'domain'"""
    return set(connection.execute(query).fetchall())
