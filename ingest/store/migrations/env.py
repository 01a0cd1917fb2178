"""Alembic's entry point. `ingest.store.schema` supplies the connection and owns the transaction."""

from alembic import context

from ingest.store.base import Base

context.configure(connection=context.config.attributes["connection"], target_metadata=Base.metadata)
context.run_migrations()
