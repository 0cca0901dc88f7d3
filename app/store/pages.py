"""Reading derived rows a page at a time. The audience is applied before anything is counted."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, select, true

from app.store.derived import LINE, RULING, TRANSFER, LineRow, RulingRow, TransferRow


def lines(
    connection: Connection, campaign: str, gm: bool, after: int, limit: int, seat: str | None = None
) -> list[LineRow]:
    return [
        LineRow._make(row)
        for row in _page(connection, LINE, LineRow._fields, campaign, after, limit, lines_seen(gm, seat))
    ]


def lines_before(
    connection: Connection, campaign: str, gm: bool, before: int, limit: int, seat: str | None = None
) -> list[LineRow]:
    """The latest that pages show, oldest first."""
    rows = connection.execute(
        select(*(LINE.c[name] for name in LineRow._fields))
        .where(LINE.c.campaign_id == campaign, LINE.c.seq < before, LINE.c.tone != "silent")
        .where(lines_seen(gm, seat))
        .order_by(LINE.c.seq.desc())
        .limit(limit)
    ).all()
    return [LineRow._make(row) for row in reversed(rows)]


def whispering(connection: Connection, campaign: str, since: int) -> list[str]:
    """The seats that have a line of their own from this `seq` on."""
    own = (LINE.c.campaign_id == campaign, LINE.c.seq >= since, LINE.c.seat.is_not(None))
    return list(connection.scalars(select(LINE.c.seat).where(*own).distinct()))


def transfers(connection: Connection, campaign: str, gm: bool, after: int, limit: int) -> list[TransferRow]:
    return [
        TransferRow._make(row)
        for row in _page(
            connection, TRANSFER, TransferRow._fields, campaign, after, limit, transfers_seen(gm)
        )
    ]


def rulings(connection: Connection, campaign: str, after: int, limit: int) -> list[RulingRow]:
    return [
        RulingRow._make(row) for row in _page(connection, RULING, RulingRow._fields, campaign, after, limit)
    ]


def lines_seen(gm: bool, seat: str | None = None) -> ColumnElement[bool]:
    """Without a `seat`, the table's lines are those that anyone may read."""
    if gm:
        return true()
    public = LINE.c.table_text.is_not(None)
    return public | (LINE.c.seat == seat) if seat else public


def transfers_seen(gm: bool) -> ColumnElement[bool]:
    return TRANSFER.c.audience.in_(("all", "gm" if gm else "table"))


def _page(
    connection: Connection,
    table: Table,
    columns: Sequence[str],
    campaign: str,
    after: int,
    limit: int,
    *conditions: ColumnElement[bool],
) -> Sequence[Row[Any]]:
    return connection.execute(
        select(*(table.c[name] for name in columns))
        .where(table.c.campaign_id == campaign, table.c.seq > after, *conditions)
        .order_by(table.c.seq)
        .limit(limit)
    ).all()
