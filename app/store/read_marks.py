"""How far each seat has read, and what it missed when it was last away. None of it is in the log."""

from typing import NamedTuple

from sqlalchemy import Connection, select, update

from app.store import tables
from app.store.inserts import Insert, Rows

_MARK = tables.ReadMark.__table__


class Mark(NamedTuple):
    """What was missed lies after `left_at`, up to `back_at`. They are equal once it is dismissed."""

    read_to: int
    left_at: int
    back_at: int

    @classmethod
    def at(cls, seq: int) -> "Mark":
        return cls(seq, seq, seq)


_UPSERT = Insert(_MARK, ("seat", *Mark._fields), changing=Mark._fields)


def of(connection: Connection, campaign: str, seat: str) -> Mark | None:
    columns = (_MARK.c[name] for name in Mark._fields)
    found = select(*columns).where(_MARK.c.campaign_id == campaign, _MARK.c.seat == seat)
    row = connection.execute(found).first()
    return Mark._make(row) if row else None


def saving(campaign: str, seat: str, mark: Mark) -> Rows:
    write = Rows()
    write.add(_UPSERT, campaign, [(seat, *mark)])
    return write


def advance(connection: Connection, campaign: str, seat: str, seq: int) -> None:
    behind = (_MARK.c.campaign_id == campaign, _MARK.c.seat == seat, _MARK.c.read_to < seq)
    connection.execute(update(_MARK).where(*behind).values(read_to=seq))
