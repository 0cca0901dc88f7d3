"""Deleting a campaign, and blanking a text."""

from collections.abc import Iterable

from fastapi import APIRouter, Request, Response

from app.campaigns import blank_preview, deleting
from app.rules import limits
from app.rules.core.blanks import Spot
from app.rules.refusal import AgainstRules, Invalid, NoSeat
from app.web import render, seats
from app.web.bodies import read_form
from app.web.errors import status_of
from app.web.seats import Seated
from app.web.security import require_own_origin

router = APIRouter(include_in_schema=False)

_MOST_SPOTS = 100  # in an address


@router.get("/c/{campaign}/delete")
async def confirm_deleting(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    return render.page(request, "files/delete.html", visit=visit, refusal=None)


@router.post("/c/{campaign}/delete")
async def delete_campaign(request: Request, campaign: str) -> Response:
    """A repeated request finds no seat, and gets the same reply as the first."""
    form, library = await read_form(request), seats.library_of(request)
    try:
        visit = await seats.visit_of(request, campaign)
        visit.viewer.require_gm()
        if not form.get("sure"):
            refusal = Invalid("Tick the box to show that you mean it.")
            return render.page(request, "files/delete.html", 422, visit=visit, refusal=refusal)
        name = visit.name
        await deleting.delete(library, visit)
    except NoSeat:
        if not form.get("sure") or not await deleting.is_gone(library, campaign):
            raise
        require_own_origin(request)
        name = form.get("name", "The campaign")[: limits.NAME]
    response = render.page(request, "files/deleted.html", name=name)
    seats.keep(request, response, campaign, [])
    return response


@router.get("/c/{campaign}/blank/{seq}")
async def choose_words(
    request: Request, visit: Seated, seq: int, done: bool = False, still: str = ""
) -> Response:
    if done:
        preview = await blank_preview.of_the_rest(visit, seq, _spots(still.split()[:_MOST_SPOTS]))
    else:
        preview = await blank_preview.of_line(visit, seq)
    return render.page(request, "files/blank.html", visit=visit, preview=preview, done=done, refusal=None)


@router.post("/c/{campaign}/blank/{seq}")
async def blank_words(request: Request, visit: Seated, seq: int) -> Response:
    """A box is named for its place, and its value lists all the places that have the same words."""
    visit.viewer.require_gm()
    form = await read_form(request)
    ticked, as_of = _spots(form), form.get("as_of", "")
    try:
        if not (as_of.isascii() and as_of.isdecimal() and len(as_of) < 10):
            raise Invalid("That form is out of date. Choose again.")
        still = await blank_preview.blank(visit, seq, ticked, int(as_of))
    except (AgainstRules, Invalid) as refusal:
        preview = await blank_preview.of_line(visit, seq)
        context = {"visit": visit, "preview": preview.but(ticked=frozenset(form)), "refusal": refusal}
        return render.page(request, "files/blank.html", status_of(refusal), done=False, **context)
    if still is None:
        still = [spot for spot in _spots(" ".join(form.values()).split()) if spot not in ticked]
    query = " ".join(map(str, still[:_MOST_SPOTS])) or None
    return render.redirect(render.campaign_path(request, visit, f"/blank/{seq}", done=1, still=query))


def _spots(names: Iterable[str]) -> list[Spot]:
    return list(dict.fromkeys(filter(None, map(Spot.parse, names))))
