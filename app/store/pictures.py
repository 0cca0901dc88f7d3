"""A campaign's pictures. The log holds only their ids."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, or_, select, true, update

from app.rules import limits
from app.rules.refusal import AgainstRules, Unknown
from app.rules.values import END
from app.store import scrubbing, tables
from app.store.tables import CAMPAIGN

PICTURE, SHOWING = tables.Picture.__table__, tables.Showing.__table__

UNUSED_FOR = 24 * 3600  # seconds that an upload waits to be put on something


class Images(NamedTuple):
    """Both are WebP."""

    small: bytes
    large: bytes


class Access(NamedTuple):
    """A seat that is not a GM's, which sees its own uploads and what was ever shown to these audiences."""

    seat: str
    audiences: Sequence[str]


class Stored(NamedTuple):
    id: str
    seat: str
    at: float
    used: bool
    size: int


def add(
    connection: Connection, campaign: str, id: str, seat: str, images: Images, used: bool = False
) -> None:
    size = len(images.small) + len(images.large)
    # The campaign's row is a lock, so that two servers cannot both take the last of the room.
    connection.execute(update(CAMPAIGN).where(CAMPAIGN.c.id == campaign).values(name=CAMPAIGN.c.name))
    its = PICTURE.c.campaign_id == campaign
    waiting = select(PICTURE.c.id).where(its, PICTURE.c.seat == seat, ~PICTURE.c.used)
    oldest = waiting.order_by(PICTURE.c.at.desc()).offset(limits.UNUSED_PICTURES - 1)
    connection.execute(delete(PICTURE).where(its, ~PICTURE.c.used, PICTURE.c.id.in_(oldest)))
    count, taken = connection.execute(select(func.count(), func.sum(PICTURE.c.size)).where(its)).one()
    if count >= limits.PICTURES or (taken or 0) + size > limits.PICTURES_MEGABYTES * 2**20:
        raise AgainstRules(
            "limit",
            f"A campaign holds at most {limits.PICTURES:,} pictures, or {limits.PICTURES_MEGABYTES} MB of "
            "them. The GM can erase some, under Pictures in the archive.",
        )
    row = Stored(id, seat, time.time(), used, size)
    connection.execute(insert(PICTURE).values(campaign_id=campaign, **row._asdict(), **images._asdict()))


def image(connection: Connection, campaign: str, id: str, small: bool, access: Access | None) -> bytes:
    column = PICTURE.c.small if small else PICTURE.c.large
    found: bytes | None = connection.scalar(
        select(column).where(PICTURE.c.campaign_id == campaign, PICTURE.c.id == id, _open_to(access))
    )
    if found is None:
        raise Unknown("picture")
    return found


def use(connection: Connection, campaign: str, ids: Collection[str], access: Access | None, seq: int) -> None:
    """Keep them from now on. One that this seat could not see before `seq` refuses the write."""
    its = (PICTURE.c.campaign_id == campaign, PICTURE.c.id.in_(ids), _open_to(access, seq))
    if connection.execute(update(PICTURE).where(*its).values(used=True)).rowcount < len(ids):
        raise Unknown("picture")


def has(connection: Connection, campaign: str, id: str) -> bool:
    return bool(
        connection.scalar(select(exists().where(PICTURE.c.campaign_id == campaign, PICTURE.c.id == id)))
    )


def listed(connection: Connection, campaign: str, access: Access | None = None) -> list[Stored]:
    """Newest first."""
    query = select(*PICTURE.c[Stored._fields]).where(PICTURE.c.campaign_id == campaign, _open_to(access))
    return [Stored(*row) for row in connection.execute(query.order_by(PICTURE.c.at.desc(), PICTURE.c.id))]


def shown_by(connection: Connection, campaign: str, seq: int) -> list[str]:
    """Those that the log has used by then, in the order of their first use."""
    by_then = select(SHOWING.c.picture).where(SHOWING.c.campaign_id == campaign, SHOWING.c.seq <= seq)
    return list(dict.fromkeys(connection.scalars(by_then.order_by(SHOWING.c.seq, SHOWING.c.picture))))


def erase(connection: Connection, campaign: str, id: str) -> None:
    connection.execute(delete(PICTURE).where(PICTURE.c.campaign_id == campaign, PICTURE.c.id == id))
    scrubbing.request_scrub(connection)


def with_stale(connection: Connection) -> list[str]:
    """The campaigns that have an upload which was never used."""
    return list(connection.scalars(select(PICTURE.c.campaign_id).where(_stale()).distinct()))


def drop_stale(connection: Connection, campaign: str) -> None:
    connection.execute(delete(PICTURE).where(PICTURE.c.campaign_id == campaign, _stale()))


def _stale() -> ColumnElement[bool]:
    return ~PICTURE.c.used & (PICTURE.c.at < time.time() - UNUSED_FOR)


def _open_to(access: Access | None, before: int = END) -> ColumnElement[bool]:
    if access is None:
        return true()
    its = (
        SHOWING.c.campaign_id == PICTURE.c.campaign_id,
        SHOWING.c.picture == PICTURE.c.id,
        SHOWING.c.seq < before,
    )
    return or_(PICTURE.c.seat == access.seat, exists().where(*its, SHOWING.c.audience.in_(access.audiences)))
