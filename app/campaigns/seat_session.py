"""One seat's access to a campaign: all that a request may do or read."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractContextManager

from app.campaigns import commands, tokens
from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.commands import CommandRequest, Reply
from app.campaigns.deriving import as_precedent, as_read_by
from app.campaigns.recent import RECENT
from app.rules.engine.command import Command
from app.rules.refusal import Invalid
from app.rules.rulesets import ruleset_of
from app.rules.state import Seat
from app.store import history, pages
from app.views.archive.precedents import Precedent
from app.views.line import LogLine
from app.views.transfers import Transfer
from app.views.viewer import Audience, Viewer


class SeatSession:
    def __init__(self, live: CachedCampaign, token: str) -> None:
        self.live = live
        self.campaign = live.id
        self.token = token
        self.asks_first = False  # whether a command with grave effects is refused with a question
        self._token_hash = tokens.hashed(token)

    @property
    def seat(self) -> Seat:
        """As it is now. Raises NoSeat once its link has ended."""
        return self.live.seat(self._token_hash)

    @property
    def viewer(self) -> Viewer:
        return self.live.viewer(self.seat)

    @property
    def name(self) -> str:
        return self.live.state.table.name

    @property
    def ruleset(self) -> str:
        return self.live.state.table.ruleset

    @property
    def seq(self) -> int:
        return self.live.state.seq

    def command_type(self, name: object) -> type[Command]:
        known: Mapping[str, type[Command]] = ruleset_of(self.live.state).commands
        if not isinstance(name, str) or name not in known:
            raise Invalid("A command needs a `type` that this campaign's ruleset has.", "unknown_command")
        return known[name]

    async def run(self, command: commands.Given, key: str | None = None) -> Reply:
        return await commands.run(
            self.live, CommandRequest(command, lambda: self.seat, key, asks_first=self.asks_first)
        )

    def watched(self, present: bool) -> AbstractContextManager[asyncio.Event]:
        return self.live.watched(self.seat.id if present else None)

    async def viewer_at(self, seq: int, live: bool = False) -> Viewer:
        """The table as it stood after the last whole command by `seq`, with today's right to secrets."""
        seat, read = self.seat, self.live.database.read
        state = await read(history.state_at, self.campaign, self.ruleset, min(seq, self.seq))
        if state.seq == 0:
            raise Invalid("The campaign had not begun by then.")
        then = state.table.seats.get(seat.id)
        playing = live and then is not None and then.role is seat.role
        return Viewer(Audience(state, seat.is_gm, live=playing), then if then and playing else seat)

    async def lines(self, after: int, limit: int) -> list[LogLine]:
        gm, seat = self.seat.is_gm, self.seat.id
        rows = await self.live.database.read(pages.lines, self.campaign, gm, after, limit, seat)
        return [as_read_by(gm, row, seat) for row in rows]

    async def lines_before(
        self, before: int, limit: int = RECENT, as_spectator: bool = False
    ) -> list[LogLine]:
        gm, seat = (False, None) if as_spectator else (self.seat.is_gm, self.seat.id)
        rows = await self.live.database.read(pages.lines_before, self.campaign, gm, before, limit, seat)
        return [as_read_by(gm, row, seat) for row in rows]

    async def transfers(self, after: int, limit: int) -> list[tuple[int, Transfer]]:
        rows = await self.live.database.read(pages.transfers, self.campaign, self.seat.is_gm, after, limit)
        return [
            (row.seq, Transfer(row.source, row.target, row.amount, row.reason_for(self.seat.is_gm), "all"))
            for row in rows
        ]

    async def rulings(self, after: int, limit: int) -> list[Precedent]:
        rows = await self.live.database.read(pages.rulings, self.campaign, after, limit)
        return [as_precedent(self.seat.is_gm, row) for row in rows]
