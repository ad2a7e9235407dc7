"""What groups submitted."""

from sqlalchemy import Boolean, CheckConstraint, Double, Integer, SmallInteger, String, UniqueConstraint

from caspdb.schema.tables.base import column, foreign_key, identity, link, one_of, table

model = table(
    "model",
    "A group's n-th answer for a target, known from its file or from a score table.",
    identity("model_id"),
    foreign_key("target.target_id", "The target."),
    foreign_key("predictor_group.group_id", "The group."),
    column("model_number", Integer, "The group's own order of preference, from 1."),
    column("is_unrefined", Boolean, "Whether this is the version before refinement, named like _2u."),
    column("predicts_new_fold", Boolean, "Whether the answer is PARENT NONE: no known fold fits."),
    column("confidence", Double, "The group's bet on this model, from 0 to 1.", null=True),
    UniqueConstraint("target_id", "group_id", "model_number", "is_unrefined"),
    CheckConstraint("confidence between 0 and 1"),
)

model_segment = table(
    "model_segment",
    "A part of a model that has a frame of its own. Of a complex's chains, the mapped one is used.",
    identity("segment_id"),
    link("model.model_id", "The model."),
    column("segment_number", SmallInteger, "The segment's place in the model, from 1."),
    column("domain_number", Integer, "The domain that the file is cut to; NULL if whole.", null=True),
    column("format", String, "TS (coordinates) or AL (an alignment to a parent)."),
    link("structure.structure_id", "Its coordinates; NULL until an AL parent is loaded.", null=True),
    link("source_file.source_id", "The file."),
    one_of("format", "TS", "AL"),
    key=("model_id", "segment_number", "domain_number", "structure_id"),
)

model_parent = table(
    "model_parent",
    "A template that a segment says it was built on.",
    link("model_segment.segment_id", "The segment."),
    column("parent_number", SmallInteger, "The parent's place in the list, from 1."),
    column("name", String, "The parent, spelt as templates are: 2fne_A, or 1i16 if it has no chain."),
    key=("segment_id", "parent_number"),
)

aligned_residue = table(
    "aligned_residue",
    "A row of an AL submission: a target residue and the parent's residue that it copies.",
    link("model_segment.segment_id", "The segment."),
    column("target_number", Integer, "The target residue's number, as submitted."),
    column("target_letter", String, "The target residue's amino acid."),
    column("template_number", Integer, "The parent residue's number."),
    column("template_insertion_code", String, "The parent residue's insertion code; empty if none."),
    column("template_letter", String, "The parent residue's amino acid."),
    key=("segment_id", "target_number"),
)
