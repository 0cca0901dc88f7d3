"""Blanking a text or erasing a picture. They are the only changes to what a log already holds."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection

from app.campaigns import commands, deleting, tokens
from app.campaigns.deriving import derive
from app.campaigns.rebuilding import LONG_LOG, Rebuild, in_background
from app.campaigns.seat_session import SeatSession
from app.rules.checks import invariants
from app.rules.core import blanks
from app.rules.core.blanks import Spot
from app.rules.engine.event import Event
from app.rules.engine.fields import Kind
from app.rules.engine.log import Entry, Transition, enter
from app.rules.refusal import AgainstRules, Invalid, NoSeat, Unknown
from app.rules.values import END, Id, Value
from app.store import access, derived, erasing, log, pictures, rows, scrubbing
from app.store.errors import Clash
from app.store.scratch import scratch
from app.store.tables import EVENT
from app.store.upkeep import consistent_read
from app.views.line import LogLine

_ATTEMPTS = 5


class Words(Value):
    """What people wrote, behind one line of the log."""

    line: LogLine
    texts: tuple[str, ...]
    names: tuple[str, ...]

    def handle(self, text: str) -> str:
        """A text's id in a form. An index would name another text once one has been blanked."""
        return tokens.hashed(text)[:16]


async def words_behind(visit: SeatSession, seq: int) -> Words:
    visit.viewer.require_gm()
    if not 0 < seq <= visit.seq:
        raise Unknown("line")
    found = blanks.words_of(await visit.live.database.read(erasing.event_at, visit.campaign, seq))
    lines = await visit.lines(seq - 1, 1)
    if not lines:  # the campaign is being deleted
        raise NoSeat
    texts, names = (tuple(text for text in found if found[text] is kind) for kind in (Kind.TEXT, Kind.NAME))
    return Words(lines[0], texts, names)


async def blank(
    visit: SeatSession, seq: int, chosen: Sequence[str] | None = None, key: str | None = None
) -> int:
    """With none `chosen`, the line's texts go, or its names if it has no text. Returns the new `seq`."""
    live, as_of = visit.live, visit.seq
    behind = await words_behind(visit, seq)
    texts = tuple(dict.fromkeys(behind.texts or behind.names if chosen is None else chosen))
    if first := await _first_reply(visit, key):
        return first
    if not (behind.texts or behind.names):
        if blanks.holds_a_blank(await live.database.read(erasing.event_at, visit.campaign, seq)):
            return live.state.table.blanked_at or visit.seq
        raise AgainstRules("no_words", "That line holds nothing that a person wrote.")
    if not texts or not {*behind.texts, *behind.names}.issuperset(texts):
        raise Invalid("Choose one or more of the texts behind that line, exactly as they are written.")
    try:
        await rewrite(visit, texts, as_of, key=key)
    except AgainstRules:  # perhaps by the same request, sent twice
        left = await words_behind(visit, seq)
        if {*left.texts, *left.names}.intersection(texts):
            raise
    return live.state.table.blanked_at


async def rewrite(
    visit: SeatSession,
    texts: Sequence[str],
    as_of: int,
    spots: Mapping[Spot, str] | None = None,
    key: str | None = None,
    picture: Id | None = None,
) -> None:
    """Blank the texts at these spots, or with none given, everywhere; or erase a picture.

    They were chosen at `as_of`.
    """
    live, long = visit.live, is_long(visit)
    with TemporaryDirectory(prefix="concede-") as folder:
        numbers = {text: number for number, text in enumerate(dict.fromkeys(texts), visit.seq + 1)}
        staged = _Rewrite(
            live.database.engine.url,
            live.id,
            Path(folder) / "staging",
            numbers,
            visit.seat.id,
            _by_seq(spots),
            key,
            picture,
        )
        with suppress(Clash):  # it was deleted, as catching up will find
            await in_background(staged.catch_up, long)  # the slow part, while the table plays on
        async with live.lock:
            await _commit(visit, staged, long, as_of)
            await live.catch_up()
    await deleting.scrub(live.database)


def is_long(visit: SeatSession) -> bool:
    return visit.seq > LONG_LOG


def _by_seq(spots: Mapping[Spot, str] | None) -> dict[int, dict[Spot, str]] | None:
    grouped: dict[int, dict[Spot, str]] = {}
    for spot, words in (spots or {}).items():
        grouped.setdefault(spot.seq, {})[spot] = words
    return None if spots is None else grouped


async def _first_reply(visit: SeatSession, key: str | None) -> int | None:
    if key is None:
        return None
    found = await visit.live.database.read(log.answered, visit.campaign, visit.seat.id, key)
    if found is None:
        return None
    event = await visit.live.database.read(erasing.event_at, visit.campaign, found[0])
    if not isinstance(event, blanks.TextBlanked):
        raise Invalid("This Idempotency-Key was already used for another command.", "key_reused")
    return found[0]


async def _commit(visit: SeatSession, staged: "_Rewrite", long: bool, as_of: int) -> None:
    for _ in range(_ATTEMPTS):
        await visit.live.catch_up()
        visit.viewer.require_gm()
        if visit.live.state.table.blanked_at > as_of:
            raise AgainstRules("busy", "Another text was blanked meanwhile. Try again.")
        try:
            changes = await in_background(partial(staged.changes, visit.seq), long)
            return await visit.live.database.write(visit.campaign, changes.write)
        except Clash:  # another server took a command meanwhile
            continue
    raise AgainstRules("busy", "The table is too busy to blank that now. Try again in a pause.")


class _Changes(Value):
    campaign: str
    differences: tuple[rows.Difference, ...]
    notice: Transition
    key: str | None
    picture: Id | None

    def write(self, connection: Connection) -> None:
        commands.store(connection, self.campaign, self.notice, derive(self.notice), log.Receipt(self.key))
        rows.mend(connection, self.differences)
        if self.picture:
            pictures.erase(connection, self.campaign, self.picture)
        erasing.forget_digests(connection, self.campaign)
        erasing.rename(connection, self.campaign, self.notice.after.table.name)
        scrubbing.request_scrub(connection)


class _Rewrite(Value):
    """The log with its texts blanked, in a scratch database. It may run in another process."""

    url: URL
    campaign: str
    staging: Path
    numbers: Mapping[str, int]
    seat: Id
    spots: Mapping[int, Mapping[Spot, str]] | None
    key: str | None
    picture: Id | None

    def catch_up(self) -> None:
        with consistent_read(self.url) as stored, scratch(self.staging) as right:
            self._rebuild(stored, right, END)

    def changes(self, head: int) -> _Changes:
        with consistent_read(self.url) as stored, scratch(self.staging) as right:
            if log.head(stored, self.campaign) != head:
                raise Clash
            state = self._rebuild(stored, right, head).state
            if invariants.faults(state):
                raise AgainstRules("needed", "The rules need those words, so they cannot be blanked.")
            differences = tuple(
                difference
                for table in (EVENT, *derived.TABLES)
                for difference in rows.differences(stored, right, self.campaign, table)
            )
        events = (blanks.PictureErased(),) if self.picture else (blanks.TextBlanked(),) * len(self.numbers)
        notice = enter(state, Entry(head + 1, "text.blank", self.seat, None, time.time(), events))
        return _Changes(self.campaign, differences, notice, self.key, self.picture)

    def _rebuild(self, stored: Connection, right: Connection, until: int) -> Rebuild:
        row = access.campaign(stored, self.campaign)
        if row is None:
            raise Clash  # it was deleted, as catching up will find
        rebuild = Rebuild(right, self.campaign, row.ruleset)
        for entry in log.entries(stored, self.campaign, rebuild.state.seq, until):
            events = (self._blanked(seq, event) for seq, event in enumerate(entry.events, entry.seq))
            rebuild.enter(entry.but(events=tuple(events)))
        rebuild.flush()
        return rebuild

    def _blanked(self, seq: int, event: Event) -> Event:
        if self.picture:
            return blanks.without_picture(event, self.picture)
        if self.spots is None:
            return blanks.blanked(event, self.numbers)
        return blanks.blanked_at(event, self.spots[seq], self.numbers) if seq in self.spots else event
