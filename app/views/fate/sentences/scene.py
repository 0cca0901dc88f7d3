"""Aspects, compels and zones, and the Turns that need no roll."""

from app.rules.fate import aspects, compels, conceding, exchanges, points, scenes, zones
from app.rules.fate.state import POOL, Aspect, AspectKind
from app.rules.fate.state import FateState as State
from app.rules.values import Id
from app.views.fate.scene import holder_name
from app.views.line import SENTENCES, Line, about, public, secret, tells
from app.views.words import counted, listed, saying


def _aspect(state: State, identity: Id) -> Aspect:
    found = aspects.lookup(state, identity)
    if found is None:
        raise LookupError(f"There is no aspect {identity}.")
    return found


def _unless_hidden(state: State, text: str, *named: Id | None) -> Line:
    hidden = any(who and who != POOL and state.play.characters[who].hidden for who in named)
    return secret(text) if hidden else public(text)


@tells(aspects.AspectPlaced)
def _placed(event: aspects.AspectPlaced, before: State, after: State) -> Line:
    aspect, holders = event.aspect, event.holders
    if aspect.kind is AspectKind.BOOST:
        return public(f"A boost for {holder_name(after, holders[0])}: {aspect.name}.")
    free = (
        f", with {counted(len(holders), 'free invoke')} for {holder_name(after, holders[0])}"
        if holders
        else ""
    )
    return public(
        f"A new aspect on {after.name(aspect.on) if aspect.on else 'the scene'}: {aspect.name}{free}."
    )


def _of_aspect(state: State, aspect: Aspect, text: str, *named: Id | None) -> Line:
    return secret(text) if aspects.is_hidden(aspect) else _unless_hidden(state, text, aspect.on, *named)


def _where(state: State, aspect: Aspect) -> str:
    if entry := aspects.entry_of(state, aspect.id):
        return state.play.world[entry].name
    zone = state.play.board.zone(aspects.zone_of(state, aspect.id))
    return zone.name if zone else "the scene"


@tells(aspects.AspectLaid)
def _laid(event: aspects.AspectLaid, before: State, after: State) -> Line:
    aspect = event.aspect
    if aspect.id == event.anchor.entry:
        return _of_aspect(after, aspect, "The issue is an aspect.").but(tone="silent")
    text = f"A new {'' if aspect.public else 'hidden '}aspect on {_where(after, aspect)}: {aspect.name}."
    return _of_aspect(after, aspect, text)


@tells(aspects.AspectTurned)
def _turned(event: aspects.AspectTurned, before: State, after: State) -> Line:
    aspect = _aspect(after, event.aspect)
    if not aspect.public:
        return secret(f"{aspect.name} is hidden.", "silent" if event.anchor.entry else "aside")
    text = f"An aspect on {_where(after, aspect)} comes to light: {aspect.name}."
    return public(text, "silent" if aspect.id == event.anchor.entry else "plain")


@tells(aspects.AspectRenamed)
def _renamed(event: aspects.AspectRenamed, before: State, after: State) -> Line:
    was = _aspect(before, event.aspect)
    line = _of_aspect(after, was, f"{was.name} is now {event.name}.")
    return line.but(tone="silent" if was.id in after.play.world else "aside")


@tells(aspects.AspectRemoved)
def _removed(event: aspects.AspectRemoved, before: State, after: State) -> Line:
    was = aspects.lookup(before, event.aspect)
    if was is None:  # a consequence, whose clearing has just been told
        return secret("Any free invokes on it end.", "silent")
    line = _of_aspect(after, was, f"{was.name} is gone.")
    return line.but(tone="silent") if was.id in after.play.world else line


@tells(aspects.AspectRevealed)
def _revealed(event: aspects.AspectRevealed, before: State, after: State) -> Line:
    owner = after.play.characters[event.character]
    return about(
        owner, f"{owner.name}'s aspect {_aspect(after, event.aspect).name} comes into play.", "silent"
    )


@tells(aspects.InvokesGranted)
def _granted(event: aspects.InvokesGranted, before: State, after: State) -> Line:
    aspect, holder = _aspect(after, event.aspect), holder_name(after, event.holder, "The GM")
    text = f"{holder} gets {counted(event.count, 'free invoke')} on {aspect.name}."
    return _unless_hidden(after, text, aspect.on, event.holder)


@tells(aspects.InvokeHandedOver)
def _handed_over(event: aspects.InvokeHandedOver, before: State, after: State) -> Line:
    giver, aspect = holder_name(after, event.holder, "The GM"), _aspect(after, event.aspect)
    text = f"{giver} hands {after.name(event.to)} a free invoke on {aspect.name}."
    return secret(text) if aspects.is_hidden(aspect) else _unless_hidden(after, text, event.holder)


@tells(compels.CompelOffered)
def _compelled(event: compels.CompelOffered, before: State, after: State) -> Line:
    compel = event.compel
    proposer = holder_name(after, compel.proposer or POOL, "The GM")
    return public(
        saying(f"{proposer} compels {after.name(compel.character)} with {compel.aspect}", compel.text),
        "result",
    )


@tells(compels.CompelClosed)
def _compel_closed(event: compels.CompelClosed, before: State, after: State) -> Line:
    compel = next(compel for compel in before.own.compels if compel.id == event.compel)
    text = f"The compel on {after.name(compel.character)} is {event.how}."
    return _unless_hidden(after, text, compel.character)


@tells(zones.ZoneAdded)
def _zone_added(event: zones.ZoneAdded, before: State, after: State) -> Line:
    return public(f"A new zone: {event.zone.name}.", "aside")


@tells(zones.ZoneRemoved)
def _zone_removed(event: zones.ZoneRemoved, before: State, after: State) -> Line:
    return public(f"{_zone(before, event.zone)} is no longer a zone.", "aside")


@tells(zones.Moved)
def _moved(event: zones.Moved, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    goes = {"placed": "is in", "stepped": "steps to", "ran": "spends the Turn getting to"}[event.how]
    text = f"{character.name} {goes} {_zone(after, event.zone)}."
    return about(character, text, "aside" if event.how == "placed" else "plain")


def _zone(state: State, identity: Id | None) -> str:
    return next((zone.name for zone in state.own.scene.zones if zone.id == identity), "no zone")


@tells(exchanges.NextPicked)
def _picked(event: exchanges.NextPicked, before: State, after: State) -> Line:
    picked = "to go again" if event.next == event.character else f"{after.name(event.next)} to go next"
    return public(f"{after.name(event.character)} picks {picked}.", "aside")


@tells(exchanges.OpenerChosen)
def _opener(event: exchanges.OpenerChosen, before: State, after: State) -> Line:
    return public(f"The table chooses {after.name(event.character)} to open.", "aside")


@tells(exchanges.FullDefenseTaken)
def _full_defense(event: exchanges.FullDefenseTaken, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} goes on full defense: +2 to defend until their next Turn.")


@tells(conceding.Conceded)
def _conceded(event: conceding.Conceded, before: State, after: State) -> Line:
    return public(
        saying(f"{after.name(event.by)} concedes to {after.name(event.to)}", event.terms), "concession"
    )


@tells(points.TallyPaid)
def _tally_paid(event: points.TallyPaid, before: State, after: State) -> Line:
    if after.running and event.carried:
        return public(f"The GM's next pool starts with {counted(event.carried, 'more fate point')}.", "aside")
    return public("Nobody is owed a fate point.", "silent")


@tells(points.CarriedSpent)
def _carried_spent(event: points.CarriedSpent, before: State, after: State) -> Line:
    return public(f"The GM has {counted(event.carried, 'fate point')} left from the last conflict.", "silent")


@tells(scenes.StressCleared)
def _stress_cleared(event: scenes.StressCleared, before: State, after: State) -> Line:
    unseen = all(after.play.characters[who].hidden for who in event.characters)
    table = None if unseen else "Stress clears."  # naming them would tell which veiled characters had stress
    return Line(f"Stress clears for {listed(map(after.name, event.characters))}.", table, "aside")


tells(scenes.PassingStressCleared)(SENTENCES[scenes.StressCleared])


@tells(scenes.BoostsFaded)
def _faded(event: scenes.BoostsFaded, before: State, after: State) -> Line:
    return public("Boosts and unused help fade.", "aside")


@tells(scenes.SceneEnded)
def _scene_ended(event: scenes.SceneEnded, before: State, after: State) -> Line:
    return public("The scene ends, with its aspects and zones.", "silent" if before.play.scene else "heading")
