"""SQLite zeroes a row that is deleted, but older copies stay in its WAL and in the slack of its pages.

Only `VACUUM` clears the slack, and writers wait for it. So a request to scrub is kept in the file's
header, where it survives a restart, and a large file is scrubbed when nobody is playing.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection

from app.store.engine import SQLITE_DURABILITY, write_lock

logger = logging.getLogger(__name__)

UNNOTICED = 5 * 2**20  # bytes that are rewritten in about a twentieth of a second
_TOO_LARGE = 200 * 2**20
_LULL = 30  # seconds without a write
_BUSY_TIMEOUT = 0.05  # seconds; emptying the WAL holds writers back for as long as it waits for readers
_ATTEMPTS = 20

_one_at_a_time = Lock()  # or one scrub could clear a request made after another had finished


def request_scrub(connection: Connection) -> None:
    """Call it in a transaction that erases. Requests are counted, so a scrub can tell if it missed one."""
    if connection.dialect.name == "sqlite":
        requests = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        connection.exec_driver_sql(f"PRAGMA user_version = {requests + 1}")


def scrub(url: URL, whoever_waits: bool = False) -> bool:
    """Scrub if requested, and return whether any is left to do. `whoever_waits` forces it during play."""
    if url.drivername != "sqlite":
        return False
    try:
        with (
            _one_at_a_time,
            closing(sqlite3.connect(str(url.database), _BUSY_TIMEOUT, isolation_level=None)) as file,
        ):
            for pragma in SQLITE_DURABILITY:
                file.execute(f"PRAGMA {pragma}")
            return _scrub(file, url, whoever_waits)
    except (sqlite3.Error, OSError) as error:
        logger.warning("The database file could not be scrubbed yet: %s", error)
        return True


def _scrub(file: sqlite3.Connection, url: URL, whoever_waits: bool) -> bool:
    requests = _pragma(file, "user_version")
    if not requests:
        return False
    size, wal = _pragma(file, "page_count") * _pragma(file, "page_size"), Path(f"{url.database}-wal")
    put_off = UNNOTICED < size < _TOO_LARGE and not (whoever_waits or _in_a_lull(wal))
    if wal.stat().st_size:  # emptying an empty one would count as a write, and no lull would come
        _empty_the_wal(file, url)
    if put_off:
        return True
    if size < _TOO_LARGE:
        with write_lock(url):
            _when_free(file, "VACUUM")
        _empty_the_wal(file, url)
    with write_lock(url):
        _when_free(file, "BEGIN IMMEDIATE")
        requested_again = _pragma(file, "user_version") != requests
        if not requested_again:
            file.execute("PRAGMA user_version = 0")
        file.execute("COMMIT")
    return requested_again


def _empty_the_wal(file: sqlite3.Connection, url: URL) -> None:
    for _ in range(_ATTEMPTS):
        with write_lock(url):
            # Unlike a passive checkpoint, this kind asks other processes' writers to wait too.
            if not _pragma(file, "wal_checkpoint(TRUNCATE)"):
                return
        time.sleep(2 * _BUSY_TIMEOUT)
    raise sqlite3.OperationalError("a long read kept the WAL from being emptied")


def _when_free(file: sqlite3.Connection, statement: str) -> None:
    """Waiting for the writers' lock holds nobody back, so it may take longer."""
    file.execute("PRAGMA busy_timeout = 15000")
    file.execute(statement)
    file.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT * 1000:.0f}")


def _in_a_lull(wal: Path) -> bool:
    """By the WAL's age, so that other processes' writes count too."""
    return time.time() - wal.stat().st_mtime > _LULL


def _pragma(file: sqlite3.Connection, name: str) -> int:
    return int(file.execute(f"PRAGMA {name}").fetchone()[0])
