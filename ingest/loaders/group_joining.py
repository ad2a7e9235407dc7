"""Moving all that a group known by name alone has to the numbered group of that name."""

from typing import NamedTuple

import polars as pl

from caspdb.ingest import registry
from caspdb.ingest.job import Job
from caspdb.ingest.loaders.imported_values import agree
from caspdb.ingest.loaders.model_rows import delete_segments
from caspdb.schema.rows import scalar, transaction, values
from caspdb.schema.staleness import MODEL_RESULTS, forget_models
from caspdb.schema.stored_chains import delete_chains

_TWINS = """(
    select old.model_id as old_id, new.model_id as new_id
    from model as old join model as new using (target_id, model_number, is_unrefined)
    where old.group_id = $1 and new.group_id = $2
)"""
"""Pairs of rows that turn out to be one model, given the ids of the old group and the new."""


class _Facts(NamedTuple):
    """Rows about a model. Two that share `key` say the same thing, or clash."""

    table: str
    key: tuple[str, ...]
    value: str
    """An expression; NULL where the row cannot clash."""
    plural: str


_IMPORTED = "if(run_id is null, {}, null)"
_SCORED = ("segment_number", "unit_id", "run_id")
_DIGEST = """coalesce(
    (select digest from structure where structure.structure_id = model_segment.structure_id),
    (select sha256 from source_file where source_file.source_id = model_segment.source_id))"""
_SEGMENTS = _Facts("model_segment", ("segment_number", "domain_number"), _DIGEST, "coordinates")
_CONFIDENCES = _Facts("model", ("model_number",), "confidence", "confidences")
_RESULTS = (
    _Facts("score", (*_SCORED, "measure"), _IMPORTED.format("value"), "scores"),
    _Facts("superposition_count", (*_SCORED, "threshold"), _IMPORTED.format("residue_count"), "counts"),
    _Facts("fold_verdict", ("unit_id",), "is_correct", "fold verdicts"),
)


def obstacle(job: Job, old: int, new: int) -> str | None:
    """Why two groups cannot be joined, if they cannot."""
    if scalar(
        job.connection,
        "select count(distinct rank) > 1 from assessor_rank where group_id in (?, ?)",
        old,
        new,
    ):
        return "they have different assessor's ranks"
    if not scalar(job.connection, f"select count(*) from {_TWINS}", old, new):
        return None
    for table, key, value, plural in (_SEGMENTS, _CONFIDENCES, *_RESULTS):
        query = f"""
            select min(stated) as low, max(stated) as high
            from (select new_id, unnest([old_id, new_id]) as model_id from {_TWINS})
            join (select *, {value} as stated from {table}) using (model_id)
            group by new_id, {", ".join(key)} having low != high"""
        clashes = job.connection.execute(query, [old, new]).pl()
        if table == "score":
            clashes = clashes.filter(~agree(pl.col("low"), pl.col("high")))
        if not clashes.is_empty():
            return f"they have different {plural} for one model"
    return None


def join_groups(job: Job) -> None:
    """Empty each group whose name a list has given a number. The emptied row can go only after a commit."""
    for old, new in _namesakes(job):
        _join_twins(job, old, new)
        for statement in (
            "update model set group_id = $2 where group_id = $1",
            """insert into assessor_rank select $2, rank from assessor_rank
            where group_id = $1 and $2 not in (select group_id from assessor_rank)""",
            "delete from assessor_rank where group_id = $1 and group_id != $2",
            """update predictor_group
            set is_server = (select is_server from predictor_group where group_id = $1)
            where group_id = $2 and is_server is null""",
        ):
            job.connection.execute(statement, [old, new])


def delete_joined_groups(job: Job) -> None:
    with transaction(job.connection):
        for old, _ in _namesakes(job):
            job.connection.execute(
                "delete from predictor_group where group_id = $1 and $1 not in (select group_id from model)",
                [old],
            )


def _namesakes(job: Job) -> list[tuple[int, int]]:
    named = registry.named_groups(job)
    pairs = [(old, named[name]) for name, old in registry.unnumbered_groups(job).items() if name in named]
    return [(old, new) for old, new in pairs if old != new and not obstacle(job, old, new)]


def _join_twins(job: Job, old: int, new: int) -> None:
    def run(statement: str) -> None:
        job.connection.execute(statement, [old, new])

    # Scores computed from one twin's coordinates are stale if the other brings more.
    both = f"""select unnest([old_id, new_id]) from {_TWINS}
        where old_id in (select model_id from model_segment)
        and new_id in (select model_id from model_segment)"""
    forget_models(job.connection, values(job.connection, both, old, new))
    _drop_repeated_segments(job, old, new)
    for facts in _RESULTS:
        run(f"delete from {facts.table} as fact where {_is_repeated(facts)}")
    for table in (*MODEL_RESULTS, "model_segment", "fold_verdict"):
        run(f"update {table} set model_id = new_id from {_TWINS} where model_id = old_id")
    run(
        f"""update model set
            confidence = coalesce(model.confidence, twin.confidence),
            predicts_new_fold = model.predicts_new_fold or twin.predicts_new_fold
        from {_TWINS} join model as twin on twin.model_id = old_id where model.model_id = new_id"""
    )
    run(f"delete from model where model_id in (select old_id from {_TWINS})")


def _is_repeated(facts: _Facts) -> str:
    """A test of whether the row `fact` is the old twin's and the new twin has its like."""
    same = " and ".join(f"kept.{column} is not distinct from fact.{column}" for column in facts.key)
    return f"""exists (
        from {_TWINS} join {facts.table} as kept on kept.model_id = new_id
        where fact.model_id = old_id and {same})"""


def _drop_repeated_segments(job: Job, old: int, new: int) -> None:
    """The same file may have been loaded under both names."""
    repeated = f"from model_segment as fact where {_is_repeated(_SEGMENTS)}"
    chains = values(job.connection, f"select structure_id {repeated} and structure_id is not null", old, new)
    segments = values(job.connection, f"select segment_id {repeated}", old, new)
    delete_chains(job.connection, chains)
    delete_segments(job.connection, segments)
