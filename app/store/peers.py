"""The other servers on this Postgres, reached through LISTEN/NOTIFY.

A notice can be lost, so nothing depends on one: the log is polled too, and presence is sent again with
each heartbeat. Notices go out after the commit, on a connection of their own, because a NOTIFY inside a
transaction makes all commits queue for one lock. A lone server sends only heartbeats.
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
SILENCE_SECONDS = 10  # after this a server counts as dead, and its seats as offline
_CHANNEL = "concede"
_POOLED_RETRY_SECONDS = 60  # each try leaves a LISTEN behind on one of a pooler's connections
_SILENT = "none arrive, as happens behind a pooler in transaction mode"
_LONGEST_NOTICE = 8000  # bytes, by Postgres's own limit

logger = logging.getLogger(__name__)


class _Notice(BaseModel):
    server: str
    campaign: str | None = None  # None for a heartbeat
    written: bool = False
    present: frozenset[str] = frozenset()
    looking: frozenset[str] | None = None  # some of those present


class Peers:
    def __init__(self, url: URL) -> None:
        self._url = url
        self._name = secrets.token_hex(6)
        self._last_seen: dict[str, float] = {}  # when, by server
        self._here: dict[str, frozenset[str]] = {}
        self._looking: dict[str, frozenset[str]] = {}
        self._elsewhere: dict[str, dict[str, tuple[_Notice, float]]] = {}  # by campaign and server
        self._unsent: dict[str | None, bool] = {}  # by campaign: whether it was written to
        self._has_unsent = asyncio.Event()
        self._warned = False  # since a notice last arrived
        self._ever_received = False

    def wrote(self, campaign: str) -> None:
        if self._last_seen:
            self._unsent[campaign] = True
            self._has_unsent.set()

    def seated_here(self, campaign: str, seats: frozenset[str]) -> None:
        self._announce(self._here, campaign, seats)

    def looking_here(self, campaign: str, seats: frozenset[str]) -> None:
        self._announce(self._looking, campaign, seats)

    def _announce(self, kept: dict[str, frozenset[str]], campaign: str, seats: frozenset[str]) -> None:
        kept[campaign] = seats
        if not seats:
            del kept[campaign]
        if self._last_seen:
            self._unsent.setdefault(campaign, False)
            self._has_unsent.set()

    def seated_elsewhere(self, campaign: str) -> frozenset[str]:
        heard = self._elsewhere.get(campaign, {}).values()
        return frozenset(seat for notice, _ in heard for seat in notice.present)

    def looking_elsewhere(self, campaign: str) -> frozenset[str]:
        heard = self._elsewhere.get(campaign, {}).values()
        return frozenset(seat for notice, _ in heard for seat in notice.looking or ())

    async def run(self, on_write: Callable[[str], None], on_presence: Callable[[str], None]) -> None:
        """For as long as the server runs. Each callback is given a campaign."""
        if self._url.drivername == "sqlite":
            return
        import psycopg  # only here, since it needs libpq and a server on SQLite does not

        self._on_write, self._on_presence = on_write, on_presence
        while True:
            pause = 1
            try:
                async with (
                    await self._connect("listener") as listener,
                    await self._connect("notifier") as sender,
                ):
                    await listener.execute(f"LISTEN {_CHANNEL}")
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._listen(listener))
                        tasks.create_task(self._send(sender))
                        tasks.create_task(self._heartbeat())
            except* psycopg.Error as errors:
                self._warn(str(errors.exceptions[0]).strip().partition("\n")[0])
            except* TimeoutError:
                self._warn("they have stopped arriving" if self._ever_received else _SILENT)
                pause = 1 if self._ever_received else _POOLED_RETRY_SECONDS
            self._expire_silent_servers()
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
        # Our own heartbeat comes back too, so silence means a dead connection.
        async with asyncio.timeout(SILENCE_SECONDS) as deadline:
            async for notify in connection.notifies():
                deadline.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                self._warned, self._ever_received = False, True
                with suppress(ValidationError):
                    self._receive(_Notice.model_validate_json(notify.payload))

    def _receive(self, notice: _Notice) -> None:
        if notice.server == self._name:
            return
        is_new, now = notice.server not in self._last_seen, time.monotonic()
        self._last_seen[notice.server] = now
        if is_new:
            self._queue_all()
        if notice.campaign:
            was, _ = (seated := self._elsewhere.setdefault(notice.campaign, {})).get(notice.server, (None, 0))
            seated[notice.server] = notice, now
            if was is None or notice.present != was.present:
                self._on_presence(notice.campaign)
            if notice.written:
                self._on_write(notice.campaign)

    async def _send(self, connection: "AsyncConnection") -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            unsent, self._unsent = self._unsent, {}
            notices = [self._notice(campaign, written) for campaign, written in unsent.items()]
            await connection.execute(
                "SELECT pg_notify(%s, notice) FROM unnest(%s::text[]) AS notice", [_CHANNEL, notices]
            )

    def _notice(self, campaign: str | None, written: bool) -> str:
        notice = _Notice(server=self._name, campaign=campaign, written=written)
        present, looking = self._here.get(campaign or "", frozenset()), self._looking.get(campaign or "")
        whole = notice.model_copy(update={"present": present, "looking": looking})
        text = whole.model_dump_json(exclude=None if looking else {"looking"})
        # Only an imported campaign's ids could be so long. It must not spoil the others' notices.
        return text if len(text.encode()) < _LONGEST_NOTICE else notice.model_dump_json()

    async def _heartbeat(self) -> None:
        while True:
            self._queue_all()
            await asyncio.sleep(BEAT_SECONDS)
            self._expire_silent_servers()

    def _queue_all(self) -> None:
        for campaign in [None, *(self._here if self._last_seen else ())]:
            self._unsent.setdefault(campaign, False)
        self._has_unsent.set()

    def _expire_silent_servers(self) -> None:
        since = time.monotonic() - SILENCE_SECONDS
        self._last_seen = {server: when for server, when in self._last_seen.items() if when > since}
        for campaign, seated in list(self._elsewhere.items()):
            if silent := [server for server, (_, when) in seated.items() if when <= since]:
                for server in silent:
                    del seated[server]
                if not seated:
                    del self._elsewhere[campaign]
                self._on_presence(campaign)
