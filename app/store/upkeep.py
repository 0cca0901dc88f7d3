"""Reading a whole database as of one moment, while servers play on, and copying it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, delete, inspect, select
from sqlalchemy.exc import DBAPIError

from app.store import engine, migrations, rows
from app.store.errors import CannotOpen, Unavailable
from app.store.tables import CAMPAIGN, PushKey


@contextmanager
def consistent_read(url: URL) -> Iterator[Connection]:
    """A read-only view of the database as of one moment. It does not even change the journal's mode."""
    sqlite = url.drivername == "sqlite"
    options = {"timeout": 15} if sqlite else engine.postgres_arguments(url)
    source = create_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=options)
    try:
        with source.connect() as connection:
            connection.exec_driver_sql(
                "BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection
    except DBAPIError as error:
        raise Unavailable(str(error.orig)) from error


def require_ours(url: URL) -> None:
    """Refuse a missing, foreign or newer database. An older one is readable: migrations only add to it."""
    where = engine.describe(url)
    if url.drivername == "sqlite" and not Path(where).is_file():
        raise CannotOpen(f"There is no database at {where}.")
    try:
        with consistent_read(url) as connection:
            found = MigrationContext.configure(connection).get_current_heads()
            scripts = ScriptDirectory.from_config(migrations.alembic_config(connection))
    except Unavailable as error:
        raise CannotOpen(f"Cannot open the database at {where}: {str(error).splitlines()[0]}") from None
    if not found:
        raise CannotOpen(f"The database at {where} holds none of Concede's tables.")
    if not {script.revision for script in scripts.walk_revisions()}.issuperset(found):
        raise CannotOpen(f"The database at {where} was written by a newer Concede. Nothing was changed.")


def copy(source: URL, target: URL) -> int:
    """All or nothing, into a database with no campaigns. Returns how many it now has."""
    to = engine.connect(target)
    try:
        migrations.migrate(to)
        with to.begin() as writing, consistent_read(source) as reading:
            if writing.scalar(select(CAMPAIGN.c.id).limit(1)):
                raise CannotOpen(f"The database at {engine.describe(target)} holds campaigns already.")
            present = inspect(reading).get_table_names()  # an older database lacks some
            if PushKey.__tablename__ in present:
                writing.execute(delete(PushKey))  # a server that has only been started has made its own
            for table in (table for table in rows.every_table() if table.name in present):
                for batch in rows.batches(reading, table):
                    batch.insert(writing)
            return len(writing.scalars(select(CAMPAIGN.c.id)).all())
    finally:
        to.dispose()


def back_up(source: URL, file: Path) -> int:
    """A backup is a SQLite database. It takes its name only once it is whole."""
    with TemporaryDirectory(prefix=".concede-", dir=file.parent) as folder:
        unfinished = Path(folder) / "backup"
        campaigns = copy(source, URL.create("sqlite", database=str(unfinished)))
        unfinished.chmod(0o600)  # it holds the GM's secrets, and the invites
        unfinished.replace(file)
    return campaigns
