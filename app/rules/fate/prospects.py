"""What a side could still make of a roll whose dice have fallen, with the invokes that it can afford."""

from itertools import islice

from app.rules.fate import aspects, contest_exchanges, contest_risks, defending, outcomes
from app.rules.fate.invoking import INVOKE
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Action,
    Aspect,
    AspectKind,
    FateState,
    Place,
    Roll,
    Source,
    contest_of,
    is_players,
    parties_of,
)
from app.rules.values import Id

_BEST_DICE = 4


def could_better(state: FateState, roll: Roll, place: Place) -> bool:
    """For the roll in hand. A reroll counts as an average one, unless it could keep its roller in."""
    invokes = 0 if place == roll.fixed else affordable(state, roll, place)
    contest = state.own.running_contest
    is_leg = roll.held and contest is not None and roll.part_of == contest.id
    if not invokes or roll.secret or (roll.held and not is_leg):  # there is no result to go by
        return bool(invokes)
    hoped = _improved(roll, place, invokes, reroll=0)
    if is_leg:
        return _in_contest(state, hoped) > _in_contest(state, roll)
    if place == ACTING:
        return _success(hoped) > _success(roll)
    if roll.attempt.action is not Action.ATTACK:
        return _success(hoped) < _success(roll)
    most = defending.endurance(state, roll.rollers[OPPOSING])
    if outcomes.hit(roll) > most:
        return outcomes.hit(_improved(roll, place, invokes, reroll=_BEST_DICE)) <= most
    return outcomes.hit(hoped) < outcomes.hit(roll)


def affordable(state: FateState, roll: Roll, place: Place) -> int:
    """How many invokes the roller and their Party could make: free ones, and one paid on each aspect."""
    team, everyone = _team(state, roll.rollers[place]), state.play.characters
    seats = {state.controller(who) for who in team}

    def in_reach(aspect: Aspect) -> bool:
        offstage = aspect.on and (everyone[aspect.on].hidden or everyone[aspect.on].retired)
        return not offstage and any(aspects.known_to(state, aspect, seat) for seat in seats)

    purses = {purse for who in team for purse in aspects.purses(state, who)}
    held = (id for id, holders in state.own.free_invokes.items() for holder in holders if holder in purses)
    free = sum(1 for id in held if (aspect := aspects.lookup(state, id)) and in_reach(aspect))
    accounts = {who if is_players(state, who) else POOL for who in team}
    points = sum(max(0, state.play.points.get(account, 0)) for account in accounts)
    paid = {bonus.aspect for bonus in roll.sides[place].bonuses if bonus.source is Source.PAID_INVOKE}
    unpaid = (
        one for one in aspects.everywhere(state) if one.kind is not AspectKind.BOOST and one.id not in paid
    )
    return free + len(list(islice(filter(in_reach, unpaid), points)))


def _team(state: FateState, roller: Id) -> list[Id]:
    members = parties_of(state)
    present = state.conflict.present if state.running else members
    return [who for who in present if members[who] == members[roller]] if roller in members else [roller]


def _improved(roll: Roll, place: Place, invokes: int, reroll: int) -> Roll:
    """With the first invoke spent on a reroll that comes to so much, if that beats +2."""
    side = roll.sides[place]
    first = max(INVOKE, reroll - sum(side.dice)) if side.dice else INVOKE
    return roll.with_side(place, rating=side.rating + first + INVOKE * (invokes - 1))


def _success(roll: Roll) -> int:
    """0 for a failure, 1 for a tie or a mere boost, 2 for what the roller was after. Style is no better."""
    if roll.shifts < 0:
        return 0
    if roll.attempt.action is Action.ATTACK:
        return 2 if roll.force else 1
    return 2 if roll.shifts or roll.attempt.known_aspect else 1


def _in_contest(state: FateState, leg: Roll) -> int:
    """1 for winning the exchange, 0 for a twist, and less for each victory that goes to another side."""
    lane = contest_of(state).lanes[leg.initiator]
    decided = contest_exchanges.result(state, {**contest_risks.legs(state), lane: leg})
    return 1 if decided.lane == lane else -decided.victories
