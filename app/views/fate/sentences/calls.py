"""Called rolls, and the GM's hand on any roll."""

from app.rules.fate import calls, hand
from app.rules.fate.state import ACTING, open_roll
from app.rules.fate.state import FateState as State
from app.views.fate.ladder import rated, standing
from app.views.line import Line, public, tells
from app.views.words import saying, signed


@tells(calls.CallAnswered)
def _answered(event: calls.CallAnswered, before: State, after: State) -> Line:
    return public(f"{after.name(open_roll(after).initiator)} answers the call.", "silent")


@tells(calls.CalledCostTaken)
def _cost_taken(event: calls.CalledCostTaken, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} succeeds after all, at a cost.", "result")


@tells(hand.Modified)
def _modified(event: hand.Modified, before: State, after: State) -> Line:
    roll = open_roll(after)
    roller = roll.sides[event.place].roller
    whom = after.name(roller) if roller else f"the difficulty of {after.name(roll.initiator)}'s roll"
    now = f" Now {standing(roll, ACTING)}." if roll.thrown else ""
    return public(f"The GM adds {event.label} {signed(event.amount)} to {whom}.{now}", "result")


@tells(hand.DifficultySet)
def _difficulty_set(event: hand.DifficultySet, before: State, after: State) -> Line:
    roll = open_roll(after)
    text = f"The GM makes the difficulty {rated(event.difficulty)}. Now {standing(roll, ACTING)}."
    return public(text, "silent" if roll.called else "result")


@tells(hand.CostNamed)
def _cost_named(event: hand.CostNamed, before: State, after: State) -> Line:
    return public(cost_told(event, after), "result")


def cost_told(event: hand.CostNamed, state: State) -> str:
    return saying(f"The cost to {state.name(event.character)}", event.cost)
