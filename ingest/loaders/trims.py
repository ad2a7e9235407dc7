"""Loading the ranges that assessors left out."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Destination, merge_sets
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.loaders.unit_building import rebuild_units
from caspdb.ingest.readers.domain_list import Trim, read_trims

_TRIM = Destination("residue_trim", ["target_id", "first_position", "last_position", "reason"])


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_trims, _store)


def _store(job: Job, entries: list[Entry[Trim]]) -> None:
    targets = registry.target_ids(job, (entry.record.unit.target for entry in entries))
    lengths = dict(job.connection.execute("select target_id, length(sequence) from target").fetchall())
    claims = []
    for entry in entries:
        unit, ranges, reason = entry.record
        if (length := lengths[targets[unit.target]]) and max(last for _, last in ranges) > length:
            entry.reject(f"the trim runs past the {length} residues of {unit.target}; mend its ranges")
        values = {"domain_number": unit.domain_number}
        claims += [Claim(entry, (targets[unit.target], *ends, reason), values) for ends in ranges]
    rebuild_units(job, {target_id for (target_id,) in merge_sets(job, _TRIM, claims, may_grow=True)})
