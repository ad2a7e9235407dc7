"""Loading the assessor's word on which models have the right fold."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.assessments import read_fold_verdicts
from caspdb.ingest.readers.subjects import Subject

_VERDICT = Destination("fold_verdict", ["unit_id", "model_id"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_fold_verdicts, _store)


def _store(job: Job, entries: list[Entry[tuple[Subject, bool]]]) -> None:
    found = subject_ids.with_unit_ids(job, entries, [entry.record[0].unit for entry in entries])
    models = subject_ids.model_ids(job, [entry.record[0] for entry, _, _ in found])
    claims = [
        Claim(entry, (unit_id, model_id), {"is_correct": entry.record[1]})
        for (entry, _, unit_id), model_id in zip(found, models, strict=True)
    ]
    merge(job, _VERDICT, claims)
