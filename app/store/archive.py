"""The archive's queries. All but those that read `every` row walk an index for a bounded number of rows."""

from collections.abc import Collection, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, func, or_, select

from app.rules.values import END
from app.store import derived
from app.store.derived import CONFLICT, HIGHLIGHT, LINE, MENTION, THROW, TRANSFER, LineRow
from app.store.pages import lines_heard, transfers_seen
from app.store.tables import COMMAND

R = TypeVar("R", bound=NamedTuple)
Condition = ColumnElement[bool]

_BATCH = 500


class Span(NamedTuple):
    """The events of one command."""

    seq: int
    last_seq: int


class Selection(Generic[R]):
    """One table's rows in a campaign, by `seq`."""

    def __init__(self, table: Table, row: type[R], *conditions: Condition) -> None:
        self._table, self._row, self._conditions = table, row, conditions

    def where(self, *conditions: Condition) -> "Selection[R]":
        return Selection(self._table, self._row, *self._conditions, *conditions)

    def latest(self, connection: Connection, limit: int, first: int = 0, last: int = END) -> list[R]:
        """Newest first."""
        return self._read(connection, self._between(first, last).order_by(self._table.c.seq.desc()), limit)

    def earliest(self, connection: Connection, limit: int, first: int = 0, last: int = END) -> list[R]:
        return self._read(connection, self._between(first, last).order_by(self._table.c.seq), limit)

    def up_to(self, connection: Connection, seq: int) -> R | None:
        return next(iter(self.latest(connection, 1, last=seq)), None)

    def after(self, connection: Connection, seq: int) -> R | None:
        return next(iter(self.earliest(connection, 1, first=min(seq + 1, END))), None)

    def every(self, connection: Connection, first: int = 0, last: int = END) -> Iterator[R]:
        """Newest first, a batch at a time."""
        while rows := self.latest(connection, _BATCH, first, last):
            yield from rows
            last = self._seq(rows[-1]) - 1

    def _between(self, first: int, last: int) -> Select[Any]:
        columns = self._table.c
        wanted = (columns[name] for name in self._row._fields)
        return select(*wanted).where(*self._conditions, columns.seq.between(first, last))

    def _read(self, connection: Connection, query: Select[Any], limit: int) -> list[R]:
        return [self._row._make(row) for row in connection.execute(query.limit(limit))]

    @staticmethod
    def _seq(row: Any) -> int:
        return int(row.seq)


def _of(campaign: str, table: Table, row: type[R]) -> Selection[R]:
    return Selection(table, row, table.c.campaign_id == campaign)


def commands(campaign: str) -> Selection[Span]:
    return _of(campaign, COMMAND, Span)


def sessions(campaign: str) -> Selection[derived.SessionRow]:
    return _of(campaign, derived.SESSION, derived.SessionRow)


def conflicts(campaign: str, ids: Collection[str] | None = None) -> Selection[derived.ConflictRow]:
    rows = _of(campaign, CONFLICT, derived.ConflictRow)
    return rows if ids is None else rows.where(CONFLICT.c.id.in_(ids))


def rulings(campaign: str) -> Selection[derived.RulingRow]:
    return _of(campaign, derived.RULING, derived.RulingRow)


def highlights(campaign: str) -> Selection[derived.HighlightRow]:
    return _of(campaign, HIGHLIGHT, derived.HighlightRow)


def highlights_of_kind(
    connection: Connection, campaign: str, kind: str, limit: int, first: int, last: int
) -> list[derived.HighlightRow]:
    """Newest first. Asked for whole rows, SQLite walks every kind; asked for `seq`s, it uses the index."""
    of_kind = (HIGHLIGHT.c.campaign_id == campaign, HIGHLIGHT.c.kind == str(kind))
    seqs = select(HIGHLIGHT.c.seq).where(*of_kind, HIGHLIGHT.c.seq.between(first, last))
    found = connection.scalars(seqs.order_by(HIGHLIGHT.c.seq.desc()).limit(limit)).all()
    if not found:
        return []
    columns = (HIGHLIGHT.c[name] for name in derived.HighlightRow._fields)
    rows = select(*columns).where(HIGHLIGHT.c.campaign_id == campaign, HIGHLIGHT.c.seq.in_(found))
    return sorted(map(derived.HighlightRow._make, connection.execute(rows)), reverse=True)


def first_highlight_from(connection: Connection, campaign: str, at: float) -> int | None:
    seq: int | None = connection.scalar(
        select(HIGHLIGHT.c.seq)
        .where(HIGHLIGHT.c.campaign_id == campaign, HIGHLIGHT.c.at >= at)
        .order_by(HIGHLIGHT.c.at, HIGHLIGHT.c.seq)
        .limit(1)
    )
    return seq


def transfers(campaign: str, gm: bool, account: str | None = None) -> Selection[derived.TransferRow]:
    rows = _of(campaign, TRANSFER, derived.TransferRow).where(transfers_seen(gm))
    return rows.where(or_(TRANSFER.c.source == account, TRANSFER.c.target == account)) if account else rows


def lines(campaign: str, gm: bool, silent: bool = False) -> Selection[LineRow]:
    rows = _of(campaign, LINE, LineRow).where(lines_heard(gm))
    return rows if silent else rows.where(LINE.c.tone != "silent")


def standing(rows: Selection[LineRow]) -> Selection[LineRow]:
    """Without what was undone, or the undos that name it."""
    return rows.where(LINE.c.undone_by.is_(None), LINE.c.type != "undone")


def matching(rows: Selection[LineRow], gm: bool, words: Collection[str]) -> Selection[LineRow]:
    """The words and the column are both folded in Python, so the two databases agree in any script."""
    folded = LINE.c.gm_folded if gm else LINE.c.table_folded
    return rows.where(*(folded.contains(word, autoescape=True) for word in words))


def history(
    connection: Connection, campaign: str, gm: bool, character: str, last: int, limit: int
) -> list[LineRow]:
    """The lines that mention a character, newest first."""
    same = (LINE.c.campaign_id == MENTION.c.campaign_id) & (LINE.c.seq == MENTION.c.seq)
    query = (
        select(*(LINE.c[name] for name in LineRow._fields))
        .select_from(MENTION.join(LINE, same))
        .where(MENTION.c.campaign_id == campaign, MENTION.c.character == character, MENTION.c.seq <= last)
        .where(lines_heard(gm))
        .order_by(MENTION.c.seq.desc())
    )
    return [LineRow._make(row) for row in connection.execute(query.limit(limit))]


class Tally(NamedTuple):
    seat: str
    player: str
    total: int
    times: int


def throws(connection: Connection, campaign: str) -> list[Tally]:
    """How often each player threw each sum, under each name that they have had, the latest last."""
    group = (THROW.c.seat, THROW.c.player, THROW.c.total)
    query = select(*group, func.count()).where(THROW.c.campaign_id == campaign).group_by(*group)
    return [Tally._make(row) for row in connection.execute(query.order_by(func.max(THROW.c.seq), *group))]
