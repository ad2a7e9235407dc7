"""Forgetting computed scores when what they were computed from changes.

Call these in the transaction that makes the change. Imported scores stay: they describe the official files.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from caspdb.schema.rows import Connection

MODEL_RESULTS = ("superposition_count", "score", "residue_score", "placed_residues", "scoring_receipt")
TEMPLATE_RESULTS = ("template_match", "naive_model")
THREADING = "threading"
"""The one method for models that reads templates and reference alignments."""

_ANY = "in (select unnest(?::integer[]))"


def _forget(connection: Connection, tables: Collection[str], condition: str, ids: Collection[int]) -> None:
    for table in tables if ids else ():
        connection.execute(f"delete from {table} where run_id is not null and {condition}", [list(ids)])


def forget_models(connection: Connection, model_ids: Collection[int]) -> None:
    """The models' coordinates or residue mappings changed."""
    _forget(connection, MODEL_RESULTS, f"model_id {_ANY}", model_ids)


def forget_units(connection: Connection, unit_ids: Collection[int]) -> None:
    """The units' ranges or natives changed."""
    _forget(connection, MODEL_RESULTS + TEMPLATE_RESULTS, f"unit_id {_ANY}", unit_ids)


def forget_templates(connection: Connection, template_ids: Collection[int]) -> None:
    """The templates' coordinates changed."""
    _forget(connection, TEMPLATE_RESULTS, f"template_id {_ANY}", template_ids)


def forget_threading(connection: Connection, target_ids: Collection[int]) -> None:
    """A template or reference alignment that serves the targets was added or changed."""
    condition = (
        f"run_id in (select run_id from scoring_run where method = '{THREADING}') "
        f"and unit_id in (select unit_id from unit where target_id {_ANY})"
    )
    _forget(connection, ("score", "scoring_receipt"), condition, target_ids)
