"""Giving a command."""

from fastapi import Request, Response
from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from app.rules.engine import problems
from app.rules.refusal import Invalid
from app.web.api.schema import SEATED, api_router, json_body
from app.web.bodies import read_body
from app.web.direct_routes import DirectRoute
from app.web.keys import LONGEST_KEY, checked_key
from app.web.seats import visit_of

router = api_router()
router.route_class = DirectRoute

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A seat's repeated key returns the first reply and does nothing again.",
    "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
}


class CommandReply(BaseModel):
    seq: int = Field(description="Of the command's last event.")
    id: str | None = Field(None, description="Of what the command made, if anything.")


@router.post(
    "/campaigns/{campaign}/commands",
    response_model=CommandReply,
    openapi_extra={**SEATED, **json_body("Command"), "parameters": [_KEY]},
)
async def give_command(request: Request, campaign: str) -> Response:
    """It is answered only once it is on disk."""
    visit = await visit_of(request, campaign, fresh=False)
    body = await read_body(request)
    command = problems.read_json(visit.command_type(_type_of(body)), body)
    reply = await visit.run(command, checked_key(request.headers.get("idempotency-key")))
    answer = {"seq": reply.seq, "id": reply.id} if reply.id else {"seq": reply.seq}
    return Response(to_json(answer), media_type="application/json")


def _type_of(body: bytes) -> object:
    try:
        fields = from_json(body)
    except ValueError as error:
        raise Invalid(f"That is not JSON that can be read: {error}.") from None
    if not isinstance(fields, dict):
        raise Invalid("A command is a JSON object with a `type`.")
    return fields.get("type")
