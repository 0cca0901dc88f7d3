"""What clears when a conflict ends, at a rest, and when the scene changes."""

from collections.abc import Iterable
from typing import Literal

from app.rules.core.resting import TakeRest, require_calm
from app.rules.core.zones import Board
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import afterwards, points
from app.rules.fate.aspects import forgetting
from app.rules.fate.state import AspectKind, FateGame, FateState, Scene
from app.rules.values import CharacterId, Id


class StressCleared(Event, type="fate.stress_cleared"):
    characters: tuple[CharacterId, ...]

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
        return forgetting(state, placed).with_own(scene=Scene(), pledges=()).with_board(Board())


class EndScene(Command):
    """Between conflicts, clear the scene: its aspects, boosts, zones and stress. The GM's pool refills."""

    roles = GM_ONLY
    deed = "ending the scene"

    type: Literal["scene.end"] = "scene.end"

    def run(self, game: FateGame) -> None:
        require_calm(game, "A scene ends")
        game.record(SceneEnded())
        _clear_stress(game, game.state.own.sheets)
        afterwards.lapse(game)
        points.fill_pool(game)


class Rest(TakeRest):
    """Between conflicts, clear stress."""

    def restore(self, game: FateGame, characters: tuple[Id, ...]) -> None:
        _clear_stress(game, characters)


def clear_after_conflict(game: FateGame) -> None:
    own = game.state.own
    _clear_stress(game, game.state.conflict.members)
    if own.pledges or any(aspect.kind is AspectKind.BOOST for aspect in own.scene.aspects):
        game.record(BoostsFaded())


def _clear_stress(game: FateGame, characters: Iterable[Id]) -> None:
    if stressed := tuple(who for who in characters if game.state.own.sheets[who].ticks):
        game.record(StressCleared(stressed))
