"""Folding a log into a scratch database, where every derived row is made afresh as play would make it."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from anyio import to_process, to_thread
from sqlalchemy import Connection

from app.campaigns import commands
from app.campaigns.deriving import derive
from app.rules.engine.log import Entry, Transition, enter
from app.rules.rulesets import RULESETS
from app.rules.state import Play
from app.store import access, history, log
from app.store.inserts import Rows

T = TypeVar("T")

LONG_LOG = 1_000  # events; folding more is worth starting a process for
_UNDOS_IN_MEMORY = 50


class Rebuild:
    """Continues from the entries that the scratch database has. Rows are buffered until `flush`."""

    def __init__(self, scratch: Connection, campaign: str, ruleset: str) -> None:
        self._scratch, self._campaign, self._ruleset = scratch, campaign, ruleset
        self._before_deeds: deque[Play] = deque(maxlen=_UNDOS_IN_MEMORY)
        self._gathered: list[Rows] = []
        if head := log.head(scratch, campaign):
            self.state = history.state_at(scratch, campaign, ruleset, head)
        else:
            access.create_campaign(scratch, campaign, ruleset, "", "")
            self.state = RULESETS[ruleset].blank()

    def enter(self, entry: Entry) -> Transition:
        if entry.undoes is None and any(event.is_play for event in entry.events):
            self._before_deeds.append(self.state.play)
        passage = enter(self.state, entry, self._play_before(entry.undoes) if entry.undoes else None)
        self._gathered.append(commands.rows_for(self._campaign, passage, derive(passage), log.Receipt()))
        if self._gathered[-1].steps:  # each snapshot is a step, so few are ever gathered
            self.flush()
        self.state = passage.after
        return passage

    def flush(self) -> None:
        Rows.merged(self._gathered)(self._scratch)
        self._gathered.clear()

    def _play_before(self, seq: int) -> Play:
        if self._before_deeds:
            return self._before_deeds.pop()
        self.flush()
        return history.state_at(self._scratch, self._campaign, self._ruleset, seq - 1).play


async def in_background(work: Callable[[], T], long: bool) -> T:
    """In another process if it is `long`, since a busy thread slows every table. Otherwise on a thread."""
    if long:
        return await to_process.run_sync(work, cancellable=True)
    return await to_thread.run_sync(work)
