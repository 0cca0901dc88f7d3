"""Run by `app.store.migrations`, which hands over a connection that is already in a transaction."""

from alembic import context
from sqlmodel import SQLModel

import app.store.tables  # noqa: F401  (importing them fills the metadata)

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
