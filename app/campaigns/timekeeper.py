"""Acting on deadlines as they come. Every server does, and the log's unique `seq` lets only one succeed."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from app.campaigns import commands
from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.commands import CommandRequest
from app.rules.engine import clocks, deadlines
from app.rules.engine.command import Command
from app.rules.refusal import NoSeat
from app.store import alarms
from app.store.errors import Clash, Unavailable

POLL_SECONDS = 5  # for alarms that another process has set
AT_ONCE = 8  # campaigns
RETRY_SECONDS = 1  # while the database is away
BROKEN_SECONDS = 300  # before a campaign that failed is tried again

logger = logging.getLogger(__name__)


class _NothingDue(Exception):
    pass


class Timekeeper:
    def __init__(self, cache: CampaignCache) -> None:
        self._cache = cache
        self._news = cache.database.alarm_set
        self._busy: set[str] = set()
        self._resting: dict[str, float] = {}  # those that failed, and until when

    async def run(self) -> None:
        """For as long as the server runs. Each campaign has a task, so that a slow one delays no other."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._news.clear()
                try:
                    pause = await self._start_those_due(tasks)
                except Unavailable:
                    pause = RETRY_SECONDS
                except Exception:
                    logger.exception("The alarms could not be read.")
                    pause = POLL_SECONDS
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), pause)

    async def _start_those_due(self, tasks: asyncio.TaskGroup) -> float:
        """Returns how long until it must look again."""
        self._resting = {one: until for one, until in self._resting.items() if until > time.monotonic()}
        left_out, room = [*self._busy, *self._resting], AT_ONCE - len(self._busy)
        for campaign, at in await self._cache.database.read(alarms.soonest, left_out, room):
            if (early := at - time.time()) > 0:
                return min(early, POLL_SECONDS)
            self._busy.add(campaign)
            tasks.create_task(self._attend(campaign))
        return POLL_SECONDS

    async def _attend(self, campaign: str) -> None:
        try:
            await act_on_deadlines(await self._cache.current(campaign))
        except (Unavailable, Clash, NoSeat):
            self._resting[campaign] = time.monotonic() + RETRY_SECONDS
        except Exception:
            logger.exception("The deadlines of campaign %s could not be kept.", campaign)
            self._resting[campaign] = time.monotonic() + BROKEN_SECONDS
        finally:
            self._busy.discard(campaign)
            self._news.set()


async def act_on_deadlines(live: CachedCampaign) -> None:
    """Do all that is due by now. The waits that come of it start later, so none of them is."""
    now, began = time.time(), live.state.seq

    def next_due() -> Command:
        """Asked again if a player or another server gets there first."""
        if command := deadlines.due(live.state, now):
            return command
        raise _NothingDue

    with suppress(_NothingDue):
        while True:
            await commands.run(live, CommandRequest(next_due, lambda: live.state.gm))
    if live.state.seq == began:  # the alarm may be one that an earlier version's rules set
        at = clocks.next_alarm(live.state)
        with suppress(Clash):
            await live.database.write(live.id, partial(alarms.correct, campaign=live.id, head=began, at=at))
