"""When each campaign's deadlines next need attention, so that a server finds them without loading any."""

from collections.abc import Collection

from sqlalchemy import Connection, select, update

from app.store import log, pending_imports
from app.store.tables import CAMPAIGN, Alarm

ALARM = Alarm.__table__


def soonest(connection: Connection, but_for: Collection[str], limit: int) -> list[tuple[str, float]]:
    query = (
        select(ALARM.c.campaign_id, ALARM.c.at)
        .join(CAMPAIGN)
        .where(ALARM.c.at.is_not(None), ALARM.c.campaign_id.not_in(but_for), *pending_imports.FINISHED)
    )
    return [(campaign, at) for campaign, at in connection.execute(query.order_by(ALARM.c.at).limit(limit))]


def correct(connection: Connection, campaign: str, head: int, at: float | None) -> None:
    """Fails if the log has grown past `head`, since whatever came has set the alarm itself."""
    log.hold_head(connection, campaign, head)
    connection.execute(update(ALARM).where(ALARM.c.campaign_id == campaign).values(at=at))
