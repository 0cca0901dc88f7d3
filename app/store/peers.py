"""The other servers on this Postgres, heard through LISTEN/NOTIFY.

A notice can be lost, so nothing rests on one: the log is polled too, and presence is said again at
every beat. Notices go out after the commit, on a connection of their own, because a NOTIFY inside a
transaction makes all commits queue for one lock. A server that is alone sends only its beat.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError
from sqlalchemy import URL

from app.store.engine import postgres_arguments

if TYPE_CHECKING:
    from psycopg import AsyncConnection

BEAT_SECONDS = 3
SILENCE_SECONDS = 10  # after this a server is taken for dead, and its people for gone
_CHANNEL = "concede"
_POOLED_RETRY_SECONDS = 60  # each try leaves a LISTEN behind on one of a pooler's connections
_SILENT = "none arrive, as happens behind a pooler in transaction mode"
_LONGEST_NOTICE = 8000  # bytes, by Postgres's own limit

logger = logging.getLogger(__name__)


class _Notice(BaseModel):
    server: str
    campaign: str | None = None  # None for a beat
    written: bool = False
    present: frozenset[str] = frozenset()


class Peers:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._name = secrets.token_hex(6)
        self._heard: dict[str, float] = {}  # when, by server
        self._here: dict[str, frozenset[str]] = {}
        self._elsewhere: dict[str, dict[str, tuple[frozenset[str], float]]] = {}  # by campaign and server
        self._untold: dict[str | None, bool] = {}  # by campaign: whether it was written to
        self._to_tell = asyncio.Event()
        self._warned = False  # since a notice was last heard
        self._ever_heard = False

    def wrote(self, campaign: str) -> None:
        if self._heard:
            self._untold[campaign] = True
            self._to_tell.set()

    def seated_here(self, campaign: str, seats: frozenset[str]) -> None:
        self._here[campaign] = seats
        if not seats:
            del self._here[campaign]
        if self._heard:
            self._untold.setdefault(campaign, False)
            self._to_tell.set()

    def seated_elsewhere(self, campaign: str) -> frozenset[str]:
        return frozenset(seat for seats, _ in self._elsewhere.get(campaign, {}).values() for seat in seats)

    async def keep_in_touch(
        self, on_write: Callable[[str], None], on_presence: Callable[[str], None]
    ) -> None:
        """For as long as the server runs. Each callback is given a campaign."""
        if self._url.drivername == "sqlite":
            return
        import psycopg  # only here, since it needs libpq and a server on SQLite does not

        self._on_write, self._on_presence = on_write, on_presence
        while True:
            pause = 1
            try:
                async with await self._connect("listener") as ear, await self._connect("notifier") as mouth:
                    await ear.execute(f"LISTEN {_CHANNEL}")
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._listen(ear))
                        tasks.create_task(self._tell(mouth))
                        tasks.create_task(self._beat())
            except* psycopg.Error as errors:
                self._warn(str(errors.exceptions[0]).strip().partition("\n")[0])
            except* TimeoutError:
                self._warn("they have stopped arriving" if self._ever_heard else _SILENT)
                pause = 1 if self._ever_heard else _POOLED_RETRY_SECONDS
            self._forget_the_silent()
            await asyncio.sleep(pause)

    def _warn(self, reason: str) -> None:
        if not self._warned:
            logger.warning("Cannot hear Postgres's notifications (%s). Polling until they are back.", reason)
        self._warned = True

    async def _connect(self, role: str) -> "AsyncConnection":
        from psycopg import AsyncConnection

        arguments = postgres_arguments(self._url)
        arguments.update(autocommit=True, application_name=f"concede {role}")
        return await AsyncConnection.connect(**arguments)

    async def _listen(self, connection: "AsyncConnection") -> None:
        # Our own beat comes back too, so silence means a dead connection.
        async with asyncio.timeout(SILENCE_SECONDS) as patience:
            async for notify in connection.notifies():
                patience.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                self._warned, self._ever_heard = False, True
                with suppress(ValidationError):
                    self._hear(_Notice.model_validate_json(notify.payload))

    def _hear(self, notice: _Notice) -> None:
        if notice.server == self._name:
            return
        is_new, now = notice.server not in self._heard, time.monotonic()
        self._heard[notice.server] = now
        if is_new:
            self._tell_all()
        if notice.campaign:
            was, _ = (seated := self._elsewhere.setdefault(notice.campaign, {})).get(notice.server, (None, 0))
            seated[notice.server] = notice.present, now
            if notice.present != was:
                self._on_presence(notice.campaign)
            if notice.written:
                self._on_write(notice.campaign)

    async def _tell(self, connection: "AsyncConnection") -> None:
        while await self._to_tell.wait():
            self._to_tell.clear()
            untold, self._untold = self._untold, {}
            notices = [self._notice(campaign, written) for campaign, written in untold.items()]
            await connection.execute(
                "SELECT pg_notify(%s, notice) FROM unnest(%s::text[]) AS notice", [_CHANNEL, notices]
            )

    def _notice(self, campaign: str | None, written: bool) -> str:
        notice = _Notice(server=self._name, campaign=campaign, written=written)
        whole = notice.model_copy(update={"present": self._here.get(campaign or "", frozenset())})
        text = whole.model_dump_json()
        # Only an imported campaign's ids could be so long. It must not spoil the others' notices.
        return text if len(text.encode()) < _LONGEST_NOTICE else notice.model_dump_json()

    async def _beat(self) -> None:
        while True:
            self._tell_all()
            await asyncio.sleep(BEAT_SECONDS)
            self._forget_the_silent()

    def _tell_all(self) -> None:
        for campaign in [None, *(self._here if self._heard else ())]:
            self._untold.setdefault(campaign, False)
        self._to_tell.set()

    def _forget_the_silent(self) -> None:
        since = time.monotonic() - SILENCE_SECONDS
        self._heard = {server: when for server, when in self._heard.items() if when > since}
        for campaign, seated in list(self._elsewhere.items()):
            if silent := [server for server, (_, when) in seated.items() if when <= since]:
                for server in silent:
                    del seated[server]
                if not seated:
                    del self._elsewhere[campaign]
                self._on_presence(campaign)
