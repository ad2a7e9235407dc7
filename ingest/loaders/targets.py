"""Loading sequences and target lists."""

import operator
from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Destination, Settlers, merge
from caspdb.ingest.loaders.pending import unmap_targets
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.target_list import Target, read_targets

_TARGET = Destination("target", ["target_id"])
# Each choice gives the same result in either order. A protein may have several PDB entries.
_SETTLERS: Settlers = {
    "is_cancelled": operator.or_,
    "pdb_code": min,
    "description": lambda *texts: max(texts, key=lambda text: (len(text), text)),
}


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_targets, store_targets)


def store_targets(job: Job, entries: Sequence[Entry[Target]]) -> dict[str, int]:
    """Merge what the entries say of their targets, and return the targets' ids."""
    ids = registry.target_ids(job, (entry.record.name for entry in entries))
    claims = [
        Claim(entry, (ids[entry.record.name],), dict(zip(Target._fields[1:], entry.record[1:], strict=True)))
        for entry in entries
    ]
    former = merge(job, _TARGET, claims, _SETTLERS)
    resequenced = {
        key[0]
        for entry, key, values in claims
        if not entry.is_rejected
        and key in former
        and values["sequence"] not in (None, former[key]["sequence"])
    }
    if resequenced:
        unmap_targets(job.connection, sorted(resequenced))
    return ids
