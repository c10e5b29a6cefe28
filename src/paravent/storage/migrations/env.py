"""Run by Alembic, inside the transaction that `upgrade` opened."""

from alembic import context

from paravent.storage.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
