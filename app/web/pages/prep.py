"""The GM's prep screen."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.campaigns.seat_session import SeatSession
from app.rules.refusal import Invalid
from app.views import prep
from app.web import forms, render
from app.web.bodies import read_form
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_OF_THE_SCENE = ("key", "prepared", "name", "description", "picture")


@router.get("/prep")
async def screen(visit: Seated, prepared: str | None = None) -> Response:
    return render.shown(prep.prep(visit.viewer, prepared))


@router.post("/prep/refresh")
async def refresh(request: Request, visit: Seated) -> Response:
    """The menus follow the zones as they are typed. It changes nothing."""
    form = await read_form(request)
    return render.shown(prep.prep(visit.viewer, form.get("prepared"), form.get("sketch", "")))


@router.post("/prep")
async def save(request: Request, visit: Seated) -> Response:
    """Answers with the screen again, ready for the next scene."""
    visit.viewer.require_gm()
    form = await read_form(request)
    form.pop("command", None)
    seq = await forms.give(visit, _scene(visit, forms.nested(form)))
    response = render.shown(prep.prep(visit.viewer, None))
    response.headers.update(done(seq).headers)
    return response


def _scene(visit: SeatSession, form: forms.Fields) -> forms.Fields:
    """The form gives each character a zone's number and a Party's, where the command has lists."""
    plan = visit.viewer.state.play.plans.get(str(form.get("prepared")))
    zones = prep.zones_of(plan, str(form.pop("sketch", "")))
    names = {str(place): zone.name for place, zone in enumerate(zones)}
    cast, sides, parties = (_taken(form, prefix) for prefix in ("where-", "side-", "party-"))
    aspects, countdowns = (_rows(form.pop(name, [])) for name in ("aspects", "countdowns"))
    scene = {name: form.pop(name) for name in _OF_THE_SCENE if name in form}
    scene |= {
        "type": "scene.prepare",
        "cast": list(cast),
        "zones": [
            {**vars(zone), "characters": [who for who, where in cast.items() if where == str(place)]}
            for place, zone in enumerate(zones)
        ],
        "aspects": [row | {"zone": names.get(str(row.get("zone")))} for row in aspects],
        "countdowns": [row for row in countdowns if "name" in row or "outcome" in row],
    }
    if "objective" in form:  # what is left of the form is the conflict's
        scene["conflict"] = form | {"parties": _parties(cast, sides, parties)}
    return scene


def _parties(cast: dict[str, str], sides: dict[str, str], names: dict[str, str]) -> list[forms.Fields]:
    members: dict[str, list[str]] = {}
    for who in cast:
        if who in sides:
            members.setdefault(sides[who], []).append(who)
    if not members:
        raise Invalid("Put at least one character in a Party, or leave the objective empty.")
    in_order = sorted(members, key=lambda number: (len(number), number))
    return [{"name": names.get(number, ""), "characters": members[number]} for number in in_order]


def _taken(form: forms.Fields, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): str(form.pop(name)) for name in list(form) if name.startswith(prefix)}


def _rows(rows: Any) -> list[forms.Fields]:
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise Invalid("That form could not be read. Reload the page and try again.")
    return rows
