"""Laying out a conflict, and the GM's tools while one runs."""

from fastapi import APIRouter, Request, Response

from app.rules.engine import problems
from app.rules.refusal import Invalid
from app.views import gm
from app.views.rulesets import VIEWS
from app.web import forms, render
from app.web.bodies import read_form
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/setup")
async def setup(visit: Seated, prepared: str | None = None) -> Response:
    return render.shown(gm.setup_form(visit.viewer, prepared))


@router.post("/setup/refresh")
async def refresh_setup(request: Request, visit: Seated) -> Response:
    """It changes nothing, and is a POST because a large cast would not fit in an address."""
    form = await read_form(request)
    places = {name.removeprefix("side-"): form[name] or None for name in form if name.startswith("side-")}
    opened = problems.read(gm.OpenSetup, {"cast_size": form.get("cast_size", 0), "places": places})
    return render.shown(gm.setup_form(visit.viewer, form.get("prepared"), opened))


@router.post("/setup")
async def lay_out(request: Request, visit: Seated) -> Response:
    """The form gives each character a Party's number, where the command gives each Party its characters."""
    form = await read_form(request)
    form.pop("cast_size", None)
    parties: dict[str, list[str]] = {}
    for name in [name for name in form if name.startswith("side-")]:
        if number := form.pop(name):
            parties.setdefault(number, []).append(name.removeprefix("side-"))
    if not parties:
        raise Invalid("Put at least one character in a Party.")
    names = {name.removeprefix("party-"): form.pop(name) for name in list(form) if name.startswith("party-")}
    more: dict[str, dict[str, str]] = {}  # from fields such as `party-0.difficulty`
    for name, value in names.items():
        number, _, field = name.partition(".")
        if field and value:
            more.setdefault(number, {})[field] = value
    laid_out = [
        {"name": names.get(number, ""), "characters": parties[number], **more.get(number, {})}
        for number in sorted(parties, key=lambda number: (len(number), number))
    ]
    fixed = forms.json_object(form.pop("command", ""))
    return done(await forms.give(visit, forms.nested(form) | fixed | {"parties": laid_out}))


@router.get("/conflict")
async def conflict_tools(visit: Seated) -> Response:
    return render.shown(gm.conflict_tools(visit.viewer))


@router.get("/tools/{name}")
async def ruleset_dialog(visit: Seated, name: str, character: str | None = None) -> Response:
    return render.shown(VIEWS[visit.ruleset].dialog(visit.viewer, name, character))
