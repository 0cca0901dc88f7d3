"""All the campaigns that this process serves, with the most recently used kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from app.campaigns import tokens
from app.campaigns.cached_campaign import CachedCampaign, load
from app.campaigns.notifying.notifier import DiscordNotifier
from app.campaigns.pushing.notifier import PushNotifier
from app.campaigns.seat_session import SeatSession
from app.rules.refusal import NoSeat
from app.store import access, derived_version, erasing, history, log, snapshots
from app.store.database import Database
from app.store.errors import Clash, Unavailable
from app.store.inserts import Write

__all__ = ["CampaignCache", "Clash", "Unavailable"]

KEPT = 500  # campaigns in memory, besides those that are in use


class CampaignCache:
    def __init__(
        self, database: Database, herald: DiscordNotifier | None = None, pushes: PushNotifier | None = None
    ) -> None:
        self.database = database
        self.notifier = herald or DiscordNotifier(api=None)
        self.pushes = pushes or PushNotifier()
        # Whatever a request or a socket still holds is found here, so a campaign is never in memory twice.
        self.in_memory: WeakValueDictionary[str, CachedCampaign] = WeakValueDictionary()
        self.outdated: asyncio.Queue[str] = asyncio.Queue()  # for `rederiving.keep_current`
        self._kept: OrderedDict[str, CachedCampaign] = OrderedDict()
        self._loading: dict[str, asyncio.Task[CachedCampaign]] = {}

    async def open(self, campaign: str, ruleset: str | None = None) -> CachedCampaign:
        """A campaign that does not exist is answered like one in which the caller has no seat.

        Whoever has just read its row can give its `ruleset`, which saves reading that again.
        """
        live = self.in_memory.get(campaign)
        if live is None:
            live = self.in_memory.setdefault(campaign, await self._load_once(campaign, ruleset))
        self._kept[campaign] = live
        self._kept.move_to_end(campaign)
        if len(self._kept) > KEPT:
            self._kept.popitem(last=False)
        return live

    async def current(self, campaign: str, ruleset: str | None = None) -> CachedCampaign:
        """Opened, and caught up with the log."""
        live = await self.open(campaign, ruleset)
        await live.refresh()
        return live

    async def visit(
        self, campaign: str, held: Sequence[str], seat: str | None = None, fresh: bool = True
    ) -> SeatSession:
        """The seat that one of the `held` tokens opens: the one asked for, else the first.

        A command needs no `fresh` state, because its commit proves that the state was current.
        """
        if not held:
            raise NoSeat
        live = await self.open(campaign)
        if fresh:
            await live.refresh()
        for token in held:
            with suppress(NoSeat):
                visit = SeatSession(live, token)
                if seat in (None, visit.seat.id):
                    return visit
        if fresh:
            raise NoSeat
        return await self.visit(campaign, held, seat)

    async def exists(self, campaign: str) -> bool:
        return tokens.well_formed(campaign) and bool(await self.database.read(access.campaign, campaign))

    def forget(self, campaign: str) -> None:
        self.in_memory.pop(campaign, None)
        self._kept.pop(campaign, None)

    def put_away_idle(self) -> None:
        self._kept.clear()

    async def _load_once(self, campaign: str, ruleset: str | None) -> CachedCampaign:
        """After an upgrade a load folds the whole log, and a table's pages all reconnect together."""
        if campaign not in self._loading:
            self._loading[campaign] = asyncio.create_task(self._load(campaign, ruleset))
            self._loading[campaign].add_done_callback(lambda _: self._loading.pop(campaign))
        return await asyncio.shield(self._loading[campaign])

    async def _load(self, campaign: str, ruleset: str | None) -> CachedCampaign:
        read = self.database.read
        if ruleset is None:
            row = await read(access.campaign, campaign) if tokens.well_formed(campaign) else None
            if row is None:
                raise NoSeat
            ruleset = row.ruleset
        with suppress(Clash, Unavailable):  # snapshots only save time
            await self._replace_lost_snapshots(campaign, ruleset)
        is_current = await read(derived_version.is_current, campaign)
        loaded = await read(load, campaign, ruleset)
        if loaded is None:
            raise NoSeat
        if not is_current:
            self.outdated.put_nowait(campaign)
        return CachedCampaign(self.database, self.notifier, campaign, loaded, self.pushes)

    async def _replace_lost_snapshots(self, campaign: str, ruleset: str) -> None:
        """One to a transaction, so that other campaigns commit in between."""
        head = await self.database.read(log.head, campaign) or 0
        for state in await self.database.read(history.lost_snapshots, campaign, ruleset):
            save = await asyncio.to_thread(snapshots.saving, campaign, state)
            await self.database.write(campaign, partial(_unless_blanked, campaign, head, save))


def _unless_blanked(campaign: str, since: int, write: Write, connection: Connection) -> None:
    if not erasing.blanked_since(connection, campaign, since):
        write(connection)
