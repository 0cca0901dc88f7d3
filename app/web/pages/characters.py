"""A character's card, the editor, and the form for an offer."""

from fastapi import APIRouter, Request, Response

from app.campaigns.seat_session import SeatSession
from app.rules.engine import problems
from app.rules.engine.command import Command
from app.views import concession, guide, sheets
from app.web import edits, forms, render
from app.web.bodies import read_form
from app.web.keys import checked_key
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/editor")
async def editor(request: Request, visit: Seated, character: str | None = None) -> Response:
    return render.fragment(request, "characters/_editor.html", editor=sheets.editor(visit.viewer, character))


@router.get("/editor/preview")
async def preview(request: Request, visit: Seated, character: str | None = None) -> Response:
    typed = _with_player(visit, forms.in_query(request))
    return render.shown(guide.editor_preview(visit.viewer, typed, character))


@router.post("/editor")
async def save(request: Request, visit: Seated, character: str | None = None) -> Response:
    form = await read_form(request)
    opened, key = forms.json_object(form.pop("opened", "{}")), form.pop("key", None)
    typed = _with_player(visit, forms.nested(form))
    if character is None:
        return done(await forms.give(visit, typed | {"type": "character.create", "key": key}))
    update = visit.command_type("character.update")

    def comparable(fields: forms.Fields) -> forms.Fields:
        given = {name: fields[name] for name in typed if name in fields} | {"character": character}
        return problems.read(update, given).model_dump(mode="json", exclude_unset=True)

    def compose() -> Command:
        now = forms.json_object(render.as_json(sheets.editor(visit.viewer, character).fields))
        changes = edits.changes(*(comparable(_with_player(visit, fields)) for fields in (opened, typed, now)))
        if changes.keys() & {"seat", "claimable"}:  # left unsaid, giving it to a player would make it open
            changes.setdefault("visibility", now.get("visibility"))
        return problems.read(update, changes | {"character": character})

    return done((await visit.run(compose, checked_key(key))).seq)


@router.get("/cards/{character}")
async def card(visit: Seated, character: str) -> Response:
    return render.shown(sheets.card(visit.viewer, character))


@router.get("/offers/{character}")
async def offer(visit: Seated, character: str) -> Response:
    return render.shown(concession.offer_form(visit.viewer, character))


def _with_player(visit: SeatSession, fields: forms.Fields) -> forms.Fields:
    """The GM's one menu for who plays a character stands for two fields."""
    fields = dict(fields)
    if player := fields.pop("player", None):
        fields["seat"] = visit.seat.id if player in ("gm", "claimable") else player
        fields["claimable"] = player == "claimable"
    return fields
