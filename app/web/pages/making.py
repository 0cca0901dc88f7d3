"""The guide to making a character, and the library of templates."""

from fastapi import APIRouter, Request, Response

from app.campaigns.seat_session import SeatSession
from app.views import guide, library
from app.web import forms, render
from app.web.bodies import read_form
from app.web.keys import checked_key
from app.web.pages import characters
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/guide")
async def steps(request: Request, visit: Seated) -> Response:
    part = guide.guide(visit.viewer)
    return render.shown(part) if part else await characters.editor(request, visit)


@router.get("/guide/preview")
async def preview(request: Request, visit: Seated) -> Response:
    return render.shown(guide.guide_preview(visit.viewer, forms.in_query(request)))


@router.post("/guide")
async def create(request: Request, visit: Seated) -> Response:
    typed = forms.nested(await read_form(request))
    return done(await forms.give(visit, guide.create_fields(visit.viewer, typed)))


@router.get("/library")
async def templates(visit: Seated) -> Response:
    return render.shown(library.library(visit.viewer))


@router.get("/library/editor")
async def editor(visit: Seated, template: str) -> Response:
    return render.shown(library.editor(visit.viewer, template))


@router.post("/library")
async def change(request: Request, visit: Seated) -> Response:
    form = await read_form(request)
    fixed = forms.json_object(form.pop("command", ""))
    return _library_again(visit, await forms.give(visit, forms.nested(form) | fixed))


@router.post("/library/keep")
async def keep(request: Request, visit: Seated, character: str) -> Response:
    key = checked_key((await read_form(request)).get("key"))
    return _library_again(visit, (await visit.run(lambda: library.keeping(visit.viewer, character), key)).seq)


def _library_again(visit: SeatSession, seq: int) -> Response:
    response = render.shown(library.library(visit.viewer))
    response.headers.update(done(seq).headers)
    return response
