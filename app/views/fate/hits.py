"""The ways to take a hit: buttons, a choice of conditions, and an extreme consequence."""

from collections import Counter
from collections.abc import Sequence

from app.rules.fate import extremes, harm
from app.rules.fate.recovery_state import Condition
from app.rules.fate.state import Own, Slot
from app.rules.fate.stress import Defenses, Way
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Named
from app.views.viewer import Viewer
from app.views.words import counted

MOST_MARKINGS = 3  # ways with conditions that get a button. The rest are picked box by box


class Hit(Value):
    character: Id
    roll: Id | None  # set if its command must name it
    left: Defenses
    shifts: int
    ways: Sequence[Way]  # to absorb it, the lightest first


class Picker(Value):
    """Every free box, to tick in any combination."""

    move: Move  # for the lightest way, whose boxes the form replaces
    boxes: tuple[tuple[int, int], ...]  # each one's number, and what it absorbs
    several_boxes: bool
    conditions: tuple[Condition, ...]


class LastDitch(Value):
    choice: Choice
    slots: tuple[Slot, ...]
    aspects: tuple[Named, ...]


def choice(viewer: Viewer[Own], hit: Hit, way: Way) -> Choice:
    parts = [slot.severity for slot in way.slots]
    parts += [f"{one.name} ×{n}" if n > 1 else one.name for one, n in Counter(way.conditions).items()]
    if way.boxes:
        parts.insert(0, f"{len(way.boxes)} stress" if hit.left.several_boxes else f"box {way.boxes[0]}")
    if way.extreme:
        parts.append("extreme consequence")
    label, move = " + ".join(parts), viewer.may(harm.taking(viewer.state, hit.character, way, hit.roll))
    return Choice(label[0].upper() + label[1:], move, f"absorbs {counted(hit.left.absorbs(way), 'shift')}")


def usual_ways(hit: Hit) -> list[Way]:
    ways = [way for way in hit.ways if not way.extreme]
    left_to_the_picker = list(filter(_can_be_picked, ways))[MOST_MARKINGS:]
    return [way for way in ways if way not in left_to_the_picker]


def picker(viewer: Viewer[Own], hit: Hit) -> Picker | None:
    left = hit.left
    way = next(filter(_can_be_picked, hit.ways), None)
    if way is None:
        return None
    in_order = sorted(left.conditions, key=lambda one: one.absorbs)
    return Picker(
        choice(viewer, hit, way).move, tuple(left.boxes.items()), left.several_boxes, tuple(in_order)
    )


def last_ditch(viewer: Viewer[Own], hit: Hit) -> tuple[LastDitch, ...]:
    """It is not offered for a hit that stress alone can absorb."""
    if not hit.left.extreme or hit.left.but(slots=(), conditions=(), extreme=False).capacity >= hit.shifts:
        return ()
    aspects = tuple(Named(one.id, one.name) for one in extremes.replaceable(viewer.state, hit.character))
    offers = []
    for way in hit.left.extreme_ways(hit.shifts)[:MOST_MARKINGS]:
        plain = choice(viewer, hit, way)
        offers.append(LastDitch(plain.but(note=f"{plain.note}, and costs an aspect"), way.slots, aspects))
    return tuple(offers)


def _can_be_picked(way: Way) -> bool:
    return bool(way.conditions) and not (way.slots or way.extreme)
