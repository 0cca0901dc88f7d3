"""Campaigns, their invites, and the hashes of their seats' tokens. No token or invite is in the log."""

from sqlalchemy import Connection, delete, func, insert, update
from sqlmodel import Session, col, select

from app.store import derived_version
from app.store.tables import Campaign, Seat

_STANDING = select(Campaign).where(~col(Campaign.deleted))


def create_campaign(connection: Connection, campaign: str, ruleset: str, name: str, invite: str) -> None:
    connection.execute(insert(Campaign).values(id=campaign, ruleset=ruleset, name=name, invite=invite))
    derived_version.mark_current(connection, campaign)


def campaign(connection: Connection, campaign: str) -> Campaign | None:
    with Session(connection) as session:
        return session.exec(_STANDING.where(Campaign.id == campaign)).first()


def invited_to(connection: Connection, invite: str) -> Campaign | None:
    with Session(connection) as session:
        return session.exec(_STANDING.where(Campaign.invite == invite)).first()


def replace_invite(connection: Connection, campaign: str, invite: str) -> None:
    connection.execute(update(Campaign).where(col(Campaign.id) == campaign).values(invite=invite))


def holders(connection: Connection, campaign: str) -> dict[str, str]:
    """Each token's hash, with the seat that it opens. Those of one seat come oldest first."""
    tokens = select(Seat.token_hash, Seat.id).where(Seat.campaign_id == campaign)
    rows = connection.execute(tokens.order_by(func.coalesce(Seat.added, 0)))
    return {row[0]: row[1] for row in rows}


def opened_by(connection: Connection, token_hashes: list[str]) -> list[Campaign]:
    with Session(connection) as session:
        held = select(Seat.campaign_id).where(col(Seat.token_hash).in_(token_hashes))
        return list(session.exec(_STANDING.where(col(Campaign.id).in_(held)).order_by(Campaign.name)))


def set_token(connection: Connection, campaign: str, seat: str, token_hash: str | None) -> None:
    """End all the seat's tokens, and give it this one, if any."""
    connection.execute(delete(Seat).where(col(Seat.campaign_id) == campaign, col(Seat.id) == seat))
    if token_hash:
        connection.execute(insert(Seat).values(campaign_id=campaign, id=seat, token_hash=token_hash))


def add_token(connection: Connection, campaign: str, seat: str, token_hash: str, seq: int) -> None:
    connection.execute(insert(Seat).values(campaign_id=campaign, id=seat, token_hash=token_hash, added=seq))


def end_token(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(Seat).where(col(Seat.token_hash) == token_hash))
