"""The words for Fate's standing orders."""

from collections.abc import Iterator
from types import MappingProxyType

from app.rules.fate import defending, skill_roles
from app.rules.fate.orders import CostLeftOpen, Orders, OrdersSet, skill_called
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState
from app.rules.values import Id
from app.views.line import Line, public, tells
from app.views.orders import Answer, OrderViews, Question, saved
from app.views.viewer import MOST_CHOICES


class FateOrderViews(OrderViews[Orders]):
    fewest_questions = MappingProxyType({"defend_best": True, "let_stand": True, "take_stress": True})

    def questions(self, state: FateState, character: Id | None, orders: Orders) -> Iterator[Question]:
        def defense(label: str, skill: str | None, best: bool = False) -> Answer:
            chosen = orders.defend_with == skill and (bool(skill) or orders.defend_best == best)
            return Answer(label, {"defend_with": skill, "defend_best": best}, chosen)

        def switch(field: str, on: str) -> tuple[Answer, ...]:
            now = getattr(orders, field)
            return Answer("Ask me", {field: False}, not now), Answer(on, {field: True}, now)

        yield Question(
            "Defend with",
            "You are still asked if the skill does not suit, or you are hurt and might rather concede.",
            (
                defense("Ask me", None),
                defense("The best that suits", None, best=True),
                *(defense(skill, skill) for skill in _defenses(state, character)),
            ),
        )
        yield Question(
            "After the dice",
            "You are still asked if an invoke that your side can afford could change the result.",
            switch("let_stand", "Let it stand"),
        )
        yield Question(
            "When stress will absorb a hit",
            "A consequence is always your choice.",
            switch("take_stress", "Take the stress"),
        )

    def phrases(self, state: FateState, character: Id | None, orders: Orders) -> Iterator[str]:
        if skill := orders.defend_with:
            gone = "" if skill_called(state, character, skill) else " (no longer a skill)"
            yield f"defend with {skill}{gone}" + ", or else the best that suits" * orders.defend_best
        elif orders.defend_best:
            yield "defend with the best that suits"
        if orders.let_stand:
            yield "let results stand"
        if orders.take_stress:
            yield "take stress"


def _defenses(state: FateState, character: Id | None) -> list[str]:
    """The skills that could ever defend by order."""
    roles = in_force(state).defenses or {}
    skills = [*(skill for skills in roles.values() for skill in skills), skill_roles.called(state, "Fight")]
    if not (roles and all(roles.values())):
        skills += defending.known(state, character)
    spelled = (skill_called(state, character, skill) for skill in skills[: 4 * MOST_CHOICES])
    return list(dict.fromkeys(filter(None, spelled)))[:MOST_CHOICES]


@tells(OrdersSet)
def _set(event: OrdersSet, before: FateState, after: FateState) -> Line:
    return saved(after, event.character)


@tells(CostLeftOpen)
def _cost_left_open(event: CostLeftOpen, before: FateState, after: FateState) -> Line:
    return public("It can still succeed at a cost.", "silent")
