"""Loading official score tables, LGA output and users' own score CSVs."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from caspdb.ingest.job import Job
from caspdb.ingest.loaders import subject_ids
from caspdb.ingest.loaders.imported_values import SCORED, store_values
from caspdb.ingest.loaders.table_files import TableFile, load_files
from caspdb.ingest.readers.lga_report import COUNTS, UNIT_LENGTH, is_lga_report, read_lga_report
from caspdb.ingest.readers.scales import Scale
from caspdb.ingest.readers.score_table import Scores, read_score_table
from caspdb.ingest.readers.table import column_key

_Batch = list[tuple[TableFile, Scores]]


def load(job: Job, paths: Sequence[Path]) -> None:
    load_files(job, paths, partial(_read, scales=measure_scales(job)), _store)


def measure_scales(job: Job) -> dict[str, Scale]:
    rows = job.connection.execute(
        "select name, direction, coalesce(minimum, -$1), coalesce(maximum, $1) from measure", [math.inf]
    )
    return {name: Scale(*scale) for name, *scale in rows.fetchall()}


def _read(lines: Sequence[str], file_name: str, scales: Mapping[str, Scale]) -> Scores:
    if is_lga_report(lines):
        return read_lga_report(lines, file_name)
    return read_score_table(lines, file_name, scales)


def _store(job: Job, batch: _Batch) -> None:
    for file, scores in batch:
        file.lines = scores.lines
    if any(scores.lines for _, scores in batch):
        rows = _rows(job, batch)
        values = _values(batch, _measure_names(job, batch))
        if rows["unit_id"].has_nulls():
            values = values.join(rows.drop_nulls(), on="row", how="semi")
        store_values(job, [file for file, _ in batch], rows, values)


def _rows(job: Job, batch: _Batch) -> pl.DataFrame:
    """Each table row's number in the batch, its file and line, and what it scores."""
    subjects = [subject for _, scores in batch for subject in scores.subjects]
    units = subject_ids.unit_ids(job, (subject.unit for subject in subjects))
    for file, scores in batch:
        for line, subject in zip(scores.lines, scores.subjects, strict=True):
            if subject.unit not in units:
                file.faults[line] = subject_ids.no_such_unit(subject.unit)
    columns = {
        "file": np.repeat(np.arange(len(batch)), [len(scores.lines) for _, scores in batch]),
        "line": [line for _, scores in batch for line in scores.lines],
        "model_id": subject_ids.model_ids(job, subjects),
        "segment_number": [subject.segment_number for subject in subjects],
        "unit_id": [units.get(subject.unit, (None, None))[1] for subject in subjects],
    }
    return pl.DataFrame(columns).cast(dict.fromkeys(SCORED, pl.Int32)).with_row_index("row")


def _measure_names(job: Job, batch: _Batch) -> dict[str, str]:
    """The stored name for each of the batch's measures, adding those that are new."""
    known = {column_key(name): name for name in [*measure_scales(job), *COUNTS]}
    names = dict.fromkeys(name for _, scores in batch for name in scores.measures)
    for name in names:
        if column_key(name) not in known:
            known[column_key(name)] = name
            job.connection.execute(
                "insert into measure values (?, 0, null, null, 'An imported column.')", [name]
            )
    return {name: known[column_key(name)] for name in names}


def _values(batch: _Batch, names: Mapping[str, str]) -> pl.DataFrame:
    """Row, measure and value for every cell that has a value, a measure at a time within each file."""
    measures = list(dict.fromkeys([*COUNTS, UNIT_LENGTH, *names.values()]))
    parts, first_row = [], 0
    for _, scores in batch:
        codes = np.array([measures.index(names[name]) for name in scores.measures], dtype=np.uint32)
        columns, rows = np.nonzero(~np.isnan(scores.values.T))
        parts.append(((rows + first_row).astype(np.uint32), codes[columns], scores.values[rows, columns]))
        first_row += len(scores.lines)
    row, code, value = map(np.concatenate, zip(*parts, strict=True))
    measure = pl.Series(measures, dtype=pl.Enum(measures)).gather(code)
    return pl.DataFrame({"row": row, "measure": measure, "value": value})
