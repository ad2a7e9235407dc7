"""Loading domain lists."""

from collections.abc import Sequence
from pathlib import Path

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import Claim, Key, Values, reconcile
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.loaders.targets import store_targets
from caspdb.ingest.loaders.unit_building import rebuild_units, replace_segments, stored_domains
from caspdb.ingest.ranges import format_ranges, parse_ranges
from caspdb.ingest.readers.domain_list import Domain, read_domains
from caspdb.schema.rows import insert, next_id, registered


def load(job: Job, paths: Sequence[Path]) -> None:
    load_records(job, paths, read_domains, _store)


def _store(job: Job, entries: list[Entry[Domain]]) -> None:
    targets = store_targets(job, [Entry(file, line, domain.target) for file, line, domain in entries])
    known = stored_domains(job, set(targets.values()))
    stored: dict[Key, Values] = {
        (domain.target_id, domain.number): {
            "ranges": format_ranges(domain.ranges),
            "category": domain.category,
        }
        for domain in known
    }
    claims = [
        Claim(
            entry,
            (targets[domain.target.name], domain.domain_number),
            {"ranges": format_ranges(domain.ranges), "category": domain.category},
        )
        for entry in entries
        if (domain := entry.record).ranges
    ]
    if changes := {key: claim.values for key, claim in reconcile(job, stored, claims).items()}:
        _write(job, changes, {(domain.target_id, domain.number): domain.domain_id for domain in known})
        rebuild_units(job, {target_id for target_id, _ in changes})


def _write(job: Job, changes: dict[Key, Values], ids: dict[Key, int]) -> None:
    if new := [key for key in changes if key not in ids]:
        ids = ids | {key: id_ for id_, key in enumerate(new, next_id(job.connection, "domain", "domain_id"))}
        rows = {"target_id": [key[0] for key in new], "domain_number": [key[1] for key in new]}
        insert(job.connection, "domain", rows | {"domain_id": [ids[key] for key in new]})
    categories = {
        "id": [ids[key] for key in changes],
        "stated": [row["category"] for row in changes.values()],
    }
    with registered(job.connection, "incoming", categories):
        job.connection.execute("update domain set category = stated from incoming where domain_id = id")
    replace_segments(job, "domain", {ids[key]: parse_ranges(row["ranges"]) for key, row in changes.items()})
