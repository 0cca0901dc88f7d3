"""A conflict ends when opposition is gone."""

from typing import Literal

from app.rules import leaving
from app.rules.event import Event
from app.rules.game import Game
from app.rules.state import State
from app.rules.values import Name

Why = Literal["nobody_can_oppose", "nobody_will_oppose", "called"]


class ConflictEnded(Event, type="conflict.ended"):
    winner: Name | None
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


def end_if_unopposed(game: Game) -> None:
    state = game.state
    conflict = state.running
    if conflict is None or game.ruleset.dice_unsettled(state):
        return
    present = conflict.present
    able = {conflict.members[member] for member in present if game.ruleset.is_able(state, member)}
    if len(conflict.parties) == 1:
        if not able:
            end(game, conflict.situation, "nobody_can_oppose")
    elif len(able) < 2:
        standing = able or {conflict.members[member] for member in present}
        end(game, standing.pop() if len(standing) == 1 else None, "nobody_can_oppose")
