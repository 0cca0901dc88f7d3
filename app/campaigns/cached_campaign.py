"""A campaign in memory. It is only a cache: every read and commit is checked against the log."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from app.campaigns.deriving import as_read_by
from app.campaigns.notifying.notifier import DiscordNotifier
from app.campaigns.pushing.notifier import PushNotifier
from app.campaigns.recent import RECENT, Recent
from app.rules.engine.log import Entry, Transition
from app.rules.refusal import NoSeat
from app.rules.state import Play, Seat, State
from app.rules.values import Id
from app.store import access, history, log, pages
from app.store.database import Database
from app.store.derived import LineRow
from app.store.seat_requests import RequestRow
from app.views import caches
from app.views.lasting import LastingParts
from app.views.story import drops_ballots
from app.views.viewer import Audience, Viewer

# For the GM (True), for the table (False), and for each seat that has had a whisper lately (its id).
Recents = dict[bool | Id, Recent]


@dataclass
class Loaded:
    state: State
    holders: dict[str, Id]  # by the hash of the token
    recent: Recents


def load(connection: Connection, campaign: str, ruleset: str, known: State | None = None) -> Loaded | None:
    """None if the campaign is gone."""
    head = log.head(connection, campaign)
    if head is None:
        return None
    state = history.state_at(connection, campaign, ruleset, head, known)
    if known and state.table.blanked_at > known.seq:  # what was known may hold the blanked text
        state = history.state_at(connection, campaign, ruleset, head)
    return Loaded(state, access.holders(connection, campaign), recent_lines(connection, campaign, head))


def recent_lines(connection: Connection, campaign: str, head: int) -> Recents:
    def recent(gm: bool, seat: Id | None = None) -> Recent:
        rows = pages.lines_before(connection, campaign, gm, head + 1, RECENT, seat)
        return Recent([as_read_by(gm, row, seat) for row in rows], last_undo=head)

    table = recent(False)
    seats = pages.whispering(connection, campaign, table.lines[0].seq if table.has_earlier else 0)
    return {True: recent(True), False: table, **{seat: recent(False, seat) for seat in seats}}


class CachedCampaign:
    def __init__(
        self,
        database: Database,
        herald: DiscordNotifier,
        campaign: str,
        loaded: Loaded,
        pushes: PushNotifier | None = None,
    ) -> None:
        self.database = database
        self.notifier = herald
        self.pushes = pushes or PushNotifier()
        self.id = campaign
        self.lock = asyncio.Lock()  # commands of one campaign run one at a time
        self.state, self.holders, self.recent = loaded.state, loaded.holders, loaded.recent
        self.seat_requests: tuple[RequestRow, ...] = ()  # those that wait; they are not in the log
        self._last_move: tuple[Entry, Play] | None = None  # with play before it, for an undo
        self._watchers: set[asyncio.Event] = set()
        self._present: Counter[Id] = Counter()
        self._looking: Counter[Id] = Counter()
        self.read_to: dict[Id, int] = {}  # by the pages here, which may be ahead of the stored marks
        self._online = frozenset[Id]()
        self.lasting = LastingParts()
        self._audiences: dict[tuple[bool, bool], Audience] = {}

    @property
    def in_use(self) -> bool:
        return bool(self._watchers) or self.lock.locked()

    @property
    def looking(self) -> frozenset[Id]:
        """The seats that have the table open and in sight, on any server."""
        return self.database.peers.looking_elsewhere(self.id).union(self._looking)

    def seat(self, token_hash: str) -> Seat:
        seat = self.state.table.seats.get(self.holders.get(token_hash, ""))
        if seat is None:
            raise NoSeat
        return seat

    def set_tokens(self, tokens: Mapping[Id, str | None]) -> None:
        """Each of these seats is now opened by the token with that hash, or by none."""
        if tokens:
            kept = {old: seat for old, seat in self.holders.items() if seat not in tokens}
            self.holders = kept | {new: seat for seat, new in tokens.items() if new}

    def show_seat_requests(self, waiting: tuple[RequestRow, ...]) -> None:
        if waiting != self.seat_requests:
            self.seat_requests = waiting
            self.changed()

    def viewer(self, seat: Seat, folds: bool = False) -> Viewer:
        """One that `folds` builds only what a page shows at first."""
        key = seat.is_gm, folds
        if key not in self._audiences:
            online = self.database.peers.seated_elsewhere(self.id).union(self._present)
            if online != self._online:  # else the same object, for caches to know it by
                self._online = online
            self._audiences[key] = Audience(self.state, seat.is_gm, self._online, folds=folds)
        return Viewer(self._audiences[key], seat)

    def recent_for(self, seat: Seat | None) -> Recent:
        """With no seat, what anyone may read."""
        own = self.recent.get(seat.is_gm or seat.id) if seat else None
        return own or self.recent[False]

    async def refresh(self) -> None:
        """Catch up with whatever another process has written."""
        if await self.database.read(log.head, self.id) != self.state.seq:
            async with self.lock:
                await self.catch_up()

    async def catch_up(self) -> bool:
        """Call it with the lock held. Returns whether the log had moved on."""
        if await self.database.read(log.head, self.id) == self.state.seq:
            return False
        loaded = await self.database.read(load, self.id, self.state.table.ruleset, self.state)
        self._last_move = None
        just_deleted = loaded is None and bool(self.holders)
        if just_deleted or (loaded and loaded.state.table.blanked_at > self.state.seq):
            caches.forget()
            self.lasting = LastingParts()
        if loaded:
            self.state, self.holders, self.recent = loaded.state, loaded.holders, loaded.recent
        else:
            self.holders = {}
        self.changed()
        return loaded is not None

    async def before_command(self, seq: int) -> tuple[Entry, Play]:
        """The entry at `seq`, and play as it stood just before it."""
        if self._last_move and self._last_move[0].seq == seq:
            return self._last_move
        read = self.database.read
        before = await read(history.state_at, self.id, self.state.table.ruleset, seq - 1)
        return await read(log.entry_at, self.id, seq), before.play

    def advance(self, passage: Transition, lines: list[LineRow], undone: Entry | None) -> None:
        """Update the cache with an entry just committed here. `undone` is the one that it takes back."""
        self.state = passage.after
        if passage.after.play is not passage.before.play:
            self._last_move = passage.entry, passage.before.play
        for row in lines:
            if row.seat:
                self.recent.setdefault(row.seat, self.recent[False])
        for audience, recent in self.recent.items():
            gm, seat = (False, audience) if isinstance(audience, str) else (audience, None)
            if undone:
                struck = {seq for seq, event in enumerate(undone.events, undone.seq) if event.is_play}
                if drops_ballots(passage.before, passage.after):
                    struck |= recent.ballots()
                recent = recent.struck(struck, undo=self.state.seq)
            heard = (row for row in lines if gm or row.table_text or (seat and row.seat == seat))
            told = [as_read_by(gm, row, seat) for row in heard if row.tone != "silent"]
            self.recent[audience] = recent.extended(told)
        self.changed()

    @contextmanager
    def watched(self, present: Id | None) -> Iterator[asyncio.Event]:
        """An event that is set after every change. Meanwhile, the seat that is `present` shows as online."""
        news = asyncio.Event()
        self._watchers.add(news)
        self._count(present, +1)
        try:
            yield news
        finally:
            self._watchers.discard(news)
            self._count(present, -1)

    def _count(self, seat: Id | None, change: int) -> None:
        if seat:
            was_online = seat in self._present
            self._present += Counter({seat: change})  # which drops a seat with no page left
            if was_online != (seat in self._present):
                self.database.peers.seated_here(self.id, frozenset(self._present))
                self.changed()

    def count_looking(self, seat: Id, change: int) -> None:
        was_looking = seat in self._looking
        self._looking += Counter({seat: change})
        if was_looking != (seat in self._looking):
            self.database.peers.looking_here(self.id, frozenset(self._looking))

    def changed(self) -> None:
        self._audiences = {}
        if not self._watchers:  # or they would hold on to an old state
            self.lasting = LastingParts()
        for news in self._watchers:
            news.set()
