"""Deriving a target's units from its domains and trims."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from caspdb.ingest.job import Job
from caspdb.ingest.ranges import Range, positions_in, ranges_of
from caspdb.ingest.readers.domain_list import DISORDER
from caspdb.ingest.readers.subjects import UnitName
from caspdb.schema.errors import InputError
from caspdb.schema.rows import id_list, insert_tuples, next_id, values
from caspdb.schema.staleness import MODEL_RESULTS, TEMPLATE_RESULTS, forget_units

_UNIT_DEPENDANTS = (
    *MODEL_RESULTS,
    *TEMPLATE_RESULTS,
    "unit_segment",
    "unit_set_member",
    "unit_flag",
    "fold_verdict",
)
_SINGLE_DOMAINS = range(1, 10)
"""CASP gives other numbers (D0, D12) to units that span several domains."""
_SEGMENTS = (
    "list((first_position, last_position) order by first_position) filter (first_position is not null)"
)


class StoredDomain(NamedTuple):
    domain_id: int
    target_id: int
    target: str
    number: int
    category: str | None
    ranges: list[Range]


class _Trim(NamedTuple):
    domain_number: int | None
    first: int
    last: int
    reason: str


class _Unit(NamedTuple):
    name: str
    ranges: list[Range]
    is_cut_for_disorder_only: bool


_UnitKey = tuple[int, int, str]
"""Target id, domain number and kind."""


def stored_domains(job: Job, target_ids: Collection[int]) -> list[StoredDomain]:
    rows = job.connection.execute(
        f"""select domain_id, target_id, name, domain_number, category, {_SEGMENTS}
        from domain join target using (target_id) join domain_segment using (domain_id)
        where target_id in {id_list(target_ids)} group by all order by target_id, domain_number"""
    )
    return [StoredDomain(*row) for row in rows.fetchall()]


def replace_segments(job: Job, owner: str, ranges: Mapping[int, Sequence[Range]]) -> None:
    """Set the ranges of domains or units, by id."""
    job.connection.execute(f"delete from {owner}_segment where {owner}_id in {id_list(ranges)}")
    rows = [(id_, *ends) for id_, segments in ranges.items() for ends in segments]
    columns = f"{owner}_id", "first_position", "last_position"
    insert_tuples(job.connection, f"{owner}_segment", columns, rows)


def rebuild_units(job: Job, target_ids: Collection[int]) -> None:
    """Bring the targets' units into line. A unit keeps its id; stale computed scores go."""
    wanted = _wanted_units(job, target_ids)
    rows = job.connection.execute(
        f"""select target_id, domain_number, kind, unit_id, {_SEGMENTS}
        from unit left join unit_segment using (unit_id)
        where target_id in {id_list(target_ids)} and kind != 'chain' group by all"""
    ).fetchall()
    ids: dict[_UnitKey, int] = {row[:3]: row[3] for row in rows}
    former = {row[3]: row[4] for row in rows}
    gone = [id_ for key, id_ in ids.items() if key not in wanted and key[2] != "domain"]
    for table in (*_UNIT_DEPENDANTS, "unit") if gone else ():
        job.connection.execute(f"delete from {table} where unit_id in {id_list(gone)}")
    ids |= _add_units(job, {key: unit for key, unit in wanted.items() if key not in ids})
    flagged = id_list(ids[key] for key, unit in wanted.items() if unit.is_cut_for_disorder_only)
    job.connection.execute(
        f"""update unit set is_cut_for_disorder_only = unit_id in {flagged}
        where unit_id in {id_list(ids[key] for key in wanted)}"""
    )
    changed = {ids[key]: unit.ranges for key, unit in wanted.items() if unit.ranges != former.get(ids[key])}
    replace_segments(job, "unit", changed)
    forget_units(job.connection, list(changed))
    _note_imported_scores(job, [id_ for id_ in changed if former.get(id_)])


def _wanted_units(job: Job, target_ids: Collection[int]) -> dict[_UnitKey, _Unit]:
    trims, domains = defaultdict(list), defaultdict(list)
    for target_id, *trim in job.connection.execute(
        f"""select target_id, domain_number, first_position, last_position, reason
        from residue_trim where target_id in {id_list(target_ids)}"""
    ).fetchall():
        trims[target_id].append(_Trim(*trim))
    for domain in stored_domains(job, target_ids):
        domains[domain.target_id].append(domain)
    return {
        (target_id, domain.number, kind): unit
        for target_id, siblings in domains.items()
        for domain in siblings
        for kind, unit in _units_of(domain, siblings, trims[target_id]).items()
    }


def _units_of(
    domain: StoredDomain, siblings: Sequence[StoredDomain], trims: Sequence[_Trim]
) -> dict[str, _Unit]:
    listed = positions_in(domain.ranges)
    singles = [sibling for sibling in siblings if sibling.number in _SINGLE_DOMAINS]
    own = [trim for trim in trims if _belongs(trim, domain, singles or siblings)]
    trimmed = positions_in((trim.first, trim.last) for trim in own)
    if not listed - trimmed:
        name = UnitName(domain.target, domain.number)
        raise InputError(f"the trims would leave nothing of {name}; correct its ranges or its trims")
    others = positions_in(ends for other in singles if domain in singles for ends in other.ranges)
    untrimmed = listed | (trimmed - others)
    ordered = untrimmed - positions_in((trim.first, trim.last) for trim in own if trim.reason == DISORDER)
    units: dict[str, _Unit] = {}
    for kind, positions in (("domain", listed - trimmed), ("untrimmed", untrimmed), ("ordered", ordered)):
        name = UnitName(domain.target, domain.number, "" if kind == "domain" else kind)
        if all(unit.ranges != ranges_of(positions) for unit in units.values()):
            units[kind] = _Unit(str(name), ranges_of(positions), positions == ordered)
    return units


def _belongs(trim: _Trim, domain: StoredDomain, candidates: Sequence[StoredDomain]) -> bool:
    """A trim that names no domain belongs to those it overlaps, and to the nearest, the first on a tie."""
    if trim.domain_number is not None:
        return trim.domain_number == domain.number
    return _gap(trim, domain) == 0 or domain is min(candidates, key=lambda other: _gap(trim, other))


def _gap(trim: _Trim, domain: StoredDomain) -> int:
    return min(max(first - trim.last, trim.first - last, 0) for first, last in domain.ranges)


def _add_units(job: Job, units: Mapping[_UnitKey, _Unit]) -> dict[_UnitKey, int]:
    ids = {key: id_ for id_, key in enumerate(units, next_id(job.connection, "unit", "unit_id"))}
    rows = [(ids[key], *key, unit.name, unit.is_cut_for_disorder_only) for key, unit in units.items()]
    columns = "unit_id", "target_id", "domain_number", "kind", "name", "is_cut_for_disorder_only"
    insert_tuples(job.connection, "unit", columns, rows)
    return ids


def _note_imported_scores(job: Job, unit_ids: list[int]) -> None:
    query = f"""select name from unit where unit_id in {id_list(unit_ids)}
        and unit_id in (select unit_id from score where run_id is null) order by name"""
    job.tally.notes.extend(
        f"{name} has new ranges; its imported scores stay, and may describe the old ones"
        for name in (values(job.connection, query) if unit_ids else [])
    )
