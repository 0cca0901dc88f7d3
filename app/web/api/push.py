"""A browser's subscription to its seat's notifications."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field, WithJsonSchema

from app.campaigns import push
from app.rules.engine import problems
from app.web import seats
from app.web.address import seen_url
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.seats import Seated

router = api_router()


class Keys(BaseModel):
    p256dh: str
    auth: str


class Subscription(BaseModel):
    """A browser's `PushSubscription`, as JSON. Its other fields are ignored."""

    endpoint: str = Field(max_length=2000)
    keys: Annotated[Keys, WithJsonSchema(Keys.model_json_schema())]


@router.get("/campaigns/{campaign}/push", openapi_extra=SEATED)
async def get_push(request: Request, visit: Seated) -> push.PushStatus:
    return await push.status(visit, seats.browser_of(request))


@router.put("/campaigns/{campaign}/push", openapi_extra=SEATED | inline_body(Subscription))
async def subscribe(request: Request, response: Response, visit: Seated) -> push.PushStatus:
    """It replaces the one that this browser had for the seat."""
    given = problems.read_json(Subscription, await read_body(request))
    browser = seats.mark_browser(request, response)
    await push.subscribe(
        visit, browser, given.endpoint, given.keys.p256dh, given.keys.auth, seen_url(request)
    )
    return await push.status(visit, browser)


@router.delete("/campaigns/{campaign}/push", openapi_extra=SEATED)
async def unsubscribe(request: Request, visit: Seated) -> push.PushStatus:
    await push.unsubscribe(visit, seats.browser_of(request))
    return await get_push(request, visit)
