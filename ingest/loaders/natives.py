"""Loading experimental structures: one for a whole target, or one for each of its domains."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from caspdb.ingest import registry
from caspdb.ingest.chain_choice import choose_chain, distinct
from caspdb.ingest.file_names import Place, place_in, stem, submitted_as, unit_place
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.lots import Parsed, parsed_lots
from caspdb.ingest.loaders.pending import map_natives, unmap_targets
from caspdb.ingest.loaders.references import References, withdraw_rejections
from caspdb.ingest.readers.structures import read_conformer
from caspdb.ingest.sources import Source, walk
from caspdb.ingest.tally import Rejection
from caspdb.schema.errors import InputError
from caspdb.schema.rows import id_list, insert, transaction, values
from caspdb.schema.staleness import forget_units
from caspdb.schema.stored_chains import PackedChain, delete_chains, pack, write_chains


def load(
    job: Job,
    paths: Sequence[Path],
    *,
    target: str | None = None,
    chain: str | None = None,
    conformer: int | None = None,
) -> None:
    """`target` may name a domain too: `T0951-D1`."""
    seen: set[tuple[int, int | None]] = set()
    for lot in parsed_lots(job, walk(paths), partial(_parse, chain, conformer)):
        references, rejections = References(job), []
        with transaction(job.connection):
            for file in lot:
                try:
                    if isinstance(chains := file.content, InputError):
                        raise chains
                    place = unit_place(target) if target else _place(job, file.source, chains, references)
                    _store(job, file, chains, place, references, seen)
                except InputError as error:
                    rejections.append(Rejection(file.source.path, str(error)))
            job.record_outcome([file.source.path for file in lot], rejections)
    job.tally.notes += [
        f"{path} has different chains: the target's sequence or a model will choose, or use --chain"
        for path in map_natives(job)
    ]


def _parse(chain: str | None, conformer: int | None, content: bytes) -> list[PackedChain]:
    return [pack(each) for each in distinct(read_conformer(content, conformer=conformer, chain=chain))]


def _place(job: Job, source: Source, chains: list[PackedChain], references: References) -> Place:
    """By the file's name or its folder's, else by sequence; failing those, its name is a new target's."""
    if submitted_as(source.name):
        raise InputError("it is named as a prediction; use `ingest models`, or --target if it is a native")
    named = unit_place(stem(source.name))
    if named.target.lower() in references.names:
        return named
    if place := place_in(source.parts[-2:], references.names):
        return place
    if len(matching := references.matching(chains, by_natives=False)) > 1:
        raise InputError(f"its sequence fits {' and '.join(matching[:5])}; say which with --target")
    if matching:
        job.tally.notes.append(f"{source.path} is the native of {matching[0]}, by its sequence")
        return Place(matching[0], named.domain_number)
    return named


def _store(
    job: Job,
    file: Parsed[list[PackedChain]],
    chains: list[PackedChain],
    place: Place,
    references: References,
    seen: set[tuple[int, int | None]],
) -> None:
    sequence = references.sequence(place.target)
    chosen = chains[choose_chain(chains, sequence).place] if sequence else None
    unit = registry.target_ids(job, [place.target])[place.target], place.domain_number
    is_repeated = unit in seen
    seen.add(unit)
    stored = job.connection.execute(
        """select structure_id, digest, residue_numbers, positions is not null, fault is not null
        from native join structure using (structure_id)
        left join residue_mapping using (structure_id) left join unmapped_chain using (structure_id)
        where target_id = ? and domain_number is not distinct from ?""",
        unit,
    ).fetchall()
    if stored and not any(is_faulty for *_, is_faulty in stored):
        is_same = {(row[1], *row[2]) for row in stored} == {(c.digest, *c.numbers.tolist()) for c in chains}
        if is_same or (chosen and any(row[1] == chosen.digest and row[3] for row in stored)):
            job.tally.unchanged += 1
            return
        if is_repeated or not job.replace:
            remedy = "give one file for each" if is_repeated else "use --replace to overwrite it"
            raise InputError(f"a different native of this target or domain is already loaded; {remedy}")
    _clear(job, unit, [row[0] for row in stored], has_sequence=sequence is not None)
    ids = write_chains(job.connection, chains)
    (source_id,) = job.record_sources([(file.source.path, file.sha256)])
    shared = {"target_id": unit[0], "domain_number": unit[1], "source_id": source_id}
    insert(
        job.connection, "native", {"structure_id": list(ids)} | {k: [v] * len(ids) for k, v in shared.items()}
    )
    registry.unit_ids(job, [unit])
    job.tally.loaded += 1


def _clear(job: Job, unit: tuple[int, int | None], old_ids: list[int], *, has_sequence: bool) -> None:
    """Remove the old native, and the scores of every unit that no other domain's native serves."""
    withdraw_rejections(job.connection, old_ids)
    job.connection.execute(f"delete from native where structure_id in {id_list(old_ids)}")
    delete_chains(job.connection, old_ids)
    if not has_sequence:
        unmap_targets(job.connection, [unit[0]])
    served = """select unit_id from unit where target_id = $1 and (
        $2::integer is null or domain_number is null or domain_number not in (
            select domain_number from native where target_id = $1 and domain_number is not null))"""
    forget_units(job.connection, values(job.connection, served, *unit))
