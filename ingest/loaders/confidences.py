"""Loading groups' bets on their own models."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.assessments import read_confidences
from caspdb.ingest.readers.subjects import Subject

_MODEL = Destination("model", ["model_id"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_confidences, _store)


def _store(job: Job, entries: list[Entry[tuple[Subject, float]]]) -> None:
    models = subject_ids.model_ids(job, [entry.record[0] for entry in entries])
    claims = [
        Claim(entry, (model_id,), {"confidence": entry.record[1]})
        for entry, model_id in zip(entries, models, strict=True)
    ]
    merge(job, _MODEL, claims)
