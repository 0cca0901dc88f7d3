"""The world, countdowns and the scene in play: their dialogs, and the forms in them."""

from fastapi import APIRouter, Request, Response

from app.rules.core.scenery import EntryKind
from app.views import world
from app.web import forms, render
from app.web.bodies import read_form
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_CLEARABLE = ("text", "description", "outcome")


@router.get("/world")
async def everything(visit: Seated) -> Response:
    return render.shown(world.world(visit.viewer))


@router.get("/world/editor")
async def editor(visit: Seated, kind: EntryKind = EntryKind.ISSUE, entry: str | None = None) -> Response:
    return render.shown(world.entry_form(visit.viewer, kind, entry))


@router.get("/world/entry")
async def one_entry(visit: Seated, entry: str) -> Response:
    return render.shown(world.entry_page(visit.viewer, entry))


@router.post("/world")
async def save_entry(request: Request, visit: Seated) -> Response:
    """Answers with the world again."""
    seq = await forms.give(visit, await _whole(request))
    response = render.shown(world.world(visit.viewer))
    response.headers.update(done(seq).headers)
    return response


@router.get("/countdown")
async def countdown(visit: Seated, countdown: str | None = None) -> Response:
    return render.shown(world.countdown_form(visit.viewer, countdown))


@router.post("/countdown")
async def save_countdown(request: Request, visit: Seated) -> Response:
    return done(await forms.give(visit, await _whole(request)))


@router.get("/scene")
async def scene(visit: Seated, new: bool = False) -> Response:
    return render.shown(world.scene_form(visit.viewer, new))


@router.post("/scene")
async def save_scene(request: Request, visit: Seated) -> Response:
    fields = await _whole(request)
    cast = [name for name in fields if name.startswith("cast-")]
    others = {name: value for name, value in fields.items() if name not in cast}
    return done(await forms.give(visit, others | {"cast": [name.removeprefix("cast-") for name in cast]}))


async def _whole(request: Request) -> forms.Fields:
    """In these forms, a text that is left empty is cleared."""
    form = await read_form(request)
    fixed = forms.json_object(form.pop("command", ""))
    return {name: "" for name in _CLEARABLE if name in form} | forms.nested(form) | fixed
