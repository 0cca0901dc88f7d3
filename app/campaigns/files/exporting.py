"""Writing a campaign file, a small piece at a time."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable

from pydantic_core import to_json
from sqlalchemy import Connection

from app.campaigns.files import format
from app.campaigns.files import pictures as file_pictures
from app.campaigns.seat_session import SeatSession
from app.rules.engine.log import Entry
from app.rules.refusal import Unknown
from app.store import erasing, log, pictures
from app.store.database import Database
from app.store.errors import Unavailable

_PIECE = 500  # events


class Interrupted(Exception):
    """The rest of the file cannot be written. The message says why."""


class Writer:
    def __init__(self, ruleset: str) -> None:
        self.seq = 0
        self._ruleset = ruleset
        self._has_pictures = False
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

    def picture(self, id: str, webp: bytes) -> bytes:
        """After the last command, one to a line."""
        lead, self._has_pictures = b",\n" if self._has_pictures else b'\n],"pictures":[\n', True
        return lead + file_pictures.written(id, webp)

    def closing(self) -> bytes:
        return b'\n],"check":"%s"}\n' % self._check.encode()


def export(visit: SeatSession) -> AsyncIterator[bytes]:
    """The campaign as it stands now, whatever is played while it downloads. May raise Interrupted."""
    visit.viewer.require_gm()
    return _pieces(visit.live.database, visit.campaign, Writer(visit.ruleset), visit.seq)


async def _pieces(database: Database, campaign: str, writer: Writer, head: int) -> AsyncIterator[bytes]:
    yield writer.opening()
    try:
        shown = await database.read(pictures.shown_by, campaign, head)
        while writer.seq < head:
            piece, seconds = await database.read(_piece, campaign, writer, head)
            yield piece
            await asyncio.sleep(seconds)  # half of the interpreter's time is for other tables
        for id in shown:
            yield await database.read(_picture, campaign, writer, head, id)
    except Unavailable as error:
        raise Interrupted("the database could not be read") from error
    yield writer.closing()


def _piece(connection: Connection, campaign: str, writer: Writer, head: int) -> tuple[bytes, float]:
    """Also returns the CPU time that it took. Wall time would include other threads' work."""
    began = time.thread_time()
    try:
        entries = list(log.entries(connection, campaign, writer.seq, min(head, writer.seq + _PIECE)))
        entries = entries or [log.entry_at(connection, campaign, writer.seq + 1)]
    finally:  # asked afterwards, since a rewrite can land between any two reads, and can make one fail
        _require_same_log(connection, campaign, head)
    return writer.commands(entries), time.thread_time() - began


def _picture(connection: Connection, campaign: str, writer: Writer, head: int, id: str) -> bytes:
    try:
        return writer.picture(id, pictures.image(connection, campaign, id, small=False, access=None))
    except Unknown:  # it was lacking from the file that this campaign came in
        return b""
    finally:
        _require_same_log(connection, campaign, head)


def _require_same_log(connection: Connection, campaign: str, head: int) -> None:
    if erasing.blanked_since(connection, campaign, head):
        raise Interrupted("a text was blanked")
    if log.head(connection, campaign) is None:
        raise Interrupted("the campaign was deleted")
