"""Running a measurement over many files, and streaming its rows in the files' order."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from caspdb.ingest.batches import structure_batches
from caspdb.ingest.sources import Source, walk
from caspdb.ingest.tally import Rejection, Tally
from caspdb.schema.errors import InputError
from caspdb.schema.work import Progress
from caspdb.workers import local_mapper

if TYPE_CHECKING:
    import polars as pl

Row: TypeAlias = Sequence[str | float | None]
DECIMALS = 4


@dataclass
class Survey:
    """`tally` fills as `rows` is read."""

    columns: list[str]
    measure: Callable[[Source], list[Row]]
    paths: Sequence[Path]
    tally: Tally = field(default_factory=Tally)

    def rows(self, jobs: int | None, progress: Progress) -> Iterator[Row]:
        batches = structure_batches(walk(self.paths), self.tally)
        for outcomes in local_mapper(jobs)(partial(_measure_all, self.measure), batches):
            progress(len(outcomes), None)
            for outcome in outcomes:
                if isinstance(outcome, Rejection):
                    self.tally.rejections.append(outcome)
                else:
                    self.tally.loaded += 1
                    yield from outcome
        if not (self.tally.loaded or self.tally.rejections):
            raise InputError(f"found no structure files in {', '.join(map(str, self.paths))}")

    def frame(self, jobs: int | None, progress: Progress) -> "pl.DataFrame":
        """The rows, then one for each rejected file, with no values and the cause in `rejection`."""
        import polars as pl

        rows = [(*row, None) for row in self.rows(jobs, progress)]
        rows += [(path, *[None] * (len(self.columns) - 1), reason) for path, reason in self.tally.rejections]
        frame = pl.DataFrame(
            rows, schema=[*self.columns, "rejection"], orient="row", infer_schema_length=None
        )
        texts = [name for name in ("note", "rejection") if name in frame.columns]
        return frame.cast(dict.fromkeys(texts, pl.String)).cast({pl.Null: pl.Float64})


def rounded(value: float | None) -> float | None:
    if value is None or math.isnan(value):
        return None
    return round(value, DECIMALS)


def _measure_all(
    measure: Callable[[Source], list[Row]], sources: list[Source]
) -> list[list[Row] | Rejection]:
    outcomes: list[list[Row] | Rejection] = []
    for source in sources:
        try:
            outcomes.append(measure(source))
        except InputError as error:
            outcomes.append(Rejection(source.path, str(error)))
    return outcomes
