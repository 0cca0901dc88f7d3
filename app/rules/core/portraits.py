"""A character's portrait."""

from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import State
from app.rules.values import CharacterId, Id, Picture, without


class PortraitSet(Event, type="character.portrait_set"):
    character: CharacterId
    portrait: Picture

    def apply(self, state: State) -> State:
        others = without(state.play.portraits, self.character)
        return state.with_play(
            portraits=others | {self.character: self.portrait} if self.portrait else others
        )


def set_portrait(game: Game, character: Id, chosen: str | None) -> None:
    """None leaves it as it is, and "" takes it away."""
    if chosen is not None and chosen != game.state.play.portraits.get(character, ""):
        game.record(PortraitSet(character, chosen or None))
