"""Finding out what other processes do to the campaigns that are watched here."""

import asyncio
import logging
from contextlib import suppress

from app.campaigns import seat_requests
from app.campaigns.campaign_cache import CampaignCache
from app.store import log
from app.store.errors import Unavailable

POLL_SECONDS = 2

logger = logging.getLogger(__name__)


class PeerSync:
    """Catches up when a peer sends a notice. It also polls, for lost notices and the CLI's writes."""

    def __init__(self, library: CampaignCache) -> None:
        self._library = library
        self._tasks = asyncio.TaskGroup()
        self._behind: dict[str, bool] = {}  # those being caught up: whether more news has come since

    async def run(self) -> None:
        database = self._library.database
        async with self._tasks:
            self._tasks.create_task(database.peers.run(self._written, self._presence_changed))
            while True:
                await asyncio.sleep(POLL_SECONDS)
                with suppress(Unavailable):
                    await self._poll()

    async def _poll(self) -> None:
        if watched := [live for live in self._library.in_memory.values() if live.in_use]:
            heads = await self._library.database.read(log.heads, [live.id for live in watched])
            for live in watched:
                if heads.get(live.id) != live.state.seq:
                    self._written(live.id)
            for live in await seat_requests.outdated(self._library, watched):
                self._written(live.id)

    def _presence_changed(self, campaign: str) -> None:
        if live := self._library.in_memory.get(campaign):
            live.changed()

    def _written(self, campaign: str) -> None:
        if campaign not in self._behind:
            self._tasks.create_task(self._catch_up(campaign))
        self._behind[campaign] = True

    async def _catch_up(self, campaign: str) -> None:
        try:
            while self._behind[campaign] and (live := self._library.in_memory.get(campaign)) and live.in_use:
                self._behind[campaign] = False
                async with live.lock:
                    played = await live.catch_up()
                if live.seat_requests or not played:  # a new request leaves the log as it was
                    await seat_requests.refresh(live)
        except Unavailable:
            pass  # the next poll tries again
        except Exception:
            logger.exception("Campaign %s could not be brought up to date.", campaign)
        finally:
            del self._behind[campaign]
