"""Rewriting the derived rows that another version made, such as reworded lines, while play goes on.

The log is folded into a scratch database, and compared with the stored rows one stretch at a time.
A stretch is written only if the log has not grown since it was compared, so no write can overwrite the
effect of an undo or a blanking on any server.
"""

import asyncio
import logging
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection

from app.campaigns.cached_campaign import recent_lines
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.rebuilding import LONG_LOG, Rebuild, in_background
from app.rules.values import Value
from app.store import access, derived, derived_version, erasing, log, rows
from app.store.database import Database
from app.store.errors import Clash, Unavailable
from app.store.scratch import scratch
from app.store.tables import SNAPSHOT
from app.store.upkeep import consistent_read

STRETCH = 500  # events
RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


async def keep_current(cache: CampaignCache) -> None:
    """For as long as the server runs, take the outdated campaigns that are opened, one at a time."""
    while True:
        campaign = await cache.outdated.get()
        try:
            await rederive(cache.database, campaign)
            await _reload_recent_lines(cache, campaign)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            cache.outdated.put_nowait(campaign)
        except Exception:
            logger.exception("The rows of campaign %s could not be derived again.", campaign)
        finally:
            cache.outdated.task_done()


async def rederive(database: Database, campaign: str) -> None:
    long, done = (await database.read(log.head, campaign) or 0) > LONG_LOG, 0
    with TemporaryDirectory(prefix="concede-", ignore_cleanup_errors=True) as folder:
        compare = partial(_compare, database.engine.url, Path(folder) / "staging", campaign)
        while stretch := await in_background(partial(compare, done), long):
            try:
                if stretch.differences or stretch.is_last:
                    await database.write(campaign, stretch.write)
            except Clash:  # a command came meanwhile
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if stretch.is_last:
                return
            done += STRETCH


async def _reload_recent_lines(cache: CampaignCache, campaign: str) -> None:
    if live := cache.in_memory.get(campaign):
        async with live.lock:
            live.recent = await cache.database.read(recent_lines, campaign, live.state.seq)


class _Stretch(Value):
    campaign: str
    head: int
    differences: tuple[rows.Difference, ...]
    is_last: bool

    def write(self, connection: Connection) -> None:
        log.hold_head(connection, self.campaign, self.head)
        rows.mend(connection, self.differences)
        if self.is_last:
            derived_version.mark_current(connection, self.campaign)


def _compare(url: URL, staging: Path, campaign: str, after: int) -> _Stretch | None:
    """None if nothing is left to do. It may run in another process."""
    with consistent_read(url) as stored, scratch(staging) as right:
        row = access.campaign(stored, campaign)
        if row is None or derived_version.is_current(stored, campaign):
            return None
        rebuild = Rebuild(right, campaign, row.ruleset)
        if rebuild.state.seq and erasing.blanked_since(stored, campaign, rebuild.state.seq):
            return None  # the scratch rows hold the blanked words, and blanking rewrote every row itself
        for entry in log.entries(stored, campaign, rebuild.state.seq):
            rebuild.enter(entry)
        rebuild.flush()
        head = rebuild.state.seq
        if head != log.head(stored, campaign):
            raise LookupError("Its log has a gap. `concede check` says where.")
        is_last = after + STRETCH >= head
        found: list[rows.Difference] = []
        for table in derived.TABLES:
            if "seq" not in table.c:
                found += rows.differences(stored, right, campaign, table) if is_last else ()
            elif table is not SNAPSHOT:  # those have a version of their own
                within = table.c.seq.between(after + 1, after + STRETCH)
                found += rows.differences(stored, right, campaign, table, within)
        return _Stretch(campaign, head, tuple(found), is_last)
