"""The server's key for Web Push, and browsers' subscriptions. Neither is in the log or an export."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, and_, delete, insert, update
from sqlmodel import Session, col, select

from app.store.inserts import Write
from app.store.tables import PushKey, PushSubscription
from app.tunnel_address import is_tunnel_address

__all__ = ["PushSubscription"]


def key(connection: Connection) -> str | None:
    return connection.scalar(select(PushKey.private_key))


def storing_key(private_key: str) -> Write:
    """It clashes if there is one already."""

    def write(connection: Connection) -> None:
        connection.execute(insert(PushKey).values(id=1, private_key=private_key))

    return write


def subscription(connection: Connection, token_hash: str, browser: str) -> PushSubscription | None:
    with Session(connection) as session:
        return session.exec(select(PushSubscription).where(_of(token_hash, browser))).first()


def subscriptions(connection: Connection, campaign: str) -> list[PushSubscription]:
    with Session(connection) as session:
        return list(session.exec(select(PushSubscription).where(PushSubscription.campaign_id == campaign)))


def subscribed_among(connection: Connection, campaigns: Collection[str]) -> set[str]:
    campaign = col(PushSubscription.campaign_id)
    return set(connection.scalars(select(campaign).where(campaign.in_(list(campaigns)))))


def with_unsent(connection: Connection) -> set[str]:
    """The campaigns in which a move is still to be pushed."""
    return set(connection.scalars(select(PushSubscription.campaign_id).where(PushSubscription.unsent != "")))


def subscribe(connection: Connection, new: PushSubscription, most: int) -> None:
    """In place of any that this browser had for the seat. Past the `most` for a seat, the oldest ends."""
    seats = (col(PushSubscription.campaign_id) == new.campaign_id, col(PushSubscription.seat) == new.seat)
    own = _of(new.token_hash, new.browser)
    others = select(PushSubscription).where(*seats, ~own).order_by(col(PushSubscription.at).desc())
    kept = 1
    for old in connection.execute(others).all():
        if old.endpoint == new.endpoint or _has_moved(old.site, new.site) or kept == most:
            unsubscribe(connection, old.token_hash, old.browser)
        else:
            kept += 1
    renewed = new.model_dump(include={"endpoint", "p256dh", "auth", "site", "at"})
    if not connection.execute(update(PushSubscription).where(own).values(renewed)).rowcount:
        connection.execute(insert(PushSubscription).values(new.model_dump()))


def _has_moved(old_site: str, new_site: str) -> bool:
    """A browser keeps the subscription that it made at a closed tunnel, and would be told twice."""
    return old_site != new_site and is_tunnel_address(old_site) and is_tunnel_address(new_site)


def unsubscribe(connection: Connection, token_hash: str, browser: str) -> None:
    connection.execute(delete(PushSubscription).where(_of(token_hash, browser)))


def drop(connection: Connection, dead: PushSubscription) -> None:
    """Unless the browser has given another meanwhile."""
    same = col(PushSubscription.endpoint) == dead.endpoint
    connection.execute(delete(PushSubscription).where(_of(dead.token_hash, dead.browser), same))


def mark(connection: Connection, read: PushSubscription, unsent: str, sent_at: int) -> bool:
    """False, and nothing is changed, if another server has marked it since it was read."""
    as_read = (col(PushSubscription.unsent) == read.unsent, col(PushSubscription.sent_at) == read.sent_at)
    marking = update(PushSubscription).where(_of(read.token_hash, read.browser), *as_read)
    return bool(connection.execute(marking.values(unsent=unsent, sent_at=sent_at)).rowcount)


def _of(token_hash: str, browser: str) -> ColumnElement[bool]:
    return and_(col(PushSubscription.token_hash) == token_hash, col(PushSubscription.browser) == browser)
