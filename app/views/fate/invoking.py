"""While a roll is open: aspects to tap, help to give, and letting the result stand."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from app.rules.fate import aspects, invoking, teamwork
from app.rules.fate.roll import Cancel
from app.rules.fate.side_rolls import holding, naming
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Aspect,
    AspectKind,
    FateSettings,
    FateState,
    Own,
    Place,
    Roll,
    Side,
    Source,
    Stage,
    is_onstage,
)
from app.rules.values import Id, Value
from app.views.fate import odds, scene
from app.views.fate.ladder import standing
from app.views.fate.results import comes_to
from app.views.part import Choice, Folded, Move, Named, Part, Piece, Prompt
from app.views.viewer import MOST_CHOICES, Viewer
from app.views.words import percent

_SIDES = {ACTING: "action", OPPOSING: "opposition"}


class Tap(Value):
    card: scene.Card
    move: Move
    cost: str


class InvokePrompt(Piece):
    template = "fate/_invoke.html"

    title: str
    standing: str
    rolling: bool  # it is this seat's own roll, not an ally's
    urgent: bool
    with_two: str  # what +2 would make of it
    reroll: str | None  # the chance that it is better
    real_dice: bool
    taps: tuple[Tap, ...]
    more_taps: tuple[Tap, ...] | None  # None, like `others`, while they are folded away
    others: tuple[Named, ...] | None
    pay: Move | None  # for any of `others`
    ready: tuple[Choice, ...]


def prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Part]:
    """One for each side that these characters can invoke for, so that the GM has one for a whole Party."""
    for place in (ACTING, OPPOSING):
        yield from for_side(viewer, roll, place, characters)
    if roll.stage is Stage.DECLARED and roll.initiator in characters and roll.fixed != ACTING:
        cancel = viewer.may(
            Cancel.model_validate({"character": roll.initiator, **naming(viewer.state, roll)})
        )
        yield Prompt(f"cancel-{roll.id}", "", (Choice("Call it off", cancel, "costs nothing"),))


def for_side(viewer: Viewer[Own], roll: Roll, place: Place, characters: Sequence[Id]) -> Iterator[Part]:
    state, rollers = viewer.state, roll.rollers
    here = sorted((who for who in characters if is_onstage(state, who)), key=lambda who: who not in rollers)
    team = [who for who in here if place in invoking.places_open_to(state, roll, who)]
    if place == roll.fixed:  # only a boost is left to choose
        team = [who for who in team if who == roll.sides[place].roller and roll.choice_on_offer]
    elif place == OPPOSING and roll.part_of and viewer.seat.is_gm and not (roll.target or state.running):
        return  # the GM has a card for the difficulty already
    if team and roll.stage is Stage.THROWN:
        yield from invoke_card(viewer, roll, place, team)
    helping = viewer.prompt(f"help-{roll.id}-{place}", "", _help(viewer, roll, place, team) if team else ())
    if helping.choices:
        yield helping


def invoke_card(viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id]) -> Iterator[Piece]:
    """Aspects are left out when none can be invoked, and the whole card when it then asks nothing."""
    id, side = f"invoke-{roll.id}-{place}", roll.sides[place]
    if side.roller not in team and viewer.audience.folded(id):
        if viewer.audience.points(_payer(viewer, team)) > 0 or _free(viewer.state, team):
            yield Folded(id, f"Invoke for {_whose(viewer.state, side)}")
        return
    prompt = invoke_prompt(viewer, roll, place, team)
    if prompt.pay or not all(tap.move.reason for tap in prompt.taps):
        yield prompt
    elif prompt.urgent or len(prompt.ready) > 1:
        yield prompt.but(taps=(), more_taps=(), others=())


def invoke_prompt(viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id]) -> InvokePrompt:
    state, side, id = viewer.state, roll.sides[place], f"invoke-{roll.id}-{place}"
    payer, free = _payer(viewer, team), _free(state, team)
    invoke = partial(_invoke, viewer, roll, place)

    def tap(aspect: Aspect) -> Tap:
        card = scene.card(viewer.audience, aspect)
        if aspect.id in free:
            return Tap(card, invoke(free[aspect.id], aspect=aspect.id, free=True), "free")
        return Tap(card, invoke(payer, aspect=aspect.id), "a fate point")

    taps, more_taps = viewer.audience.screenful(
        id, map(tap, _at_hand(viewer, roll, team[0], free)), MOST_CHOICES
    )
    paid = {bonus.aspect for bonus in side.bonuses if bonus.source is Source.PAID_INVOKE}
    unpaid = (
        one for one in scene.each_known(viewer) if one.kind is not AspectKind.BOOST and one.id not in paid
    )
    named = (Named(one.id, f"{one.name} ({state.name(one.on) if one.on else 'scene'})") for one in unpaid)
    first, rest = viewer.audience.screenful(id, named, 1)
    pay = invoke(payer, aspect=first[0].id) if first else None
    rolling, whose = side.roller in team, _whose(state, side)
    two_more = roll.with_side(place, rating=side.rating + invoking.INVOKE).but(choice=None)
    return InvokePrompt(
        id=id,
        title=whose if rolling else f"Invoke for {whose}",
        standing=standing(roll, place),
        rolling=rolling,
        urgent=rolling and side.roller in invoking.unready(holding(state, roll)),
        with_two=comes_to(state, two_more),
        reroll=percent(odds.to_beat(sum(side.dice))) if side.dice else None,
        real_dice=FateSettings.of(state).real_dice,
        taps=taps,
        more_taps=more_taps,
        others=None if rest is None else first + rest,
        pay=None if pay is None or pay.reason else pay,
        ready=tuple(_ready(viewer, roll, team[0])) if rolling and not side.ready else (),
    )


def ways_to_invoke(viewer: Viewer[Own], aspect: Aspect) -> Iterator[Choice]:
    """For each side of a thrown roll that this seat can invoke for."""
    state = viewer.state
    here = [who for who in viewer.characters if is_onstage(state, who)]
    for roll in (roll for roll in state.own.every_roll.values() if roll.stage is Stage.THROWN):
        for place in (ACTING, OPPOSING):
            team = [who for who in here if place in invoking.places_open_to(state, roll, who)]
            if viewer.seat.is_gm and place == OPPOSING and roll.target is None:
                team = team or [POOL]
            if team:
                yield from _ways(
                    viewer, roll, place, sorted(team, key=lambda who: who not in roll.rollers), aspect
                )


def _ways(
    viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id], aspect: Aspect
) -> Iterator[Choice]:
    side, holder = roll.sides[place], _free(viewer.state, team).get(aspect.id)
    whose, invoker = _whose(viewer.state, side), holder or _payer(viewer, team)
    fields = {"aspect": aspect.id, "free": True} if holder else {"aspect": aspect.id}
    cost = "free" if holder else "a fate point"
    yield Choice(f"+2 for {whose}", _invoke(viewer, roll, place, invoker, **fields), cost, "primary")
    if side.dice:
        reroll = _invoke(viewer, roll, place, invoker, benefit="reroll", **fields)
        yield Choice(f"Reroll for {whose}", reroll, cost)


def _invoke(viewer: Viewer[Own], roll: Roll, place: Place, invoker: Id, /, **fields: object) -> Move:
    character = {} if invoker == POOL else {"character": invoker}
    given = {"side": _SIDES[place], **naming(viewer.state, roll), **character, **fields}
    return viewer.may(invoking.Invoke.model_validate(given))


def _whose(state: FateState, side: Side) -> str:
    return state.name(side.roller) if side.roller else "the difficulty"


def _payer(viewer: Viewer[Own], team: Sequence[Id]) -> Id:
    return next((who for who in team if who == POOL or viewer.audience.points(who) > 0), team[0])


def _free(state: FateState, team: Sequence[Id]) -> dict[Id, Id]:
    """For each aspect on which the team has a free invoke, who would use it."""
    users = {purse: who for who in reversed(team) for purse in aspects.purses(state, who)}
    held = state.own.free_invokes.items()
    return {aspect: users[one] for aspect, holders in held for one in reversed(holders) if one in users}


def _at_hand(viewer: Viewer[Own], roll: Roll, lead: Id, free: Collection[Id]) -> Iterator[Aspect]:
    """Those with a free invoke, then one's own, then the scene's and the rollers'."""
    state, near = viewer.state, {None, lead, *roll.rollers}
    bearers = near | {found.on for aspect in free if (found := aspects.lookup(state, aspect))}
    in_order = sorted(
        filter(bearers.__contains__, (None, *scene.onstage(state))), key=lambda who: who != lead
    )
    for who in in_order if free else ():
        yield from (one for one in aspects.on(state, who) if one.id in free and scene.in_view(viewer, one))
    for who in filter(near.__contains__, in_order):
        lasting = (one for one in scene.each_known_on(viewer, who) if one.kind is not AspectKind.BOOST)
        yield from (one for one in lasting if one.id not in free)


def _ready(viewer: Viewer[Own], roll: Roll, who: Id) -> Iterator[Choice]:
    fields: dict[str, object] = {"character": who, **naming(viewer.state, roll)}
    if roll.part_of:  # `step` does not follow it
        fields["changes"] = roll.changes
    stand = viewer.may(invoking.Ready.model_validate(fields))
    yield Choice("Let it stand", stand, comes_to(viewer.state, roll), "primary", key="r")
    if who == roll.initiator and (choice := roll.choice_on_offer):
        label = "Trade a shift for a boost" if choice == "boost" else "Succeed at a cost"
        move = viewer.may(invoking.Ready.model_validate({**fields, choice: True}))
        yield Choice(label, move, comes_to(viewer.state, roll.but(choice=choice)))


def _help(viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id]) -> Iterator[Choice]:
    state, side = viewer.state, roll.sides[place]
    if side.roller is None or side.skill is None or place == roll.fixed:
        return
    cost = "+1, for the next Turn" if state.running else "+1"
    busy = {*roll.rollers, *roll.helpers}
    for who in team:
        if who not in busy and teamwork.can_help(state, who, side.skill):
            fields = {"character": who, "helps": side.roller, **naming(state, roll)}
            move = viewer.may(teamwork.Help.model_validate(fields))
            yield Choice(f"{state.name(who)} helps {state.name(side.roller)}", move, cost)
