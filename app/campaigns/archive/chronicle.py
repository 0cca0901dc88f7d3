"""The chronicle, read and rendered a batch at a time so that its length costs no memory."""

from collections.abc import AsyncIterator, Callable, Iterator

from sqlalchemy import Connection

from app.campaigns.archive import recaps
from app.campaigns.archive.reader import Reader, reading
from app.campaigns.deriving import as_read_by
from app.rules.core.campaign import CampaignFounded, SessionStarted
from app.rules.core.scenes import SceneBegan
from app.rules.core.setup import ConflictStarted
from app.store import archive
from app.store.derived import LineRow
from app.views.archive.chronicle import TOLD, Heading, Item, SceneHeading
from app.views.archive.recaps import session_title

_BATCH = 500


class Chronicle:
    """Between two `seq`s. The reader's secrets and whispers are in it only if they ask for them."""

    def __init__(self, reader: Reader, first: int, last: int, chat: bool, secrets: bool) -> None:
        self._reader, self._next, self._last = reader, first, min(last, reader.state.seq)
        self.chat, self.secrets = chat, secrets
        self._gm, self._seat = secrets and reader.gm, reader.seat.id if secrets else None
        self._tones = TOLD | {"chat"} if chat else TOLD
        self._day: str | None = None
        self._in_session = False

    async def rendered(self, form: Callable[[Item], str]) -> AsyncIterator[str]:
        @reading
        def batch(connection: Connection, reader: Reader) -> str:
            lines = archive.standing(archive.lines(reader.campaign, self._gm, seat=self._seat))
            rows = lines.earliest(connection, _BATCH, self._next, self._last)
            text = "".join(form(item) for row in rows for item in self._items(connection, row))
            self._next = rows[-1].seq + 1 if rows else self._last + 1
            return text

        while self._next <= self._last:
            yield await batch(self._reader)

    def _items(self, connection: Connection, row: LineRow) -> Iterator[Item]:
        reader = self._reader
        if row.tone not in self._tones or row.type == CampaignFounded.type:
            return
        day = reader.calendar.day(row.at)
        if row.type == SessionStarted.type:
            self._in_session = True
            for session in archive.sessions(reader.campaign).latest(connection, 1, row.seq, row.seq):
                yield Heading(session_title(session.number, session.title), day)
            return
        if not self._in_session and day != self._day:
            self._day = day
            yield Heading(day, None)
        if row.type == ConflictStarted.type:
            for conflict in archive.conflicts(reader.campaign).latest(connection, 1, row.seq, row.seq):
                yield recaps.recap(connection, reader, conflict)
        elif row.type == SceneBegan.type:
            yield SceneHeading(row.gm_text.removesuffix("."))
        else:
            yield as_read_by(self._gm, row, self._seat)
