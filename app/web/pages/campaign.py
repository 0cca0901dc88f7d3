"""Saving the campaign's settings and the GM's notes, which may be open in several tabs."""

from fastapi import APIRouter, Request, Response

from app.campaigns import house_rules
from app.rules.engine import problems
from app.rules.engine.command import Command
from app.views import gm
from app.web import edits, forms
from app.web.bodies import read_form
from app.web.keys import checked_key
from app.web.pages.moves import done
from app.web.reviewing import Review
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_TICKS = {"true": True, "false": False}


@router.post("/notes")
@router.post("/settings")
async def save(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    form = await read_form(request)
    opened, key = forms.json_object(form.pop("opened", "{}")), form.pop("key", None)
    review, update = Review.taken_from(form), visit.command_type("campaign.update")
    was, typed = _checked(update, opened), _checked(update, forms.nested(form))
    if was == typed and not review.refreshing:
        return done(visit.seq)

    def compose() -> Command:
        saved = gm.campaign_form(visit.viewer)
        now = {"name": saved.name, "settings": dict(saved.settings), "gm_notes": saved.gm_notes}
        return problems.read(update, edits.changes(was, typed, now))

    if review.seen is not None:
        command = compose()
        if shown := review.reply(request, "settings", await house_rules.preview(visit, command), command):
            return shown
    return done((await visit.run(compose, checked_key(key))).seq)


def _checked(update: type[Command], fields: forms.Fields) -> forms.Fields:
    checked = problems.read(update, fields).model_dump(mode="json", exclude_unset=True)
    if settings := checked.get("settings"):
        checked["settings"] = {name: _TICKS.get(choice, choice) for name, choice in settings.items()}
    return checked
