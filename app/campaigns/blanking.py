"""Blanking a text that someone regrets. It is the only change to what a log already holds."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection

from app.campaigns import commands, deleting, tokens
from app.campaigns.deriving import derive
from app.campaigns.rebuilding import Rebuild, aside
from app.campaigns.visit import Visit
from app.rules import blanks, invariants
from app.rules.fields import Kind
from app.rules.log import Entry, Passage, enter
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.values import END, Id, Value
from app.store import access, derived, erasing, log, rows, scrubbing
from app.store.errors import Clash
from app.store.scratch import scratch
from app.store.tables import EVENT
from app.store.upkeep import one_moment
from app.views.line import LogLine

_LONG = 1_000  # events
_ATTEMPTS = 5


class Words(Value):
    """What people wrote, behind one line of the log."""

    line: LogLine
    texts: tuple[str, ...]
    names: tuple[str, ...]

    def handle(self, text: str) -> str:
        """What a form calls a text. A place in the list would mean another once one has gone."""
        return tokens.hashed(text)[:16]


async def words_behind(visit: Visit, seq: int) -> Words:
    visit.viewer.require_gm()
    if not 0 < seq <= visit.seq:
        raise Unknown("line")
    found = blanks.words_of(await visit.live.database.read(erasing.event_at, visit.campaign, seq))
    texts, names = (tuple(text for text in found if found[text] is kind) for kind in (Kind.TEXT, Kind.NAME))
    return Words((await visit.lines(seq - 1, 1))[0], texts, names)


async def blank(visit: Visit, seq: int, chosen: Sequence[str] | None = None) -> int:
    """With none `chosen`, the line's texts go, or its names if it has no text. Returns the new `seq`."""
    behind, live = await words_behind(visit, seq), visit.live
    texts = tuple(dict.fromkeys(behind.texts or behind.names if chosen is None else chosen))
    if not (behind.texts or behind.names):
        raise AgainstRules("no_words", "That line holds nothing that a person wrote.")
    if not texts or not {*behind.texts, *behind.names}.issuperset(texts):
        raise Invalid("Choose one or more of the texts behind that line, exactly as they are written.")
    with TemporaryDirectory(prefix="concede-") as folder:
        numbers = {text: number for number, text in enumerate(texts, visit.seq + 1)}
        rewrite = _Rewrite(
            live.database.engine.url, live.id, Path(folder) / "staging", numbers, visit.seat.id
        )
        long, blanked_at = visit.seq > _LONG, live.state.table.blanked_at
        await aside(rewrite.catch_up, long)  # the slow part, while the table plays on
        async with live.lock:
            await _commit(visit, rewrite, long, blanked_at)
            await live.catch_up()
    await deleting.scrub(live.database)
    return live.state.table.blanked_at


async def _commit(visit: Visit, rewrite: "_Rewrite", long: bool, blanked_at: int) -> None:
    for _ in range(_ATTEMPTS):
        await visit.live.catch_up()
        visit.viewer.require_gm()
        if visit.live.state.table.blanked_at != blanked_at:
            raise AgainstRules("busy", "Another text was blanked meanwhile. Try again.")
        try:
            changes = await aside(partial(rewrite.changes, visit.seq), long)
            return await visit.live.database.write(visit.campaign, changes.write)
        except Clash:  # another server took a command meanwhile
            continue
    raise AgainstRules("busy", "The table is too busy to blank that now. Try again in a pause.")


class _Changes(Value):
    campaign: str
    differences: tuple[rows.Difference, ...]
    notice: Passage

    def write(self, connection: Connection) -> None:
        commands.store(connection, self.campaign, self.notice, derive(self.notice), log.Receipt())
        for difference in self.differences:
            difference.mend(connection)
        erasing.forget_digests(connection, self.campaign)
        erasing.rename(connection, self.campaign, self.notice.after.table.name)
        scrubbing.owe(connection)


class _Rewrite(Value):
    """The log with its texts blanked, in a scratch database. It may run in another process."""

    url: URL
    campaign: str
    staging: Path
    numbers: Mapping[str, int]
    seat: Id

    def catch_up(self) -> None:
        with one_moment(self.url) as stored, scratch(self.staging) as right:
            self._rebuild(stored, right, END)

    def changes(self, head: int) -> _Changes:
        with one_moment(self.url) as stored, scratch(self.staging) as right:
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
        events = (blanks.TextBlanked(),) * len(self.numbers)
        notice = enter(state, Entry(head + 1, "text.blank", self.seat, None, time.time(), events))
        return _Changes(self.campaign, differences, notice)

    def _rebuild(self, stored: Connection, right: Connection, until: int) -> Rebuild:
        row = access.campaign(stored, self.campaign)
        if row is None:
            raise Clash  # it was deleted, as catching up will find
        rebuild = Rebuild(right, self.campaign, row.ruleset)
        for entry in log.entries(stored, self.campaign, rebuild.state.seq, until):
            rebuild.enter(entry.but(events=tuple(blanks.blanked(e, self.numbers) for e in entry.events)))
        rebuild.flush()
        return rebuild
