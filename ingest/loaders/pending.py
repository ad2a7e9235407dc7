"""Work that waits for another file: mapping chains once their target has a reference."""

from collections.abc import Collection

from caspdb.ingest.job import Job
from caspdb.schema.rows import Connection, values
from caspdb.schema.staleness import forget_units

_ANY = "in (select unnest($1::integer[]))"


def settle(job: Job) -> None:
    """Finish whatever the last load made possible."""


def unmap_targets(connection: Connection, target_ids: Collection[int]) -> None:
    """The targets' sequences changed: drop their chains' mappings and their computed scores."""
    if not (ids := list(target_ids)):
        return
    connection.execute(
        f"""delete from residue_mapping where structure_id in (
            select structure_id from native where target_id {_ANY}
            union all
            select structure_id from model_segment join model using (model_id) where target_id {_ANY})""",
        [ids],
    )
    forget_units(connection, values(connection, f"select unit_id from unit where target_id {_ANY}", ids))
