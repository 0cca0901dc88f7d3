"""What must hold between any two commands. An imported log never passed `decide`, so it is held to these."""

from collections.abc import Iterator

from pydantic import ValidationError

from app.rules import limits
from app.rules.checks import calls, scenery
from app.rules.core import forecasts
from app.rules.core.negotiation import Narrating, Tied
from app.rules.engine.waiting import waiting
from app.rules.rulesets import ruleset_of
from app.rules.state import Conflict, State


def faults(state: State) -> list[str]:
    found = [*_table_faults(state), *_play_faults(state)] or ruleset_of(state).faults(state)
    if not found and state.running and not waiting(state):
        return ["a conflict is running, and nobody has a move"]
    return found


def _table_faults(state: State) -> Iterator[str]:
    seats = state.table.seats
    if not any(seat.is_gm for seat in seats.values()):
        yield "there is no GM"
    if len(seats) > limits.SEATS:
        yield f"there are more than {limits.SEATS} seats"
    try:
        ruleset_of(state).settings.model_validate(state.table.settings)
    except ValidationError:
        yield "the settings are not this ruleset's"


def _play_faults(state: State) -> Iterator[str]:
    play = state.play
    if len(play.characters) > limits.CHARACTERS:
        yield f"there are more than {limits.CHARACTERS:,} characters"
    if len(play.prepared) > limits.PREPARED:
        yield f"there are more than {limits.PREPARED} prepared conflicts"
    yield from play.board.faults()
    yield from scenery.faults(play)
    yield from calls.faults(state)
    if play.forecast and not forecasts.fits(state, play.forecast.forecast):
        yield "the forecast is not of this conflict"
    if not play.characters.keys() >= play.board.positions.keys():
        yield "the board holds a character who does not exist"
    listed = (
        member for setup in play.prepared.values() for party in setup.parties for member in party.characters
    )
    if not play.characters.keys() >= {*listed, *(play.conflict.members if play.conflict else ())}:
        yield "a conflict names a character who does not exist"
    elif conflict := state.running:
        yield from _conflict_faults(state, conflict)
    elif play.concession:
        yield "a concession is open outside a conflict"


def _conflict_faults(state: State, conflict: Conflict) -> Iterator[str]:
    present = set(conflict.present)
    if not 0 < len(present) <= limits.IN_CONFLICT and not ruleset_of(state).dice_unsettled(state):
        yield f"a conflict must hold from 1 to {limits.IN_CONFLICT} characters"
    if len(set(conflict.order)) < len(conflict.order) or not present.issuperset(conflict.order):
        yield "the order holds someone twice, or someone who is not in the conflict"
    if len(set(conflict.acted)) < len(conflict.acted):
        yield "someone has had two Turns in a Round"
    if conflict.turn not in conflict.members:
        yield "it is nobody's Turn"
    if any(state.play.characters[member].hidden for member in present):
        yield "a hidden character is in the conflict"
    if len(conflict.effects) > limits.EFFECTS or any(
        effect.rounds < 1 or (effect.character and effect.character not in present)
        for effect in conflict.effects
    ):
        yield "an effect has outlived its time or its owner"
    concession = state.play.concession
    if concession and not present >= {concession.offer.by, concession.offer.to, *concession.offer.conceders}:
        yield "a concession names someone who is not in the conflict"
    tally = concession.tally if isinstance(concession, Tied | Narrating) else None
    if tally and sum(count for _, count in tally.counts) != len(tally.voters):
        yield "a tally does not add up to its voters"
