"""Connecting to a database by a URL as people have it."""

from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from threading import Lock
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
# On macOS a plain fsync stops at the drive's cache. Other systems ignore `fullfsync`.
SQLITE_DURABILITY = ("synchronous=FULL", "fullfsync=ON")
_FORMS = "Use sqlite:///file.db or postgresql://user:password@host/name."

_write_locks: dict[str | None, Lock] = {}  # by file


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise CannotOpen(f"That is not a database URL. {_FORMS}") from None
    backend = url.drivername.partition("+")[0]
    if backend in ("postgres", "postgresql"):
        _require_libpq()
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
        return create_engine(url, connect_args=postgres_arguments(url), **pool)
    # Each connection has a cache of pages, and a long read that went round the pool would fill them all.
    engine = create_engine(url, connect_args={"timeout": 15}, pool_use_lifo=True, **pool)
    event.listen(engine, "connect", _tune_sqlite)
    return engine


def postgres_arguments(url: URL) -> dict[str, Any]:
    """What every psycopg connection is opened with. The URL's own options win, except over the encoding."""
    _, given = url.get_dialect()().create_connect_args(url)
    # A pooler in transaction mode may run a prepared statement on a connection that never prepared it.
    return {**POSTGRES_OPTIONS, **given, "client_encoding": "utf8", "prepare_threshold": None}


def write_lock(url: URL) -> AbstractContextManager[object]:
    """Hold it for any write or checkpoint.

    Before 3.51.3, SQLite can lose a commit that is made while another connection starts a checkpoint
    (sqlite.org/wal.html#walresetbug). Its own locks do not keep the two apart.
    """
    return _write_locks.setdefault(url.database, Lock()) if url.drivername == "sqlite" else nullcontext()


def _require_libpq() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise CannotOpen(
            "Postgres needs its client library, libpq, which was not found. Install it, or use SQLite."
        ) from None


def _tune_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", *SQLITE_DURABILITY, "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
