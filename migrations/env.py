"""Alembic's entry point. The caller passes an open connection, so there is no alembic.ini."""

from alembic import context

from caspdb.schema.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
