"""Loading group lists, and joining groups known by name alone to their numbers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.group_joining import delete_joined_groups, join_groups, obstacle
from caspdb.ingest.loaders.merging import Claim, Destination, merge
from caspdb.ingest.loaders.table_files import Entry, load_records
from caspdb.ingest.readers.group_list import Group, read_groups

_GROUP = Destination("predictor_group", ["group_id"])


def load(job: Job, paths: Sequence[Path], *, servers: bool = False) -> None:
    """With `servers`, every listed group is a server."""
    load_records(job, paths, read_groups, partial(_store, servers=servers))
    delete_joined_groups(job)


def _store(job: Job, entries: list[Entry[Group]], *, servers: bool) -> None:
    ids = registry.group_ids(job, (entry.record.code for entry in entries))
    unnumbered = registry.unnumbered_groups(job)
    claims = []
    for entry in entries:
        code, name, is_server = entry.record
        if servers and is_server is False:
            entry.reject(f"group {code} is listed as human; load the list without --servers")
        namesake = unnumbered.get((name or "").lower(), ids[code])
        if namesake != ids[code] and (reason := obstacle(job, namesake, ids[code])):
            entry.reject(f"{name} and {code} cannot be one group: {reason}; remove one of the two first")
        claims.append(Claim(entry, (ids[code],), {"name": name, "is_server": servers or is_server}))
    merge(job, _GROUP, claims)
    join_groups(job)
