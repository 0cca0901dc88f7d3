"""A countdown is a row of boxes. When the last is marked, its outcome happens."""

from typing import Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.scenery import Boxes, Countdown, Marks
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import State
from app.rules.values import Id, Name, OptionalText, without


class CountdownWritten(Event, type="countdown.written"):
    countdown: Countdown

    def apply(self, state: State) -> State:
        return _with(state, self.countdown)


class CountdownMarked(Event, type="countdown.marked"):
    countdown: Id
    marked: Marks

    def apply(self, state: State) -> State:
        now = state.play.countdowns[self.countdown].but(marked=self.marked)
        return _with(state, now.but(secret=False) if now.is_full else now)


class CountdownRemoved(Event, type="countdown.removed"):
    countdown: Id

    def apply(self, state: State) -> State:
        return state.with_play(countdowns=without(state.play.countdowns, self.countdown))


class CountdownForm(Form):
    name: Name
    boxes: Boxes
    each_round: bool = Field(False, description="Mark a box as each Round ends.")
    outcome: OptionalText = Field("", description="What happens when the last box is marked.")
    secret: bool = Field(False, description="Keep the outcome from the players until it happens.")

    def countdown(self, game: Game) -> Countdown:
        return Countdown(game.new_id(), self.name, self.boxes, 0, self.each_round, self.outcome, self.secret)


class AddCountdown(Command, CountdownForm):
    """Start a countdown. It outlasts scenes until it is full."""

    roles = GM_ONLY
    deed = "the new countdown"

    type: Literal["countdown.add"] = "countdown.add"

    def run(self, game: Game) -> Id:
        require_room(len(game.state.play.countdowns) + 1)
        countdown = self.countdown(game)
        game.record(CountdownWritten(countdown))
        return countdown.id


class UpdateCountdown(Command):
    """Change a countdown. What is left out stays as it is."""

    roles = GM_ONLY
    deed = "the change to the countdown"

    type: Literal["countdown.update"] = "countdown.update"
    countdown: Id
    name: Name | None = None
    boxes: Boxes | None = None
    each_round: bool | None = None
    outcome: OptionalText | None = None
    secret: bool | None = None

    def run(self, game: Game) -> None:
        was = _find(game, self.countdown)
        now = was.updated(
            name=self.name or was.name,
            boxes=self.boxes or was.boxes,
            each_round=was.each_round if self.each_round is None else self.each_round,
            outcome=was.outcome if self.outcome is None else self.outcome,
            secret=was.secret if self.secret is None else self.secret,
        )
        if now.boxes != was.boxes and now.is_full:
            raise Invalid(f"It needs more boxes than the {was.marked} marked. Clear some marks first.")
        if now is not was:
            game.record(CountdownWritten(now))


class MarkCountdown(Command):
    """Mark the next box, or set how many are marked."""

    roles = GM_ONLY
    deed = "marking the countdown"

    type: Literal["countdown.mark"] = "countdown.mark"
    countdown: Id
    marked: Marks | None = Field(None, description="Left out, one more.")

    def run(self, game: Game) -> None:
        countdown = _find(game, self.countdown)
        if self.marked is None and countdown.is_full:
            raise AgainstRules("countdown_full", f"{countdown.name} has run out already.")
        marked = countdown.marked + 1 if self.marked is None else self.marked
        if marked > countdown.boxes:
            raise Invalid(f"The marks must be from 0 to {countdown.boxes}.")
        if marked != countdown.marked:
            game.record(CountdownMarked(countdown.id, marked))


class RemoveCountdown(Command):
    """Take a countdown away. A secret outcome stays secret."""

    roles = GM_ONLY
    deed = "removing the countdown"

    type: Literal["countdown.remove"] = "countdown.remove"
    countdown: Id

    def run(self, game: Game) -> None:
        game.record(CountdownRemoved(_find(game, self.countdown).id))


def end_round(game: Game) -> None:
    for countdown in game.state.play.countdowns.values():
        if countdown.each_round and not countdown.is_full:
            game.record(CountdownMarked(countdown.id, countdown.marked + 1))


def clear_full(game: Game) -> None:
    for countdown in game.state.play.countdowns.values():
        if countdown.is_full:
            game.record(CountdownRemoved(countdown.id))


def require_room(total: int) -> None:
    if total > limits.COUNTDOWNS:
        raise AgainstRules("limit", f"At most {limits.COUNTDOWNS} countdowns run at once. Remove one first.")


def _with(state: State, countdown: Countdown) -> State:
    return state.with_play(countdowns={**state.play.countdowns, countdown.id: countdown})


def _find(game: Game, countdown: Id) -> Countdown:
    if countdown not in game.state.play.countdowns:
        raise Unknown("countdown")
    return game.state.play.countdowns[countdown]
