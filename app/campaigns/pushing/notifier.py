"""Deciding who is sent a push, and when.

A command only leaves a note here, on the server that committed it. A move that has to wait, because
its seat is looking or play is paused, is kept with the subscription. Any server can then send it, and only
one does.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from sqlalchemy import Connection

from app.campaigns.pushing import keys, notices
from app.campaigns.pushing.notices import Kind, Notice
from app.campaigns.pushing.push_client import Message, PushClient, SubscriptionGone
from app.rules import limits
from app.rules.engine.log import Transition
from app.rules.refusal import NoSeat
from app.rules.state import State
from app.rules.values import Id
from app.store import push
from app.store.database import Database
from app.store.errors import Clash, Unavailable
from app.store.push import PushSubscription

GATHER_SECONDS = 1.5  # a burst of play makes one push, and none for a move that has already been made
LEFT_SECONDS = 15.0  # out of sight for this long, a seat has left, and is not just loading another page
STOPPING_SECONDS = 2.5  # for what is waiting to go out as the server stops
_BACKLOG = 2000  # pushes on their way; more are dropped
_KEPT_HOURS = {Kind.MOVE: 72, Kind.WHISPER: 72, Kind.SEAT: limits.SEAT_REQUEST_HOURS}  # by the push service

logger = logging.getLogger(__name__)


class Source(Protocol):
    """What the notifier needs of a campaign in memory."""

    id: str
    database: Database
    state: State

    @property
    def looking(self) -> frozenset[Id]: ...

    async def refresh(self) -> None: ...


_Opener = Callable[[str], Awaitable[Source]]


@dataclass
class _News:
    passages: list[Transition] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


class PushNotifier:
    """It does nothing until it is `run`, so the command line pushes nothing."""

    def __init__(self, extra_services: Collection[str] = ()) -> None:
        self._client = PushClient(extra_services)
        self._running = False
        self._news = defaultdict[str, _News](_News)
        self._has_news = asyncio.Event()
        self._sending: set[asyncio.Task[None]] = set()

    def allows(self, endpoint: str) -> bool:
        return self._client.allows(endpoint)

    def tell(self, live: Source, passage: Transition) -> None:
        """Returns at once: nothing here can slow a command, or fail it."""
        if self._running:
            self._news[live.id].passages.append(passage)
            self._has_news.set()

    def seat_asked(self, live: Source, name: str) -> None:
        """Tell the GMs that someone asks for the seat with this name. Returns at once."""
        if self._running:
            self._news[live.id].notices += notices.of_seat_request(live.state, name)
            self._has_news.set()

    async def run(self, database: Database, open_campaign: _Opener) -> None:
        """For as long as the server runs. When it is cancelled, what is waiting gets a moment to go out."""
        self._running = True
        watching = asyncio.create_task(self._watch_for_leavers(database, open_campaign))
        gathering: asyncio.Task[None] | None = None
        try:
            while await self._has_news.wait():
                await asyncio.sleep(GATHER_SECONDS)
                gathering = asyncio.create_task(self._gather(database, open_campaign))
                await asyncio.shield(gathering)
        finally:
            self._running = False
            watching.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(STOPPING_SECONDS):
                    await asyncio.gather(*filter(None, [gathering]))
                    await self._gather(database, open_campaign)
                    await asyncio.gather(*self._sending)
            for task in self._sending:
                task.cancel()
            await asyncio.wait([watching, *self._sending])
            await self._client.close()

    async def _gather(self, database: Database, open_campaign: _Opener) -> None:
        """One query answers for all the tables that have no subscription."""
        self._has_news.clear()
        gathered, self._news = self._news, defaultdict(_News)
        with _contained():
            for campaign in await database.read(push.subscribed_among, gathered) if gathered else ():
                with _contained():
                    await self._push_news(await open_campaign(campaign), gathered[campaign])

    async def _push_news(self, live: Source, news: _News) -> None:
        began, called = dict[str, int](), set[Id]()
        for passage in news.passages:
            for name, wait in notices.begun_by(passage).items():
                began[name] = passage.after.seq
                called.add(wait.seat)
        resumed = any(one.before.table.paused and not one.after.table.paused for one in news.passages)
        told = [*news.notices, *(notice for one in news.passages for notice in notices.of_events(one))]
        if began or resumed:
            # As the server stops every page drops, so it cannot tell who is looking. The next one can.
            seats = (live.state.table.seats if resumed else called) if self._running else ()
            moved = await self._push_moves(live, began, seats)
            told = [notice for notice in told if notice.kind is not Kind.MOVE or notice.seat not in moved]
        if told:
            subscriptions = await live.database.read(push.subscriptions, live.id)
            holding = (notice for notice in told if notices.still_holds(notice, live.state))
            for notice in {(notice.seat, notice.kind): notice for notice in holding}.values():
                for one in subscriptions:
                    if one.seat == notice.seat:
                        self._send(live, one, notice)

    async def _watch_for_leavers(self, database: Database, open_campaign: _Opener) -> None:
        """Push the moves of those who were looking when they came, and have left them unanswered."""
        were_away: dict[str, set[Id]] = {}
        while True:
            away: dict[str, set[Id]] = {}
            with _contained():
                for campaign in await database.read(push.with_unsent):
                    with _contained():
                        before = were_away.get(campaign, set())
                        away[campaign] = await self._push_to_leavers(await open_campaign(campaign), before)
            were_away = away
            await asyncio.sleep(LEFT_SECONDS)

    async def _push_to_leavers(self, live: Source, were_away: set[Id]) -> set[Id]:
        """Returns who is away now."""
        away = live.state.table.seats.keys() - live.looking
        await self._push_moves(live, {}, away & were_away)
        return away

    async def _push_moves(self, live: Source, began: dict[str, int], seats: Collection[Id]) -> set[Id]:
        """Note the waits that `began`, each at its `seq`, and push these seats'. Returns who was told."""
        pushed, contested = set[Id](), True
        while contested:
            subscriptions, contested = await live.database.read(push.subscriptions, live.id), False
            await live.refresh()  # after reading them, so that the state knows every wait that they name
            state, waits = live.state, notices.named_waits(live.state)
            for one in subscriptions:
                # With its `seq`, so that a wait which an undo brings back is seen as a change.
                known = json.loads(one.unsent or "{}") | {
                    n: at for n, at in began.items() if at > one.sent_at
                }
                owed = {n: known[n] for n, wait in waits.items() if wait.seat == one.seat and n in known}
                unsent = json.dumps(owed) if owed else ""
                if owed and one.seat in seats and not state.table.paused and one.seat not in live.looking:
                    if await _mark(live, one, "", state.seq):
                        self._send(live, one, notices.of_move(waits[next(iter(owed))], owed))
                        pushed.add(one.seat)
                    else:
                        contested = True
                elif unsent != one.unsent:
                    contested |= not await _mark(live, one, unsent, one.sent_at)
        return pushed

    def _send(self, live: Source, to: PushSubscription, notice: Notice) -> None:
        if len(self._sending) < _BACKLOG:
            task = asyncio.create_task(self._deliver(live, to, notice))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    async def _deliver(self, live: Source, to: PushSubscription, notice: Notice) -> None:
        async def is_wanted() -> bool:
            await live.refresh()
            if notice.seat in live.looking or not notices.still_holds(notice, live.state):
                return False
            return await live.database.read(push.subscription, to.token_hash, to.browser) is not None

        with _contained():
            key = await keys.private_key(live.database)
            try:
                if await is_wanted():
                    await self._client.deliver(key, to, _message(live, notice), is_wanted)
            except SubscriptionGone:
                await live.database.write(live.id, partial(push.drop, dead=to))


def _message(live: Source, notice: Notice) -> Message:
    tag, url = f"{live.id}:{notice.seat}:{notice.kind}", f"c/{live.id}?seat={notice.seat}"
    fields = {"title": notice.title, "body": live.state.table.name, "tag": tag, "url": url}
    content = json.dumps(fields, ensure_ascii=False).encode()
    return Message(content, tag, _KEPT_HOURS[notice.kind] * 3600, urgent=notice.kind is not Kind.WHISPER)


async def _mark(live: Source, read: PushSubscription, unsent: str, sent_at: int) -> bool:
    marked = False

    def write(connection: Connection) -> None:
        nonlocal marked
        marked = push.mark(connection, read, unsent, sent_at)

    await live.database.write(live.id, write)
    return marked


@contextmanager
def _contained() -> Iterator[None]:
    """One campaign's trouble must not stop the others' pushes."""
    try:
        yield
    except (NoSeat, Clash, Unavailable):
        pass  # it has been deleted, or the database is away
    except Exception:
        logger.exception("A notification could not be sent.")
