"""What a tap on an aspect opens: invoking it, compelling it, its free invokes, and renaming it."""

from app.rules.fate import aspects
from app.rules.fate.state import Aspect, AspectKind, Own, is_onstage
from app.rules.values import Id
from app.views.fate import invoking, scene
from app.views.fate.dialogs import Held
from app.views.part import Choice, Named, Part
from app.views.viewer import Viewer


class AspectTools(Part):
    template = "fate/_aspect_tools.html"

    id: Id
    card: scene.Card | None = None  # None once it has gone
    gm: bool = False
    invokes: tuple[Choice, ...] = ()
    cast: tuple[Named, ...] = ()
    targets: tuple[Named, ...] = ()  # of a compel, the likeliest first
    payers: tuple[Named, ...] = ()  # a player's characters, of whom one pays to propose a compel
    held: tuple[Held, ...] = ()
    own: bool = False  # it is on this player's character
    renames: bool = False
    removes: bool = False
    hides: bool = False


def aspect_tools(viewer: Viewer[Own], identity: Id) -> AspectTools:
    """A secret one is answered as one that has gone."""
    state, gm = viewer.state, viewer.seat.is_gm
    aspect = aspects.lookup(state, identity)
    if aspect is None or not aspects.known_to(state, aspect, viewer.seat):
        return AspectTools(identity)
    cast = {who: Named(who, state.name(who)) for who in scene.onstage(state)}
    mine = [who for who in viewer.characters if who in cast]
    holders = aspects.holders(state, aspect.id)
    givers = {
        purse: cast[who] for who in reversed(mine) for purse in aspects.purses(state, who) if purse in holders
    }
    placed = aspect.id in state.own.scene.index().by_id and aspect.id not in state.play.world
    return AspectTools(
        identity,
        scene.card(viewer.audience, aspect),
        gm,
        invokes=tuple(invoking.ways_to_invoke(viewer, aspect)),
        cast=tuple(cast.values()),
        targets=_targets(viewer, aspect, cast) if gm or mine else (),
        payers=() if gm else tuple(cast[who] for who in mine),
        held=tuple(Held(Named(aspect.id, aspect.name), one) for one in dict.fromkeys(givers.values())),
        own=not gm and aspect.on in mine,
        renames=placed and (gm or (bool(givers) and not aspects.entry_of(state, aspect.id))),
        removes=placed and gm,
        hides=placed and gm and aspect.on is None and aspect.kind is not AspectKind.BOOST,
    )


def _targets(viewer: Viewer[Own], aspect: Aspect, cast: dict[Id, Named]) -> tuple[Named, ...]:
    """Whoever it is on, then the players' characters. A player cannot pay to compel their own."""
    state, everyone = viewer.state, viewer.state.play.characters
    if aspect.kind is AspectKind.BOOST:
        return ()
    offstage = [aspect.on] if aspect.on and not is_onstage(state, aspect.on) else []
    others = (who for who in (*offstage, *cast) if viewer.seat.is_gm or everyone[who].seat != viewer.seat.id)
    ranked = sorted(others, key=lambda who: (who != aspect.on, not everyone[who].is_players))
    return tuple(Named(who, state.name(who)) for who in ranked)
