"""Reading what the threading measures need: segments' parents, AL alignments and reference alignments."""

from collections.abc import Iterable

import numpy as np

from caspdb.schema.chains import Chain
from caspdb.schema.parents import PARENT_TEMPLATES
from caspdb.schema.rows import Connection, id_list
from caspdb.schema.stored_chains import read_chains
from caspdb.scoring.jobs.batches import Segment
from caspdb.scoring.parent_accuracy import Pairs, Parent


def attach_parents(connection: Connection, target_id: int, segments: dict[int, Segment]) -> None:
    """Give each segment those of its parents that are loaded, and an AL segment its stated alignment."""
    rows = connection.execute(
        f"""select segment_id, template_structure_id, template_name from ({PARENT_TEMPLATES})
        where segment_id in {id_list(segments)} order by segment_id, preference"""
    ).fetchall()
    names = {structure_id: name for _, structure_id, name in rows}
    chains = {id_: packed.unpack() for id_, packed in read_chains(connection, names).items()}
    parents = {id_: _parent(connection, target_id, names[id_], chain) for id_, chain in chains.items()}
    stated = dict(
        connection.execute(
            f"""select segment_id, list((target_number, template_number, template_insertion_code))
            from aligned_residue where segment_id in {id_list(segments)} group by segment_id"""
        ).fetchall()
    )
    for segment_id, structure_id, _ in rows:
        segment = segments[segment_id]
        if segment_id in stated:
            if segment.parents:
                continue
            segment.stated_alignment = _stated(stated[segment_id], segment, chains[structure_id])
        segment.parents.append(parents[structure_id])


def _parent(connection: Connection, target_id: int, name: str, chain: Chain) -> Parent:
    references = connection.execute(
        """select method, list((position, template_number, template_insertion_code))
        from reference_pair where target_id = ? and template_name = ? group by method""",
        [target_id, name],
    ).fetchall()
    return Parent(
        name, chain.sequence, chain.ca, {method: _pairs(rows, chain) for method, rows in references}
    )


def _stated(rows: Iterable[tuple[int, int, str]], segment: Segment, parent: Chain) -> Pairs:
    position_of = dict(zip(segment.chain.numbers.tolist(), segment.positions.tolist(), strict=True))
    return _pairs(((position_of.get(own, 0), number, code) for own, number, code in rows), parent)


def _pairs(rows: Iterable[tuple[int, int, str]], template: Chain) -> Pairs:
    """(position, template number, insertion code) as pairs, less those that the template does not resolve."""
    row_of = template.rows_by_label()
    pairs = [(position, row_of[number, code]) for position, number, code in rows if (number, code) in row_of]
    return np.array(pairs, np.int32).reshape(-1, 2)
