"""Conditions in place of consequences (Condensed, "Conditions").

A marked condition is a consequence that has its name and severity. So it is invoked, counted and healed
as one, and it stays on the sheet as one if the house rule is switched off.
"""

from collections import Counter
from collections.abc import Sequence

from app.rules.core import consequences
from app.rules.core.consequences import NamedConsequence, with_wound
from app.rules.engine.event import Event
from app.rules.fate.recovery_state import Condition
from app.rules.fate.state import FateGame, FateSettings, FateState
from app.rules.state import Consequence, Wound
from app.rules.values import CharacterId, Count, Id, match_key, without

THE_BOOKS = (
    Condition("Hurt", "mild", 1, kind="physical"),
    Condition("Scared", "mild", 1, kind="mental"),
    Condition("Injured", "moderate", 2, kind="physical"),
    Condition("Shaken", "moderate", 2, kind="mental"),
    Condition("Wounded", "severe", 3, kind="physical"),
    Condition("Demoralized", "severe", 3, kind="mental"),
)


class BoxesMarked(Event, type="fate.condition_boxes_marked"):
    """How many boxes a condition has marked, where that is not the one that it was taken with."""

    character: CharacterId
    consequence: Id
    boxes: Count
    wound: Id | None  # set if it has got worse since it was taken, which counts as a new consequence

    def apply(self, state: FateState) -> FateState:
        state = state.with_own(marked_boxes={**state.own.marked_boxes, self.consequence: self.boxes})
        if self.wound is None:
            return state
        held = {one.id: one for one in state.play.characters[self.character].consequences}
        held[self.consequence] = fresh = held[self.consequence].but(healing=False)
        state = state.with_character(self.character, consequences=tuple(held.values())).with_own(
            recoveries=without(state.own.recoveries, fresh.id),
            treatments=without(state.own.treatments, fresh.id),
        )
        return with_wound(state, Wound(self.wound, fresh.name, self.character))


def listed(state: FateState) -> tuple[Condition, ...]:
    """The campaign's, whether or not they are in use."""
    return THE_BOOKS if state.own.conditions is None else state.own.conditions


def in_use(state: FateState) -> bool:
    return FateSettings.of(state).conditions


def named(among: Sequence[Condition], name: str) -> Condition | None:
    return next((one for one in among if match_key(one.name) == match_key(name)), None)


def marks(consequence: Consequence, condition: Condition) -> bool:
    is_named_so = match_key(consequence.name) == match_key(condition.name)
    return is_named_so and consequence.severity == condition.severity


def of(state: FateState, consequence: Consequence) -> Condition | None:
    """The condition that this consequence is."""
    return next((one for one in listed(state) if marks(consequence, one)), None) if in_use(state) else None


def held(state: FateState, character: Id, condition: Condition) -> list[Consequence]:
    return [one for one in state.play.characters[character].consequences if marks(one, condition)]


def marked(state: FateState, character: Id, condition: Condition) -> int:
    return sum(state.own.marked_boxes.get(one.id, 1) for one in held(state, character, condition))


def mark(game: FateGame, character: Id, boxes: Sequence[Condition]) -> list[Id]:
    """Mark a box for each that is listed, and return each condition's consequence."""
    taken = []
    for condition, count in Counter(boxes).items():
        if earlier := held(game.state, character, condition):
            id = earlier[0].id
            now = game.state.own.marked_boxes.get(id, 1) + count
            game.record(BoxesMarked(character, id, now, game.new_id()))
        else:
            fresh = NamedConsequence(name=condition.name, severity=condition.severity)
            id = consequences.take(game, character, fresh)
            if count > 1:
                game.record(BoxesMarked(character, id, count, None))
        taken.append(id)
    return taken
