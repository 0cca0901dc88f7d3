"""Appending to a campaign's log, and reading it back."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from app.rules.engine.event import read_event
from app.rules.engine.log import Entry
from app.rules.values import END
from app.store.inserts import Insert, Rows
from app.store.tables import CAMPAIGN, COMMAND, EVENT

_LAST = select(func.max(EVENT.c.seq)).where(EVENT.c.campaign_id == CAMPAIGN.c.id).scalar_subquery()
_HEAD = select(_LAST).select_from(CAMPAIGN).where(CAMPAIGN.c.id == bindparam("campaign"), ~CAMPAIGN.c.deleted)
_PAGE = 500


class Receipt(NamedTuple):
    """What is kept so that a retry gets the first reply."""

    key: str | None = None
    digest: str | None = None
    made: str | None = None


_INSERT_COMMAND = Insert(
    COMMAND, ("seq", "last_seq", "type", "seat", "character", "at", "undoes", *Receipt._fields)
)
_INSERT_EVENT = Insert(EVENT, ("seq", "type", "data"))


def appending(campaign: str, entry: Entry, receipt: Receipt) -> Rows:
    """The unique `seq` picks the winner when two processes append at once."""
    command = entry.seq, entry.last_seq, entry.type, entry.seat, entry.character, entry.at, entry.undoes
    events = [(seq, event.type, event.to_json()) for seq, event in enumerate(entry.events, entry.seq)]
    rows = Rows()
    rows.add(_INSERT_COMMAND, campaign, [(*command, *receipt)])
    rows.add(_INSERT_EVENT, campaign, events)
    return rows


def head(connection: Connection, campaign: str) -> int | None:
    """The last `seq`, or None if there is no such campaign."""
    last: int | None = connection.scalar(_HEAD, {"campaign": campaign})
    return last


def hold_head(connection: Connection, campaign: str, seq: int) -> None:
    """Fail unless the log ends at `seq`, and keep every process from appending until this transaction ends.

    It takes the next command's place and gives it up again, which works on both engines.
    """
    place = {"campaign_id": campaign, "seq": seq + 1}
    connection.execute(insert(COMMAND).values(**place, last_seq=seq + 1, type="", seat="", at=0))
    connection.execute(delete(COMMAND).filter_by(**place))


def last_played(connection: Connection, campaign: str) -> float:
    newest = select(COMMAND.c.at).where(COMMAND.c.campaign_id == campaign).order_by(COMMAND.c.seq.desc())
    return float(connection.scalar(newest.limit(1)) or 0)


def heads(connection: Connection, campaigns: list[str]) -> dict[str, int]:
    query = select(CAMPAIGN.c.id, _LAST).where(CAMPAIGN.c.id.in_(campaigns), ~CAMPAIGN.c.deleted)
    return {row[0]: row[1] for row in connection.execute(query)}


def answered(connection: Connection, campaign: str, seat: str, key: str) -> tuple[int, Receipt] | None:
    row = connection.execute(
        select(COMMAND).where(COMMAND.c.campaign_id == campaign, COMMAND.c.seat == seat, COMMAND.c.key == key)
    ).first()
    return (row.last_seq, Receipt(row.key, row.digest, row.made)) if row else None


def undone_between(connection: Connection, campaign: str, after: int, until: int) -> set[int]:
    """The commands that the undos in this stretch take back."""
    stretch = (COMMAND.c.campaign_id == campaign, COMMAND.c.seq > after, COMMAND.c.seq <= until)
    return set(connection.scalars(select(COMMAND.c.undoes).where(*stretch, COMMAND.c.undoes.is_not(None))))


def entry_at(connection: Connection, campaign: str, seq: int) -> Entry:
    last = connection.scalar(
        select(COMMAND.c.last_seq).where(COMMAND.c.campaign_id == campaign, COMMAND.c.seq == seq)
    )
    return next(entries(connection, campaign, seq - 1, last or 0))


def entries(connection: Connection, campaign: str, after: int = 0, until: int = END) -> Iterator[Entry]:
    """The whole commands that come after one `seq` and end by another, read a page at a time."""
    while True:
        commands = connection.execute(
            select(COMMAND)
            .where(COMMAND.c.campaign_id == campaign, COMMAND.c.seq > after, COMMAND.c.seq <= until)
            .order_by(COMMAND.c.seq)
            .limit(_PAGE)
        ).all()
        commands = [command for command in commands if command.last_seq <= until]
        if not commands:
            return
        rows = connection.execute(
            select(EVENT.c.type, EVENT.c.data)
            .where(
                EVENT.c.campaign_id == campaign, EVENT.c.seq.between(commands[0].seq, commands[-1].last_seq)
            )
            .order_by(EVENT.c.seq)
        ).all()
        events = (read_event(*row) for row in rows)
        for command in commands:
            its = tuple(next(events) for _ in range(command.seq, command.last_seq + 1))
            yield Entry(command.seq, command.type, command.seat, command.character, command.at, its)
        if len(commands) < _PAGE:
            return
        after = commands[-1].last_seq
