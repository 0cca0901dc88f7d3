"""The seat that reads the archive, and a decorator that runs its queries on a reader thread."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from app.campaigns.deriving import as_read_by
from app.campaigns.seat_session import SeatSession
from app.rules.core import blanks
from app.store import erasing
from app.store.derived import LineRow
from app.views.archive.calendar import Calendar
from app.views.archive.places import on_the_line
from app.views.line import LogLine
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer

P = ParamSpec("P")
T = TypeVar("T")


class Reader:
    """A seat and its state as they were when the request came, which other threads can safely use."""

    def __init__(self, visit: SeatSession, calendar: Calendar) -> None:
        self.visit, self.calendar = visit, calendar
        self.campaign, self.seat, self.state = visit.campaign, visit.seat, visit.live.state
        self.gm = self.seat.is_gm
        self.on_discord = self.state.table.on_discord
        self.viewer = Viewer(Audience(self.state, self.gm, live=False), self.seat)
        self.round_name = views_of(self.state).round_name
        self.roll_stats = views_of(self.state).roll_stats

    def line(self, row: LineRow) -> LogLine:
        return as_read_by(self.gm, row, self.seat.id)

    def lines(self, connection: Connection, rows: Sequence[LineRow]) -> list[LogLine]:
        """For a page, which offers the GM to blank those that hold a person's words."""
        stored = erasing.events_at(connection, self.campaign, [row.seq for row in rows]) if self.gm else {}
        written = {seq: blanks.written(*one) for seq, one in stored.items()}
        return [
            self.line(row).but(blankable=bool(on_the_line(row.gm_text, written.get(row.seq, []))))
            for row in rows
        ]


def reading(
    query: Callable[Concatenate[Connection, Reader, P], T],
) -> Callable[Concatenate[Reader, P], Coroutine[Any, Any, T]]:
    async def read(reader: Reader, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await reader.visit.live.database.read(query, reader, *args, **kwargs)

    return read
