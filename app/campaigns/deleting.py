"""Deleting a campaign, and clearing away what was erased, between other tables' commands."""

import asyncio
import logging
import time
from functools import partial

from app.campaigns import tokens
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.seat_session import SeatSession
from app.store import erasing, log, pictures, scrubbing
from app.store.database import Database
from app.store.errors import Unavailable

ROUND_SECONDS = 15
LONGEST_SCRUB_DELAY = 3600  # seconds that a scrub waits for a pause in play
_STRETCH = 500  # events, with all that is derived from them

logger = logging.getLogger(__name__)


async def delete(library: CampaignCache, visit: SeatSession) -> None:
    live = visit.live
    async with live.lock:
        visit.viewer.require_gm()
        await live.database.write(live.id, partial(erasing.mark_deleted, campaign=live.id))
        library.forget(live.id)
        await live.catch_up()  # which finds it gone, and closes its sockets
    await sweep(live.database, live.id)
    await scrub(live.database)


async def is_gone(library: CampaignCache, campaign: str) -> bool:
    return tokens.well_formed(campaign) and await library.database.read(log.head, campaign) is None


async def sweep(database: Database, campaign: str) -> None:
    """Remove a campaign's rows, newest first. Nobody may be able to reach it."""
    last = await database.read(erasing.last_command, campaign)
    for seq in range(last - _STRETCH, 0, -_STRETCH):
        began = time.monotonic()
        await database.write(campaign, partial(erasing.delete_after, campaign=campaign, seq=seq))
        await asyncio.sleep(time.monotonic() - began)  # another process may be after SQLite's lock
    await database.write(campaign, partial(erasing.delete_campaign, campaign=campaign))


async def scrub(database: Database, whoever_waits: bool = False) -> bool:
    """Returns whether some of it was put off."""
    return await asyncio.to_thread(scrubbing.scrub, database.engine.url, whoever_waits)


async def clean_periodically(database: Database) -> None:
    """For as long as the server runs, finish what was put off, or cut short by a crash."""
    clean_at = time.monotonic()
    while True:
        try:
            for campaign in await database.read(erasing.marked_deleted):
                await sweep(database, campaign)
            for campaign in await database.read(pictures.with_stale):
                await database.write(campaign, partial(pictures.drop_stale, campaign=campaign))
        except Unavailable:
            pass  # the next round tries again
        except Exception:
            logger.exception("A deleted campaign or an unused picture could not be cleared away.")
        overdue = time.monotonic() - clean_at > LONGEST_SCRUB_DELAY
        if not await scrub(database, whoever_waits=overdue) or overdue:
            clean_at = time.monotonic()
        await asyncio.sleep(ROUND_SECONDS)
