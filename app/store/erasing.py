"""Removing things for good."""

import logging

from sqlalchemy import Connection, Engine, delete, select, update
from sqlalchemy.exc import DBAPIError

from app.rules.blanks import TextBlanked
from app.rules.event import Event, read_event
from app.rules.refusal import Unknown
from app.store.tables import CAMPAIGN, COMMAND, EVENT

logger = logging.getLogger(__name__)

_QUICK_TO_REWRITE = 200 * 1024 * 1024


def event_at(connection: Connection, campaign: str, seq: int) -> Event:
    row = connection.execute(select(EVENT).where(EVENT.c.campaign_id == campaign, EVENT.c.seq == seq)).first()
    if row is None:
        raise Unknown("line")
    return read_event(row.type, row.data)


def blanked_since(connection: Connection, campaign: str, seq: int) -> bool:
    notices = (EVENT.c.campaign_id == campaign, EVENT.c.seq > seq, EVENT.c.type == TextBlanked.type)
    return connection.scalar(select(EVENT.c.seq).where(*notices).limit(1)) is not None


def rename(connection: Connection, campaign: str, name: str) -> None:
    connection.execute(update(CAMPAIGN).where(CAMPAIGN.c.id == campaign).values(name=name))


def forget_digests(connection: Connection, campaign: str) -> None:
    """A command's digest would confirm a guess at its words."""
    kept = (COMMAND.c.campaign_id == campaign, COMMAND.c.digest.is_not(None))
    connection.execute(update(COMMAND).where(*kept).values(digest=None))


def overwrite_what_is_freed(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA secure_delete=ON")


def delete_campaign(connection: Connection, campaign: str) -> None:
    """Its rows in every other table go with it."""
    overwrite_what_is_freed(connection)
    connection.execute(delete(CAMPAIGN).where(CAMPAIGN.c.id == campaign))


def scrub(engine: Engine) -> None:
    """SQLite keeps old bytes in its WAL, and in the slack of pages. Writers wait while they are cleared."""
    if engine.dialect.name != "sqlite":
        return
    try:
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            run = connection.exec_driver_sql
            if (
                run("PRAGMA page_count").scalar_one() * run("PRAGMA page_size").scalar_one()
                < _QUICK_TO_REWRITE
            ):
                run("VACUUM")
            if run("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
                logger.warning("A long read kept the WAL from being emptied.")
    except DBAPIError as error:
        logger.warning("The database file could not be scrubbed: %s", error.orig)
