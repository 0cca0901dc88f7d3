"""What the server's owner may do, with no seat: see every campaign, and take its GM's."""

import time

from sqlalchemy import Connection

from app.campaigns import commands, tokens
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.commands import CommandRequest
from app.rules.core.seats import AddDevice
from app.rules.refusal import Unknown
from app.rules.values import Value
from app.store import log, pending_imports
from app.views.words import counted


class HostedCampaign(Value):
    campaign: str
    name: str
    played: str  # how long ago, which tells apart two of one name


async def hosted_campaigns(library: CampaignCache) -> list[HostedCampaign]:
    """The one that was played last comes first."""
    return await library.database.read(_hosted)


async def take_gms_seat(library: CampaignCache, campaign: str) -> str:
    """One more token for it. The GM's other devices keep theirs."""
    if campaign not in await library.database.read(pending_imports.finished):
        raise Unknown("campaign")
    live, token = await library.open(campaign), tokens.new_secret()
    await live.refresh()
    gm = live.state.gm
    command = AddDevice(type="seat.device", seat=gm.id)
    await commands.run(live, CommandRequest(command, lambda: gm, device=(gm.id, tokens.hashed(token))))
    return token


def _hosted(connection: Connection) -> list[HostedCampaign]:
    names, now = pending_imports.finished(connection), time.time()
    idle = {campaign: now - log.last_played(connection, campaign) for campaign in names}
    return [HostedCampaign(one, names[one], _ago(idle[one])) for one in sorted(idle, key=idle.__getitem__)]


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
