"""Running one kind of loader on some paths."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.pending import settle
from caspdb.ingest.tally import Tally
from caspdb.schema.errors import UsageError
from caspdb.schema.rows import Connection
from caspdb.schema.work import Mapper, Progress

KINDS = (
    *("targets", "domains", "trims", "groups", "natives", "models", "templates", "scores", "unit_sets"),
    *("template_figures", "reference_alignments", "fold_verdicts", "assessor_ranks", "unit_flags"),
    *("confidences", "formulas", "rules"),
)
"""Each is a module of `loaders`, with a function `load(job, paths, **options)`."""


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
    job = Job(connection, registry.experiment_id(connection, experiment), kind, replace, mapper, progress)
    load(job, paths, **options)
    settle(job)
    return job.tally
