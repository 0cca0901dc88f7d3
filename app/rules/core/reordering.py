"""The GM's hand on the order of Turns."""

from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import State
from app.rules.values import CharacterId, Id, except_for


class Reordered(Event, type="turn.reordered"):
    character: CharacterId
    before: CharacterId | None  # None: last

    def apply(self, state: State) -> State:
        order = list(except_for(state.conflict.order, self.character))
        order.insert(order.index(self.before) if self.before else len(order), self.character)
        return state.with_conflict(order=tuple(order), reordered=True)


class TurnPutOff(Event, type="turn.put_off"):
    character: CharacterId

    def apply(self, state: State) -> State:
        return state.with_conflict(
            put_off=(*except_for(state.conflict.put_off, self.character), self.character)
        )


class Reorder(Command):
    """Move someone in the order. The Turn goes to whoever is then the first who has yet to act."""

    roles = GM_ONLY
    deed = "moving {} in the order"

    type: Literal["turn.reorder"] = "turn.reorder"
    character: Id
    before: Id | None = Field(None, description="Whom they go just before. Leave it out to put them last.")

    def run(self, game: Game) -> None:
        conflict = game.conflict()
        game.require_no_concession()
        for one in map(game.in_conflict, filter(None, (self.character, self.before))):
            if one.id not in conflict.order:
                raise AgainstRules("not_in_conflict", f"{one.name} has no place in the order yet.")
        if self.character == self.before:
            raise Invalid("Nobody can go before themselves.")
        moved = Reordered(self.character, self.before)
        now = moved.apply(game.state).conflict
        put_off = None if conflict.turn_is_over or now.yet_to_act[0] == conflict.turn else conflict.turn
        if put_off and game.state.is_rolling(put_off):
            raise AgainstRules("roll_open", f"{game.state.name(put_off)} is rolling, and keeps this Turn.")
        if now.order != conflict.order:
            game.record(moved)
            if put_off:
                game.record(TurnPutOff(put_off))
                turns.begin_next_turn(game)
