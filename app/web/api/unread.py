"""What the caller's seat has missed."""

from fastapi import Request
from pydantic import BaseModel, Field

from app.campaigns import unread
from app.rules.engine import problems
from app.rules.engine.command import Form
from app.rules.values import END
from app.views.since import ACCOUNT, COUNTED
from app.web.api.lists import EventOut, events_of
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.seats import Seated

router = api_router()


class UnreadOut(BaseModel):
    count: int = Field(description=f"Of unread lines, up to {COUNTED}.")
    first: int | None = Field(description="The `seq` of the first.")
    account: list[EventOut] = Field(description=f"Up to {ACCOUNT} of them: what happened to this seat.")


class ReadMark(Form):
    seq: int = Field(ge=0, le=END, description="Everything up to this is read. A mark never goes back.")


@router.get("/campaigns/{campaign}/unread", openapi_extra=SEATED)
async def get_unread(visit: Seated) -> UnreadOut:
    """Nothing is unread until the seat has opened the table's page, or set its mark."""
    found = await unread.peek(visit)
    return UnreadOut(count=found.count, first=found.first, account=events_of(found.account).events)


@router.put("/campaigns/{campaign}/read-mark", openapi_extra=SEATED | inline_body(ReadMark))
async def set_read_mark(request: Request, visit: Seated) -> UnreadOut:
    await unread.mark_read(visit, problems.read_json(ReadMark, await read_body(request)).seq)
    return await get_unread(visit)
