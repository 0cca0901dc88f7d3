"""The archive's queries. All but those that read `every` row walk an index for a bounded number of rows."""

from collections.abc import Collection, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, String, Table, func, or_, select

from app.rules import spelling
from app.rules.values import END
from app.store import derived
from app.store.derived import CONFLICT, HIGHLIGHT, LINE, MENTION, THROW, TRANSFER, LineRow
from app.store.pages import lines_seen, transfers_seen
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


def last_before(connection: Connection, campaign: str, at: float, seq: int) -> int:
    """Going back from `seq`, the end of the first command that was given before this time, or 0."""
    earlier = commands(campaign).where(COMMAND.c.at < at).up_to(connection, seq)
    return earlier.last_seq if earlier else 0


def transfers(campaign: str, gm: bool, account: str | None = None) -> Selection[derived.TransferRow]:
    rows = _of(campaign, TRANSFER, derived.TransferRow).where(transfers_seen(gm))
    return rows.where(_of_account(account)) if account else rows


def lines(campaign: str, gm: bool, silent: bool = False, seat: str | None = None) -> Selection[LineRow]:
    rows = _of(campaign, LINE, LineRow).where(lines_seen(gm, seat))
    return rows if silent else rows.where(LINE.c.tone != "silent")


def shown(rows: Selection[LineRow], also: str) -> Selection[LineRow]:
    """Those that pages show, and the silent ones of one type."""
    return rows.where(or_(LINE.c.tone != "silent", LINE.c.type == also))


def standing(rows: Selection[LineRow]) -> Selection[LineRow]:
    """Without what was undone, or the undos that name it."""
    return rows.where(LINE.c.undone_by.is_(None), LINE.c.type != "undone")


def matching(rows: Selection[LineRow], gm: bool, words: Collection[str]) -> Selection[LineRow]:
    """The words and the column are both folded in Python, so the two databases agree in any script."""

    def holds(word: str) -> Condition:
        # Of the rows that a seat is given, only its own whispers have no text for the table.
        theirs = func.coalesce(LINE.c.table_folded, LINE.c.gm_folded)
        text: ColumnElement[str] = LINE.c.gm_folded if gm else theirs
        for special, plain in spelling.changes_for(word).items():
            text = func.replace(text, special, plain, type_=String)
        return text.contains(word, autoescape=True)

    return rows.where(*map(holds, words))


def history(
    connection: Connection, campaign: str, gm: bool, character: str, last: int, limit: int
) -> list[LineRow]:
    """The lines that mention a character or move their fate points, newest first."""
    found: dict[int, LineRow] = {}
    first = 0
    for table, theirs in ((MENTION, MENTION.c.character == character), (TRANSFER, _of_account(character))):
        query = _lines_of(table, campaign, gm).where(theirs, table.c.seq.between(first, last))
        found |= {row.seq: LineRow._make(row) for row in connection.execute(query.limit(limit))}
        if len(found) >= limit:  # a full page, so nothing older is needed
            first = min(found)
    return sorted(found.values(), reverse=True)[:limit]


def history_of_types(
    connection: Connection, campaign: str, gm: bool, character: str, types: Collection[str], limit: int
) -> list[LineRow]:
    """Those of the lines that mention a character which tell of these types of event, newest first."""
    query = _lines_of(MENTION, campaign, gm).where(MENTION.c.character == character, LINE.c.type.in_(types))
    return [LineRow._make(row) for row in connection.execute(query.limit(limit))]


def _lines_of(table: Table, campaign: str, gm: bool) -> Select[Any]:
    same = (LINE.c.campaign_id == table.c.campaign_id) & (LINE.c.seq == table.c.seq)
    return (
        select(*(LINE.c[name] for name in LineRow._fields))
        .select_from(table.join(LINE, same))
        .where(table.c.campaign_id == campaign, lines_seen(gm))
        .order_by(table.c.seq.desc())
    )


def _of_account(account: str) -> Condition:
    return or_(TRANSFER.c.source == account, TRANSFER.c.target == account)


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
