"""Forgetting computed scores when what they were computed from changes.

Call these in the transaction that makes the change. Imported scores stay: they describe the official files.
"""

from collections.abc import Collection

from caspdb.schema.parents import THREADING
from caspdb.schema.rows import Connection, id_list

MODEL_RESULTS = ("superposition_count", "score", "residue_score", "placed_residues", "scoring_receipt")
TEMPLATE_RESULTS = ("template_match", "naive_model")


def _forget(connection: Connection, tables: Collection[str], column: str, ids: Collection[int]) -> None:
    for table in tables if ids else ():
        connection.execute(f"delete from {table} where run_id is not null and {column} in {id_list(ids)}")


def forget_models(connection: Connection, model_ids: Collection[int]) -> None:
    """The models' coordinates or residue mappings changed."""
    _forget(connection, MODEL_RESULTS, "model_id", model_ids)


def forget_units(connection: Connection, unit_ids: Collection[int]) -> None:
    """The units' ranges or natives changed."""
    _forget(connection, MODEL_RESULTS + TEMPLATE_RESULTS, "unit_id", unit_ids)


def forget_templates(connection: Connection, template_ids: Collection[int]) -> None:
    """The templates' coordinates changed."""
    _forget(connection, TEMPLATE_RESULTS, "template_id", template_ids)


def forget_threading(connection: Connection, target_ids: Collection[int]) -> None:
    """A template or reference alignment that serves the targets was added or changed."""
    for table in ("score", "scoring_receipt") if target_ids else ():
        connection.execute(
            f"""delete from {table}
            where run_id in (select run_id from scoring_run where method = '{THREADING}')
            and unit_id in (select unit_id from unit where target_id in {id_list(target_ids)})"""
        )
