"""Moving in a conflict: a step to a neighbouring zone is free, and going further takes the action."""

from typing import Literal

from app.rules.core import board, board_commands, turns
from app.rules.core.zones import Zone
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate.state import FateGame, FateState, with_tally
from app.rules.refusal import AgainstRules
from app.rules.state import Character
from app.rules.values import CharacterId, Id


class ZoneAdded(Event, type="fate.zone_added"):
    zone: Zone

    def apply(self, state: FateState) -> FateState:
        return board.ZonesAdded((self.zone,)).apply(state)


class ZoneRemoved(Event, type="fate.zone_removed"):
    zone: Id

    def apply(self, state: FateState) -> FateState:
        return board.ZoneRemoved(self.zone).apply(state)


class Moved(Event, type="fate.moved"):
    character: CharacterId
    zone: Id | None
    how: Literal["placed", "stepped", "ran"]

    def apply(self, state: FateState) -> FateState:
        if self.how == "stepped":
            state = with_tally(
                state, stepped={**state.own.tally.stepped, self.character: state.conflict.round}
            )
        return board.TokensMoved((self.character,), self.zone).apply(state)


class AddZone(board_commands.NewZone):
    """Name a place in the scene."""

    def added(self, zone: Zone) -> Event:
        return ZoneAdded(zone)


class RemoveZone(board_commands.DropZone):
    """Take a zone away. Whoever stood in it is in none."""

    def removed(self, zone: Id) -> Event:
        return ZoneRemoved(zone)


class PlaceInZone(board_commands.PlaceToken):
    """Put a character in a zone, at any time and at no cost."""

    def placed(self, character: Id, zone: Id | None) -> Event:
        return Moved(character, zone, "placed")


class MoveFreely(board_commands.MoveTokens):
    """Move characters: the GM anyone, and a player their own, which in a conflict is the free step."""

    def run(self, game: FateGame) -> None:
        conflict = game.state.running
        engaged = [who for who in self.characters if conflict and conflict.has(who)]
        if game.actor.is_gm or not engaged:
            return super().run(game)
        if self.zone is None:
            name = game.controlled(engaged[0]).name
            raise AgainstRules("stays_on_board", f"Only the GM can take {name} off the board in a conflict.")
        for who in dict.fromkeys(self.characters):
            Step(character=who, zone=self.zone).run(game)
        return None


class Step(Command):
    """Move to a neighbouring zone and still act. It is free once in a Turn."""

    deed = "{}'s step"

    type: Literal["turn.step"] = "turn.step"
    character: Id
    zone: Id

    def run(self, game: FateGame) -> None:
        character = turns.require_turn(game, self.character)
        zone = _elsewhere(game, character, self.zone)
        if game.state.own.tally.stepped.get(character.id) == game.state.conflict.round:
            raise AgainstRules("has_stepped", f"{character.name} has had the free step. More takes the Turn.")
        if not game.state.play.board.within_a_step(character.id, zone.id):
            raise AgainstRules(
                "too_far_to_step", f"{zone.name} is more than a step away. Going there takes the Turn."
            )
        game.record(Moved(character.id, zone.id, "stepped"))


class Move(turns.Action):
    """Spend the Turn on moving further than a step."""

    deed = "{}'s move"

    type: Literal["turn.move"] = "turn.move"
    zone: Id

    def act(self, game: FateGame, character: Character) -> None:
        game.record(Moved(character.id, _elsewhere(game, character, self.zone).id, "ran"))


def _elsewhere(game: FateGame, character: Character, zone: Id) -> Zone:
    place = board.find(game, zone)
    if game.state.play.board.positions.get(character.id) == place.id:
        raise AgainstRules("already_there", f"{character.name} is in {place.name} already.")
    return place
