"""Rounds and Turns. The ruleset gives the order, and the core moves through it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from app.rules.core import countdowns, effects, encounters
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.state import DESCRIPTION, Character, State
from app.rules.values import CharacterId, Id, Seq, Text, except_for


class RoundBegan(Event, type="round.began"):
    round: Seq
    order: tuple[CharacterId, ...]

    def apply(self, state: State) -> State:
        return state.with_conflict(round=self.round, order=self.order, acted=(), turn=None, put_off=())


class TurnBegan(Event, type="turn.began"):
    character: CharacterId

    def apply(self, state: State) -> State:
        return state.with_conflict(turn=self.character)


class TurnEnded(Event, type="turn.ended"):
    character: CharacterId

    def apply(self, state: State) -> State:
        return state.with_conflict(acted=(*state.conflict.acted, self.character))


class TurnOwed(Event, type="turn.owed"):
    character: CharacterId

    def apply(self, state: State) -> State:
        return state.with_conflict(owing=(*state.conflict.owing, self.character))


class TurnSkipped(Event, type="turn.skipped"):
    character: CharacterId

    def apply(self, state: State) -> State:
        conflict = state.conflict
        return state.with_conflict(
            acted=(*conflict.acted, self.character), owing=except_for(conflict.owing, self.character)
        )


class Passed(Event, type="turn.passed"):
    character: CharacterId


class Interacted(Event, type="turn.interacted"):
    character: CharacterId
    text: Annotated[Text, DESCRIPTION]


class Action(Command):
    """Something that takes a character's whole Turn."""

    character: Id

    def run(self, game: Game) -> None:
        self.act(game, require_turn(game, self.character))
        game.record(TurnEnded(self.character))

    def act(self, game: Game, character: Character) -> None:
        raise NotImplementedError


class Pass(Action):
    """Do nothing this Turn."""

    deed = "{}'s pass"

    type: Literal["turn.pass"] = "turn.pass"

    def act(self, game: Game, character: Character) -> None:
        game.record(Passed(character.id))


class Interact(Action):
    """Spend the Turn on something in the world, in the player's own words."""

    deed = "{}'s Action"

    type: Literal["turn.interact"] = "turn.interact"
    text: Text

    def act(self, game: Game, character: Character) -> None:
        game.record(Interacted(character.id, self.text))


def require_turn(game: Game, character: Id) -> Character:
    found, conflict = game.controlled(character), game.conflict()
    game.require_no_concession()
    if conflict.turn != character:
        raise AgainstRules("out_of_turn", f"It is {game.state.name(conflict.turn or character)}'s Turn.")
    if conflict.turn_is_over:
        raise AgainstRules("out_of_turn", f"{found.name} has had this Turn's Action.")
    if game.state.is_rolling(character):
        raise AgainstRules("roll_open", "Finish or cancel the open Roll first.")
    return found


def begin_round(game: Game, number: int, order: Sequence[Id]) -> None:
    game.record(RoundBegan(number, tuple(order)))


def begin_first_round(game: Game) -> None:
    begin_round(game, 1, game.ruleset.order(game.state))
    begin_next_turn(game)


def begin_next_round(game: Game) -> None:
    if game.ruleset.is_full_round(game.state):
        effects.count_down(game)
        countdowns.end_round(game)
        encounters.check_if_due(game)
    begin_round(game, game.state.conflict.round + 1, next_order(game))


def next_order(game: Game) -> Sequence[Id]:
    conflict, usual = game.state.conflict, game.ruleset.order(game.state)
    kept = conflict.order if conflict.reordered and game.ruleset.keeps_order else ()
    return list(dict.fromkeys([*kept, *usual]))


def begin_next_turn(game: Game) -> None:
    """Give the Turn to the next in the order who does not owe it, in a new Round if this one is done."""
    while True:
        conflict = game.state.conflict
        upcoming = next(iter(conflict.yet_to_act), None)
        if upcoming is None:
            begin_next_round(game)
        elif upcoming in conflict.owing:
            game.record(TurnSkipped(upcoming))
        else:
            game.record(TurnBegan(upcoming))
            if upcoming not in conflict.put_off:
                game.ruleset.turn_began(game, upcoming)
            return
