"""Deciding a command: it gives events, or a refusal."""

from collections.abc import Callable
from random import Random

from app.rules.engine.activities import ACTIVITIES
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.engine.ordered_moves import follow_orders
from app.rules.engine.permission import run_if_permitted
from app.rules.refusal import Refusal
from app.rules.rulesets import ruleset_of
from app.rules.state import Seat, State
from app.rules.values import Id, Value


class Decision(Value):
    events: tuple[Event, ...]
    made: Id | None
    states: tuple[State, ...] = ()  # after each event, so that `log.enter` need not apply them again


class NothingChanged(Event, type="nothing_changed", play=False):
    """Gives a command that changed nothing an entry in the log, so that a retry finds its reply."""


class Batch(Command):
    """Several commands that are accepted, refused and undone as one."""

    commands: tuple[Command, ...]

    def run(self, game: Game) -> None:
        for command in self.commands:
            run_if_permitted(game, command)


class Trial(Value):
    """The events and the state that a command would give. Its dice are not the real ones."""

    events: tuple[Event, ...]
    state: State


def decide(state: State, actor: Seat, command: Command, dice: Random) -> Decision:
    game = Game(state, ruleset_of(state), actor, dice)
    made = _play(game, command)
    follow_orders(game, command)
    if not game.events:
        game.record(NothingChanged())
    return Decision(tuple(game.events), made, tuple(game.states))


def objection(state: State, actor: Seat, command: Command) -> str | None:
    """Why this command would be refused, or None. Buttons use it, so they follow the rules."""
    try:
        run_if_permitted(_DryRun(state, ruleset_of(state), actor, _IDLE_DICE), command)
    except Refusal as refusal:
        return refusal.detail
    except _Allowed:
        pass
    return None


def try_command(state: State, actor: Seat, command: Command) -> Trial:
    """Refuse the command, or play it without keeping it. Every preview is read from one of these.

    Standing orders do not act in it, or a preview would give them away.
    """
    return try_rule(state, actor, lambda game: _play(game, command))


def try_rule(state: State, actor: Seat, rule: Callable[[Game], object]) -> Trial:
    """The same for one step of the rules, such as paying for a Roll."""
    game = Game(state, ruleset_of(state), actor, _IDLE_DICE)
    rule(game)
    return Trial(tuple(game.events), game.state)


def _play(game: Game, command: Command) -> Id | None:
    made = run_if_permitted(game, command)
    if command.carries_on:
        for activity in ACTIVITIES:
            activity.carry_on(game)
    return made


class _Allowed(Exception):
    pass


class _DryRun(Game):
    """A game that stops at the first event, by when a command has made its checks."""

    def record(self, event: Event) -> None:
        raise _Allowed

    def checks_done(self) -> None:
        raise _Allowed

    def new_id(self) -> Id:
        return "unused"


_IDLE_DICE = Random("idle")
