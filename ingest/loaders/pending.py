"""Work that waits for another file: mapping chains once their target has a reference, building AL models."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from caspdb.ingest.chain_choice import (
    MODELS_TO_CONSULT,
    Choice,
    chain_label,
    choose_chain,
    choose_native,
    place_model,
)
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.aligned_models import build_aligned_segments
from caspdb.ingest.loaders.references import Outcomes, References, withdraw_rejections
from caspdb.ingest.mapping import Mapping, rising_positions
from caspdb.ingest.sequence_alignment import ABSENT
from caspdb.ingest.tally import Rejection
from caspdb.schema.chains import letter_codes
from caspdb.schema.errors import InputError
from caspdb.schema.rows import Connection, id_list, scalar, transaction, values
from caspdb.schema.staleness import forget_units
from caspdb.schema.stored_chains import PackedChain, read_chains

MODELS_PER_COMMIT = 500

_UNTRIED = "anti join residue_mapping using (structure_id) anti join unmapped_chain using (structure_id)"


class _Waiting(NamedTuple):
    """A file's chains for one native, or for one segment of a model."""

    owner_id: int
    target: str
    domain_number: int | None
    path: str
    structure_ids: list[int]


def settle(job: Job) -> None:
    """Finish whatever the last load made possible. A chain that fails is reported once, and set aside."""
    build_aligned_segments(replace(job, kind="models"))
    _remap_shifted_natives(job)
    map_natives(job)
    _map_models(replace(job, kind="models"))
    _refuse_misnumbered_natives(replace(job, kind="natives"))


def unmap_targets(connection: Connection, target_ids: Collection[int]) -> None:
    """The targets' references changed: drop their chains' mappings and their computed scores."""
    if not target_ids:
        return
    theirs = f"where target_id in {id_list(target_ids)}"
    chains = f"""select structure_id from native {theirs} union all
        select structure_id from model_segment join model using (model_id) {theirs}"""
    # An alignment that its parent contradicts has no atoms, and no other reference can mend that.
    retried = values(
        connection,
        f"""select structure_id from unmapped_chain where structure_id in ({chains})
        and structure_id in (select structure_id from residue_coordinates where atom_mask != 0)""",
    )
    withdraw_rejections(connection, retried)
    connection.execute(f"delete from unmapped_chain where structure_id in {id_list(retried)}")
    connection.execute(f"delete from residue_mapping where structure_id in ({chains})")
    forget_units(connection, values(connection, f"select unit_id from unit {theirs}"))


def _remap_shifted_natives(job: Job) -> None:
    """Ranges have arrived for a target with no sequence, whose native had been given numbers of our own."""
    query = """select distinct target_id
        from target join native using (target_id) join residue_mapping using (structure_id)
        where sequence is null and method = 'sequence'
        and target_id in (select target_id from unit join unit_segment using (unit_id))
        and experiment_id = ?"""
    if targets := values(job.connection, query, job.experiment_id):
        with transaction(job.connection):
            unmap_targets(job.connection, targets)


def _refuse_misnumbered_natives(job: Job) -> None:
    """With no sequence, ranges cut natives by their own numbers, which may be their authors' instead.

    They are taken to be so if a range runs off a native, and most models are numbered otherwise too.
    """
    rows = job.connection.execute(
        """with renumbered as (
            select target_id
            from target join model using (target_id) join model_segment using (model_id)
            join residue_mapping using (structure_id)
            where sequence is null and experiment_id = ?
            group by target_id having count(*) filter (method = 'sequence') * 2 > count(*)),
        overrun as (
            select target_id
            from renumbered join native using (target_id) join residue_mapping using (structure_id)
            join unit using (target_id) join unit_segment using (unit_id)
            where kind = 'domain' and unit.domain_number = coalesce(native.domain_number, unit.domain_number)
            and list_has_any(positions, generate_series(first_position, last_position))
            and not list_has_all(positions, [first_position, last_position]))
        select target_id, structure_id, path
        from native semi join overrun using (target_id) join source_file using (source_id) order by all""",
        [job.experiment_id],
    ).fetchall()
    if rows:
        targets, structure_ids, paths = map(dict.fromkeys, zip(*rows, strict=True))
        fault = "its numbering fits neither the domains' ranges nor the models; load the target's sequence"
        with transaction(job.connection):
            unmap_targets(job.connection, targets)
            Outcomes(unmapped=dict.fromkeys(structure_ids, fault)).write(job.connection)
            job.record_outcome([], [Rejection(path, fault) for path in paths])


def map_natives(job: Job) -> list[str]:
    """Returns the paths of those that must wait, because nothing tells yet which chain is the target."""
    rows = job.connection.execute(
        f"""select target_id, name, domain_number, path, list(structure_id order by structure_id)
        from native {_UNTRIED} join target using (target_id) join source_file using (source_id)
        where target.experiment_id = ? group by all order by target_id, domain_number nulls first""",
        [job.experiment_id],
    ).fetchall()
    undecided = []
    for native in map(_Waiting._make, rows):
        chains = list(read_chains(job.connection, native.structure_ids).values())
        outcomes, references = Outcomes(), References(job)
        with transaction(job.connection):
            try:
                if not (choice := _place_native(job, native, chains, references)):
                    undecided.append(native.path)
                    continue
            except InputError as error:
                outcomes.add(native.structure_ids, None, str(error))
                replace(job, kind="natives").record_outcome([], [Rejection(native.path, str(error))])
            else:
                outcomes.add(native.structure_ids, choice)
                if len(chains) > 1:
                    label = chain_label(chains[choice.place])
                    job.tally.notes.append(f"{native.path}: {label} is the native; --chain overrides")
            outcomes.write(job.connection)
    return undecided


def _place_native(job: Job, native: _Waiting, chains: list[PackedChain], known: References) -> Choice | None:
    if sequence := known.sequence(native.target):
        return choose_chain(chains, sequence)
    if (place := choose_native(chains, _sample_models(job.connection, native.owner_id))) is None:
        return None
    chain = chains[place]
    positions = rising_positions(chain.numbers)
    ranges = "select count(*) from unit join unit_segment using (unit_id) where target_id = ?"
    if scalar(job.connection, ranges, native.owner_id):
        # Ranges mean the file's own numbers, so a residue with no number of its own lies outside them.
        highest_before = np.maximum.accumulate(np.append(0, chain.numbers[:-1]))
        positions = np.where(chain.numbers > highest_before, chain.numbers, np.int32(0))
    others = known.of(native.target)
    theirs = others.at(positions) if others else np.full(len(positions), ord(ABSENT))
    clashes = np.count_nonzero((theirs != ord(ABSENT)) & (theirs != letter_codes(chain.sequence)))
    if clashes > 1 or not positions.any():
        raise InputError("its numbering does not fit the target's other natives or ranges; load the sequence")
    method = "numbering" if (positions == chain.numbers)[positions > 0].all() else "sequence"
    return Choice(place, Mapping(method, positions, len(positions)))


def _sample_models(connection: Connection, target_id: int) -> Iterator[PackedChain]:
    query = """select min(structure_id)
        from model join model_segment using (model_id) join structure using (structure_id)
        where target_id = ? group by sequence order by count(*) desc, sequence limit ?"""
    for structure_id in values(connection, query, target_id, MODELS_TO_CONSULT):
        yield read_chains(connection, [structure_id])[structure_id]


def _map_models(job: Job) -> None:
    waiting = values(
        job.connection,
        f"""select distinct model_id
        from model_segment {_UNTRIED} join model using (model_id) join target using (target_id)
        where experiment_id = ? and structure_id is not null and (sequence is not null or target_id in (
            select target_id from native join residue_mapping using (structure_id)))
        order by model_id""",
        job.experiment_id,
    )
    for start in range(0, len(waiting), MODELS_PER_COMMIT):
        with transaction(job.connection):
            _map_lot(job, waiting[start : start + MODELS_PER_COMMIT])


def _map_lot(job: Job, model_ids: list[int]) -> None:
    rows = job.connection.execute(
        f"""select model_id, name, domain_number, path, list(structure_id order by structure_id)
        from model_segment {_UNTRIED}
        join model using (model_id) join target using (target_id) join source_file using (source_id)
        where model_id in {id_list(model_ids)} and structure_id is not null
        group by model_id, name, domain_number, path, segment_number
        order by model_id, domain_number, path, segment_number"""
    ).fetchall()
    chains = read_chains(job.connection, [id_ for row in rows for id_ in row[-1]])
    references, outcomes, rejections = References(job), Outcomes(), []
    for (_, target, domain_number, path), members in groupby(rows, lambda row: row[:-1]):
        segments, fault = [row[-1] for row in members], None
        choices: list[Choice | None] = [None] * len(segments)
        try:
            if reference := references.of(target, domain_number):
                choices = place_model([[chains[id_] for id_ in ids] for ids in segments], reference)
        except InputError as error:
            rejections.append(Rejection(path, fault := str(error)))
        for ids, choice in zip(segments, choices, strict=True):
            outcomes.add(ids, choice, fault)
    outcomes.write(job.connection)
    job.record_outcome([], rejections)
