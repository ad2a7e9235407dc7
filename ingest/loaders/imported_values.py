"""Merging a batch of imported values with those stored, a column at a time.

`rows` has row (its own position), file, line and the `SCORED` ids. `values` has row, measure and value.
`measure` is an enumeration that starts with the `COUNTS`.
"""

from collections.abc import Sequence

import polars as pl

from caspdb.ingest.job import Job
from caspdb.ingest.loaders.merging import conflict
from caspdb.ingest.loaders.table_files import TableFile, record_sources
from caspdb.ingest.readers.lga_report import COUNTS, UNIT_LENGTH
from caspdb.schema.rows import insert, registered

SCORED = ("model_id", "segment_number", "unit_id")
_CELL = (*SCORED, "measure")
_MAX_DECIMALS = 9
_FLOAT_ERROR = 1e-9


def store_values(job: Job, files: Sequence[TableFile], rows: pl.DataFrame, values: pl.DataFrame) -> None:
    """Store what is new. A row with any conflicting value is rejected whole."""
    values = values.hstack(rows.select(SCORED)[values["row"]])
    stored = _stored_values(job, rows, values["measure"].dtype)
    is_repeated = rows.select(SCORED).is_duplicated()
    if stored.is_empty() and not is_repeated.any():
        new = values.with_columns(stored=None)
    else:
        new = _settle(job, files, rows, values.join(stored, on=_CELL, how="left"), is_repeated)
    changed = rows[new["row"].unique().sort()]
    for index, lines in changed.group_by("file", maintain_order=True).agg("line").iter_rows():
        files[index].changed.update(lines)
    record_sources(job, (file for file in files if file.changed))
    sources = pl.Series("source_id", [file.source_id for file in files], pl.Int32).gather(rows["file"])
    _write_scores(job, new.with_columns(sources.gather(new["row"])).filter(~_is_count()))
    if not values.filter(_is_count()).is_empty():
        reports = values.join(changed, on="row", how="semi")
        _write_counts(job, reports.with_columns(sources.gather(reports["row"])))


def _is_count() -> pl.Expr:
    return pl.col("measure").to_physical() < len(COUNTS)


def _stored_values(job: Job, rows: pl.DataFrame, measures: pl.DataType) -> pl.DataFrame:
    thresholds = {"measure": list(COUNTS), "threshold": list(COUNTS.values())}
    scored = ", ".join(SCORED)
    with (
        registered(job.connection, "incoming", rows.select(SCORED).to_arrow()),
        registered(job.connection, "thresholds", thresholds),
    ):
        stored = job.connection.execute(
            f"""select {scored}, measure, value as stored from (
                select {scored}, measure, value, run_id from score
                union all
                select {scored}, measure, residue_count, run_id
                from superposition_count join thresholds using (threshold)
            ) semi join incoming using ({scored}) where run_id is null"""
        ).pl()
    return stored.cast({"segment_number": pl.Int32, "measure": measures}, strict=False).drop_nulls()


def _settle(
    job: Job, files: Sequence[TableFile], rows: pl.DataFrame, values: pl.DataFrame, is_repeated: pl.Series
) -> pl.DataFrame:
    """The values to write, one to a cell. Of two roundings of a value, the finer is kept."""
    value, stored = pl.col("value"), pl.col("stored")
    has_twin = is_repeated.gather(values["row"])
    twins = values.filter(has_twin).sort("row").with_columns(earlier=value.first().over(_CELL))
    single = values.filter(~has_twin & values["value"].ne_missing(values["stored"]))
    values = pl.concat([single, twins], how="diagonal")
    for other in ("earlier",) if job.replace else ("stored", "earlier"):
        clashes = values.filter(value != pl.col(other)).filter(~agree(value, pl.col(other)))
        clashes = clashes.sort("row", "measure").unique("row", keep="first").join(rows, on="row")
        for file, line, measure, old, new in clashes.select(
            "file", "line", "measure", other, "value"
        ).iter_rows():
            files[file].faults[line] = conflict(measure, old, new, is_stored=other == "stored")
        values = values.join(clashes, on="row", how="anti")
    twins = values.filter(pl.col("earlier").is_not_null())
    finest = twins.sort(-_decimals(value), "row").unique(_CELL, keep="first")
    values = pl.concat([values.filter(pl.col("earlier").is_null()), finest])
    known = values.filter(value != stored)
    better = known if job.replace else known.filter(_decimals(value) > _decimals(stored))
    return pl.concat([values.filter(stored.is_null()), better]).sort("row", "measure")


def _decimals(value: pl.Expr) -> pl.Expr:
    """A value's decimals. Spreadsheets drop final zeros, so 60 counts as 60.0, and 0.8 as 0.80."""
    written = pl.sum_horizontal(
        (value - value.round(places)).abs() > _FLOAT_ERROR / 100 for places in range(_MAX_DECIMALS)
    )
    return pl.max_horizontal(written, 1 + (value.abs() <= 1)).cast(pl.Int32)


def agree(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """Whether the coarser value could be a rounding of the other."""
    last_place = pl.lit(10.0) ** -pl.min_horizontal(_decimals(first), _decimals(second))
    return (first - second).abs() <= last_place / 2 + _FLOAT_ERROR


def _write_scores(job: Job, new: pl.DataFrame) -> None:
    _delete_imported(job, "score", new.filter(pl.col("stored").is_not_null()).select(_CELL))
    insert(job.connection, "score", new.select(*_CELL, "value", "source_id").to_arrow())


def _write_counts(job: Job, reports: pl.DataFrame) -> None:
    """A report's counts and length are written together."""
    lengths = reports.filter(pl.col("measure") == UNIT_LENGTH).select("row", unit_length="value")
    counts = (
        reports.filter(_is_count()).join(lengths, on="row").unique(_CELL, keep="first", maintain_order=True)
    )
    _delete_imported(job, "superposition_count", counts.select(SCORED).unique())
    threshold = pl.col("measure").cast(pl.String).replace_strict(COUNTS, return_dtype=pl.Float64)
    columns = counts.select(*SCORED, "unit_length", "source_id", threshold=threshold, residue_count="value")
    insert(job.connection, "superposition_count", columns.to_arrow())


def _delete_imported(job: Job, table: str, keys: pl.DataFrame) -> None:
    if keys.is_empty():
        return
    same = " and ".join(f"{table}.{column} = outdated.{column}" for column in keys.columns)
    with registered(job.connection, "outdated", keys.to_arrow()):
        job.connection.execute(f"delete from {table} using outdated where run_id is null and {same}")
