"""The shape of the API's view. Each ruleset adds keys of its own, so every object allows more."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from pydantic import ConfigDict, JsonValue, with_config
from typing_extensions import TypedDict

from app.rules.core.negotiation import Ballot, Verdict
from app.rules.state import Consequence, Effect, EncounterCheck, Party, Role, Visibility

_OPEN = ConfigDict(extra="allow")


@with_config(_OPEN)
class _Open(TypedDict):
    pass


class SeatView(_Open):
    id: str
    name: str
    role: Role
    away: bool


class CharacterView(_Open):
    """With the keys of its ruleset's sheet."""

    id: str
    name: str
    seat: str | None
    visibility: Visibility
    claimable: bool
    retired: bool
    fate_points: int
    consequences: Sequence[Consequence]
    portrait: str | None
    notes: NotRequired[str]
    gm_notes: NotRequired[str]


class PartyView(_Open):
    name: str
    characters: Sequence[str]


class ConflictView(_Open):
    id: str
    status: Literal["running", "ended"]
    objective: str
    situation: str | None
    parties: Sequence[PartyView]
    winner: str | None
    round: int
    turn: str | None
    order: Sequence[str]
    taken_out: Sequence[str]
    owing: Sequence[str]
    effects: Sequence[Effect]
    encounter: NotRequired[EncounterCheck | None]


class PreparedView(_Open):
    """As `conflict.prepare` takes it, with the ruleset's key for how it opens."""

    id: str
    objective: str
    parties: Sequence[Party]
    situation: str | None
    encounter_every: int | None


class ConcessionView(_Open):
    id: str
    stage: str
    character: str
    to: str
    signers: Sequence[str]
    terms: str
    consequence: str | None
    modification: str | None
    voted: Sequence[str]
    verdict: Verdict | None
    ballots: NotRequired[Sequence[Ballot]]
    own_ballot: NotRequired[Verdict]


WaitView = TypedDict("WaitView", {"seat": str, "character": str | None, "for": str})
with_config(_OPEN)(WaitView)


class MoveView(_Open):
    command: dict[str, JsonValue]
    needs: Sequence[str]
    reason: str | None


class UndoView(_Open):
    seq: int
    text: str


class Document(_Open):
    """With `roll`, `last_roll` and whatever else its ruleset adds. The last three keys are the GM's."""

    seq: int
    step: int
    name: str
    ruleset: str
    settings: Mapping[str, bool | str]
    session: int
    seat: str
    seats: Sequence[SeatView]
    characters: Sequence[CharacterView]
    conflict: ConflictView | None
    concession: ConcessionView | None
    waiting: Sequence[WaitView]
    moves: Sequence[MoveView]
    undo: NotRequired[UndoView | None]
    gm_notes: NotRequired[str]
    prepared: NotRequired[Sequence[PreparedView]]
