"""Every table, declared in SQLAlchemy Core, a module per subject."""

from caspdb.schema.tables import (
    assessment,
    experiments,
    models,
    papers,
    provenance,
    scores,
    settings,
    structures,
    templates,
    units,
)
from caspdb.schema.tables.base import metadata

__all__ = [
    "assessment",
    "experiments",
    "metadata",
    "models",
    "papers",
    "provenance",
    "scores",
    "settings",
    "structures",
    "templates",
    "units",
]
