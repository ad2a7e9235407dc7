"""The coordinates of AL models: their parents' backbones, copied onto the aligned residues."""

from collections.abc import Collection, Sequence

import numpy as np

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.references import Outcomes, withdraw_rejections
from caspdb.ingest.mapping import MIN_IDENTITY
from caspdb.ingest.readers.contents import AlignedResidue
from caspdb.ingest.tally import Rejection
from caspdb.schema.chains import BACKBONE, SLOTS, UNKNOWN, Chain
from caspdb.schema.errors import InputError
from caspdb.schema.parents import PARENT_TEMPLATES
from caspdb.schema.rows import Connection, id_list, registered, scalar, transaction, values
from caspdb.schema.staleness import forget_models
from caspdb.schema.stored_chains import delete_chains, pack, read_chains, write_chains

SEGMENTS_PER_COMMIT = 500

_PARENTS = f"""
    from ({PARENT_TEMPLATES}) join model_segment using (segment_id) join source_file using (source_id)
    where format = 'AL'"""


def bare_chain(rows: Sequence[AlignedResidue]) -> Chain:
    """The alignment's target residues, with no atoms."""
    letters = "".join(row.target_letter for row in rows)
    numbers = np.array([row.target_number for row in rows], np.int32)
    return Chain("", letters, numbers, " " * len(rows), np.full((len(rows), SLOTS, 3), np.nan, np.float32))


def threaded_chain(rows: Sequence[AlignedResidue], parent: Chain) -> Chain:
    """Residues that the parent does not resolve are left out, if they are few."""
    places = parent.rows_by_label()
    found = np.array([places.get((row.template_number, row.template_insertion_code), -1) for row in rows])
    kept = np.flatnonzero(found >= 0)
    for index in kept.tolist():
        stated, actual = rows[index].template_letter, parent.sequence[found[index]]
        if stated != actual and UNKNOWN not in (stated, actual):
            raise InputError(
                f"it says that the parent's residue {rows[index].template_number} is {stated}, but that is "
                f"{actual}; load the parent as the PDB numbers it"
            )
    if len(kept) < MIN_IDENTITY * len(rows):
        raise InputError("the parent lacks many of the aligned residues; load it as the PDB numbers it")
    chain = bare_chain(rows).select(kept)
    chain.atoms[:, : len(BACKBONE)] = parent.atoms[found[kept], : len(BACKBONE)]
    return chain


def alignments(connection: Connection, segment_ids: Collection[int]) -> dict[int, list[AlignedResidue]]:
    found: dict[int, list[AlignedResidue]] = {}
    columns = ", ".join(AlignedResidue._fields)
    query = f"""select segment_id, {columns} from aligned_residue
        where segment_id in {id_list(segment_ids)} order by target_number"""
    for segment_id, *row in connection.execute(query).fetchall() if segment_ids else ():
        found.setdefault(segment_id, []).append(AlignedResidue(*row))
    return found


def build_aligned_segments(job: Job) -> None:
    """Give coordinates to each AL segment that lacks them and whose parent is loaded."""
    if not scalar(job.connection, "select count(*) from model_segment where structure_id is null"):
        return
    waiting = job.connection.execute(
        f"""select segment_id, first(template_structure_id order by preference), path
        {_PARENTS} and structure_id is null and experiment_id = ?
        group by segment_id, path order by segment_id""",
        [job.experiment_id],
    ).fetchall()
    for start in range(0, len(waiting), SEGMENTS_PER_COMMIT):
        with transaction(job.connection):
            _build(job, waiting[start : start + SEGMENTS_PER_COMMIT])


def _build(job: Job, waiting: list[tuple[int, int, str]]) -> None:
    segment_ids = [segment_id for segment_id, _, _ in waiting]
    rows = alignments(job.connection, segment_ids)
    parents = read_chains(job.connection, {parent_id for _, parent_id, _ in waiting})
    chains, faults = [], {}
    for place, (segment_id, parent_id, path) in enumerate(waiting):
        try:
            chains.append(pack(threaded_chain(rows[segment_id], parents[parent_id].unpack())))
        except InputError as error:
            chains.append(pack(bare_chain(rows[segment_id])))
            faults[place] = Rejection(path, str(error))
    ids = write_chains(job.connection, chains)
    with registered(job.connection, "built", {"segment_id": segment_ids, "structure_id": list(ids)}):
        job.connection.execute(
            """update model_segment set structure_id = built.structure_id
            from built where built.segment_id = model_segment.segment_id"""
        )
    owners = f"select model_id from model_segment where segment_id in {id_list(segment_ids)}"
    forget_models(job.connection, values(job.connection, owners))
    Outcomes(unmapped={ids[place]: fault.reason for place, fault in faults.items()}).write(job.connection)
    job.record_outcome([], list(faults.values()))


def unbuild_aligned_segments(connection: Connection, template_ids: Collection[int]) -> None:
    """These templates are new or changed: drop the coordinates of the segments that may copy them."""
    built = connection.execute(
        f"""select distinct structure_id, model_id
        {_PARENTS} and structure_id is not null and template_id in {id_list(template_ids)}"""
    ).fetchall()
    if ids := [structure_id for structure_id, _ in built]:
        withdraw_rejections(connection, ids)
        forget_models(connection, [model_id for _, model_id in built])
        connection.execute(
            f"update model_segment set structure_id = null where structure_id in {id_list(ids)}"
        )
        delete_chains(connection, ids)
