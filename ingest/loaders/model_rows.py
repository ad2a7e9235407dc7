"""Storing models: telling new from unchanged from changed, and writing their rows."""

from typing import Any, NamedTuple

from caspdb.ingest import registry
from caspdb.ingest.chain_choice import Choice
from caspdb.ingest.file_names import Submitted
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.aligned_models import alignments
from caspdb.ingest.loaders.model_files import PackedSegment
from caspdb.ingest.loaders.references import Outcomes, withdraw_rejections
from caspdb.ingest.readers.contents import AlignedResidue
from caspdb.ingest.tally import Rejection
from caspdb.schema.rows import Connection, id_list, insert_tuples, next_id, values
from caspdb.schema.staleness import forget_models
from caspdb.schema.stored_chains import delete_chains, write_chains


class Arrival(NamedTuple):
    """One model of one file. With a domain or segment number in its name, it is a piece of a model."""

    path: str
    sha256: str
    name: Submitted
    segments: list[PackedSegment]
    choices: list[Choice | None] | None
    """None if there is nothing yet to map it on."""
    fault: str | None = None

    def numbered(self) -> list[tuple[int, PackedSegment]]:
        return list(enumerate(self.segments, self.name.segment_number or 1))


class _Stored(NamedTuple):
    segment_number: int
    domain_number: int | None
    identity: object
    """The chain's digest, or the alignment's rows."""
    parents: list[str] | None
    segment_id: int | None = None
    structure_id: int | None = None
    is_faulty: bool = False


def store_models(job: Job, arrivals: list[Arrival], *, is_late: bool, is_server: bool) -> list[Rejection]:
    model_ids = _model_ids(job, arrivals, is_late, is_server)
    stored = _stored_segments(job.connection, model_ids)
    query = f"select model_id from model where predicts_new_fold and model_id in {id_list(model_ids)}"
    new_folds = set(values(job.connection, query))
    accepted: list[tuple[int, Arrival]] = []
    replaced, rejections = list[_Stored](), []
    for model_id, arrival in zip(model_ids, arrivals, strict=True):
        old = [row for row in stored.setdefault(model_id, []) if _overlaps(row, arrival)]
        is_faulty = any(row.is_faulty for row in old)
        is_present = (bool(old) or model_id in new_folds) and not is_faulty
        if is_present and _is_same(old, _as_stored(arrival), checks_parents=job.replace):
            job.tally.unchanged += 1
        elif any(row.segment_id is None for row in old) and not is_faulty:
            rejections.append(Rejection(arrival.path, "another file gave this model; give one file for each"))
        elif arrival.fault and (is_present or old):
            rejections.append(Rejection(arrival.path, arrival.fault))
        elif is_present and not job.replace:
            reason = "this model is already loaded with other coordinates; use --replace to overwrite it"
            rejections.append(Rejection(arrival.path, reason))
        else:
            replaced += old
            stored[model_id] = [row for row in stored[model_id] if row not in old] + _as_stored(arrival)
            accepted.append((model_id, arrival))
            rejections += [Rejection(arrival.path, arrival.fault)] if arrival.fault else []
            job.tally.loaded += not arrival.fault
    _delete(job.connection, replaced)
    if accepted:
        _write(job, accepted)
    return rejections


def _model_ids(job: Job, arrivals: list[Arrival], is_late: bool, is_server: bool) -> list[int]:
    names = [arrival.name for arrival in arrivals]
    targets = registry.target_ids(job, [name.target or "" for name in names])
    groups = registry.group_ids(job, [name.group_code for name in names], is_late=is_late)
    if is_server:
        job.connection.execute(
            f"update predictor_group set is_server = true where group_id in {id_list(groups.values())}"
        )
    keys = [
        registry.ModelKey(targets[n.target or ""], groups[n.group_code], n.model_number or 1, n.is_unrefined)
        for n in names
    ]
    ids = registry.model_ids(job, keys)
    return [ids[key] for key in keys]


def _stored_segments(connection: Connection, model_ids: list[int]) -> dict[int, list[_Stored]]:
    rows = connection.execute(
        f"""select model_id, format, segment_number, domain_number, digest,
            list(name order by parent_number) filter (name is not null),
            segment_id, structure_id, fault is not null
        from (from model_segment where model_id in {id_list(model_ids)})
        left join model_parent using (segment_id)
        left join structure using (structure_id) left join unmapped_chain using (structure_id)
        group by all order by segment_number, segment_id"""
    ).fetchall()
    aligned = alignments(connection, [row[-3] for row in rows if row[1] == "AL"])
    stored: dict[int, list[_Stored]] = {}
    for model_id, kind, *fields in rows:
        row = _Stored(*fields)
        identity = (row.parents, aligned[fields[-3]]) if kind == "AL" else row.identity
        stored.setdefault(model_id, []).append(row._replace(identity=identity))
    return stored


def _as_stored(arrival: Arrival) -> list[_Stored]:
    return [
        _Stored(
            number,
            arrival.name.domain_number,
            (segment.parents, segment.alignment) if segment.alignment else chain.digest,
            segment.parents or None,
        )
        for number, segment in arrival.numbered()
        for chain in segment.chains
    ]


def _overlaps(row: _Stored, arrival: Arrival) -> bool:
    first, count = arrival.name.segment_number, len(arrival.segments)
    is_same_segment = first is None or first <= row.segment_number < first + count
    return not count or (row.domain_number == arrival.name.domain_number and is_same_segment)


def _is_same(old: list[_Stored], new: list[_Stored], *, checks_parents: bool) -> bool:
    """Parents are lost in conversion to other formats, so they count only when asked and given."""
    return len(old) == len(new) and all(
        (a.segment_number, a.identity) == (b.segment_number, b.identity)
        and not (checks_parents and b.parents and a.parents != b.parents)
        for a, b in zip(old, new, strict=True)
    )


def _delete(connection: Connection, rows: list[_Stored]) -> None:
    structure_ids = [row.structure_id for row in rows if row.structure_id]
    withdraw_rejections(connection, structure_ids)
    delete_chains(connection, structure_ids)
    delete_segments(connection, [row.segment_id for row in rows if row.segment_id])


def delete_segments(connection: Connection, segment_ids: list[int]) -> None:
    """With their parents and alignments. Their chains are the caller's to delete."""
    for table in ("model_parent", "aligned_residue", "model_segment") if segment_ids else ():
        connection.execute(f"delete from {table} where segment_id in {id_list(segment_ids)}")


def _write(job: Job, accepted: list[tuple[int, Arrival]]) -> None:
    connection = job.connection
    files = list(dict.fromkeys(arrival[:2] for _, arrival in accepted))
    source_ids = dict(zip(files, job.record_sources(files), strict=True))
    chains = [c for _, a in accepted for s in a.segments if not s.alignment for c in s.chains]
    structure_ids = iter(write_chains(connection, chains))
    segment_id, outcomes = next_id(connection, "model_segment", "segment_id"), Outcomes()
    segments, parents, aligned = list[tuple[Any, ...]](), list[tuple[Any, ...]](), list[tuple[Any, ...]]()
    for model_id, arrival in accepted:
        for index, (number, segment) in enumerate(arrival.numbered()):
            ids = [] if segment.alignment else [next(structure_ids) for _ in segment.chains]
            if arrival.choices is not None:
                outcomes.add(ids, arrival.choices[index], arrival.fault)
            shared = (
                model_id,
                number,
                arrival.name.domain_number,
                "TS" if ids else "AL",
                source_ids[arrival[:2]],
            )
            for structure_id in [*ids] if ids else (None,):
                segments.append((segment_id, structure_id, *shared))
                parents += [(segment_id, *parent) for parent in enumerate(segment.parents, 1)]
                aligned += [(segment_id, *row) for row in segment.alignment]
                segment_id += 1
    columns = "segment_id structure_id model_id segment_number domain_number format source_id"
    insert_tuples(connection, "model_segment", columns.split(), segments)
    insert_tuples(connection, "model_parent", ["segment_id", "parent_number", "name"], parents)
    insert_tuples(connection, "aligned_residue", ["segment_id", *AlignedResidue._fields], aligned)
    outcomes.write(connection)
    model_ids = [model_id for model_id, _ in accepted]
    forget_models(connection, model_ids)
    new_folds = id_list(model_id for model_id, arrival in accepted if not arrival.segments)
    connection.execute(
        f"""update model set predicts_new_fold = not predicts_new_fold
        where model_id in {id_list(model_ids)} and predicts_new_fold != (model_id in {new_folds})"""
    )
