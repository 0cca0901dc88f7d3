"""Writing a campaign file, a small piece at a time."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable

from pydantic_core import to_json
from sqlalchemy import Connection

from app.campaigns.files import format
from app.campaigns.visit import Visit
from app.rules.log import Entry
from app.rules.refusal import NoSeat
from app.store import log
from app.store.database import Database

_PIECE = 200  # events


class Writer:
    def __init__(self, ruleset: str) -> None:
        self.seq = 0
        self._ruleset = ruleset
        self._check = format.first_check(ruleset)

    def opening(self) -> bytes:
        head = {"format": format.FORMAT, "version": format.VERSION, "ruleset": self._ruleset}
        return to_json(head).removesuffix(b"}") + b',"commands":['

    def commands(self, entries: Iterable[Entry]) -> bytes:
        """One to a line."""
        lines = []
        for entry in entries:
            command = format.command_of(entry.but(events=tuple(event.sealed() for event in entry.events)))
            self._check = format.next_check(self._check, command)
            lines += [b",\n" if self.seq else b"\n", to_json(command | {"check": self._check})]
            self.seq = entry.last_seq
        return b"".join(lines)

    def closing(self) -> bytes:
        return b'\n],"check":"%s"}\n' % self._check.encode()


def export(visit: Visit) -> AsyncIterator[bytes]:
    """The campaign as it stands now, whatever is played while it downloads."""
    visit.viewer.require_gm()
    return _pieces(visit.live.database, visit.campaign, Writer(visit.ruleset), visit.seq)


async def _pieces(database: Database, campaign: str, writer: Writer, head: int) -> AsyncIterator[bytes]:
    yield writer.opening()
    while writer.seq < head:
        began = time.monotonic()
        try:
            piece = await database.read(_piece, campaign, writer, head)
        except NoSeat:  # deleted meanwhile, and a file with no ending is refused as cut
            return
        await asyncio.sleep(time.monotonic() - began)  # half of the interpreter's time is for other tables
        yield piece
    yield writer.closing()


def _piece(connection: Connection, campaign: str, writer: Writer, head: int) -> bytes:
    if log.head(connection, campaign) is None:
        raise NoSeat
    entries = list(log.entries(connection, campaign, writer.seq, min(head, writer.seq + _PIECE)))
    return writer.commands(entries or [log.entry_at(connection, campaign, writer.seq + 1)])
