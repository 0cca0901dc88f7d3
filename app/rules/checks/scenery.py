"""What an imported log must satisfy of scenes, the board, the world and countdowns."""

from collections.abc import Iterator

from app.rules import limits
from app.rules.core.scenery import EntryKind, Plan
from app.rules.state import Play


def piles(play: Play) -> Iterator[str]:
    counts = (
        (play.plans, limits.PREPARED, "prepared scenes"),
        (play.world, limits.WORLD, "entries in the world"),
        (play.countdowns, limits.COUNTDOWNS, "countdowns"),
        (play.board.zones, limits.ZONES, "zones"),
        (play.board.links, limits.NEIGHBOURS, "pairs of neighbours"),
    )
    return (f"there are more than {most} {what}" for pile, most, what in counts if len(pile) > most)


def faults(play: Play) -> Iterator[str]:
    yield from piles(play)
    scenes = [*(plan.scene for plan in play.plans.values()), *filter(None, [play.scene])]
    if not play.characters.keys() >= {who for scene in scenes for who in scene.cast}:
        yield "a scene's cast names a character who does not exist"
    if not all(map(_holds_together, play.plans.values())):
        yield "a prepared scene names a zone that it lacks, or someone outside its cast"
    if any(one.marked > one.boxes for one in play.countdowns.values()):
        yield "a countdown has more marks than boxes"
    shown = play.world.get(play.handout or "")
    if play.handout and (shown is None or shown.hidden or shown.kind is not EntryKind.HANDOUT):
        yield "what lies before the players is not a handout that they may see"


def _holds_together(plan: Plan) -> bool:
    named = {other for zone in plan.zones for other in zone.next_to}
    named |= {aspect.zone for aspect in plan.aspects if aspect.zone}
    placed = {who for zone in plan.zones for who in zone.characters}
    ids = {zone.id for zone in plan.zones}
    return (
        ids >= named
        and len(ids) == len(plan.zones)
        and placed.issubset(plan.scene.cast)
        and not any(one.marked for one in plan.countdowns)
    )
