"""Alembic's environment and the revisions that own the tables."""
