"""Domains and trims as the assessors define them, and the units that follow from them."""

from sqlalchemy import Boolean, CheckConstraint, Integer, String, UniqueConstraint
from sqlalchemy.schema import SchemaItem

from caspdb.schema.tables.base import column, foreign_key, identity, link, one_of, table


def _positions() -> tuple[SchemaItem, ...]:
    return (
        column("first_position", Integer, "The range's first target position."),
        column("last_position", Integer, "The range's last target position, included."),
        CheckConstraint("first_position <= last_position"),
    )


domain = table(
    "domain",
    "A domain as the assessors' list gives it.",
    identity("domain_id"),
    foreign_key("target.target_id", "The target that the domain is part of."),
    column("domain_number", Integer, "The n of Dn."),
    column("category", String, "FM, FM/TBM, TBM, TBM-HA, TBM-easy, MultiDom, not evaluated, ...", null=True),
    UniqueConstraint("target_id", "domain_number"),
)

domain_segment = table(
    "domain_segment",
    "A range of positions in a domain.",
    link("domain.domain_id", "The domain."),
    *_positions(),
    key=("domain_id", "first_position"),
)

residue_trim = table(
    "residue_trim",
    "A range that the assessors left out of evaluation.",
    foreign_key("target.target_id", "The trimmed target."),
    column("domain_number", Integer, "The domain it was cut from; NULL means the nearest.", null=True),
    *_positions(),
    column("reason", String, "Why, in lower case: disorder, crystal contact, ..."),
    key=("target_id", "first_position", "last_position", "reason"),
)

unit = table(
    "unit",
    "A set of a target's residues that models are scored on.",
    identity("unit_id"),
    foreign_key("target.target_id", "The target."),
    column("name", String, "T0951-D1, T0951-D1-untrimmed, T0951-D1-ordered or T0951."),
    column(
        "kind",
        String,
        "domain (ranges less trims), untrimmed (plus all trims, if that differs), ordered (plus all trims "
        "but those for disorder, if that differs from both) or chain (the whole target).",
    ),
    column("domain_number", Integer, "The n of Dn; NULL for a whole chain.", null=True),
    column(
        "is_cut_for_disorder_only",
        Boolean,
        "Whether the unit has every trim restored but those for disorder. One unit of each domain has.",
    ),
    UniqueConstraint("target_id", "name"),
    one_of("kind", "domain", "untrimmed", "ordered", "chain"),
)

unit_segment = table(
    "unit_segment",
    "A range of positions in a unit. Whole chains, and domains that no list defines, have none.",
    link("unit.unit_id", "The unit."),
    *_positions(),
    key=("unit_id", "first_position"),
)

unit_set_member = table(
    "unit_set_member",
    "A unit in one of the user's own unit sets. The built-in sets are derived in a view.",
    column("unit_set", String, "The set's name."),
    link("unit.unit_id", "The unit."),
    key=("unit_set", "unit_id"),
)
