"""A pooler in front of a dead Postgres accepts every connection, and then drops it."""

import asyncio
from contextlib import closing

import pytest

from app.store.database import Database
from app.store.errors import Unavailable


@pytest.mark.parametrize("writing", [False, True])
def test_a_connection_that_keeps_dying_is_tried_twice_and_the_database_still_serves(postgres, writing):
    tries = []

    def die(connection):
        tries.append(connection)
        if len(tries) < 5:
            connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")

    async def play(database):
        with pytest.raises(Unavailable):
            await (database.write("road", die) if writing else database.read(die))
        await database.write("road", lambda connection: connection.exec_driver_sql("SELECT 1"))
        await database.ping()

    with closing(Database(postgres.new_database())) as database:
        asyncio.run(play(database))

    assert len(tries) == 2
