"""A throwaway SQLite file with our tables, where a campaign is built before the real database sees it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine

from app.store.tables import Row


@contextmanager
def scratch(path: Path) -> Iterator[Connection]:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, poolclass=NullPool, hide_parameters=True)
    with engine.begin() as connection:
        for pragma in ("journal_mode=OFF", "synchronous=OFF"):
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        Row.metadata.create_all(connection)
        yield connection
