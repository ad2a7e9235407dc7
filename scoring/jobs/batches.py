"""What is sent to a worker: arrays and plain values, and nothing that needs the database."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from caspdb.schema.stored_chains import PackedChain
from caspdb.scoring.jobs.natives import Unit
from caspdb.scoring.methods import Options
from caspdb.scoring.parent_accuracy import Pairs, Parent

BATCH_RESIDUES = 6_000
"""Enough work to outweigh sending it, and little enough to keep every worker busy to the end."""


@dataclass
class Segment:
    number: int
    chain: PackedChain
    positions: NDArray[np.int32]
    parents: list[Parent] = field(default_factory=list)
    stated_alignment: Pairs | None = None


@dataclass(frozen=True)
class ModelTask:
    """One model on one unit."""

    model_id: int
    unit: Unit
    methods: list[str]
    segments: list[Segment]


@dataclass(frozen=True)
class ModelBatch:
    tasks: list[ModelTask]
    options: Options
    run_ids: dict[str, int]


@dataclass(frozen=True)
class TemplateBatch:
    unit: Unit
    templates: dict[int, PackedChain]
    run_id: int
