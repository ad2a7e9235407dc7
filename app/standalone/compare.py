"""Scoring models against a native."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from caspdb.ingest.pairing import Native, PairedModel, read_models, read_native
from caspdb.ingest.sources import Source, walk
from caspdb.schema.errors import UsageError
from caspdb.scoring.comparison import Comparison, comparisons
from caspdb.scoring.gdt import THRESHOLDS
from caspdb.scoring.methods import METHODS, NEED_ALL_ATOMS, NEED_TEMPLATES, RESIDUES, Options, methods_for
from caspdb.scoring.native_unit import NativeUnit
from caspdb.standalone.survey import Row, Survey, rounded

RENUMBERED = "mapped by sequence: its residue numbers are not the native's"


@dataclass(frozen=True)
class _Scorer:
    native: Native
    unit: NativeUnit
    methods: list[str]
    options: Options
    with_counts: bool

    def columns(self) -> list[str]:
        if RESIDUES in self.methods:
            return ["model", "residue", "amino_acid", "deviation", "lddt"]
        counts = [f"count_{threshold:g}" for threshold in THRESHOLDS] if self.with_counts else []
        return [
            "model",
            *(name for method in self.methods for name in METHODS[method].measures),
            *counts,
            "note",
        ]

    def __call__(self, source: Source) -> list[Row]:
        ca_only = not any(method in NEED_ALL_ATOMS for method in self.methods)
        rows: list[Row] = []
        for model in read_models(source, self.native, ca_only=ca_only):
            segments = list(comparisons(dict(enumerate(model.segments, 1)), self.unit, self.options).values())
            best = segments[0] if len(segments) == 1 else max(segments, key=_gdt_ts)
            if RESIDUES in self.methods:
                rows += self._residue_rows(model.label, best)
            else:
                rows.append(self._row(model, best))
        return rows

    def _row(self, model: PairedModel, comparison: Comparison) -> Row:
        values = [value for method in self.methods for value in comparison.values(method).values()]
        if self.with_counts:
            values += comparison.gdt.counts.tolist() if comparison.gdt else [None] * len(THRESHOLDS)
        notes = [RENUMBERED if model.is_renumbered else None, *map(comparison.note, self.methods)]
        return model.label, *map(rounded, values), "; ".join(dict.fromkeys(filter(None, notes))) or None

    def _residue_rows(self, label: str, comparison: Comparison) -> Iterator[Row]:
        scores = (map(rounded, column.tolist()) for column in comparison.per_residue())
        for row in zip(self.native.labels, self.unit.chain.sequence, *scores, strict=True):
            yield label, *row


def _gdt_ts(comparison: Comparison) -> float:
    return comparison.gdt.gdt_ts if comparison.gdt else -1


def comparison_survey(
    native_path: Path,
    model_paths: Sequence[Path],
    *,
    residues: str | None,
    measures: str | Iterable[str] | None,
    options: Options,
    chain: str | None,
    conformer: int | None,
    counts: bool,
    per_residue: bool,
) -> Survey:
    methods = [method for method in methods_for(measures) if method not in NEED_TEMPLATES]
    if measures is not None and methods != methods_for(measures):
        raise UsageError("threading and template measures need a database: use `ingest` and `score`")
    native = read_native(
        native_path, chain=chain, conformer=conformer, residues=residues, like=walk(model_paths)
    )
    scorer = _Scorer(native, NativeUnit(native.unit), [RESIDUES] if per_residue else methods, options, counts)
    survey = Survey(scorer.columns(), scorer, model_paths)
    survey.tally.notes += native.notes
    return survey
