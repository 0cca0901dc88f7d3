"""Starting a contest, the GM's say in it, and its end."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import calls, characters, setup
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import afterwards, aspects, points, roll, side_rolls
from app.rules.fate.contest_state import Contender, Contest, Lane
from app.rules.fate.limits import VICTORIES
from app.rules.fate.presets import Kind
from app.rules.fate.state import FateGame, FateState, contest_of, with_contest
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Party, Setup
from app.rules.values import Id, Name, Number, Text, Words

Needed = Annotated[int, Field(ge=1, le=VICTORIES)]
Victories = Annotated[int, Field(ge=0, le=VICTORIES)]
Why = Literal["won", "called", "conflict"]


class ContestStarted(Event, type="fate.contest_started"):
    id: Id
    objective: Annotated[Text, Words("A contest's objective")]
    sides: Annotated[tuple[Contender, ...], Field(min_length=2, max_length=limits.IN_CONFLICT + 1)]
    needed: Needed

    def apply(self, state: FateState) -> FateState:
        contest = Contest(self.id, self.objective, self.sides, self.needed, (0,) * len(self.sides))
        return state.with_own(contest=contest)


class VictoriesSet(Event, type="fate.victories_set"):
    lane: Lane
    victories: Victories

    def apply(self, state: FateState) -> FateState:
        victories = list(contest_of(state).victories)
        victories[self.lane] = self.victories
        return with_contest(state, victories=tuple(victories))


class TwistAnswered(Event, type="fate.twist_answered"):
    def apply(self, state: FateState) -> FateState:
        return with_contest(state, twist=False)


class ContestEnded(Event, type="fate.contest_ended"):
    winner: Lane | None
    why: Why

    def apply(self, state: FateState) -> FateState:
        last = state.own.last_roll
        return with_contest(
            state, ended_at=state.seq, winner=self.winner, twist=False, final_roll=last.id if last else None
        )


class ContestPutAway(Event, type="fate.contest_put_away"):
    def apply(self, state: FateState) -> FateState:
        return with_contest(state, put_away=True)


class ContenderForm(setup.PartyForm):
    difficulty: Number | None = Field(None, description="This Party's own, in place of the contest's.")


class StartContest(Command):
    """Start a contest between two or more Parties, or Parties and a situation."""

    roles = GM_ONLY
    deed = "starting the contest"

    type: Literal["contest.start"] = "contest.start"
    objective: Text
    parties: Annotated[list[ContenderForm], Field(min_length=1, max_length=limits.IN_CONFLICT)]
    victories: Needed = Field(3, description="How many win it.")
    situation: Name | None = Field(None, description="A side whose result is always the `difficulty`.")
    difficulty: Number | None = Field(None, description="With no situation, each Party rolls against it.")

    def run(self, game: FateGame) -> Id:
        sides = self._sides()
        members = [who for side in sides for who in side.characters]
        _check(game, sides, members)
        if game.state.running:
            raise AgainstRules("conflict_running", "End the conflict first.")
        if game.state.own.running_contest:
            raise AgainstRules("contest_running", "One contest runs at a time. End this one first.")
        if game.state.own.roll:
            raise AgainstRules("roll_open", "Finish or cancel the open roll first.")
        for who in members:
            setup.unhide(game, who)
        afterwards.lapse(game)
        for call in game.state.play.calls.values():
            if call.ended_at is not None:
                game.record(calls.CallPutAway(call.id))
        started = ContestStarted(game.new_id(), self.objective, sides, self.victories)
        game.record(started)
        return started.id

    def _sides(self) -> tuple[Contender, ...]:
        sides = [Contender(one.name, tuple(one.characters), one.difficulty) for one in self.parties]
        own = [side.difficulty is not None for side in sides]
        if self.situation:
            if self.difficulty is None or any(own):
                raise Invalid("A situation needs a difficulty, which is the only one in its contest.")
            return *sides, Contender(self.situation, (), self.difficulty)
        if self.difficulty is None and any(own) and not all(own):
            raise Invalid("Give every Party a difficulty, or none.")
        return tuple(
            side.but(difficulty=self.difficulty) if side.difficulty is None else side for side in sides
        )


class SetVictories(Command):
    """Set a side's victories. With enough of them, it wins."""

    roles = GM_ONLY
    deed = "setting the victories"

    type: Literal["contest.score"] = "contest.score"
    party: Name
    victories: Victories

    def run(self, game: FateGame) -> None:
        lane = _lane(running(game), self.party)
        game.record(VictoriesSet(lane, self.victories))
        end_if_won(game, lane)


class AddTwist(Command):
    """After a tie, put the twist on the scene as an aspect. With no name, do without one."""

    roles = GM_ONLY
    deed = "the twist"

    type: Literal["contest.twist"] = "contest.twist"
    name: Name | None = None

    def run(self, game: FateGame) -> Id | None:
        if not running(game).twist:
            raise AgainstRules("not_asked", "No tie is calling for a twist.")
        if self.name:
            aspects.require_room(game.state)
        game.record(TwistAnswered())
        return aspects.place(game, self.name, None, ()) if self.name else None


class EndContest(Command):
    """End the contest now. Its open rolls lapse."""

    roles = GM_ONLY
    deed = "ending the contest"

    type: Literal["contest.end"] = "contest.end"
    winner: Name | None = Field(None, description="A Party's name, or the situation's.")

    def run(self, game: FateGame) -> None:
        contest = running(game)
        end(game, _lane(contest, self.winner) if self.winner else None, "called")


class Escalate(Command):
    """Turn the contest into a conflict, with the same objective and sides."""

    roles = GM_ONLY
    deed = "turning the contest into a conflict"

    type: Literal["contest.escalate"] = "contest.escalate"
    kind: Kind = "physical"

    def run(self, game: FateGame) -> Id:
        contest = running(game)
        if any(one.part_of != contest.id for one in game.state.own.open_rolls.values()):
            raise AgainstRules("roll_open", "Finish or cancel the roll that is outside the contest first.")
        parties = tuple(Party(side.name, side.characters) for side in contest.sides if side.characters)
        situation = next((side.name for side in contest.sides if not side.characters), None)
        end(game, None, "conflict")
        return setup.start(game, Setup(game.new_id(), contest.objective, parties, situation, self.kind))


def running(game: FateGame) -> Contest:
    contest = game.state.own.running_contest
    if contest is None:
        raise AgainstRules("no_contest", "No contest is running.")
    return contest


def end_if_won(game: FateGame, lane: int) -> None:
    contest = contest_of(game.state)
    if contest.victories[lane] >= contest.needed:
        end(game, lane, "won")


def end(game: FateGame, winner: int | None, why: Why) -> None:
    """What is owed for invokes is paid now, or else when the conflict that follows ends."""
    for opened in side_rolls.parts_of(game.state, contest_of(game.state).id):
        roll.drop(game, opened)
    game.record(ContestEnded(winner, why))
    if why != "conflict":
        points.pay_what_is_owed(game)


def put_away(game: FateGame, why: Why) -> None:
    """Play has moved on, to a conflict or another scene."""
    if game.state.own.running_contest:
        end(game, None, why)
    if (contest := game.state.own.contest) and not contest.put_away:
        game.record(ContestPutAway())


def _lane(contest: Contest, name: str) -> int:
    for lane, side in enumerate(contest.sides):
        if side.name == name:
            return lane
    raise Unknown("side in this contest")


def _check(game: FateGame, sides: tuple[Contender, ...], members: list[Id]) -> None:
    if len(members) > limits.IN_CONFLICT:
        raise AgainstRules("limit", f"A contest holds at most {limits.IN_CONFLICT} characters.")
    for who, times in Counter(members).items():
        characters.require_in_play(game.character(who))
        if times > 1:
            raise Invalid(f"{game.state.name(who)} can be in one Party only, and once.")
    if len(sides) < 2:
        raise AgainstRules("no_opposition", "A contest needs opposition: a second Party, or a situation.")
    if len({side.name for side in sides}) < len(sides):
        raise Invalid("Each Party, and the situation, needs a name of its own.")
