"""What SQLite's own manual asks of a program that must lose nothing."""

import sqlite3
from collections import defaultdict

import pytest

from app.store import engine
from tests.api import blockade
from tests.apps import serving
from tests.leftovers import delete


@pytest.fixture
def statements(tmp_path, monkeypatch):
    """For each connection, what it ran in a game and its deletion, and whether the write lock was held."""
    address, connect, ran = f"sqlite:///{tmp_path}/concede.db", sqlite3.connect, defaultdict(list)
    lock = engine.write_lock(engine.parse_url(address))

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        if str(tmp_path) in str(arguments[0]):
            connection.set_trace_callback(lambda sql: ran[connection].append((sql, lock.locked())))
        return connection

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", traced)
    with serving(address) as client:
        delete(blockade(client)).raise_for_status()
    return list(ran.values())


def test_no_checkpoint_runs_beside_a_commit(statements):
    risky = ("COMMIT", "VACUUM", "PRAGMA wal_checkpoint")

    ran = {(sql, locked) for one in statements for sql, locked in one if sql.startswith(risky)}

    assert ran == {("COMMIT", True), ("VACUUM", True), ("PRAGMA wal_checkpoint(TRUNCATE)", True)}


def test_every_connection_that_writes_asks_macos_to_reach_the_disk(statements):
    writers = [dict(one) for one in statements if "COMMIT" in dict(one)]

    assert len(writers) > 1
    assert all("PRAGMA fullfsync=ON" in one and "PRAGMA synchronous=FULL" in one for one in writers)
