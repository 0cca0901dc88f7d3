"""The ways to take a hit that need more than a button: choosing conditions, and an extreme consequence."""

from collections import Counter

from app.rules.fate import extremes, harm
from app.rules.fate.recovery_state import Condition
from app.rules.fate.state import Own, Slot
from app.rules.fate.stress import Defenses, Way
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Named
from app.views.viewer import Viewer
from app.views.words import counted

MOST_MARKINGS = 3  # ways with conditions that get a button. The rest are picked box by box


class Picker(Value):
    """Every free box, to tick in any combination."""

    move: Move
    boxes: tuple[tuple[int, int], ...]  # each one's number, and what it absorbs
    several_boxes: bool
    conditions: tuple[Condition, ...]


class LastDitch(Value):
    choice: Choice
    slots: tuple[Slot, ...]
    aspects: tuple[Named, ...]


def choice(viewer: Viewer[Own], who: Id, roll: Id | None, left: Defenses, way: Way) -> Choice:
    parts = [slot.severity for slot in way.slots]
    parts += [f"{one.name} ×{n}" if n > 1 else one.name for one, n in Counter(way.conditions).items()]
    if way.boxes:
        parts.insert(0, f"{len(way.boxes)} stress" if left.several_boxes else f"box {way.boxes[0]}")
    if way.extreme:
        parts.append("extreme consequence")
    label, move = " + ".join(parts), viewer.may(harm.taking(viewer.state, who, way, roll))
    return Choice(label[0].upper() + label[1:], move, f"absorbs {counted(left.absorbs(way), 'shift')}")


def usual_ways(left: Defenses, hit: int) -> list[Way]:
    ways = [way for way in left.ways(hit) if not way.extreme]
    left_to_the_picker = [way for way in ways if way.conditions and not way.slots][MOST_MARKINGS:]
    return [way for way in ways if way not in left_to_the_picker]


def picker(viewer: Viewer[Own], who: Id, roll: Id | None, left: Defenses, hit: int) -> Picker | None:
    way = next((one for one in left.ways(hit) if one.conditions and not (one.slots or one.extreme)), None)
    if way is None:
        return None
    move = viewer.may(harm.taking(viewer.state, who, way, roll), ["boxes", "conditions"])
    in_order = sorted(left.conditions, key=lambda one: one.absorbs)
    return Picker(move, tuple(left.boxes.items()), left.several_boxes, tuple(in_order))


def last_ditch(
    viewer: Viewer[Own], who: Id, roll: Id | None, left: Defenses, hit: int
) -> tuple[LastDitch, ...]:
    """It is not offered for a hit that stress alone can absorb."""
    if not left.extreme or any(way == Way(way.boxes, ()) for way in left.ways(hit)):
        return ()
    aspects = tuple(Named(one.id, one.name) for one in extremes.replaceable(viewer.state, who))
    offers = []
    for way in left.extreme_ways(hit)[:MOST_MARKINGS]:
        plain = choice(viewer, who, roll, left, way)
        offers.append(LastDitch(plain.but(note=f"{plain.note}, and costs an aspect"), way.slots, aspects))
    return tuple(offers)
