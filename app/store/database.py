"""The database as the event loop sees it: reads and writes happen on other threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app.store import engine, migrations
from app.store.errors import Unavailable
from app.store.inserts import Write
from app.store.peers import Peers
from app.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, address: str) -> None:
        """Connect and migrate, or raise CannotOpen."""
        self.engine = engine.connect(engine.parse_url(address))
        migrations.migrate(self.engine)
        self.peers = Peers(self.engine.url)
        self.alarm_set = asyncio.Event()  # by a write from this process; it wakes the timekeeper
        self._readers = ThreadPoolExecutor(engine.READERS, thread_name_prefix="reader")
        self._writer = Writer(self.engine)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, self._read, lambda c: query(c, *args, **kwargs))

    async def write(self, campaign: str, write: Write) -> None:
        """All or nothing. Raises Clash if a row is there already, or Unavailable."""
        await self._writer.write(campaign, write)
        self.peers.wrote(campaign)

    async def ping(self) -> None:
        await self.read(lambda connection: connection.exec_driver_sql("SELECT 1").all())

    def close(self) -> None:
        self._writer.close()
        self._readers.shutdown()
        self.engine.dispose()

    def _read(self, query: Callable[[Connection], T], again: bool = True) -> T:
        try:
            with self.engine.connect() as connection:
                return query(connection)
        except DBAPIError as error:
            if error.connection_invalidated and again:  # it died in the pool, and a new one may do
                return self._read(query, again=False)
            raise Unavailable from error
