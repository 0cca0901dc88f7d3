"""Aspects wherever they sit, who knows of them, and the free invokes on them."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core import board, world
from app.rules.core.onstage import require_onstage
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate.limits import FREE_INVOKES, IN_SCENE
from app.rules.fate.state import (
    POOL,
    Anchor,
    Aspect,
    AspectKind,
    AspectName,
    FateGame,
    FateState,
    is_players,
    with_scene,
    with_sheet,
)
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Seat, Visibility
from app.rules.values import CharacterId, FieldOf, Id, Name, match_key, without

FreeInvokes = Annotated[int, Field(ge=0, le=FREE_INVOKES)]


class AspectPlaced(Event, type="fate.aspect_placed"):
    aspect: Aspect
    holders: tuple[CharacterId, ...]

    def apply(self, state: FateState) -> FateState:
        state = with_scene(state, aspects=(*state.own.scene.aspects, self.aspect))
        return _with_holders(state, self.aspect.id, self.holders)


class AspectLaid(Event, type="fate.aspect_laid"):
    """One that is hidden, or belongs to a zone or to the world."""

    aspect: Aspect
    anchor: Anchor

    def apply(self, state: FateState) -> FateState:
        state = with_scene(state, aspects=(*state.own.scene.aspects, self.aspect))
        return _with_anchor(state, self.aspect.id, self.anchor)


class AspectTurned(Event, type="fate.aspect_turned"):
    """An aspect that is on no character is hidden or revealed."""

    aspect: Id
    public: bool
    anchor: Anchor

    def apply(self, state: FateState) -> FateState:
        return _with_anchor(_with_aspect(state, self.aspect, public=self.public), self.aspect, self.anchor)


class AspectRenamed(Event, type="fate.aspect_renamed"):
    aspect: Id
    name: AspectName

    def apply(self, state: FateState) -> FateState:
        return _with_aspect(state, self.aspect, name=self.name)


class AspectRemoved(Event, type="fate.aspect_removed"):
    aspect: Id

    def apply(self, state: FateState) -> FateState:
        return forgetting(state, {self.aspect})


class AspectRevealed(Event, type="fate.aspect_revealed"):
    character: CharacterId
    aspect: Id

    def apply(self, state: FateState) -> FateState:
        held = state.own.sheets[self.character].aspects
        shown = tuple(aspect.but(public=True) if aspect.id == self.aspect else aspect for aspect in held)
        return with_sheet(state, self.character, aspects=shown)


class InvokesGranted(Event, type="fate.invokes_granted"):
    aspect: Id
    holder: CharacterId
    count: FreeInvokes

    def apply(self, state: FateState) -> FateState:
        return _with_holders(state, self.aspect, holders(state, self.aspect) + (self.holder,) * self.count)


class InvokeHandedOver(Event, type="fate.invoke_handed_over"):
    aspect: Id
    holder: CharacterId
    to: CharacterId

    def apply(self, state: FateState) -> FateState:
        state = _with_holders(state, self.aspect, (*_less_one(state, self.aspect, self.holder), self.to))
        return _with_aspect(state, self.aspect, on=self.to) if _is_boost(state, self.aspect) else state


class AddAspect(Command):
    """Put a situation aspect on the scene, a zone or a character, or give a boost."""

    roles = GM_ONLY
    deed = "the new aspect"

    type: Literal["aspect.add"] = "aspect.add"
    name: Name
    character: Id | None = Field(None, description="Whom it sits on. Left out, it is on the scene.")
    boost: bool = Field(False, description="One free invoke for that character, and then gone.")
    free_invokes: FreeInvokes = 0
    holder: Id | None = Field(None, description="Who has the free invokes. Left out, the GM.")
    zone: Id | None = Field(None, description="The zone that it is on.")
    hidden: bool = Field(False, description="Only the GM sees it, until it is revealed or used.")

    def run(self, game: FateGame) -> Id:
        if (self.zone or self.hidden) and (self.character or self.boost):
            raise Invalid("A boost, or an aspect on a character, cannot be hidden or on a zone.")
        if self.hidden and self.free_invokes:
            raise Invalid("A hidden aspect has no free invokes. Give them when it is revealed.")
        for character in filter(None, (self.character, self.holder)):
            require_onstage(game.character(character))
        require_room(game.state)
        if self.zone or self.hidden:
            anchor = Anchor(zone=self.zone and board.find(game, self.zone).id)
            laid = lay(game, game.new_id(), self.name, not self.hidden, anchor)
            if self.free_invokes:
                grant(game, laid, self.holder or POOL, self.free_invokes)
            return laid.id
        if self.boost:
            return give_boost(game, self.character or POOL, self.name)
        return place(game, self.name, self.character, (self.holder or POOL,) * self.free_invokes)


class RenameAspect(Command):
    """Rename a situation aspect or a boost: the GM any, a player one that they have a free invoke on."""

    deed = "renaming the aspect"

    type: Literal["aspect.rename"] = "aspect.rename"
    aspect: Id
    name: Name

    def run(self, game: FateGame) -> None:
        aspect, everyone = _in_scene(game, self.aspect), game.state.play.characters
        seats = {everyone[holder].seat for holder in holders(game.state, aspect.id) if holder != POOL}
        if game.actor.id not in seats:
            game.require_gm("rename an aspect on which you have no free invoke")
        if entry_of(game.state, aspect.id):
            game.require_gm("rename an aspect of the world")
        _require_no_issue(game.state, aspect)
        game.record(AspectRenamed(aspect.id, self.name))


class RemoveAspect(Command):
    """Take away a situation aspect or a boost, with its free invokes."""

    roles = GM_ONLY
    deed = "removing the aspect"

    type: Literal["aspect.remove"] = "aspect.remove"
    aspect: Id

    def run(self, game: FateGame) -> None:
        _require_no_issue(game.state, _in_scene(game, self.aspect))
        game.record(AspectRemoved(self.aspect))


class RevealAspect(Command):
    """Show a hidden aspect to everyone, with the entry of the world that it belongs to."""

    roles = GM_ONLY
    deed = "revealing the aspect"

    type: Literal["aspect.reveal"] = "aspect.reveal"
    aspect: Id

    def run(self, game: FateGame) -> None:
        reveal(game, in_play(game, self.aspect))


class HideAspect(Command):
    """Hide an aspect that is on no character. The log keeps what the players were told."""

    roles = GM_ONLY
    deed = "hiding the aspect"

    type: Literal["aspect.hide"] = "aspect.hide"
    aspect: Id

    def run(self, game: FateGame) -> None:
        aspect = _in_scene(game, self.aspect)
        if aspect.on or aspect.kind is AspectKind.BOOST:
            raise Invalid("A boost, or an aspect on a character, cannot be hidden.")
        _require_no_issue(game.state, aspect)
        anchor = game.state.own.anchors.get(aspect.id, Anchor())
        turn(game, aspect.id, False, anchor.but(secret=anchor.entry is not None))


class GrantInvoke(Command):
    """Give a free invoke on any aspect. That shows the table a veiled character's."""

    roles = GM_ONLY
    deed = "the free invoke"

    type: Literal["aspect.grant"] = "aspect.grant"
    aspect: Id
    to: Id | None = Field(None, description="Left out, the GM.")

    def run(self, game: FateGame) -> None:
        aspect = in_play(game, self.aspect)
        if self.to:
            require_onstage(game.character(self.to))
        require_lasting(aspect)
        if len(holders(game.state, aspect.id)) >= FREE_INVOKES:
            raise AgainstRules("limit", f"An aspect holds at most {FREE_INVOKES} free invokes.")
        grant(game, aspect, self.to or POOL)


class HandOver(Command):
    """Hand a free invoke, or a boost, to another character."""

    deed = "{} handing over a free invoke"

    type: Literal["aspect.hand_over"] = "aspect.hand_over"
    character: Id
    aspect: Id
    to: Id

    def run(self, game: FateGame) -> None:
        giver, taker = game.controlled(self.character), game.character(self.to)
        game.require_no_concession()
        require_onstage(taker)
        holder = require_free_invoke(game.state, giver.id, in_play(game, self.aspect, giver.id))
        if holder == taker.id:
            raise AgainstRules("already_held", f"{taker.name} has that free invoke already.")
        game.record(InvokeHandedOver(self.aspect, holder, taker.id))


def on(state: FateState, character: Id | None) -> list[Aspect]:
    """Every aspect on a character or, for None, on the scene."""
    placed = state.own.scene.index().on.get(character, ())
    if character is None:
        return list(placed)
    return [*state.own.sheets[character].aspects, *_consequences(state, character), *placed]


def everywhere(state: FateState) -> Iterator[Aspect]:
    for character in (None, *state.own.sheets):
        yield from on(state, character)


def lookup(state: FateState, aspect: Id, near: Id | None = None) -> Aspect | None:
    """Looks in the likeliest places first: the scene, then `near`, the rollers and the conflict."""
    own = state.own
    if placed := own.scene.index().by_id.get(aspect):
        return placed
    likely = [near] if near and near in own.sheets else []
    rollers = own.roll.rollers if own.roll else ()
    for character in chain(likely, rollers, state.conflict.members if state.running else (), own.sheets):
        if found := own.sheets[character].index().by_id.get(aspect):
            return found
        for consequence in _consequences(state, character):
            if consequence.id == aspect:
                return consequence
    return None


def called(state: FateState, words: str) -> Iterator[Aspect]:
    """The aspects whose name these words are, or begin with, as a `full_name` does."""
    key, own, everyone = match_key(words), state.own, state.play.characters
    names = {key, *(key[:at] for at in range(len(key)) if key.startswith(" (", at))}
    placed = own.scene.index()
    in_scene = placed.on if names & placed.names else {}
    holders = (
        who
        for who, sheet in own.sheets.items()
        if who in in_scene or everyone[who].consequences or not names.isdisjoint(sheet.index().names)
    )
    for character in chain([None] if in_scene else [], holders):
        yield from (aspect for aspect in on(state, character) if match_key(aspect.name) in names)


def full_name(state: FateState, aspect: Aspect) -> str:
    """Its name and its character's, since two characters can have aspects of one name."""
    return f"{aspect.name} ({state.name(aspect.on)})" if aspect.on else aspect.name


def known_to(state: FateState, aspect: Aspect, seat: Seat) -> bool:
    if aspect.on is None:
        return aspect.public or seat.is_gm
    owner = state.play.characters[aspect.on]
    if seat.is_gm or owner.seat == seat.id:
        return True
    return not owner.hidden and (aspect.public or owner.visibility is Visibility.OPEN)


def is_hidden(aspect: Aspect) -> bool:
    return aspect.on is None and not aspect.public


def zone_of(state: FateState, aspect: Id) -> Id | None:
    """An aspect whose zone has been removed is on the scene."""
    anchor = state.own.anchors.get(aspect)
    return anchor.zone if anchor and state.play.board.zone(anchor.zone) else None


def entry_of(state: FateState, aspect: Id) -> Id | None:
    anchor = state.own.anchors.get(aspect)
    return anchor.entry if anchor else None


def in_play(game: FateGame, aspect: Id, near: Id | None = None) -> Aspect:
    """The aspect, if the actor knows of it and its character is neither hidden nor retired."""
    found = lookup(game.state, aspect, near)
    if found is None or not known_to(game.state, found, game.actor):
        raise Unknown("aspect")
    if found.on:
        require_onstage(game.state.play.characters[found.on])
    return found


def holders(state: FateState, aspect: Id) -> tuple[Id, ...]:
    return state.own.free_invokes.get(aspect, ())


def purses(state: FateState, invoker: Id) -> tuple[Id, ...]:
    """Whose free invokes someone may use. Those given to the GM are for any of the GM's characters."""
    return (invoker,) if is_players(state, invoker) else (invoker, POOL)


def require_free_invoke(state: FateState, invoker: Id, aspect: Aspect) -> Id:
    for holder in purses(state, invoker):
        if holder in holders(state, aspect.id):
            return holder
    name = "The GM" if invoker == POOL else state.name(invoker)
    raise AgainstRules("no_free_invoke", f"{name} has no free invoke on {aspect.name}.")


def require_lasting(aspect: Aspect) -> None:
    if aspect.kind is AspectKind.BOOST:
        raise AgainstRules("only_a_boost", f"{aspect.name} is a boost: one free invoke, and nothing more.")


def require_room(state: FateState) -> None:
    if len(state.own.scene.aspects) >= IN_SCENE:
        raise AgainstRules(
            "limit", f"A scene holds at most {IN_SCENE} aspects and boosts. The GM can remove some."
        )


def place(game: FateGame, name: str, character: Id | None, held_by: tuple[Id, ...]) -> Id:
    aspect = Aspect(game.new_id(), name, AspectKind.SITUATION, character)
    game.record(AspectPlaced(aspect, held_by))
    return aspect.id


def lay(game: FateGame, identity: Id, name: str, public: bool, anchor: Anchor) -> Aspect:
    aspect = Aspect(identity, name, AspectKind.SITUATION, None, public)
    game.record(AspectLaid(aspect, anchor))
    return aspect


def turn(game: FateGame, aspect: Id, public: bool, anchor: Anchor) -> None:
    own = game.state.own
    if (own.scene.index().by_id[aspect].public, own.anchors.get(aspect, Anchor())) != (public, anchor):
        game.record(AspectTurned(aspect, public, anchor))


def give_boost(game: FateGame, holder: Id, name: str) -> Id:
    """Never refused, so that a roll can settle. At the limit on boosts, the oldest is removed."""
    if len(placed := game.state.own.scene.aspects) >= IN_SCENE:
        boosts = [aspect for aspect in placed if aspect.kind is AspectKind.BOOST]
        if len(boosts) >= IN_SCENE:
            game.record(AspectRemoved(boosts[0].id))
    boost = Aspect(game.new_id(), name, AspectKind.BOOST, None if holder == POOL else holder)
    game.record(AspectPlaced(boost, (holder,)))
    return boost.id


def grant(game: FateGame, aspect: Aspect, holder: Id, count: int = 1) -> None:
    reveal(game, aspect)
    if count := min(count, FREE_INVOKES - len(holders(game.state, aspect.id))):
        game.record(InvokesGranted(aspect.id, holder, count))


def reveal(game: FateGame, aspect: Aspect) -> None:
    if aspect.on and not aspect.public:
        game.record(AspectRevealed(aspect.on, aspect.id))
    elif not aspect.public:
        anchor = game.state.own.anchors.get(aspect.id, Anchor())
        if anchor.entry and game.state.play.world[anchor.entry].hidden:
            world.reveal(game, anchor.entry)
        turn(game, aspect.id, True, anchor.but(secret=False))


def spending(state: FateState, aspect: Id, holder: Id) -> FateState:
    """The state with one free invoke used, which is the end of a boost."""
    if _is_boost(state, aspect):
        return forgetting(state, {aspect})
    return _with_holders(state, aspect, _less_one(state, aspect, holder))


def forgetting(state: FateState, gone: Collection[Id]) -> FateState:
    if not gone:
        return state
    own = state.own
    return state.with_own(
        scene=own.scene.updated(aspects=tuple(one for one in own.scene.aspects if one.id not in gone)),
        free_invokes={aspect: held for aspect, held in own.free_invokes.items() if aspect not in gone},
        anchors={aspect: anchor for aspect, anchor in own.anchors.items() if aspect not in gone},
        harm_kinds={aspect: kind for aspect, kind in own.harm_kinds.items() if aspect not in gone},
        recoveries={aspect: one for aspect, one in own.recoveries.items() if aspect not in gone},
        treatments={aspect: roll for aspect, roll in own.treatments.items() if aspect not in gone},
        marked_boxes={aspect: boxes for aspect, boxes in own.marked_boxes.items() if aspect not in gone},
        to_rename=tuple(aspect for aspect in own.to_rename if aspect not in gone),
    )


def _in_scene(game: FateGame, aspect: Id) -> Aspect:
    found = game.state.own.scene.index().by_id.get(aspect)
    if found is None or not known_to(game.state, found, game.actor):
        raise Unknown("situation aspect or boost")
    return found


def _require_no_issue(state: FateState, aspect: Aspect) -> None:
    if aspect.id in state.play.world:
        raise AgainstRules("an_issue", f"{aspect.name} is an issue. Change it in the world.")


def _with_anchor(state: FateState, aspect: Id, anchor: Anchor) -> FateState:
    anchors = state.own.anchors
    return state.with_own(
        anchors=without(anchors, aspect) if anchor == Anchor() else {**anchors, aspect: anchor}
    )


def _consequences(state: FateState, character: Id) -> list[Aspect]:
    suffered = state.play.characters[character].consequences
    return [Aspect(one.id, one.name, AspectKind.CONSEQUENCE, character) for one in suffered]


def _is_boost(state: FateState, aspect: Id) -> bool:
    found = state.own.scene.index().by_id.get(aspect)
    return found is not None and found.kind is AspectKind.BOOST


def _less_one(state: FateState, aspect: Id, holder: Id) -> tuple[Id, ...]:
    held = list(holders(state, aspect))
    held.remove(holder)
    return tuple(held)


def _with_holders(state: FateState, aspect: Id, held_by: tuple[Id, ...]) -> FateState:
    free = state.own.free_invokes
    return state.with_own(free_invokes={**free, aspect: held_by} if held_by else without(free, aspect))


def _with_aspect(state: FateState, aspect: Id, **changes: FieldOf[Aspect]) -> FateState:
    placed = state.own.scene.aspects
    return with_scene(state, aspects=tuple(one.but(**changes) if one.id == aspect else one for one in placed))
