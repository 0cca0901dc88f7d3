"""Whether a campaign's derived rows were made by the code that is running."""

from sqlalchemy import Connection, delete, insert, select

from app.store import tables
from app.store.sources import source_hash

DERIVED_VERSION = tables.DerivedVersion.__table__


def is_current(connection: Connection, campaign: str) -> bool:
    stored = select(DERIVED_VERSION.c.version).where(DERIVED_VERSION.c.campaign_id == campaign)
    return bool(connection.scalar(stored) == _version())


def mark_current(connection: Connection, campaign: str) -> None:
    connection.execute(delete(DERIVED_VERSION).where(DERIVED_VERSION.c.campaign_id == campaign))
    connection.execute(insert(DERIVED_VERSION).values(campaign_id=campaign, version=_version()))


def _version() -> str:
    """A hash, so that whoever rewords a sentence has no number to remember to raise."""
    return source_hash("rules/**/*.py", "views/**/*.py", "campaigns/deriving.py", "store/derived.py")
