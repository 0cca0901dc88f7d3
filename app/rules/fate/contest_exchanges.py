"""An exchange of a contest: each side rolls, all the dice fall together, and the best result scores."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.call_state import Total
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import contest_risks, contests, invoking, side_rolls, teamwork
from app.rules.fate.contest_risks import ExchangeForfeited, legs
from app.rules.fate.contest_state import Contest, Effort, Lane
from app.rules.fate.presets import in_force
from app.rules.fate.roll import DiceFell, Rolling, counted_helpers, fate_dice
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    Action,
    Attempt,
    Bonus,
    FateGame,
    FateState,
    Outcome,
    Roll,
    Shifts,
    Side,
    Source,
    Stage,
    as_rating,
    contest_of,
    storing,
    with_contest,
)
from app.rules.refusal import AgainstRules
from app.rules.values import CharacterId, Id, Value


class ContestRollMade(Event, type="fate.contest_roll_made"):
    character: CharacterId


class ExchangeThrown(Event, type="fate.exchange_thrown"):
    sides: tuple[Side, ...]

    def apply(self, state: FateState) -> FateState:
        rolls = {roll.initiator: roll for roll in legs(state).values()}
        for side in self.sides:
            roll = rolls[side.roller or ""]
            state = DiceFell((side, roll.sides[OPPOSING])).apply(side_rolls.holding(state, roll))
        return state


class Mark(Value):
    lane: Lane
    to_beat: Total


class StandingsMoved(Event, type="fate.standings_moved"):
    """A result has changed, so every side has a new one to beat, and is asked again."""

    marks: tuple[Mark, ...]
    changes: Shifts

    def apply(self, state: FateState) -> FateState:
        rolls = legs(state)
        for mark in self.marks:
            roll = rolls[mark.lane].with_side(OPPOSING, rating=as_rating(mark.to_beat))
            state = _keeping(state, roll.with_side(ACTING, ready=False).but(changes=self.changes))
        return with_contest(state, changes=self.changes)


class ExchangeDecided(Event, type="fate.exchange_decided"):
    lane: Lane | None  # of the side that wins it
    victories: Annotated[int, Field(ge=0, le=2)]
    twist: bool

    def apply(self, state: FateState) -> FateState:
        contest, rolls = contest_of(state), legs(state)
        for roll in rolls.values():
            state = _keeping(state, roll.but(stage=Stage.DECIDED))
        closed = {roll.id for roll in rolls.values()}
        others = {id: roll for id, roll in state.own.side_rolls.items() if id not in closed}
        return with_contest(
            state.with_own(side_rolls=others, in_hand=None),
            victories=tuple(
                had + self.victories * (lane == self.lane) for lane, had in enumerate(contest.victories)
            ),
            exchange=contest.exchange + 1,
            risked=(),
            forfeited=(),
            changes=0,
            efforts=tuple(_effort(rolls.get(lane)) for lane in range(len(contest.sides))),
            scored=None if self.lane is None else (self.lane, self.victories),
            twist=self.twist,
        )


class InExchange(Command):
    character: Id
    exchange: int | None = Field(None, description="The contest's. Refused as `stale` if it has moved on.")

    def lane(self, game: FateGame) -> int:
        """The character's side, if it has yet to roll."""
        name, contest = game.controlled(self.character).name, contests.running(game)
        if self.character not in contest.lanes:
            raise AgainstRules("not_in_contest", f"{name} is not in the contest.")
        if self.exchange not in (None, contest.exchange):
            raise AgainstRules("stale", "That exchange is over, so nothing was done. Look again.")
        contest_risks.require_yet_to_roll(game.state, self.character)
        lane = contest.lanes[self.character]
        for roll in contest_risks.under_way(game.state):
            if contest.lanes[roll.initiator] == lane:
                trying = game.state.name(roll.initiator)
                raise AgainstRules("roll_open", f"{trying}'s try for an advantage must be settled first.")
        return lane


class RollInContest(InExchange, Rolling):
    """Make this exchange's roll for the character's side. The dice fall when every side has."""

    deed = "{}'s roll in the contest"

    type: Literal["contest.roll"] = "contest.roll"
    teamwork: bool = Field(False, description="Everyone on the side who can help adds +1.")

    def run(self, game: FateGame) -> Id:
        lane, contest = self.lane(game), contest_of(game.state)
        side = self.side(game)
        side = side.but(bonuses=tuple(one for one in side.bonuses if one.by not in contest.forfeited))
        if self.teamwork:
            helping = (Bonus(Source.TEAMWORK, who, "Teamwork", 1) for who in helpers(game.state, side))
            side = side.but(bonuses=(*side.bonuses, *helping))
        made = side_rolls.begin(
            game,
            contest.id,
            Attempt(self.character, Action.OVERCOME),
            (side, Side(None, rating=contest.sides[lane].difficulty or 0)),
            fixed=OPPOSING if contest.is_direct else None,
            held=True,
        )
        game.record(ContestRollMade(self.character))
        return made


class Forfeit(InExchange):
    """Have the character's side sit this exchange out."""

    deed = "{}'s forfeit"

    type: Literal["contest.forfeit"] = "contest.forfeit"

    def run(self, game: FateGame) -> None:
        lane = self.lane(game)
        game.record(ExchangeForfeited(tuple(contest_of(game.state).able(lane))))


def helpers(state: FateState, side: Side) -> list[Id]:
    """Those of the roller's side who could add +1, and have not."""
    contest, roller, skill = contest_of(state), side.roller or "", side.skill or ""
    pledged = [bonus.by for bonus in side.bonuses if bonus.source is Source.EARLIER_TEAMWORK]
    others = (who for who in contest.able(contest.lanes[roller]) if who != roller and who not in pledged)
    able = [who for who in others if teamwork.can_help(state, who, skill)]
    return list(counted_helpers(state, roller, skill, [*pledged, *able])[len(pledged) :])


def yet_to_roll(state: FateState) -> list[int]:
    contest, rolled = contest_of(state), legs(state)
    return [lane for lane in range(len(contest.sides)) if lane not in rolled and contest.able(lane)]


def waiting(state: FateState) -> list[tuple[Id, str]]:
    """Any one of a side may roll for it, once its advantages are settled."""
    contest = state.own.running_contest
    if contest is None:
        return []
    busy = {contest.lanes[roll.initiator] for roll in contest_risks.under_way(state)}
    return [(who, "contest") for lane in yet_to_roll(state) if lane not in busy for who in contest.able(lane)]


def result(state: FateState, rolls: Mapping[int, Roll]) -> ExchangeDecided:
    """What the exchange comes to, with these rolls."""
    contest, preset = contest_of(state), in_force(state)
    by_total = contest.is_direct or preset.contest_compares_totals
    scores = {lane: roll.sides[ACTING].total if by_total else roll.shifts for lane, roll in rolls.items()}
    scores |= _situations(contest)
    if not scores:
        return ExchangeDecided(None, 0, twist=False)
    best, *rest = sorted(scores, key=lambda lane: -scores[lane])
    if rest and scores[rest[0]] == scores[best]:
        return ExchangeDecided(None, 0, twist=True)
    if contest.is_direct:
        style = bool(rest) and Outcome.of(scores[best] - scores[rest[0]]) is Outcome.STYLE
    else:
        stylish = [lane for lane, roll in rolls.items() if roll.outcome is Outcome.STYLE]
        style = stylish == [best] if preset.contest_style_is_sole else best in stylish
    return ExchangeDecided(best, 2 if style else 1, twist=False)


def carry_on(game: FateGame) -> None:
    if not game.state.own.running_contest or yet_to_roll(game.state) or contest_risks.under_way(game.state):
        return
    _throw(game)
    state = game.state
    contest, rolls = contest_of(state), legs(state)
    unopposed = contest.is_direct and len(rolls) + len(_situations(contest)) < 2
    if not unopposed and any(invoking.unready(side_rolls.holding(state, roll)) for roll in rolls.values()):
        return
    decided = result(state, rolls)
    game.record(decided)
    if decided.lane is not None:
        contests.end_if_won(game, decided.lane)


def _throw(game: FateGame) -> None:
    """The dice fall if they have not, and each side learns what it has to beat."""
    waiting_sides = [roll.sides[ACTING] for _, roll in sorted(legs(game.state).items()) if not roll.thrown]
    if waiting_sides:
        game.record(ExchangeThrown(tuple(one.but(dice=one.dice or fate_dice(game)) for one in waiting_sides)))
    contest, rolls = contest_of(game.state), legs(game.state)
    changes = max((roll.changes for roll in rolls.values()), default=0)
    totals = {lane: roll.sides[ACTING].total for lane, roll in rolls.items()} | _situations(contest)

    def to_beat(lane: int) -> int:
        if not contest.is_direct:
            return rolls[lane].sides[OPPOSING].rating
        return max((total for other, total in totals.items() if other != lane), default=0)

    if waiting_sides or changes != contest.changes:
        game.record(StandingsMoved(tuple(Mark(lane, to_beat(lane)) for lane in rolls), changes))


def _situations(contest: Contest) -> dict[int, int]:
    return {lane: side.difficulty or 0 for lane, side in enumerate(contest.sides) if not side.characters}


def _keeping(state: FateState, roll: Roll) -> FateState:
    """With the roll changed, also where it is the last that was thrown."""
    last = state.own.last_roll
    return storing(state, roll).with_own(last_roll=roll if last and last.id == roll.id else last)


def _effort(roll: Roll | None) -> Effort | None:
    if roll is None:
        return None
    side = roll.sides[ACTING]
    return Effort(roll.initiator, side.skill or "", side.dice or (), side.total)
