"""Aspects as cards, and the scene that they lie on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from app.rules.fate import aspects
from app.rules.fate.state import POOL, Aspect, AspectKind, Compel, FateState, Own
from app.rules.state import Character
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.part import Piece
from app.views.viewer import MOST_CHOICES, Audience, Viewer
from app.views.words import listed


class Card(Value):
    id: Id
    name: str
    kind: AspectKind
    on: str | None
    free_invokes: int
    held_by: str
    hidden: bool = False  # only the GM has such a card
    live: bool = False  # a tap opens it


class ZoneView(Value):
    id: Id
    name: str
    occupants: str


class CompelView(Value):
    name: str
    aspect: str
    text: str
    id: Id = ""
    proposer: str | None = None


class Scene(Piece):
    template = "fate/_scene.html"

    cards: tuple[Card, ...]
    compels: tuple[CompelView, ...]
    live: bool
    commands: bool
    older: tuple[Card, ...] | None = ()  # before the latest screenful; None while they are folded away


def onstage(state: FateState) -> Sequence[Id]:
    """As the rules have it, without going through a large cast for every prompt."""
    return state.conflict.present if state.running else _at_large(state.play.characters)


@cached
def _at_large(everyone: Mapping[Id, Character]) -> tuple[Id, ...]:
    return tuple(one.id for one in everyone.values() if not (one.hidden or one.retired))


def holder_name(state: FateState, holder: Id, gm: str = "the GM") -> str:
    return gm if holder == POOL else state.name(holder)


def card(audience: Audience[Own], aspect: Aspect, in_place: bool = False) -> Card:
    """One that is shown `in_place`, on its sheet or in its zone, does not say where it is."""
    state = audience.state
    holders = known_holders(audience, aspect.id) if aspect.id in state.own.free_invokes else ()
    held_by = listed((holder_name(state, one) for one in dict.fromkeys(holders)), most=3) if holders else ""
    on, hidden = None if in_place else _place_name(state, aspect), aspects.is_hidden(aspect)
    return Card(aspect.id, aspect.name, aspect.kind, on, len(holders), held_by, hidden, audience.live)


def _place_name(state: FateState, aspect: Aspect) -> str | None:
    anchor = state.own.anchors.get(aspect.id)
    if anchor and (zone := state.play.board.zone(anchor.zone)):
        return zone.name
    if anchor and anchor.entry and anchor.entry != aspect.id:
        return state.play.world[anchor.entry].name
    return aspect.on and state.name(aspect.on)


def lies_out(audience: Audience[Own], aspect: Aspect) -> bool:
    """Whether this audience's stage shows it. Of the world's: issues, and those with a free invoke."""
    state = audience.state
    if aspect.on:
        return audience.knows(aspect.on)
    if entry := aspects.entry_of(state, aspect.id):
        return aspect.public and (entry == aspect.id or aspect.id in state.own.free_invokes)
    return aspect.public or audience.gm


def scene(audience: Audience[Own]) -> Scene:
    """What lies beside the board: situation aspects, boosts, and any other with a free invoke on it."""
    state = audience.state
    placed = state.own.scene.index().by_id
    elsewhere = (aspects.lookup(state, aspect) for aspect in state.own.free_invokes if aspect not in placed)
    lying = [*state.own.scene.aspects, *filter(None, elsewhere)]
    known = (
        aspect
        for aspect in reversed(lying)
        if lies_out(audience, aspect) and not aspects.zone_of(state, aspect.id)
    )
    latest, older = audience.screenful("scene", (card(audience, aspect) for aspect in known), MOST_CHOICES)
    return Scene(
        "scene",
        latest[::-1],
        tuple(
            CompelView(
                state.name(one.character),
                one.aspect,
                one.text,
                one.id,
                one.proposer and state.name(one.proposer),
            )
            for one in compels(audience)
        ),
        audience.live,
        audience.commands,
        older and older[::-1],
    )


def compels(audience: Audience[Own]) -> list[Compel]:
    """One that names a hidden character lapses, but not until play resumes after a concession."""
    offered = audience.state.own.compels
    return [
        one
        for one in offered
        if audience.knows(one.character) and audience.knows(one.proposer or one.character)
    ]


def zones(audience: Audience[Own]) -> tuple[ZoneView, ...]:
    name = audience.state.name
    return tuple(
        ZoneView(zone.id, zone.name, listed(map(name, occupants(audience, zone.id)), most=8))
        for zone in audience.state.play.board.zones
    )


def occupants(audience: Audience[Own], zone: Id) -> list[Id]:
    positions = audience.state.play.board.positions
    return [who for who in positions if positions[who] == zone and audience.knows(who)]


def known_on(viewer: Viewer[Own], character: Id | None) -> list[Aspect]:
    return list(each_known_on(viewer, character))


def each_known_on(viewer: Viewer[Own], character: Id | None) -> Iterator[Aspect]:
    return (one for one in aspects.on(viewer.state, character) if in_view(viewer, one))


def in_view(viewer: Viewer[Own], aspect: Aspect) -> bool:
    """One that is on no character must also lie out on the stage."""
    known = aspects.known_to(viewer.state, aspect, viewer.seat)
    return known and (aspect.on is not None or lies_out(viewer.audience, aspect))


def each_of_the_world(viewer: Viewer[Own]) -> Iterator[Aspect]:
    """Those of its revealed entries that do not lie out on the stage."""
    state = viewer.state
    for one in aspects.on(state, None) if state.play.world else ():
        entry = aspects.entry_of(state, one.id)
        known = entry and not state.play.world[entry].hidden and aspects.known_to(state, one, viewer.seat)
        if known and not lies_out(viewer.audience, one):
            yield one


def known_in_play(viewer: Viewer[Own]) -> list[Aspect]:
    return list(each_known(viewer))


def each_known(viewer: Viewer[Own]) -> Iterator[Aspect]:
    """One at a time, for a page that shows only the first few."""
    for who in chain([None], onstage(viewer.state)):
        yield from each_known_on(viewer, who)
    yield from each_of_the_world(viewer)


def known_holders(audience: Audience[Own], aspect: Id) -> list[Id]:
    return [who for who in aspects.holders(audience.state, aspect) if who == POOL or audience.knows(who)]


def aspect_keys(viewer: Viewer[Own], character: Id | None) -> list[dict[str, object]]:
    """Consequences and the world have lists of their own."""

    def lying(aspect: Aspect) -> dict[str, object]:
        return (
            {}
            if character
            else {"hidden": not aspect.public, "zone": aspects.zone_of(viewer.state, aspect.id)}
        )

    return [
        {
            "id": aspect.id,
            "name": aspect.name,
            "kind": aspect.kind,
            **invoke_keys(viewer, aspect.id),
            **lying(aspect),
        }
        for aspect in known_on(viewer, character)
        if aspect.kind is not AspectKind.CONSEQUENCE and not aspects.entry_of(viewer.state, aspect.id)
    ]


def invoke_keys(viewer: Viewer[Own], aspect: Id) -> dict[str, object]:
    holders = known_holders(viewer.audience, aspect)
    return {"free_invokes": len(holders), "holders": holders}


def keys(viewer: Viewer[Own]) -> dict[str, object]:
    return {"aspects": aspect_keys(viewer, None)}
