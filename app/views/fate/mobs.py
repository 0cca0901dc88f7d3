"""A mob: its gauge, and the GM's tools on its card."""

from itertools import islice

from app.rules.fate import mobs, regrouping
from app.rules.fate.limits import MOB
from app.rules.fate.presets import Preset
from app.rules.fate.state import Mob, Own, Sheet
from app.rules.state import Character
from app.rules.values import Id
from app.views.caches import cached
from app.views.part import Choice, Move, Part
from app.views.viewer import MOST_CHOICES, Viewer


class MobGauge(Part):
    template = "fate/_mob_gauge.html"

    id: Id
    name: str
    count: int
    bonus: int  # with its best skill. Behind a veil, this and the boxes are 0
    boxes: int
    stress: int
    full_defense: bool
    tickable: bool


class MobTools(Part):
    template = "fate/_mob_tools.html"

    id: Id
    count: int
    most: int
    split: Move
    merges: tuple[Choice, ...]


@cached
def gauge(
    character: Character,
    mob: Mob,
    preset: Preset,
    sheet: Sheet,
    reads: bool,
    full_defense: bool,
    commands: bool,
) -> MobGauge:
    best = max((skill.rating for skill in sheet.skills), default=0)
    figures = (mobs.teamwork(preset, mob, best), mob.boxes, mob.stress) if reads else (0, 0, 0)
    return MobGauge(character.id, character.name, mob.count, *figures, full_defense, commands)


def tools(viewer: Viewer[Own], who: Id) -> MobTools:
    state = viewer.state
    offers = (
        Choice(
            f"Join {state.name(other)}",
            viewer.may(regrouping.Merge(character=who, into=other)),
            f"a mob of {mob.count + state.own.mobs[who].count}",
        )
        for other, mob in state.own.mobs.items()
        if mob.count and regrouping.alike(state, who, other)
    )
    merges = tuple(islice((one for one in offers if not one.move.reason), MOST_CHOICES))
    return MobTools(who, state.own.mobs[who].count, MOB, viewer.may(regrouping.Split(character=who)), merges)
