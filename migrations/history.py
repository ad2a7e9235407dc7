"""The revisions that this release knows, found without the cost of importing Alembic."""

from importlib.resources import files


def revisions() -> list[str]:
    """Revision ids, oldest first. A revision's file is named r<id>_<purpose>.py."""
    names = (entry.name for entry in files("caspdb.migrations.versions").iterdir())
    return sorted(name[1:].partition("_")[0] for name in names if name.startswith("r"))
