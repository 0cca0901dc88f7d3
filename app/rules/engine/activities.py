"""What can be under way in play. Each kind moves on by itself as far as it can, and then waits on someone."""

from collections.abc import Sequence
from typing import Protocol

from app.rules.core import called_rolls, ending, turns, vote
from app.rules.core.negotiation import Modified, Narrating, Offered, Tied, Voting
from app.rules.engine.game import Game
from app.rules.rulesets import ruleset_of
from app.rules.state import Seat, State
from app.rules.values import Id

Owed = Sequence[tuple[Seat | Id, str]]  # a seat or a character, and the word for the move that they owe


class Activity(Protocol):
    """Both are called whether or not one is under way."""

    def carry_on(self, game: Game) -> None: ...

    def waiting(self, state: State) -> Owed: ...


class Concession:
    def carry_on(self, game: Game) -> None:
        vote.close_if_complete(game)

    def waiting(self, state: State) -> Owed:
        match state.play.concession:
            case Voting() if voters := vote.yet_to_vote(state):
                return [(seat, "vote") for seat in voters]
            case Voting() | Tied():  # an undo can reopen a vote while everyone is away
                return [(state.gm, "ruling")]
            case Offered(offer):
                return [(offer.to, "answer")]
            case Modified(offer):
                return [(offer.by, "answer")]
            case Narrating(offer):
                return [(offer.by, "narration")]
            case None:
                return []


class Rolls:
    """Any number can be open. A concession pauses them all."""

    def carry_on(self, game: Game) -> None:
        if not game.state.play.concession:
            game.ruleset.settle(game)

    def waiting(self, state: State) -> Owed:
        return [] if state.play.concession else ruleset_of(state).waiting(state)


class Calls:
    """The rolls that the GM has called for. They hold up nothing else."""

    def carry_on(self, game: Game) -> None:
        for call in game.state.play.calls.values():
            if call.ended_at is None and not game.state.play.concession:
                called_rolls.carry_on(game, call.id)

    def waiting(self, state: State) -> Owed:
        rolls = state.play.calls and not state.play.concession and ruleset_of(state).called
        if not rolls:
            return []
        asked = called_rolls.still_open(state)
        return list(dict.fromkeys(owed for one in asked for owed in called_rolls.awaited(rolls, state, one)))


class Conflict:
    """Its Turn waits for a roll only if the character whose Turn it is takes part."""

    def carry_on(self, game: Game) -> None:
        conflict = game.state.running
        if conflict is None or not conflict.turn_is_over or game.state.is_rolling(conflict.turn):
            return
        if ending.is_unopposed(game):
            ending.end_if_unopposed(game)
        elif not game.ruleset.chooser(game.state):
            turns.begin_next_turn(game)

    def waiting(self, state: State) -> Owed:
        conflict = state.running
        if state.play.concession or not (conflict and conflict.turn) or state.is_rolling(conflict.turn):
            return []
        chooser = ruleset_of(state).chooser(state) if conflict.turn_is_over else None
        return [(chooser, "next")] if chooser else [(conflict.turn, "turn")]


# In this order, since a vote can free a roll, and a roll can end a Turn.
ACTIVITIES: tuple[Activity, ...] = (Concession(), Rolls(), Calls(), Conflict())
