"""The GM's hand, on the roll itself."""

from collections.abc import Sequence

from app.rules.fate import hand
from app.rules.fate.state import OPPOSING, Action, Own, Roll, Stage
from app.rules.values import Id
from app.views.fate.ladder import LADDER, rated
from app.views.part import Choice, Move, Part, Piece
from app.views.viewer import WORDS, Audience, as_gm


class HandTools(Part):
    template = "fate/_hand_tools.html"

    id: str
    sides: tuple[Choice, ...] = ()  # to add a modifier to
    difficulties: tuple[Choice, ...] = ()
    cost: Move | None = None


class Hand(Piece):
    template = "fate/_hand.html"

    title: str
    tools: tuple[HandTools, ...] | None  # None while they are folded away


def hand_on(audience: Audience[Own], roll: Roll) -> Hand | None:
    """Once a roll is decided, only its cost is left to say. A missed attack is not asked about."""
    if not audience.commands:
        return None
    is_open = _is_open(audience, roll)
    if not is_open and (roll.attempt.action is Action.ATTACK or not hand.has_a_cost(roll)):
        return None
    id = f"hand-{roll.id}"
    title = "Adjust the roll" if is_open else "Say what it costs"
    return Hand(id, title, None if audience.folded(id) else (tools(audience, roll),))


def hand_on_several(audience: Audience[Own], whole: Id, rolls: Sequence[Roll]) -> Hand | None:
    id, undecided = f"hand-{whole}", [roll for roll in rolls if _is_open(audience, roll)]
    if not (audience.commands and undecided):
        return None
    return Hand(
        id, "Adjust a roll", None if audience.folded(id) else tuple(tools(audience, one) for one in undecided)
    )


def tools(audience: Audience[Own], roll: Roll) -> HandTools:
    gm = as_gm(audience)
    found = cost_tools(audience, roll.id) if hand.has_a_cost(roll) else HandTools(f"hand-{roll.id}")
    if not _is_open(audience, roll):
        return found
    sides = tuple(
        Choice(
            f"Add to {audience.state.name(side.roller) if side.roller else 'the difficulty'}",
            gm.may(hand.AddModifier(roll=roll.id, side=name, label=WORDS, modifier=1), ["label", "modifier"]),
        )
        for place, (name, side) in enumerate((("action", roll.sides[0]), ("opposition", roll.sides[1])))
        if place != roll.fixed
    )
    now = roll.sides[OPPOSING].rating
    difficulties = tuple(
        Choice(
            rated(number), gm.may(hand.SetDifficulty(roll=roll.id, difficulty=number)), pressed=number == now
        )
        for number in (LADDER if hand.has_own_difficulty(roll) else ())
    )
    return found.but(sides=sides, difficulties=difficulties)


def cost_tools(audience: Audience[Own], roll: Id) -> HandTools:
    return HandTools(f"hand-{roll}", cost=as_gm(audience).may(hand.NameCost(roll=roll, text=WORDS), ["text"]))


def _is_open(audience: Audience[Own], roll: Roll) -> bool:
    return roll.id in audience.state.own.every_roll and roll.stage is not Stage.DECIDED
