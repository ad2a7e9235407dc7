"""Scoring a batch of models. This runs in a worker, which never opens the database."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.parents import THREADING
from caspdb.scoring.comparison import JOINED, Comparison, comparisons
from caspdb.scoring.gdt import THRESHOLDS
from caspdb.scoring.jobs.batches import ModelBatch, ModelTask
from caspdb.scoring.jobs.natives import Unit
from caspdb.scoring.jobs.results import Results, Rows, mask_text
from caspdb.scoring.methods import RESIDUES
from caspdb.scoring.native_unit import NativeUnit
from caspdb.scoring.parent_accuracy import parent_accuracy
from caspdb.scoring.rigid import FEWEST_PAIRS

_FROM_COUNTS = ("gdt_ts", "gdt_ha")
"""Measures that views derive from the stored counts."""
_THRESHOLDS = [float(threshold) for threshold in THRESHOLDS]


@lru_cache(maxsize=24)
def _prepared(unit: Unit) -> NativeUnit:
    return NativeUnit(unit.native)


def score_models(batch: ModelBatch) -> Results:
    rows = Rows()
    compared: dict[tuple[Unit, tuple[int, ...]], dict[int, Comparison]] = {}
    for task in batch.tasks:
        key = task.unit, tuple(map(id, task.segments))
        if key not in compared:
            chains = {each.number: each.chain.unpack().mapped(each.positions) for each in task.segments}
            compared[key] = comparisons(chains, _prepared(task.unit), batch.options)
        for method in task.methods:
            run_id = batch.run_ids[method]
            notes = [_add(rows, task, number, each, method, run_id) for number, each in compared[key].items()]
            note = "; ".join(dict.fromkeys(filter(None, notes))) or None
            rows.add("scoring_receipt", task.model_id, task.unit.unit_id, run_id, note)
    return rows.finish(len(batch.tasks))


def _add(
    rows: Rows, task: ModelTask, number: int, comparison: Comparison, method: str, run_id: int
) -> str | None:
    """Add one method's rows for one segment, and return its note."""
    note = comparison.note(method)
    if comparison.pair_count < FEWEST_PAIRS:
        return note
    scored = task.model_id, number, task.unit.unit_id, run_id
    if method != THREADING:
        values = comparison.values(method)
    elif number == JOINED:
        values, note = {}, "joined segments have no one parent"
    else:
        segment = next(segment for segment in task.segments if segment.number == number)
        values, note = parent_accuracy(comparison, segment.parents, segment.stated_alignment)
    for measure, value in values.items():
        if value is not None and measure not in _FROM_COUNTS:
            rows.add("score", *scored, measure, float(value))
    if method == "gdt" and (gdt := comparison.gdt):
        rows.add("superposition_count", *scored, gdt.unit_length, _THRESHOLDS, gdt.counts.tolist())
    if method == "alignment" and comparison.alignment:
        rows.add("placed_residues", *scored, mask_text(comparison.alignment.is_placed))
    if method == RESIDUES:
        positions = comparison.native.numbers.tolist()
        rows.add("residue_score", *scored, positions, *map(_with_nulls, comparison.per_residue()))
    return note


def _with_nulls(values: NDArray[np.floating]) -> list[float | None]:
    return [None if np.isnan(value) else value for value in values.tolist()]
