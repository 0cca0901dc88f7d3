"""The shape of the API's view. Each ruleset adds keys of its own, so every object allows more."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from pydantic import ConfigDict, JsonValue, with_config
from typing_extensions import TypedDict

from app.rules.core.call_state import Standing, Status
from app.rules.core.negotiation import Ballot, Tally, Verdict
from app.rules.core.scenery import EntryKind
from app.rules.state import Consequence, Effect, EncounterCheck, Party, Role, Visibility
from app.views.advice import Remark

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
    advice: NotRequired[Sequence[Remark]]
    orders: NotRequired[Mapping[str, bool | str | None]]
    gm_notes: NotRequired[str]


class TemplateView(_Open):
    id: str
    name: str
    offered: bool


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


class ZoneView(_Open):
    id: str
    name: str
    characters: Sequence[str]
    next_to: Sequence[str]
    column: int
    row: int


class BoardView(_Open):
    zones: Sequence[ZoneView]
    background: str | None


class SceneView(BoardView):
    """With whatever its ruleset adds. `id` and `name` are null in a scene that nobody has named."""

    id: str | None
    name: str | None
    description: str
    picture: str | None
    cast: Sequence[str]


class PlanView(_Open):
    """As `scene.prepare` takes it."""

    id: str
    name: str
    description: str
    picture: str | None
    cast: Sequence[str]
    zones: Sequence[Mapping[str, object]]
    aspects: Sequence[Mapping[str, object]]
    countdowns: Sequence[Mapping[str, object]]
    conflict: Mapping[str, object] | None


class AspectView(_Open):
    id: str
    name: str
    hidden: bool  # and stays so when its entry is revealed
    free_invokes: int
    holders: Sequence[str]


class EntryView(_Open):
    id: str
    kind: EntryKind
    name: str
    text: str
    picture: str | None
    hidden: bool
    aspects: Sequence[AspectView]


class CountdownView(_Open):
    id: str
    name: str
    boxes: int
    marked: int
    each_round: bool
    secret: bool
    outcome: NotRequired[str]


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
    anonymous: NotRequired[bool]
    tally: NotRequired[Tally]


class AnswerView(_Open):
    id: str
    character: str
    status: Status
    result: Standing | None
    roll: Mapping[str, object] | None


class TaskView(_Open):
    id: str
    text: str
    skill: str | None
    difficulty: int | None
    secret: bool
    violent: bool
    answers: Sequence[AnswerView]


class CallView(_Open):
    id: str
    title: str | None
    status: Literal["running", "ended"]
    tasks: Sequence[TaskView]


class DeadlineView(_Open):
    due: float | None  # seconds since 1970; null in a pause
    then: str | None  # the type of the command that is then given, or "gm"; null if it would tell a secret
    overdue: bool  # and left to the GM


WaitView = TypedDict(
    "WaitView", {"seat": str, "character": str | None, "for": str, "deadline": NotRequired[DeadlineView]}
)
with_config(_OPEN)(WaitView)


class MoveView(_Open):
    command: dict[str, JsonValue]
    needs: Sequence[str]
    reason: str | None


class UndoView(_Open):
    seq: int
    text: str


class PartyChance(TypedDict):
    name: str
    wins: float


class CharacterChance(TypedDict):
    id: str
    name: str
    party: str
    taken_out: float


class RoundChance(TypedDict):
    round: int
    ends: float


class Length(TypedDict):
    """The Round by which half of the runs had ended, a tenth, and nine tenths."""

    likely: int
    early: int
    late: int
    rounds: list[RoundChance]


class ForecastView(TypedDict):
    runs: int
    margin: float
    parties: list[PartyChance]
    nobody_wins: float
    characters: list[CharacterChance]
    length: Length
    assumptions: str


class Document(_Open):
    """With `roll`, `last_roll` and whatever else its ruleset adds. The keys from `undo` on are the GM's."""

    seq: int
    step: int
    name: str
    ruleset: str
    settings: Mapping[str, bool | int | str]
    session: int
    paused: bool
    orders_held: bool
    seat: str
    seats: Sequence[SeatView]
    characters: Sequence[CharacterView]
    conflict: ConflictView | None
    concession: ConcessionView | None
    scene: SceneView
    world: Sequence[EntryView]
    handout: str | None
    forecast: ForecastView | None
    countdowns: Sequence[CountdownView]
    templates: Sequence[TemplateView]
    calls: Sequence[CallView]
    waiting: Sequence[WaitView]
    moves: Sequence[MoveView]
    undo: NotRequired[UndoView | None]
    gm_notes: NotRequired[str]
    gm_orders: NotRequired[Mapping[str, bool | str | None]]
    prepared: NotRequired[Sequence[PreparedView]]
    prepared_scenes: NotRequired[Sequence[PlanView]]
