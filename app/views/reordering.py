"""The GM's dialog for the order of Turns."""

from app.rules.core.reordering import Reorder
from app.rules.values import Id, Value
from app.views.part import Move, Part
from app.views.rulesets import views_of
from app.views.viewer import Viewer


class Place(Value):
    id: Id
    name: str
    colour: int
    turn: bool
    acted: bool
    now: Move | None  # to take the Turn in hand
    earlier: Move | None
    later: Move | None


class Reordering(Part):
    template = "gm/_reordering.html"

    places: tuple[Place, ...]
    lasts: str


def reordering(viewer: Viewer) -> Reordering:
    viewer.require_gm()
    state, conflict = viewer.state, viewer.state.running
    if conflict is None:
        return Reordering((), "")
    order = conflict.order

    def before(who: Id, place: int) -> Move:
        return viewer.may(Reorder(character=who, before=order[place] if place < len(order) else None))

    def row(place: int, who: Id) -> Place:
        turn, acted = who == conflict.turn, who in conflict.acted
        can_go = not (turn or acted or conflict.turn_is_over or who in conflict.owing)
        return Place(
            who,
            state.name(who),
            viewer.audience.colour(conflict.members[who]),
            turn,
            acted,
            viewer.may(Reorder(character=who, before=conflict.turn)) if can_go else None,
            before(who, place - 1) if place else None,
            before(who, place + 2) if place + 1 < len(order) else None,
        )

    kept = viewer.audience.ruleset.keeps_order
    lasts = "the rest of the conflict" if kept else f"this {views_of(state).round_name}"
    return Reordering(tuple(row(place, who) for place, who in enumerate(order)), lasts)
