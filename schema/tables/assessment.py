"""Judgements that only an assessor or curator can make."""

from sqlalchemy import Boolean, Integer

from caspdb.schema.tables.base import column, foreign_key, link, table

fold_verdict = table(
    "fold_verdict",
    "The assessor's word on whether a model has a unit's fold.",
    link("unit.unit_id", "The unit."),
    link("model.model_id", "The model."),
    column("is_correct", Boolean, "Whether the fold is correct."),
    key=("unit_id", "model_id"),
)

assessor_rank = table(
    "assessor_rank",
    "A group's place in the assessor's own ranking.",
    foreign_key("predictor_group.group_id", "The group."),
    column("rank", Integer, "Its place, from 1."),
    key=("group_id",),
)

unit_flag = table(
    "unit_flag",
    "Curated facts about how recognisable a unit's fold was. NULL means not stated.",
    link("unit.unit_id", "The unit."),
    column("has_motif", Boolean, "Whether sequence motifs gave the fold away.", null=True),
    column("is_found_by_blast", Boolean, "Whether plain BLAST found a template.", null=True),
    column("is_new_fold", Boolean, "Whether the assessor judged the fold new.", null=True),
    key=("unit_id",),
)
