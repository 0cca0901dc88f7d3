"""The Discord dialog: the GM's webhook, and each person's own id."""

from fastapi import APIRouter, Request, Response

from app.campaigns import discord
from app.web import render
from app.web.address import lasting_url
from app.web.bodies import read_form
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}/discord", include_in_schema=False)


@router.get("")
async def dialog(request: Request, visit: Seated) -> Response:
    status = await discord.status(visit)
    return render.fragment(request, "discord/_discord.html", status=status, gm=visit.seat.is_gm)


@router.post("/webhook")
async def set_webhook(request: Request, visit: Seated) -> Response:
    address = (await read_form(request)).get("url")
    await discord.connect(visit, address, f"{lasting_url(request)}/c/{visit.campaign}")
    return await dialog(request, visit)


@router.post("/user")
async def set_user(request: Request, visit: Seated) -> Response:
    await discord.set_user(visit, (await read_form(request)).get("user_id"))
    return await dialog(request, visit)
