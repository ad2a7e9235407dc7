"""Loading structure alignments of targets and templates, made by other programs."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Destination, merge_sets
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.template_tables import ReferencePair, read_reference_alignments
from caspdb.schema.staleness import forget_threading

_PAIR = Destination("reference_pair", ["target_id", "template_name", "method", "position"], has_source=True)


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_reference_alignments, _store)


def _store(job: Job, entries: list[Entry[ReferencePair]]) -> None:
    targets = registry.target_ids(job, (entry.record.target for entry in entries))
    claims = []
    for entry in entries:
        target, template, method, position, number, code = entry.record
        values = {"template_number": number, "template_insertion_code": code}
        claims.append(Claim(entry, (targets[target], template, method, position), values))
    changed = merge_sets(job, _PAIR, claims, name_width=3, may_grow=False)
    forget_threading(job.connection, {target_id for target_id, _, _ in changed})
