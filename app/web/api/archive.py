"""Searching the log, and the GM's note on a ruling."""

from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field

from app.campaigns.archive import rulings, search
from app.rules.engine import problems
from app.rules.engine.command import Form
from app.rules.values import OptionalText
from app.web.api.lists import PAGE, After, Events, Limit, events_of
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.reading import Reading, Seq

router = api_router()

Words = Annotated[str, Query(description="A line must hold all of its words, case and accents aside.")]


class Note(Form):
    note: OptionalText = Field(description="An empty one takes the old one down.")
    shared: bool = Field(False, description="Whether players and spectators may read it.")


class Noted(BaseModel):
    seq: int


@router.get("/campaigns/{campaign}/search", openapi_extra=SEATED)
async def search_events(reader: Reading, q: Words, after: After = 0, limit: Limit = PAGE) -> Events:
    """What was undone is left out."""
    return events_of(await search.oldest(reader, q, after, limit))


@router.put("/campaigns/{campaign}/rulings/{seq}/note", openapi_extra=SEATED | inline_body(Note))
async def note_ruling(request: Request, reader: Reading, seq: Seq) -> Noted:
    """For the GM."""
    given = problems.read_json(Note, await read_body(request))
    return Noted(seq=(await rulings.write_note(reader, seq, given.note, given.shared)).seq)
