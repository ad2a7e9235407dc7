"""Rows on their way from a worker to the database."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from caspdb.schema.rows import Connection, id_list, registered, transaction
from caspdb.scoring.methods import METHODS

_SCORED = "model_id", "segment_number", "unit_id", "run_id"
_COLUMNS = {
    "score": (*_SCORED, "measure", "value"),
    "superposition_count": (*_SCORED, "unit_length", "threshold", "residue_count"),
    "placed_residues": (*_SCORED, "mask"),
    "residue_score": (*_SCORED, "position", "deviation", "lddt"),
    "scoring_receipt": ("model_id", "unit_id", "run_id", "note"),
    "template_match": (
        *("unit_id", "template_id", "run_id", "coverage_pct", "seq_id_pct", "swali_pct", "aligned_length"),
        *("rmsd", "tm_score", "conserved_contacts_pct", "swali_mask"),
    ),
    "naive_model": ("unit_id", "template_id", "run_id", "gdt_ts", "al0"),
}


@dataclass(frozen=True)
class Results:
    item_count: int
    tables: dict[str, pa.Table]


class Rows:
    """Collects rows by table. A value that is a list stands for a row per item."""

    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)

    def add(self, table: str, *values: object) -> None:
        self._rows[table].append(values)

    def finish(self, item_count: int) -> Results:
        tables = {}
        for table, rows in self._rows.items():
            columns = [pa.array(column) for column in zip(*rows, strict=True)]
            tables[table] = pa.table(columns, names=_COLUMNS[table])
        return Results(item_count, tables)


def store(connection: Connection, results: Iterable[Results], superseded: dict[str, list[int]]) -> None:
    """Commit results together, in place of what each method's `superseded` runs gave for those models."""
    parts: dict[str, list[pa.Table]] = defaultdict(list)
    for result in results:
        for table, rows in result.tables.items():
            parts[table].append(rows)
    tables = {table: pa.concat_tables(rows, promote_options="permissive") for table, rows in parts.items()}
    with transaction(connection):
        if superseded and "scoring_receipt" in tables:
            _delete_superseded(connection, tables["scoring_receipt"], superseded)
        for table, rows in tables.items():
            columns = (
                f"unnest({f.name}) as {f.name}" if pa.types.is_list(f.type) else f.name for f in rows.schema
            )
            with registered(connection, "results", rows):
                connection.execute(f"insert into {table} by name select {', '.join(columns)} from results")


def _delete_superseded(connection: Connection, receipts: pa.Table, superseded: dict[str, list[int]]) -> None:
    with registered(connection, "receipts", receipts):
        for method, run_ids in superseded.items():
            for table in (*METHODS[method].tables, "scoring_receipt"):
                connection.execute(
                    f"""delete from {table} where run_id in {id_list(run_ids)}
                    and (model_id, unit_id) in (select (model_id, unit_id) from receipts)"""
                )


def mask_text(flags: NDArray[np.bool_]) -> str:
    """Flags as the string of 0s and 1s that SQL casts to `bit`."""
    return (flags.astype(np.uint8) + ord("0")).tobytes().decode("ascii")
