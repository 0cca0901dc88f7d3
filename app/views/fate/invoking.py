"""While a roll is open: aspects to tap, help to give, and letting the result stand."""

from collections.abc import Iterator, Sequence

from app.rules.fate import aspects, invoking, teamwork
from app.rules.fate.presets import in_force
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Aspect,
    AspectKind,
    FateSettings,
    Own,
    Place,
    Roll,
    Source,
    Stage,
)
from app.rules.values import Id, Value
from app.views.fate import odds, scene
from app.views.fate.ladder import meaning, standing
from app.views.part import Choice, Move, Named, Part, Piece, Prompt
from app.views.viewer import Viewer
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
    others: tuple[Named, ...]
    pay: Move | None  # for any of `others`
    ready: tuple[Choice, ...]


def prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Part]:
    """One for each side that these characters can invoke for, so that the GM has one for a whole Party."""
    state = viewer.state
    present = set(scene.onstage(state))
    here = sorted((who for who in characters if who in present), key=lambda who: who not in roll.rollers)
    for place in (ACTING, OPPOSING):
        team = [who for who in here if place in invoking.places_open_to(state, roll, who)]
        if team and roll.stage is Stage.THROWN:
            yield from worth_showing(invoke_prompt(viewer, roll, place, team))
        if helping := tuple(_help(viewer, roll, place, team)):
            yield Prompt(f"help-{roll.id}-{place}", "", helping)
    if roll.stage is Stage.DECLARED and roll.initiator in characters:
        cancel = Choice("Call it off", viewer.may("roll.cancel", character=roll.initiator), "costs nothing")
        yield Prompt(f"cancel-{roll.id}", "", (cancel,))


def worth_showing(prompt: InvokePrompt) -> Iterator[InvokePrompt]:
    """Aspects are left out when none can be invoked, and the whole card when it then asks nothing."""
    if prompt.pay or not all(tap.move.reason for tap in prompt.taps):
        yield prompt
    elif prompt.urgent or len(prompt.ready) > 1:
        yield prompt.but(taps=(), others=())


def invoke_prompt(viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id]) -> InvokePrompt:
    state, side = viewer.state, roll.sides[place]
    payer = next((who for who in team if who == POOL or viewer.audience.points(who) > 0), team[0])
    holdings = {purse: who for who in reversed(team) for purse in aspects.purses(state, who)}
    at_hand = {None, team[0], *roll.rollers}

    def invoke(invoker: Id, **fields: object) -> Move:
        character = {} if invoker == POOL else {"character": invoker}
        return viewer.may("roll.invoke", None, side=_SIDES[place], **character, **fields)

    def free_for(aspect: Aspect) -> Id | None:
        return next((holdings[one] for one in aspects.holders(state, aspect.id) if one in holdings), None)

    def tap(aspect: Aspect) -> Tap:
        card, holder = scene.card(viewer.audience, aspect), free_for(aspect)
        if holder:
            return Tap(card, invoke(holder, aspect=aspect.id, free=True), "free")
        return Tap(card, invoke(payer, aspect=aspect.id), "a fate point")

    known = [one for one in scene.known_in_play(viewer) if one.kind is not AspectKind.BOOST or free_for(one)]
    near = [aspect for aspect in known if aspect.on in at_hand or free_for(aspect)]
    near.sort(key=lambda aspect: (not free_for(aspect), aspect.on != team[0]))
    paid = {bonus.aspect for bonus in side.bonuses if bonus.source is Source.PAID_INVOKE}
    others = [one for one in known if one.kind is not AspectKind.BOOST and one.id not in paid]
    pay = invoke(payer, aspect=others[0].id) if others else None
    rolling, whose = side.roller in team, state.name(side.roller) if side.roller else "the difficulty"
    two_more = roll.with_side(place, rating=side.rating + invoking.INVOKE).but(choice=None)
    return InvokePrompt(
        id=f"invoke-{roll.id}-{place}",
        title=whose if rolling else f"Invoke for {whose}",
        standing=standing(roll, place),
        rolling=rolling,
        urgent=rolling and side.roller in invoking.unready(state),
        with_two=meaning(two_more, in_force(state)),
        reroll=percent(odds.to_beat(sum(side.dice))) if side.dice else None,
        real_dice=FateSettings.of(state).real_dice,
        taps=tuple(map(tap, near)),
        others=tuple(
            Named(one.id, f"{one.name} ({state.name(one.on) if one.on else 'scene'})") for one in others
        ),
        pay=None if pay is None or pay.reason else pay,
        ready=tuple(_ready(viewer, roll, team[0])) if rolling and not side.ready else (),
    )


def _ready(viewer: Viewer[Own], roll: Roll, who: Id) -> Iterator[Choice]:
    preset, stand = in_force(viewer.state), viewer.may("roll.ready", character=who)
    yield Choice("Let it stand", stand, meaning(roll, preset), "primary", key="r")
    if who == roll.initiator and (choice := roll.choice_on_offer):
        label = "Trade a shift for a boost" if choice == "boost" else "Succeed at a cost"
        move = viewer.may("roll.ready", None, character=who, **{str(choice): True})
        yield Choice(label, move, meaning(roll.but(choice=choice), preset))


def _help(viewer: Viewer[Own], roll: Roll, place: Place, team: Sequence[Id]) -> Iterator[Choice]:
    state, side = viewer.state, roll.sides[place]
    if side.roller is None or side.skill is None:
        return
    cost = "+1, for the next Turn" if state.running else "+1"
    for who in team:
        if who not in (*roll.rollers, *roll.helpers) and teamwork.can_help(state, who, side.skill):
            move = viewer.may("roll.help", character=who, helps=side.roller)
            yield Choice(f"{state.name(who)} helps {state.name(side.roller)}", move, cost)
