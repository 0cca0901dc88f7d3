"""A rest between conflicts. What it restores is the ruleset's to say."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.values import Id


class TakeRest(Command):
    roles = GM_ONLY
    deed = "the rest"

    type: Literal["rest"] = "rest"
    characters: Annotated[list[Id], Field(min_length=1, max_length=limits.CHARACTERS)] | None = Field(
        None, description="Left out, every player's character that is not retired rests."
    )

    def run(self, game: Game) -> None:
        named = [game.character(character).id for character in self.characters or ()]
        require_calm(game, "A rest comes")
        game.checks_done()
        everyone = game.state.play.characters.values()
        resting = named or [one.id for one in everyone if one.is_players and not one.retired]
        self.restore(game, tuple(dict.fromkeys(resting)))

    def restore(self, game: Game, characters: tuple[Id, ...]) -> None:
        raise NotImplementedError


def require_calm(game: Game, what: str) -> None:
    if game.state.running:
        raise AgainstRules("conflict_running", f"{what} between conflicts.")
    if game.state.open_rolls:
        raise AgainstRules("roll_open", "Finish or cancel the open roll first.")
