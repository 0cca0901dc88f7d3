"""Connecting a campaign to a Discord channel, and being pinged there."""

import re

from cachetools import FIFOCache

from app.campaigns import commands
from app.campaigns.commands import CommandRequest
from app.campaigns.notifying.messages import plain
from app.campaigns.notifying.webhook_client import UNKNOWN_WEBHOOK
from app.campaigns.seat_session import SeatSession
from app.rules.core.discord import SwitchDiscord
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Value
from app.store import discord

_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<hook>\d{15,22}/[\w-]{20,120})/?"
    r"(?:[?&](?:wait=(?:true|false)|thread_id=(?P<thread>\d{15,22})))*",
    re.ASCII,
)
_USER = re.compile(r"\d{15,22}", re.ASCII)
_RECAP_LINES = 60

_posted = FIFOCache[tuple[str, str], bool](256)  # so that a page which sends its form again posts once


class DiscordStatus(Value):
    """The address itself is never shown again, even to the GM."""

    connected: bool
    refused: bool  # Discord no longer knows the webhook, or its thread
    user_id: str | None  # the caller's own
    failure: str | None = None  # why the last post did not get through


async def status(visit: SeatSession) -> DiscordStatus:
    read = visit.live.database.read
    webhook, users = await read(discord.webhook, visit.campaign), await read(discord.users, visit.campaign)
    refused = bool(webhook and webhook.refused)
    failure = await read(discord.failure, visit.campaign) or (UNKNOWN_WEBHOOK if refused else None)
    return DiscordStatus(webhook is not None, refused, users.get(visit.seat.id), failure)


async def connect(visit: SeatSession, address: str | None, link: str) -> None:
    """With no address, disconnect. `link` is the table's own address, for the messages."""
    visit.viewer.require_gm()
    webhook = None
    if address is not None:
        found = _WEBHOOK.fullmatch(address.strip())
        if found is None:
            raise Invalid("That is not a Discord webhook. One starts with https://discord.com/api/webhooks/.")
        # Only the id and token are kept, so nothing that a person typed can choose the host.
        path = found["hook"] + (f"?thread_id={found['thread']}" if found["thread"] else "")
        if await visit.live.notifier.is_unknown(path):
            raise Invalid("Discord knows no such webhook. Copy its whole URL again.", "unknown_webhook")
        webhook = discord.Webhook(campaign_id=visit.campaign, path=path, link=link)
    order = CommandRequest(SwitchDiscord(type="discord.switch", on=webhook is not None), lambda: visit.seat)
    order.also = lambda connection: discord.set_webhook(connection, visit.campaign, webhook)
    await commands.run(visit.live, order)


async def set_user(visit: SeatSession, user: str | None) -> None:
    """A seat can give only its own id, so nobody is pinged who did not ask to be."""
    seat, user = visit.seat.id, user and user.strip()
    if user and not _USER.fullmatch(user):
        raise Invalid("A Discord user id is a number of about 18 digits, not a name.")
    await visit.live.database.write(visit.campaign, lambda c: discord.set_user(c, visit.campaign, seat, user))


async def post_recap(visit: SeatSession, title: str, text: str, path: str, key: str | None = None) -> None:
    """`text` is plain, and must be what a spectator may see. `path` is the recap's, under the campaign's."""
    visit.viewer.require_gm()
    webhook = await visit.live.database.read(discord.webhook, visit.campaign)
    if webhook is None or webhook.refused:
        raise AgainstRules("no_webhook", "This campaign has no working Discord webhook. Add one in the menu.")
    lines = [plain(line) for line in text.splitlines() if line.strip()]
    if len(lines) > _RECAP_LINES:
        lines[_RECAP_LINES:] = ["…"]
    link = visit.live.notifier.table_link(webhook) + path.removeprefix(f"/c/{visit.campaign}")
    if key:
        if (visit.campaign, key) in _posted:
            return
        _posted[visit.campaign, key] = True
    visit.live.notifier.post(visit.live, [f"**{plain(title)}**", *lines, f"<{link}>"])
