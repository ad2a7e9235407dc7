"""Merging what files say with what is stored: blanks are filled, and conflicts need --replace."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.table_files import Entry, record_sources
from caspdb.ingest.readers.cells import shown
from caspdb.schema.rows import insert, registered

Key: TypeAlias = tuple[Any, ...]
Values: TypeAlias = dict[str, Any]
Settlers: TypeAlias = Mapping[str, Callable[[Any, Any], Any]]
"""For columns in which a difference is no conflict, how to choose between the old value and the new."""

_NO_SETTLERS: Settlers = {}


class Claim(NamedTuple):
    """What an entry says of one stored row. None is "not stated"."""

    entry: Entry[Any]
    key: Key
    values: Values


class Destination(NamedTuple):
    table: str
    key: Sequence[str]
    has_source: bool = False
    """Whether rows point at their file. Computed rows of such a table are left alone."""
    condition: str = "true"
    """SQL that picks the rows which a load may read or change."""


def conflict(column: str, old: object, new: object, *, is_stored: bool) -> str:
    if is_stored:
        return f"{column} is {shown(str(new))} but {shown(str(old))} is stored; use --replace to change it"
    return f"{column} is {shown(str(new))} but an earlier row gives {shown(str(old))}; remove one of them"


def reconcile(
    job: Job, stored: Mapping[Key, Values], claims: Iterable[Claim], settlers: Settlers = _NO_SETTLERS
) -> dict[Key, Claim]:
    """The rows that must be written, whole. Entries that conflict are rejected."""
    stated: dict[Key, Values] = defaultdict(dict)
    changes: dict[Key, Claim] = {}
    changers: list[tuple[Key, Entry[Any]]] = []
    for entry, key, values in claims:
        if entry.is_rejected:
            continue
        old = changes[key].values if key in changes else stored.get(key)
        new = dict(old or dict.fromkeys(values))
        for column, value in values.items():
            is_stored = column not in stated[key]
            if value is None or value == new[column]:
                continue
            if new[column] is None or (job.replace and is_stored):
                new[column] = value
            elif column in settlers:
                new[column] = settlers[column](new[column], value)
            else:
                entry.reject(conflict(column, new[column], value, is_stored=is_stored))
        if not entry.is_rejected:
            stated[key] |= {column: value for column, value in values.items() if value is not None}
            if new != old:
                changes[key] = Claim(entry, key, new)
                changers.append((key, entry))
    changes = {key: claim for key, claim in changes.items() if claim.values != stored.get(key)}
    for key, entry in changers:
        if key in changes:
            entry.file.changed.add(entry.line)
    return changes


def merge(
    job: Job, destination: Destination, claims: Sequence[Claim], settlers: Settlers = _NO_SETTLERS
) -> dict[Key, Values]:
    """Insert or update a row for each claim. Returns the former values of the rows that changed."""
    if not claims:
        return {}
    stored = _fetch(job, destination, claims, len(destination.key))
    changes = reconcile(job, stored, claims, settlers)
    _write(job, destination, [claim for key, claim in changes.items() if key not in stored], is_new=True)
    _write(job, destination, [claim for key, claim in changes.items() if key in stored], is_new=False)
    return {key: stored.get(key, {}) for key in changes}


def merge_sets(
    job: Job, destination: Destination, claims: Sequence[Claim], *, name_width: int = 1, may_grow: bool
) -> set[Key]:
    """Merge rows that form sets, named by the first columns of their key. Returns those that changed.

    With --replace a set becomes just what the files list. Without, only one that `may_grow` takes new rows.
    """
    if not claims:
        return set()
    stored = _fetch(job, destination, claims, name_width)
    listed = {claim.key for claim in claims}
    if not may_grow:
        _reject_unclear_sets(job, stored, claims, name_width)
    changed = {key[:name_width] for key in merge(job, destination, claims)}
    if faulty := [claim.entry.file for claim in claims if claim.entry.file.faults]:
        if job.replace and stored.keys() - listed:
            job.tally.notes.append(
                f"{faulty[0].path}: stored rows that it omits stay until all its rows load"
            )
    elif job.replace and (dropped := stored.keys() - listed):
        _delete(job, destination, dropped)
        shrunk = {key[:name_width] for key in dropped}
        changed |= shrunk
        for entry, key, _ in claims:
            if key[:name_width] in shrunk:
                entry.file.changed.add(entry.line)
    return changed


def _reject_unclear_sets(
    job: Job, stored: dict[Key, Values], claims: Sequence[Claim], name_width: int
) -> None:
    """Reject every row of a set that contradicts itself, or, without --replace, what is stored."""
    listed = {claim.key: claim.values for claim in claims}
    differing = {key[:name_width] for key in stored | listed if stored.get(key) != listed.get(key)}
    redefined = set() if job.replace else differing & {key[:name_width] for key in stored}
    contradictory = {key[:name_width]: key[-1] for _, key, values in claims if values != listed[key]}
    for entry, key, _ in claims:
        if (name := key[:name_width]) in contradictory:
            entry.reject(
                f"it belongs with two rows that disagree on {contradictory[name]}; remove one of them"
            )
        elif name in redefined:
            entry.reject("it is stored with other rows than these; use --replace to redefine it")


def _columns(names: Sequence[str], rows: Collection[Key]) -> dict[str, list[Any]]:
    return {name: [row[place] for row in rows] for place, name in enumerate(names)}


def _matching(destination: Destination, names: Sequence[str]) -> str:
    tests = [f"{destination.table}.{name} = incoming.{name}" for name in names] + [destination.condition]
    return " and ".join(tests + [f"{destination.table}.source_id is not null"] * destination.has_source)


def _fetch(job: Job, destination: Destination, claims: Sequence[Claim], width: int) -> dict[Key, Values]:
    """The stored rows that share the first `width` columns of a claim's key."""
    table, key = destination.table, destination.key
    columns = list(claims[0].values)
    wanted = _columns(key[:width], {claim.key[:width] for claim in claims})
    with registered(job.connection, "incoming", wanted):
        rows = job.connection.execute(
            f"select {', '.join([*key, *columns])} from {table} "
            f"semi join incoming on {_matching(destination, key[:width])}"
        ).fetchall()
    return {row[: len(key)]: dict(zip(columns, row[len(key) :], strict=True)) for row in rows}


def _write(job: Job, destination: Destination, claims: Sequence[Claim], *, is_new: bool) -> None:
    if not claims:
        return
    values = {column: [claim.values[column] for claim in claims] for column in claims[0].values}
    if destination.has_source:
        record_sources(job, (claim.entry.file for claim in claims))
        values["source_id"] = [claim.entry.file.source_id for claim in claims]
    rows = _columns(destination.key, [claim.key for claim in claims]) | values
    if is_new:
        insert(job.connection, destination.table, rows)
        return
    with registered(job.connection, "incoming", rows):
        job.connection.execute(
            f"update {destination.table} set {', '.join(f'{name} = incoming.{name}' for name in values)} "
            f"from incoming where {_matching(destination, destination.key)}"
        )


def _delete(job: Job, destination: Destination, keys: Collection[Key]) -> None:
    with registered(job.connection, "incoming", _columns(destination.key, keys)):
        job.connection.execute(
            f"delete from {destination.table} using incoming where {_matching(destination, destination.key)}"
        )
