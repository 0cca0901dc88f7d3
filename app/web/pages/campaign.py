"""Saving the campaign's settings and the GM's notes, which may be open in several tabs."""

from fastapi import APIRouter, Request, Response

from app.rules.core.campaign import UpdateCampaign
from app.rules.engine import problems
from app.rules.engine.command import Command
from app.views import gm
from app.web import edits, forms
from app.web.bodies import read_form
from app.web.keys import checked_key
from app.web.pages.moves import done
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_TICKS = {"true": True, "false": False}


@router.post("/notes")
@router.post("/settings")
async def save(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    form = await read_form(request)
    opened, key = forms.json_object(form.pop("opened", "{}")), form.pop("key", None)
    was, typed = _checked(opened), _checked(forms.nested(form))
    if was == typed:
        return done(visit.seq)

    def compose() -> Command:
        saved = gm.campaign_form(visit.viewer)
        now = {"name": saved.name, "settings": dict(saved.settings), "gm_notes": saved.gm_notes}
        return problems.read(UpdateCampaign, edits.changes(was, typed, now))

    return done((await visit.run(compose, checked_key(key))).seq)


def _checked(fields: forms.Fields) -> forms.Fields:
    checked = problems.read(UpdateCampaign, fields).model_dump(mode="json", exclude_unset=True)
    if settings := checked.get("settings"):
        checked["settings"] = {name: _TICKS.get(choice, choice) for name, choice in settings.items()}
    return checked
