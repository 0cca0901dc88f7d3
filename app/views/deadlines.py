"""How long each wait has left, what happens then, and the waits that are left to the GM."""

from collections.abc import Iterator, Mapping

from app.rules.core.clock_state import Clock
from app.rules.engine.deadlines import mild_move
from app.rules.engine.waiting import Wait
from app.rules.values import Id, Value
from app.views.document_types import DeadlineView
from app.views.part import Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, shared

_THEN = {
    "gm": "the GM decides",
    "turn.pass": "a pass",
    "vote.cast": "an abstention",
    "concession.narrate": "no narration",
    "call.decline": "no roll",
}
_BY_THE_SHEET = ("harm", "ready")  # whether these have a mild move tells what the character can take


class Timer(Value):
    due: float | None  # None in a pause
    then: str | None  # None if the audience may not know
    overdue: bool


class Overdue(Piece):
    """For the GM: a player's time has run out, and no move is made for them."""

    template = "gm/_overdue.html"

    character: Id
    name: str
    what: str


def timer(audience: Audience, wait: Wait) -> Timer | None:
    clock = _clocks(audience).get(wait)
    if clock is None:
        return None
    move = _then(audience, clock)
    then = move and (views_of(audience.state).mild_words.get(move) or _THEN.get(move))
    return Timer(_due(audience, clock), then, clock.stage == "left_to_gm")


def keys(audience: Audience, wait: Wait) -> DeadlineView | None:
    clock = _clocks(audience).get(wait)
    if clock is None:
        return None
    return {
        "due": _due(audience, clock),
        "then": _then(audience, clock),
        "overdue": clock.stage == "left_to_gm",
    }


def left_to_gm(audience: Audience) -> Iterator[Wait]:
    return (wait for wait, clock in _clocks(audience).items() if clock.stage == "left_to_gm")


@shared
def _clocks(audience: Audience) -> Mapping[Wait, Clock]:
    """Of several for the same move, the one that runs out first."""
    deadlines = audience.state.table.deadlines
    if not (deadlines and audience.live):
        return {}
    found: dict[Wait, Clock] = {}
    for clock in sorted(deadlines.clocks, key=deadlines.due):
        found.setdefault(Wait(clock.seat, clock.question.character, clock.question.owes), clock)
    return found


def _due(audience: Audience, clock: Clock) -> float | None:
    deadlines = audience.state.table.deadlines
    return deadlines.due(clock) if deadlines and deadlines.held_at is None else None


def _then(audience: Audience, clock: Clock) -> str | None:
    """A command's type, or "gm"."""
    state, question = audience.state, clock.question
    if clock.stage == "left_to_gm":
        return "gm"
    if question.owes in _BY_THE_SHEET and not audience.reads(state.play.characters[question.character or ""]):
        return None
    move = mild_move(state, question)
    return move.type if move else "gm"
