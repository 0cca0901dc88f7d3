"""Recaps of game sessions and conflicts, and the "last time" recap on the table's page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.campaigns import discord
from app.campaigns.archive import recaps
from app.rules.refusal import Unknown
from app.rules.values import END
from app.web.bodies import read_form
from app.web.keys import checked_key
from app.web.reading import Reading, Seq, Until, page

router = APIRouter(prefix="/c/{campaign}/archive", include_in_schema=False)


async def _key(request: Request) -> str | None:
    return checked_key((await read_form(request)).get("key"))


Key = Annotated[str | None, Depends(_key)]


@router.get("")
async def latest_session(request: Request, reader: Reading) -> Response:
    told = await recaps.chapter(reader, reader.state.seq)
    contents = told and await recaps.contents(reader, told.chapter)
    return await page(request, reader, "session.html", told=told, contents=contents)


@router.get("/sessions/{seq}")
async def session(request: Request, reader: Reading, seq: Seq, until: Until = END) -> Response:
    told = await recaps.chapter(reader, seq, until)
    if told is None:
        raise Unknown("game session")
    contents = await recaps.contents(reader, told.chapter)
    return await page(request, reader, "session.html", told=told, contents=contents)


@router.post("/sessions/{seq}/discord", status_code=204)
async def post_session(reader: Reading, seq: Seq, key: Key) -> None:
    reader.viewer.require_gm()
    told = await recaps.chapter(reader, seq)
    if told is None:
        raise Unknown("game session")
    path = f"/archive/sessions/{told.chapter.seq}"
    await discord.post_recap(reader.visit, told.chapter.title, "\n".join(told.sentences()), path, key)


@router.get("/conflicts")
async def conflicts(request: Request, reader: Reading, until: Until = END) -> Response:
    found = await recaps.conflicts(reader, until)
    return await page(request, reader, "conflicts.html", found=found, listed=recaps.LISTED)


@router.get("/conflicts/{seq}")
async def conflict(request: Request, reader: Reading, seq: Seq) -> Response:
    return await page(request, reader, "conflict.html", told=await recaps.conflict(reader, seq))


@router.post("/conflicts/{seq}/discord", status_code=204)
async def post_conflict(reader: Reading, seq: Seq, key: Key) -> None:
    reader.viewer.require_gm()
    recap = (await recaps.conflict(reader, seq)).recap
    text = "\n".join(recap.sentences())
    await discord.post_recap(reader.visit, recap.conflict.objective, text, f"/archive/conflicts/{seq}", key)


@router.get("/last-time")
async def last_time(request: Request, reader: Reading) -> Response:
    told = await recaps.last_time(reader)
    return await page(request, reader, "_last_time.html", told=told) if told else Response(status_code=204)
