"""Contests, and attacks on several targets."""

from app.rules.fate import contest_exchanges, contest_risks, contests, spreads
from app.rules.fate.contest_state import Contender
from app.rules.fate.state import ACTING, contest_of, open_roll
from app.rules.fate.state import FateState as State
from app.views.fate import race
from app.views.fate.ladder import rated
from app.views.fate.sentences.rolls import attempted, faces, working
from app.views.line import Line, public, tells
from app.views.words import listed, saying, signed


def score(state: State) -> str:
    contest = contest_of(state)
    return ", ".join(f"{side.name} {had}" for side, had in zip(contest.sides, contest.victories, strict=True))


def ending(event: contests.ContestEnded, state: State) -> str:
    contest = contest_of(state)
    if event.winner is not None:
        how = f"goes to {contest.sides[event.winner].name}"
    else:
        how = "turns into a conflict" if event.why == "conflict" else "ends with no winner"
    return f"The contest “{contest.objective}” {how}: {score(state)}."


@tells(contests.ContestStarted)
def _started(event: contests.ContestStarted, before: State, after: State) -> Line:
    def named(side: Contender) -> str:
        if not side.characters:
            return f"{side.name}, at {rated(side.difficulty or 0)}"
        facing = "" if side.difficulty is None else f", facing {rated(side.difficulty)}"
        return f"{side.name} ({listed(map(after.name, side.characters), most=8)}{facing})"

    sides = " against ".join(map(named, event.sides))
    return public(f"A contest: “{event.objective}”. {sides}. The first to {event.needed} wins.", "heading")


@tells(contests.VictoriesSet)
def _set(event: contests.VictoriesSet, before: State, after: State) -> Line:
    return public(f"The GM sets the victories: {score(after)}.")


@tells(contests.TwistAnswered)
def _twist(event: contests.TwistAnswered, before: State, after: State) -> Line:
    return public("The GM has dealt with the twist.", "silent")


@tells(contests.ContestEnded)
def _ended(event: contests.ContestEnded, before: State, after: State) -> Line:
    return public(ending(event, after), "heading")


@tells(contests.ContestPutAway)
def _put_away(event: contests.ContestPutAway, before: State, after: State) -> Line:
    return public("Play moves on from the contest.", "silent")


@tells(contest_risks.AdvantageRisked)
def _risked(event: contest_risks.AdvantageRisked, before: State, after: State) -> Line:
    roll = open_roll(after)
    return public(attempted(after, roll.attempt, roll.sides))


@tells(contest_risks.ExchangeForfeited)
def _forfeited(event: contest_risks.ExchangeForfeited, before: State, after: State) -> Line:
    names = listed(map(after.name, event.characters), most=8)
    return public(f"{names} {'forfeit' if event.characters[1:] else 'forfeits'} this exchange.", "result")


@tells(contest_exchanges.ContestRollMade)
def _made(event: contest_exchanges.ContestRollMade, before: State, after: State) -> Line:
    contest, roll = contest_of(after), open_roll(after)
    party = contest.sides[contest.lanes[event.character]].name
    helped = f", helped by {listed(map(after.name, roll.helpers), most=4)}" if roll.helpers else ""
    skill = roll.sides[ACTING].skill
    return public(f"{after.name(event.character)} will roll {skill} for {party}{helped}.", "aside")


@tells(contest_exchanges.ExchangeThrown)
def _thrown(event: contest_exchanges.ExchangeThrown, before: State, after: State) -> Line:
    text = " ".join(working(after, side) for side in event.sides)
    return public(text, "result").but(dice=faces(*(side.dice for side in event.sides)))


@tells(contest_exchanges.StandingsMoved)
def _moved(event: contest_exchanges.StandingsMoved, before: State, after: State) -> Line:
    return public("The sides compare their results.", "silent")


@tells(contest_exchanges.ExchangeDecided)
def _decided(event: contest_exchanges.ExchangeDecided, before: State, after: State) -> Line:
    contest = contest_of(before)
    return public(f"Exchange {contest.exchange}: {race.scoring(contest, event)}. {score(after)}.", "result")


@tells(spreads.SpreadDeclared)
def _spread(event: spreads.SpreadDeclared, before: State, after: State) -> Line:
    spread, roll = event.spread, open_roll(after)
    whom = "several at once"
    if spread.zone:
        whom = f"everyone in {spread.zone} ({listed(map(after.name, spread.targets), most=8)})"
    text = f"{after.name(spread.character)} attacks {whom} with {roll.sides[ACTING].skill}"
    return public(saying(text, roll.attempt.text))


@tells(spreads.ShiftsShared)
def _shared(event: spreads.ShiftsShared, before: State, after: State) -> Line:
    name = after.name(event.character)
    shares = listed(f"{signed(one.shifts)} at {after.name(one.target)}" for one in event.shares)
    return public(f"{name}'s attack comes to {shares or 'nothing'}.", "result")


@tells(spreads.SpreadEnded)
def _spread_ended(event: spreads.SpreadEnded, before: State, after: State) -> Line:
    return public("The attack on several is over.", "silent")
