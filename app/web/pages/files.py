"""Deleting a campaign, and blanking a text."""

from fastapi import APIRouter, Request, Response

from app.campaigns import blanking, deleting
from app.campaigns.visit import Visit
from app.rules.refusal import Invalid, Refusal
from app.web import render, seats
from app.web.bodies import read_form
from app.web.errors import status_of
from app.web.seats import Seated

router = APIRouter(include_in_schema=False)


@router.get("/c/{campaign}/delete")
async def confirm_deleting(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    return render.page(request, "files/delete.html", visit=visit, refusal=None)


@router.post("/c/{campaign}/delete")
async def delete_campaign(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    if not (await read_form(request)).get("sure"):
        refusal = Invalid("Tick the box to show that you mean it.")
        return render.page(request, "files/delete.html", 422, visit=visit, refusal=refusal)
    name = visit.name
    await deleting.delete(seats.library_of(request), visit)
    response = render.page(request, "files/deleted.html", name=name)
    seats.keep(request, response, visit.campaign, [])
    return response


@router.get("/c/{campaign}/blank/{seq}")
async def choose_words(request: Request, visit: Seated, seq: int, done: bool = False) -> Response:
    return await _words_page(request, visit, seq, done)


@router.post("/c/{campaign}/blank/{seq}")
async def blank_words(request: Request, visit: Seated, seq: int) -> Response:
    words, form = await blanking.words_behind(visit, seq), await read_form(request)
    chosen = [text for text in (*words.texts, *words.names) if words.handle(text) in form]
    try:
        if not chosen:
            raise Invalid("Tick the words that should go.")
        await blanking.blank(visit, seq, chosen)
    except Refusal as refusal:
        return await _words_page(request, visit, seq, False, refusal)
    return render.redirect(render.campaign_path(request, visit, f"/blank/{seq}", done=1))


async def _words_page(
    request: Request, visit: Visit, seq: int, done: bool, refusal: Refusal | None = None
) -> Response:
    words, status = await blanking.words_behind(visit, seq), status_of(refusal) if refusal else 200
    return render.page(
        request, "files/blank.html", status, visit=visit, words=words, done=done, refusal=refusal
    )
