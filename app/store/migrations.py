"""Bringing a database's tables up to date."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from app import bundle
from app.store.engine import describe, write_lock
from app.store.errors import CannotOpen

_LOCK = 0x636F6E63  # any number, so long as every server uses the same


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundle.MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """Servers that start together take turns, and the later ones find nothing to do."""
    try:
        with write_lock(engine.url), engine.begin() as connection:
            sqlite = connection.dialect.name == "sqlite"
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_LOCK})"
            )
            config = alembic_config(connection)
            known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise CannotOpen(
                    f"The database at {describe(engine.url)} was written by a newer Concede, "
                    "or by another program. Nothing was changed."
                )
            command.upgrade(config, "head")
    except DBAPIError as error:
        reason = str(error.orig).strip().splitlines()[0]
        raise CannotOpen(f"Cannot open the database at {describe(engine.url)}: {reason}") from None
