"""What the GM has prepared: the list, with a button to start each, and the form that lays a scene out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.rules.core import planning
from app.rules.core.board_commands import sketched
from app.rules.core.scenery import Plan, PlannedZone
from app.rules.core.scenes import BeginScene
from app.rules.core.setup import BeginPrepared
from app.rules.refusal import Unknown
from app.rules.state import Setup, State
from app.rules.values import Id, Value, match_key
from app.views.part import Move, Part
from app.views.viewer import Viewer
from app.views.words import counted, listed

HERE = "here"  # in the scene, and in no zone


class Ready(Value):
    """A prepared scene, or a prepared conflict that has no scene of its own."""

    id: Id
    name: str
    summary: str
    reveals: str
    begin: Move
    place: int | None  # among the scenes
    has_conflict: bool = True


class Member(Value):
    id: Id
    name: str
    hidden: bool
    where: str  # "" if they are not in it, HERE, or a zone's place among the zones
    party: int | None


class Prep(Part):
    template = "scenes/_prep.html"

    ruleset: str
    has_aspects: bool
    ready: tuple[Ready, ...]
    plan: Plan | None
    setup: Setup | None
    sketch: str
    zones: tuple[str, ...]
    parties: tuple[str, ...]
    candidates: tuple[Member, ...]


class Sketch(Value):
    name: str
    next_to: tuple[str, ...]


def ready(viewer: Viewer) -> Iterator[Ready]:
    """One at a time, for a page that shows only the first."""
    state = viewer.state
    play = state.play
    for place, plan in enumerate(play.plans.values()):
        begin, cast = viewer.may(BeginScene(prepared=plan.id)), planning.cast_of(state, plan)
        summary = _summary(plan, len(cast), play.prepared.get(plan.id))
        yield Ready(
            plan.id, plan.scene.name, summary, _hidden(state, cast), begin, place, plan.id in play.prepared
        )
    for setup in play.prepared.values():
        if setup.id not in play.plans:
            begin = viewer.may(BeginPrepared(prepared=setup.id))
            members = [who for party in setup.parties for who in party.characters]
            yield Ready(setup.id, setup.objective, _sides(state, setup), _hidden(state, members), begin, None)


def prep(viewer: Viewer, prepared: Id | None, sketch: str | None = None) -> Prep:
    """`sketch` is the form's line of zones, as it has been typed so far."""
    viewer.require_gm()
    state = viewer.state
    plan, setup = state.play.plans.get(prepared or ""), state.play.prepared.get(prepared or "")
    if prepared and plan is None:
        raise Unknown("prepared scene")
    saved = sketch_of(plan.zones) if plan else ""
    parties = [party.name for party in setup.parties] if setup else ["Our heroes", "The opposition"]
    parties += [f"Party {number}" for number in range(len(parties) + 1, max(4, len(parties) + 2))]
    return Prep(
        state.table.ruleset,
        viewer.audience.ruleset.has_aspects,
        tuple(ready(viewer)),
        plan,
        setup,
        saved,
        tuple(zone.name for zone in zones_of(plan, saved if sketch is None else sketch)),
        tuple(parties),
        tuple(_members(state, plan, setup)),
    )


def sketch_of(zones: Sequence[PlannedZone]) -> str:
    """The zones in order, with a dash between neighbours, and then the neighbours that are left over."""
    links = dict.fromkeys(frozenset((zone.id, other)) for zone in zones for other in zone.next_to)
    text = zones[0].name if zones else ""
    for one, other in pairwise(zones):
        text += f"{' - ' if frozenset((one.id, other.id)) in links else ', '}{other.name}"
        links.pop(frozenset((one.id, other.id)), None)
    return ", ".join([text, *(" - ".join(zone.name for zone in zones if zone.id in link) for link in links)])


def zones_of(plan: Plan | None, sketch: str) -> list[Sketch]:
    """While the line is unchanged it means the plan's own zones, whose names may hold a comma or a dash."""
    if plan and sketch == sketch_of(plan.zones):
        names = {zone.id: zone.name for zone in plan.zones}
        return [Sketch(zone.name, tuple(names[other] for other in zone.next_to)) for zone in plan.zones]
    zones: dict[str, Sketch] = {}
    for one in sketched(sketch):
        so_far = zones.get(match_key(one.name), Sketch(one.name, ()))
        zones[match_key(one.name)] = so_far.but(next_to=(*so_far.next_to, *one.next_to))
    return list(zones.values())


def _members(state: State, plan: Plan | None, setup: Setup | None) -> Iterator[Member]:
    zones, cast = (plan.zones, set(planning.cast_of(state, plan))) if plan else ((), set())
    stands = {who: str(place) for place, zone in enumerate(zones) for who in zone.characters}
    sides = {who: at for at, party in enumerate(setup.parties if setup else ()) for who in party.characters}
    for one in sorted(state.play.characters.values(), key=lambda one: not one.is_players):
        if not one.retired:
            present = one.id in cast if plan else one.is_players
            party = sides.get(one.id) if setup and present else int(not one.is_players)
            where = stands.get(one.id, HERE) if present else ""
            yield Member(one.id, one.name, one.hidden, where, party)


def _hidden(state: State, cast: Sequence[Id]) -> str:
    return listed((state.name(who) for who in cast if state.play.characters[who].hidden), most=6)


def _summary(plan: Plan, cast: int, conflict: Setup | None) -> str:
    counts = {"character": cast, "zone": len(plan.zones), "aspect": len(plan.aspects)}
    counts["countdown"] = len(plan.countdowns)
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return ", ".join([*parts, *(["a conflict"] if conflict else [])]).capitalize()


def _sides(state: State, setup: Setup) -> str:
    parties = [f"{one.name} ({listed(map(state.name, one.characters), most=4)})" for one in setup.parties]
    return " against ".join([*parties, *filter(None, [setup.situation])])
