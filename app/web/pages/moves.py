"""A page's buttons and forms give their commands here. What comes of one arrives by the socket."""

from fastapi import APIRouter, Request, Response

from app.web import forms
from app.web.bodies import read_form
from app.web.direct_routes import DirectRoute
from app.web.seats import visit_of

router = APIRouter(include_in_schema=False, route_class=DirectRoute)


@router.post("/c/{campaign}/commands")
async def give_command(request: Request, campaign: str) -> Response:
    visit = await visit_of(request, campaign, fresh=False)
    form = await read_form(request)
    fixed = forms.json_object(form.pop("command", ""))
    fields = forms.nested(form)
    # A form's buttons may be for different commands, each taking only some of its fields.
    taken = visit.command_type(fixed.get("type")).model_fields.keys() | {"key"}
    return done(
        await forms.give(visit, fixed | {name: value for name, value in fields.items() if name in taken})
    )


def done(seq: int) -> Response:
    return Response(status_code=204, headers={"Concede-Seq": str(seq)})
