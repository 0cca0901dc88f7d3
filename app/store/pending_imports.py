"""A campaign that is being imported. It has no seat and no usable invite until its last row is written."""

import time

from sqlalchemy import Connection, select

from app.store import access
from app.store.tables import CAMPAIGN

_MARK = "arriving "  # with a space, which no invite has
_GIVEN_UP_AFTER = 24 * 3600

FINISHED = CAMPAIGN.c.invite.not_like(f"{_MARK}%"), ~CAMPAIGN.c.deleted


def begin(connection: Connection, campaign: str, ruleset: str, name: str) -> None:
    access.create_campaign(connection, campaign, ruleset, name, f"{_MARK}{int(time.time())} {campaign}")


def abandoned(connection: Connection) -> list[str]:
    """Those whose server was killed part of the way through."""
    rows = connection.execute(
        select(CAMPAIGN.c.id, CAMPAIGN.c.invite).where(CAMPAIGN.c.invite.like(f"{_MARK}%"))
    )
    return [row.id for row in rows if int(row.invite.split()[1]) < time.time() - _GIVEN_UP_AFTER]


def finished(connection: Connection) -> dict[str, str]:
    """The name of each campaign that is neither being imported nor deleted, by its id."""
    query = select(CAMPAIGN.c.id, CAMPAIGN.c.name).where(*FINISHED)
    return {row.id: row.name for row in connection.execute(query.order_by(CAMPAIGN.c.name))}
