"""Removing things for good."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, select, update

from app.rules.core.blanks import PictureErased, TextBlanked
from app.rules.engine.event import Event, read_event
from app.rules.refusal import Unknown
from app.store import rows, scrubbing
from app.store.tables import CAMPAIGN, COMMAND, EVENT, DiscordUser, Seat, SeatRequest, Webhook


def event_at(connection: Connection, campaign: str, seq: int) -> Event:
    row = connection.execute(select(EVENT).where(EVENT.c.campaign_id == campaign, EVENT.c.seq == seq)).first()
    if row is None:
        raise Unknown("line")
    return read_event(row.type, row.data)


def events_at(connection: Connection, campaign: str, seqs: Collection[int]) -> dict[int, tuple[Event, str]]:
    """Each with the type of the command that made it."""
    by_then = (COMMAND.c.campaign_id == campaign, COMMAND.c.seq <= EVENT.c.seq)
    command = select(COMMAND.c.type).where(*by_then).order_by(COMMAND.c.seq.desc()).limit(1).scalar_subquery()
    found = connection.execute(
        select(EVENT.c.seq, EVENT.c.type, EVENT.c.data, command)
        .where(EVENT.c.campaign_id == campaign, EVENT.c.seq.in_(list(seqs)))
        .order_by(EVENT.c.seq)
    )
    return {seq: (read_event(type, data), by) for seq, type, data, by in found}


def blanked_since(connection: Connection, campaign: str, seq: int) -> bool:
    types = (TextBlanked.type, PictureErased.type)
    notices = (EVENT.c.campaign_id == campaign, EVENT.c.seq > seq, EVENT.c.type.in_(types))
    return connection.scalar(select(EVENT.c.seq).where(*notices).limit(1)) is not None


def rename(connection: Connection, campaign: str, name: str) -> None:
    connection.execute(update(CAMPAIGN).where(CAMPAIGN.c.id == campaign).values(name=name))


def forget_digests(connection: Connection, campaign: str) -> None:
    """A command's digest would confirm a guess at its words."""
    kept = (COMMAND.c.campaign_id == campaign, COMMAND.c.digest.is_not(None))
    connection.execute(update(COMMAND).where(*kept).values(digest=None))


def mark_deleted(connection: Connection, campaign: str) -> None:
    """From now on it is as if it did not exist, though its rows are still to be removed."""
    connection.execute(update(CAMPAIGN).where(CAMPAIGN.c.id == campaign).values(deleted=True))
    for table in (Seat.__table__, SeatRequest.__table__, Webhook.__table__, DiscordUser.__table__):
        connection.execute(delete(table).where(table.c.campaign_id == campaign))


def marked_deleted(connection: Connection) -> list[str]:
    return list(connection.scalars(select(CAMPAIGN.c.id).where(CAMPAIGN.c.deleted)))


def last_command(connection: Connection, campaign: str) -> int:
    return connection.scalar(select(func.max(COMMAND.c.seq)).where(COMMAND.c.campaign_id == campaign)) or 0


def delete_after(connection: Connection, campaign: str, seq: int) -> None:
    for table in rows.every_table():
        if "seq" in table.c:
            connection.execute(delete(table).where(table.c.campaign_id == campaign, table.c.seq > seq))


def delete_campaign(connection: Connection, campaign: str) -> None:
    """Whatever rows it still has in other tables go with it."""
    connection.execute(delete(CAMPAIGN).where(CAMPAIGN.c.id == campaign))
    scrubbing.request_scrub(connection)
