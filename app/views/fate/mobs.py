"""A mob: its gauge, the GM's tools on its card, and the ready-made ones."""

from itertools import islice

from app.rules.core import library
from app.rules.fate import mobs, nameless, regrouping
from app.rules.fate.limits import MOB
from app.rules.fate.presets import Preset
from app.rules.fate.state import Mob, Own, Sheet
from app.rules.state import Character
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.part import Choice, Move, Named, Part
from app.views.viewer import MOST_CHOICES, Viewer
from app.views.words import signed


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


class Kind(Value):
    key: str
    name: str
    aspect: str
    skills: str


class ReadyMade(Part):
    template = "fate/_ready_made.html"

    grades: tuple[tuple[str, int, tuple[Kind, ...]], ...]  # each with the shifts that take one member out
    most: int
    zones: tuple[Named, ...]
    parties: tuple[str, ...]
    party: str | None
    groups: bool  # whether to offer Accelerated's group of mooks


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


def ready_made(viewer: Viewer[Own]) -> ReadyMade:
    viewer.require_gm()
    state, conflict = viewer.state, viewer.state.running

    def kind(key: str, one: nameless.Nameless) -> Kind:
        skills = ", ".join(f"{name} {signed(rating)}" for name, rating in one.ratings(state).items())
        return Kind(key, one.name, one.aspect, skills)

    grades = tuple(
        (
            grade.name.title(),
            grade.value,
            tuple(kind(key, one) for key, one in nameless.READY_MADE.items() if one.grade is grade),
        )
        for grade in nameless.Grade
    )
    return ReadyMade(
        grades,
        MOB,
        tuple(Named(zone.id, zone.name) for zone in state.play.board.zones),
        conflict.parties if conflict else (),
        library.opposition(state, conflict) if conflict else None,
        nameless.has_approaches(state),
    )
