"""A conflict ends when opposition is gone."""

from typing import Literal

from app.rules.core import leaving
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import PartyName, State

Why = Literal["nobody_can_oppose", "nobody_will_oppose", "called"]


class ConflictEnded(Event, type="conflict.ended"):
    winner: PartyName | None
    why: Why

    def apply(self, state: State) -> State:
        return state.with_conflict(
            last_seq=state.seq, winner=self.winner, turn=None, effects=(), owing=(), encounter=None
        )


def end(game: Game, winner: str | None, why: Why) -> None:
    if game.state.play.concession:
        leaving.lapse_concession(game)
    game.ruleset.close_conflict(game)
    game.record(ConflictEnded(winner, why))


def is_unopposed(game: Game) -> bool:
    return len(_able_parties(game)) < min(2, len(game.state.conflict.parties))


def end_if_unopposed(game: Game) -> None:
    if game.state.running and not game.ruleset.dice_unsettled(game.state) and is_unopposed(game):
        if game.state.play.concession:  # first, since it may take out the Party that would have won
            leaving.lapse_concession(game)
        end(game, _winner(game), "nobody_can_oppose")


def _able_parties(game: Game) -> set[str]:
    conflict = game.state.conflict
    return {conflict.members[who] for who in conflict.present if game.ruleset.is_able(game.state, who)}


def _winner(game: Game) -> str | None:
    conflict = game.state.conflict
    if len(conflict.parties) == 1:
        return conflict.situation
    standing = _able_parties(game) or {conflict.members[who] for who in conflict.present}
    return standing.pop() if len(standing) == 1 else None
