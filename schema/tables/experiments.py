"""Experiments, with their targets and groups."""

from sqlalchemy import Boolean, Date, Integer, String, UniqueConstraint

from caspdb.schema.tables.base import column, foreign_key, identity, one_of, table

experiment = table(
    "experiment",
    "A round of prediction: a CASP, or a laboratory's own benchmark.",
    identity("experiment_id"),
    column("name", String, "The experiment's name, such as CASP13."),
    column("ordinal", Integer, "Order in time: larger is later. By default, the number that ends the name."),
    UniqueConstraint("name"),
)

target = table(
    "target",
    "A protein chain whose structure groups were asked to predict.",
    identity("target_id"),
    foreign_key("experiment.experiment_id", "The experiment that set the target."),
    column("name", String, "The target's name, such as T0951 or T1046s1."),
    column("sequence", String, "One-letter sequence. Target positions count along it from 1.", null=True),
    column("kind", String, "all_groups, server_only, refinement or assisted; NULL if unstated.", null=True),
    column("is_cancelled", Boolean, "Whether the organisers withdrew the target."),
    column("deadline", Date, "The last day for predictions.", null=True),
    column("pdb_code", String, "The PDB entry of the target's own structure, in lower case.", null=True),
    column("description", String, "What the protein is.", null=True),
    UniqueConstraint("experiment_id", "name"),
    one_of("kind", "all_groups", "server_only", "refinement", "assisted"),
)

predictor_group = table(
    "predictor_group",
    "A team or server that sent models to one experiment.",
    identity("group_id"),
    foreign_key("experiment.experiment_id", "The experiment that the group took part in."),
    column("code", String, "The group's number as text (043), or its name if it has no number."),
    column("name", String, "The group's name.", null=True),
    column("is_server", Boolean, "Whether the group is a server; NULL if nothing has said.", null=True),
    column("is_late", Boolean, "Whether the group was entered after the round, with --group."),
    UniqueConstraint("experiment_id", "code"),
)
