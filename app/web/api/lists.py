"""The log, the ledger and the rulings: oldest first, a page at a time."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from app.rules.core.negotiation import Ballot, Tally, Verdict
from app.rules.core.vote import BallotCast
from app.rules.values import END
from app.views.line import LogLine
from app.web.api.schema import SEATED, api_router
from app.web.seats import Seated

router = api_router()

After = Annotated[int, Query(ge=0, le=END, description="A `seq`. An empty page is the end.")]
Limit = Annotated[int, Query(ge=1, le=1000)]
PAGE = 1000


class EventOut(BaseModel):
    seq: int
    type: str
    text: str
    undone: bool
    at: float = Field(description="Seconds since 1970.")
    character: str | None = Field(description="In whose voice it is spoken.")
    private_to: str | None = Field(description="The one seat that reads it besides the GM.")


class Events(BaseModel):
    events: list[EventOut]


class TransferOut(BaseModel):
    seq: int
    source: str = Field(serialization_alias="from", description='A character\'s id, "bank" or "pool".')
    to: str
    amount: int
    reason: str


class Ledger(BaseModel):
    transfers: list[TransferOut]


class RulingOut(BaseModel):
    seq: int
    character: str
    to: str
    terms: str
    modification: str | None
    verdict: Verdict | None = Field(description="Null with no vote.")
    ballots: tuple[Ballot, ...]
    tally: Tally | None = Field(description="In place of `ballots`, if they were anonymous.")
    taken_out: bool
    narration: str
    note: str = Field(description="The GM's. Empty if there is none that the caller may read.")


class Rulings(BaseModel):
    rulings: list[RulingOut]


def events_of(lines: Iterable[LogLine]) -> Events:
    return Events(
        events=[
            EventOut(
                seq=line.seq,
                type=line.type,
                text=line.text,
                undone=_undone(line),
                at=line.at,
                character=line.voice.character if line.voice else None,
                private_to=line.whisper.seat if line.whisper else None,
            )
            for line in lines
        ]
    )


def _undone(line: LogLine) -> bool:
    """Pages also strike the ballots of a vote that is taken again, though no undo names them."""
    return line.undone_by is not None and line.type != BallotCast.type


@router.get("/campaigns/{campaign}/events", openapi_extra=SEATED)
async def list_events(visit: Seated, after: After = 0, limit: Limit = PAGE) -> Events:
    return events_of(await visit.lines(after, limit))


@router.get("/campaigns/{campaign}/ledger", openapi_extra=SEATED)
async def list_transfers(visit: Seated, after: After = 0, limit: Limit = PAGE) -> Ledger:
    return Ledger(
        transfers=[
            TransferOut(
                seq=seq, source=moved.source, to=moved.target, amount=moved.amount, reason=moved.reason
            )
            for seq, moved in await visit.transfers(after, limit)
        ]
    )


@router.get("/campaigns/{campaign}/rulings", openapi_extra=SEATED)
async def list_rulings(visit: Seated, after: After = 0, limit: Limit = PAGE) -> Rulings:
    """One for each finished negotiation."""
    return Rulings(
        rulings=[
            RulingOut.model_validate(
                vars(one.ruling)
                | {
                    "seq": one.seq,
                    "note": one.note,
                    "character": one.ruling.conceders[0].id,
                    "to": one.ruling.opponent.id,
                }
            )
            for one in await visit.rulings(after, limit)
        ]
    )
