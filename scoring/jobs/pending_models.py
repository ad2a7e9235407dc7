"""Finding the models that lack scores, and reading them in batches."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from caspdb.schema.parents import THREADING
from caspdb.schema.rows import Connection, id_list, scalar
from caspdb.schema.stored_chains import read_chains
from caspdb.scoring.jobs.batches import BATCH_RESIDUES, ModelBatch, ModelTask, Segment
from caspdb.scoring.jobs.natives import UNIT_NATIVES, Unit, read_units
from caspdb.scoring.jobs.parents import attach_parents
from caspdb.scoring.methods import Options

PAGE_RESIDUES = 200_000
"""About how much is read from the database at once."""

_PENDING = f"""
    create or replace temporary table pending as
    with files as (
        -- A file cut to a domain serves that domain alone, and only if the whole model is not there.
        select unit_id, model_id, target_id, list(segment_id) as segment_ids
        from model
        inner join model_segment using (model_id)
        semi join residue_mapping using (structure_id)
        inner join ({UNIT_NATIVES}) as natives using (target_id)
        where target_id in {{targets}} and (
            model_segment.domain_number is null
            or model_segment.domain_number = natives.domain_number and natives.kind = 'domain'
        )
        group by unit_id, model_id, target_id, model_segment.domain_number
        qualify row_number() over (
            partition by unit_id, model_id order by model_segment.domain_number nulls first
        ) = 1
    ),
    done as (
        select model_id, unit_id, list(run_id) as run_ids from scoring_receipt
        where run_id in {{runs}}
        group by all
    )
    select files.*, coalesce(run_ids, []) as done_run_ids,
        dense_rank() over (order by target_id, model_id) as turn
    from files
    left join done using (model_id, unit_id)
    where len(done_run_ids) < ?
    order by turn, unit_id
"""


def find_pending(connection: Connection, target_ids: list[int], run_ids: dict[str, int]) -> int:
    """List the pairs of model and unit that some run has not dealt with, and return their number."""
    query = _PENDING.format(targets=id_list(target_ids), runs=id_list(run_ids.values()))
    return int(scalar(connection, query, len(run_ids)))


def pending_batches(
    connection: Connection, run_ids: dict[str, int], options: Options
) -> Iterator[ModelBatch]:
    """The listed pairs, target by target, with all of a model's units in one batch."""
    turns = connection.execute("select target_id, min(turn), max(turn) from pending group by all order by 1")
    for target_id, first, last in turns.fetchall():
        units = read_units(connection, target_id)
        length = max(int(unit.native.numbers.max(initial=1)) for unit in units.values())
        page_size, batch_size = PAGE_RESIDUES // length + 1, BATCH_RESIDUES // length + 1
        for start in range(first, last + 1, page_size):
            tasks = _read_tasks(
                connection, target_id, units, run_ids, start, min(start + page_size - 1, last)
            )
            models = [list(group) for _, group in groupby(tasks, lambda task: task.model_id)]
            for at in range(0, len(models), batch_size):
                yield ModelBatch(
                    [task for model in models[at : at + batch_size] for task in model], options, run_ids
                )


def _read_tasks(
    connection: Connection,
    target_id: int,
    units: dict[int, Unit],
    run_ids: dict[str, int],
    first: int,
    last: int,
) -> list[ModelTask]:
    rows = connection.execute(
        "select model_id, unit_id, segment_ids, done_run_ids from pending where turn between ? and ? "
        "order by turn, unit_id",
        [first, last],
    ).fetchall()
    segments = _read_segments(connection, {segment_id for row in rows for segment_id in row[2]})
    if THREADING in run_ids:
        attach_parents(connection, target_id, segments)
    return [
        ModelTask(
            model_id,
            units[unit_id],
            [method for method, run_id in run_ids.items() if run_id not in done],
            sorted((segments[segment_id] for segment_id in segment_ids), key=lambda segment: segment.number),
        )
        for model_id, unit_id, segment_ids, done in rows
    ]


def _read_segments(connection: Connection, segment_ids: set[int]) -> dict[int, Segment]:
    found = connection.execute(
        f"""select segment_id, segment_number, structure_id, positions
        from model_segment inner join residue_mapping using (structure_id)
        where segment_id in {id_list(segment_ids)}"""
    ).to_arrow_table()
    chains = read_chains(connection, found["structure_id"].to_pylist())
    columns = (found[name].to_pylist() for name in ("segment_id", "segment_number", "structure_id"))
    return {
        segment_id: Segment(number, chains[structure_id], np.array(positions.values))
        for segment_id, number, structure_id, positions in zip(*columns, found["positions"], strict=True)
    }
