"""Connecting to a database by a URL as people have it."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.store.errors import CannotOpen

READERS = 4
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "client_encoding": "utf8",
    # A database that vanishes without a word is given up on in seconds, not in TCP's own quarter hour.
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 15_000,
}
_FORMS = "Use sqlite:///file.db or postgresql://user:password@host/name."


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise CannotOpen(f"That is not a database URL. {_FORMS}") from None
    backend = url.drivername.partition("+")[0]
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise CannotOpen(f"Concede runs on SQLite or Postgres, not {backend}. {_FORMS}")
    if url.database in (None, "", ":memory:"):
        raise CannotOpen(f"SQLite needs a file, so that games are kept. {_FORMS}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def connect(url: URL) -> Engine:
    # Errors are logged, and a statement's parameters hold what people wrote.
    pool: dict[str, Any] = {"pool_size": READERS + 1, "hide_parameters": True}
    if url.drivername != "sqlite":
        return create_engine(url, connect_args=POSTGRES_OPTIONS, **pool)
    # Each connection has a cache of pages, and a long read that went round the pool would fill them all.
    engine = create_engine(url, connect_args={"timeout": 15}, pool_use_lifo=True, **pool)
    event.listen(engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
