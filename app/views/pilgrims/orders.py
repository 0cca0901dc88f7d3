"""The words for this ruleset's standing orders."""

from collections.abc import Iterator
from types import MappingProxyType

from app.rules.pilgrims.orders import Orders, OrdersSet
from app.rules.pilgrims.state import PilgrimsState
from app.rules.values import Id
from app.views.line import Line, tells
from app.views.orders import Answer, OrderViews, Question, saved


class PilgrimsOrderViews(OrderViews[Orders]):
    fewest_questions = MappingProxyType({"oppose": True, "join": False, "let_stand": True})

    def questions(self, state: PilgrimsState, character: Id | None, orders: Orders) -> Iterator[Question]:
        def answers(field: str, labels: dict[bool | None, str]) -> tuple[Answer, ...]:
            now = getattr(orders, field)
            return tuple(Answer(label, {field: value}, value is now) for value, label in labels.items())

        yield Question(
            "When you could oppose",
            "Opposing costs 1 Stamina, never your last. If nobody else is left to oppose, you are asked.",
            answers("oppose", {None: "Ask me", True: "Oppose as last time", False: "Leave it to allies"}),
        )
        yield Question(
            "When an ally rolls",
            "Joining costs 1 Stamina, never your last, and shares any harm.",
            answers("join", {None: "Ask me", True: "Join as last time", False: "Stay out"}),
        )
        yield Question(
            "When the other side adds something",
            "You are still asked if it puts you behind, or you might be Taken Out.",
            answers("let_stand", {False: "Ask me", True: "Stay ready"}),
        )

    def phrases(self, state: PilgrimsState, character: Id | None, orders: Orders) -> Iterator[str]:
        if orders.oppose is not None:
            yield "oppose" if orders.oppose else "leave opposing to allies"
        if orders.join is not None:
            yield "join allies" if orders.join else "stay out of allies' Rolls"
        if orders.let_stand:
            yield "stay ready unless behind"


@tells(OrdersSet)
def _set(event: OrdersSet, before: PilgrimsState, after: PilgrimsState) -> Line:
    return saved(after, event.character)
