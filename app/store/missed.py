"""The lines of a stretch of the log that one seat may read. Undone lines are left out."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from app.store import pages
from app.store.derived import LINE, MENTION, TRANSFER, LineRow
from app.store.tables import COMMAND

_LATEST = 60  # lines from each query


@dataclass
class Stretch:
    connection: Connection
    campaign: str
    seat: str
    gm: bool
    after: int
    until: int

    def count(self, most: int) -> tuple[int, int | None]:
        """How many lines a page would show, up to `most`, and the `seq` of the first."""
        shown = select(LINE.c.seq).where(*self._seen(), LINE.c.tone != "silent")
        seq = shown.order_by(LINE.c.seq).limit(most).subquery().c.seq
        count, first = self.connection.execute(select(func.count(), func.min(seq))).one()
        return count, first

    def of_types(self, types: Collection[str]) -> list[LineRow]:
        """Silent ones too."""
        return self._latest(LINE.c.type.in_(types))

    def about(self, characters: Collection[str], types: Collection[str] | None = None) -> list[LineRow]:
        """From the histories of these characters."""
        theirs = select(MENTION.c.seq).where(
            MENTION.c.campaign_id == self.campaign,
            MENTION.c.character.in_(characters),
            MENTION.c.seq > self.after,
        )
        return self._latest(LINE.c.seq.in_(theirs), *([LINE.c.type.in_(types)] if types else []))

    def payments(self, characters: Collection[str]) -> list[LineRow]:
        theirs = select(TRANSFER.c.seq).where(
            TRANSFER.c.campaign_id == self.campaign,
            TRANSFER.c.seq > self.after,
            TRANSFER.c.source.in_(characters) | TRANSFER.c.target.in_(characters),
        )
        return self._latest(LINE.c.seq.in_(theirs))

    def whispers(self) -> list[LineRow]:
        return self._latest(LINE.c.whisper.is_not(None))

    def following(self, seq: int) -> LineRow | None:
        """The next line that a page would show."""
        shown = select(LINE.c.seq).where(*self._seen(), LINE.c.seq > seq, LINE.c.tone != "silent")
        found = self._latest(LINE.c.seq == self.connection.scalar(shown.order_by(LINE.c.seq).limit(1)))
        return found[0] if found else None

    def openings(self, seqs: Collection[int]) -> list[LineRow]:
        """The first line of each command that these events were part of."""
        start = select(func.max(COMMAND.c.seq)).where(COMMAND.c.campaign_id == self.campaign)
        starts = [start.where(COMMAND.c.seq <= seq).scalar_subquery() for seq in seqs]
        return self._latest(LINE.c.seq.in_(starts)) if starts else []

    def _latest(self, *conditions: ColumnElement[bool]) -> list[LineRow]:
        found = select(*(LINE.c[name] for name in LineRow._fields)).where(*self._seen(), *conditions)
        rows = self.connection.execute(found.order_by(LINE.c.seq.desc()).limit(_LATEST))
        return [LineRow._make(row) for row in rows]

    def _seen(self) -> tuple[ColumnElement[bool], ...]:
        return (
            LINE.c.campaign_id == self.campaign,
            LINE.c.seq > self.after,
            LINE.c.seq <= self.until,
            LINE.c.undone_by.is_(None),
            pages.lines_seen(self.gm, self.seat),
        )


def has_moved(connection: Connection, campaign: str, seat: str, after: int) -> bool:
    """Whether the seat has given any command since."""
    its = (COMMAND.c.campaign_id == campaign, COMMAND.c.seq > after, COMMAND.c.seat == seat)
    return connection.scalar(select(COMMAND.c.seq).where(*its).limit(1)) is not None
