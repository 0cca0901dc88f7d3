"""What clears when a conflict ends, at a rest, and when the scene changes."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.command import GM_ONLY, Command
from app.rules.event import Event
from app.rules.fate.aspects import forgetting
from app.rules.fate.state import AspectKind, FateGame, FateState, Scene
from app.rules.refusal import AgainstRules
from app.rules.values import Id


class StressCleared(Event, type="fate.stress_cleared"):
    characters: tuple[Id, ...]

    def apply(self, state: FateState) -> FateState:
        sheets = state.own.sheets
        return state.with_own(
            sheets={**sheets, **{who: sheets[who].but(ticks=()) for who in self.characters}}
        )


class BoostsFaded(Event, type="fate.boosts_faded"):
    """Help that was pledged fades with them."""

    def apply(self, state: FateState) -> FateState:
        boosts = {aspect.id for aspect in state.own.scene.aspects if aspect.kind is AspectKind.BOOST}
        return forgetting(state, boosts).with_own(pledges=())


class SceneEnded(Event, type="fate.scene_ended"):
    def apply(self, state: FateState) -> FateState:
        placed = {aspect.id for aspect in state.own.scene.aspects}
        return forgetting(state, placed).with_own(scene=Scene(), pledges=())


class EndScene(Command):
    """Between conflicts, clear the scene: its aspects, boosts and zones, and everyone's stress."""

    roles = GM_ONLY
    deed = "ending the scene"

    type: Literal["scene.end"] = "scene.end"

    def run(self, game: FateGame) -> None:
        _require_calm(game, "A scene ends")
        game.record(SceneEnded())
        _clear_stress(game, list(game.state.own.sheets))


class Rest(Command):
    """Between conflicts, clear stress."""

    roles = GM_ONLY
    deed = "the rest"

    type: Literal["rest"] = "rest"
    characters: Annotated[list[Id], Field(min_length=1, max_length=limits.CHARACTERS)] | None = Field(
        None, description="Left out, every player's character rests."
    )

    def run(self, game: FateGame) -> None:
        named = [game.character(character).id for character in self.characters or ()]
        _require_calm(game, "A rest comes")
        _clear_stress(
            game, named or [one.id for one in game.state.play.characters.values() if one.is_players]
        )


def clear_after_conflict(game: FateGame) -> None:
    own = game.state.own
    _clear_stress(game, list(game.state.conflict.members))
    if own.pledges or any(aspect.kind is AspectKind.BOOST for aspect in own.scene.aspects):
        game.record(BoostsFaded())


def _clear_stress(game: FateGame, characters: list[Id]) -> None:
    if stressed := tuple(who for who in dict.fromkeys(characters) if game.state.own.sheets[who].ticks):
        game.record(StressCleared(stressed))


def _require_calm(game: FateGame, what: str) -> None:
    if game.state.running:
        raise AgainstRules("conflict_running", f"{what} between conflicts.")
    if game.state.own.roll:
        raise AgainstRules("roll_open", "Finish or cancel the open roll first.")
