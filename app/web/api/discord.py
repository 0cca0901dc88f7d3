"""A campaign's Discord webhook, and a seat's own Discord id."""

from fastapi import Request
from pydantic import Field

from app.campaigns import discord
from app.rules.engine import problems
from app.rules.engine.command import Form
from app.web.address import lasting_url
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.seats import Seated

router = api_router()


class Webhook(Form):
    url: str | None = Field(description="One of Discord's own webhook addresses, or null to stop posting.")


class DiscordUser(Form):
    user_id: str | None = Field(description="The caller's Discord user id, or null not to be pinged.")


@router.get("/campaigns/{campaign}/discord", openapi_extra=SEATED)
async def get_discord(visit: Seated) -> discord.DiscordStatus:
    return await discord.status(visit)


@router.put("/campaigns/{campaign}/discord/webhook", openapi_extra=SEATED | inline_body(Webhook))
async def set_webhook(request: Request, visit: Seated) -> discord.DiscordStatus:
    """For the GM. The address is never shown again."""
    given = problems.read_json(Webhook, await read_body(request))
    await discord.connect(visit, given.url, f"{lasting_url(request)}/c/{visit.campaign}")
    return await discord.status(visit)


@router.put("/campaigns/{campaign}/discord/user", openapi_extra=SEATED | inline_body(DiscordUser))
async def set_discord_user(request: Request, visit: Seated) -> discord.DiscordStatus:
    await discord.set_user(visit, problems.read_json(DiscordUser, await read_body(request)).user_id)
    return await discord.status(visit)
