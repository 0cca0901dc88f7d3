"""Posting play to Discord. Only the process that committed a command posts it, so nothing is posted twice."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy import Connection

from app.campaigns.notifying.messages import packed, plain
from app.campaigns.notifying.webhook_client import Outcome, WebhookClient, WebhookGone
from app.rules.core.deadline_events import LeftToGm, Reminded
from app.rules.engine.log import Transition
from app.rules.engine.waiting import waiting
from app.rules.state import State
from app.rules.values import Id
from app.store import discord
from app.store.database import Database
from app.store.derived import LineRow
from app.store.errors import Clash, Unavailable
from app.tunnel_address import TunnelAddress
from app.views.headline import owed

GATHER_SECONDS = 1.5  # a burst of play makes one message, and nobody is called who has already moved
BACKLOG = 200  # lines; while Discord is away the oldest are dropped

_TONES = {"result", "concession"}
_TYPES = {
    "conflict.started",
    "conflict.ended",
    "session.started",
    "scene.began",
    "discord.switched",
    "undone",
    "pause.called",
    "pause.lifted",
    Reminded.type,
    LeftToGm.type,
}


class Source(Protocol):
    """What the notifier needs of a campaign in memory."""

    id: str
    database: Database
    state: State

    async def refresh(self) -> None: ...


@dataclass
class _Outbox:
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    calls: set[Id] = field(default_factory=set)
    sending: asyncio.Task[None] | None = None


class DiscordNotifier:
    def __init__(self, api: str | None, site: str | None = None, tunnel: TunnelAddress | None = None) -> None:
        """With no `api` it posts nothing, as on the command line."""
        self._silent = api is None
        self._client = WebhookClient(api or "", site)
        self._tunnel = tunnel
        self._outboxes: dict[str, _Outbox] = {}

    def table_link(self, webhook: discord.Webhook) -> str:
        """While the server is shared, the tunnel's address takes the place of the one that was stored."""
        shared = self._tunnel and self._tunnel.current
        return f"{shared}/c/{webhook.campaign_id}" if shared else webhook.link

    def tell(self, live: Source, passage: Transition, lines: Iterable[LineRow]) -> None:
        """Returns at once: nothing here can slow a command, or fail it."""
        if self._silent or not passage.after.table.on_discord:
            return
        news = [plain(line.table_text) for line in lines if line.table_text and _is_news(line)]
        called = {wait.seat for wait in waiting(passage.after)} - {
            wait.seat for wait in waiting(passage.before)
        }
        for event in passage.entry.events:
            if isinstance(event, Reminded | LeftToGm):
                called.add(event.seat if isinstance(event, Reminded) else passage.after.gm.id)
        if news or called:
            self.post(live, news, called)

    def post(self, live: Source, lines: Iterable[str], calls: Iterable[Id] = ()) -> None:
        """Lines that are already safe for Discord."""
        outbox = self._outboxes.setdefault(live.id, _Outbox())
        outbox.lines.extend(lines)
        outbox.calls.update(calls)
        outbox.sending = outbox.sending or asyncio.create_task(self._drain(live, outbox))

    async def is_unknown(self, path: str) -> bool:
        """Whether Discord says that there is no such webhook."""
        return not self._silent and await self._client.is_unknown(path)

    async def close(self) -> None:
        """What is waiting gets a moment to go out."""
        if sending := [outbox.sending for outbox in self._outboxes.values() if outbox.sending]:
            _, late = await asyncio.wait(sending, timeout=GATHER_SECONDS + 1)
            for task in late:
                task.cancel()
        await self._client.close()

    async def _drain(self, live: Source, outbox: _Outbox) -> None:
        try:
            while outbox.lines or outbox.calls:
                await asyncio.sleep(GATHER_SECONDS)
                with suppress(Unavailable, Clash):
                    await self._send(live, outbox)
        finally:
            del self._outboxes[live.id]

    async def _send(self, live: Source, outbox: _Outbox) -> None:
        webhook = await live.database.read(discord.webhook, live.id)
        users = await live.database.read(discord.users, live.id)
        failure = await live.database.read(discord.failure, live.id)
        await live.refresh()
        lines, calls = [*outbox.lines], {*outbox.calls}
        outbox.lines.clear()
        outbox.calls.clear()
        if webhook is None or webhook.refused:
            return
        state, link, pings = live.state, self.table_link(webhook), []
        for seat, owes in _owing(state).items():
            if seat not in calls:
                continue
            who = f"<@{users[seat]}>" if seat in users else plain(state.table.seats[seat].name)
            lines.append(f"Waiting for {who} {owed(owes, state.table.ruleset)}: <{link}>")
            pings += [users[seat]] if seat in users else []
        path = webhook.path
        for message in packed(lines):
            pinged = [user for user in dict.fromkeys(pings) if f"<@{user}>" in message]
            try:
                outcome = await self._client.deliver(path, message, pinged, state.table.name)
            except WebhookGone as gone:
                await _record(live, path, Outcome(str(gone)), refused=True)
                return
            if outcome != Outcome(failure):
                await _record(live, path, outcome)
                path, failure = _next_path(path, outcome), outcome.failure


async def _record(live: Source, path: str, outcome: Outcome, refused: bool = False) -> None:
    def write(connection: Connection) -> None:
        webhook = discord.webhook(connection, live.id)
        if webhook and webhook.path == path:  # else the GM has replaced it meanwhile
            discord.set_failure(connection, live.id, outcome.failure)
            if refused:
                discord.mark_refused(connection, live.id, path)
            if outcome.new_thread:
                discord.set_path(connection, live.id, _next_path(path, outcome))

    await live.database.write(live.id, write)


def _owing(state: State) -> dict[Id, str]:
    owing = {wait.seat: wait.owes for wait in waiting(state)}
    if state.table.deadlines and any(clock.stage == "left_to_gm" for clock in state.table.deadlines.clocks):
        owing.setdefault(state.gm.id, "decision")
    return owing


def _next_path(path: str, outcome: Outcome) -> str:
    return f"{path}?thread_id={outcome.new_thread}" if outcome.new_thread else path


def _is_news(line: LineRow) -> bool:
    return line.type in _TYPES or (line.tone in _TONES and line.is_play)
