"""Once a character is in a Roll: adding Justifications, and being ready."""

from collections.abc import Iterator, Sequence

from app.rules import limits
from app.rules.pilgrims import allies, dice
from app.rules.pilgrims.justifications import FATE_POINT_BONUS, Invoke, Justify, Push
from app.rules.pilgrims.stakes import Cancel, Leave
from app.rules.pilgrims.stamina import unpromised
from app.rules.pilgrims.state import Own, PilgrimsSettings, Roll, Side
from app.rules.values import Id
from app.views.part import Choice, Move, Piece, Prompt
from app.views.pilgrims import previews
from app.views.pilgrims.board import chances
from app.views.pilgrims.chips import Chips, chips, uncounted
from app.views.pilgrims.turn import LAST_STAMINA
from app.views.viewer import WORDS, Viewer
from app.views.words import listed, percent


class Boosts(Piece):
    template = "pilgrims/_boosts.html"

    pushes: tuple[Choice, ...]
    fate_point: Choice | None
    situation: Move


class Readiness(Piece):
    template = "pilgrims/_readiness.html"

    ready: Choice | None
    real_dice: bool
    leave: Choice | None
    warning: str | None
    move_on: Choice | None = None  # ends a wait for allies


class Builder(Piece):
    template = "pilgrims/_builder.html"

    who: str
    chips: Chips | None
    boosts: Boosts
    own_dice: tuple[int, int] | None
    readiness: Readiness
    urgent: bool


def builders(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Builder]:
    """One for each side on which this seat has anyone."""
    mine = set(characters)
    for side in roll.sides:
        if members := [who for who in side.characters if who in mine]:
            yield _builder(viewer, roll, side, members)


def gm_prompts(viewer: Viewer[Own], roll: Roll) -> Iterator[Prompt]:
    """The drawbacks that nobody has added, and throwing at once."""
    if (drawbacks := viewer.prompt("uncounted", "Not yet counted", uncounted(viewer, roll))).choices:
        yield drawbacks
    throw = Choice("Throw now", viewer.may(dice.Throw()), "without waiting for anyone", key="t")
    yield Prompt("throw", "", (throw,))


def _builder(viewer: Viewer[Own], roll: Roll, side: Side, members: list[Id]) -> Builder:
    lead = members[0]
    return Builder(
        id=f"builder-{roll.id}-{lead}",
        who=listed(map(viewer.state.name, members), most=4),
        chips=chips(viewer, side, members),
        boosts=with_chances(boosts(viewer, roll, members), roll, side),
        own_dice=side.dice_known_to(viewer.seat.id),
        readiness=_readiness(viewer, roll, side, members),
        urgent=(lead == side.roller and not side.ready) or lead in allies.awaited(viewer.state),
    )


def boosts(viewer: Viewer[Own], roll: Roll, members: list[Id]) -> Boosts:
    lead = members[0]
    return Boosts(
        id=f"boosts-{roll.id}-{lead}",
        pushes=tuple(_push(viewer, who, named=len(members) > 1) for who in members[:4]),
        fate_point=_fate_point(viewer, members)
        if PilgrimsSettings.of(viewer.state).fate_point_bonus
        else None,
        situation=viewer.may(Justify(character=lead, label=WORDS, modifier=1), ["label", "modifier"]),
    )


def _push(viewer: Viewer[Own], who: Id, named: bool) -> Choice:
    label = f"{viewer.state.name(who)} pushes +1" if named else "Push +1"
    return Choice(label, viewer.may(Push(character=who)), "2 Stamina")


def _fate_point(viewer: Viewer[Own], members: list[Id]) -> Choice:
    """From the first of them who has one to spend."""
    invokes = ((who, viewer.may(Invoke(character=who, label=WORDS), ["label"])) for who in members)
    _, leads = next(invokes)
    if leads.reason:
        for who, invoke in invokes:
            if not invoke.reason:
                return Choice("Fate point +2", invoke, f"{viewer.state.name(who)}'s fate point")
    return Choice("Fate point +2", leads, "1 fate point")


def with_chances(plain: Boosts, roll: Roll, side: Side, difficulty: int = 0) -> Boosts:
    def noted(choice: Choice, bonus: int) -> Choice:
        found, aim = chances(roll, side, bonus - difficulty), "win" if roll.attempt.contested else "success"
        return choice.but(note=f"{choice.note} → {aim} {percent(found.good)}") if found else choice

    return plain.but(
        pushes=tuple(noted(push, 1) for push in plain.pushes),
        fate_point=plain.fate_point and noted(plain.fate_point, FATE_POINT_BONUS),
    )


def _readiness(viewer: Viewer[Own], roll: Roll, side: Side, members: list[Id]) -> Readiness:
    state, lead = viewer.state, members[0]
    spent = [state.name(who) for who in members if unpromised(state, who) == 0]
    return Readiness(
        id=f"ready-{roll.id}-{lead}",
        ready=_ready(viewer, side, members) if lead == side.roller else None,
        real_dice=PilgrimsSettings.of(state).real_dice and not side.ready,
        leave=_leave(viewer, roll, side, lead),
        warning=LAST_STAMINA.format(listed(spent, most=4)) if spent else None,
        move_on=_done(viewer, members)
        or (_go_on(viewer, side) if lead == side.roller and side.ready else None),
    )


def _done(viewer: Viewer[Own], members: list[Id]) -> Choice | None:
    awaited = allies.awaited(viewer.state)
    adding = [who for who in members if who in awaited][: limits.IN_CONFLICT]
    if not adding:
        return None
    done = viewer.may(allies.Done(character=adding[0], allies=tuple(adding[1:])))
    return Choice("Done", done, "nothing more to add", "primary")


def _go_on(viewer: Viewer[Own], side: Side) -> Choice | None:
    undecided = allies.awaited_by(viewer.state, side)
    if not undecided:
        return None
    names = listed(map(viewer.state.name, undecided), most=3)
    return Choice(
        f"Stop waiting for {names}", viewer.may(allies.GoOn(character=side.roller)), style="primary"
    )


def _ready(viewer: Viewer[Own], side: Side, members: list[Id]) -> Choice:
    if side.ready:
        return Choice("Not ready after all", viewer.may(dice.Unready(character=side.roller)))
    cost = previews.roll_cost(viewer.audience, members)
    return Choice("Ready", viewer.may(dice.Ready(character=side.roller)), cost, "primary", key="r")


def _leave(viewer: Viewer[Own], roll: Roll, side: Side, who: Id) -> Choice | None:
    if who == roll.initiator:
        return Choice("Cancel the Roll", viewer.may(Cancel(character=who)), "costs nothing")
    return (
        None if who == side.roller else Choice("Step out", viewer.may(Leave(character=who)), "costs nothing")
    )
