"""What clears when a conflict ends, at a rest, and when the scene changes."""

from collections.abc import Iterable, Mapping

from app.rules.core import scenes
from app.rules.core.resting import TakeRest
from app.rules.core.scenery import Plan
from app.rules.core.zones import Board
from app.rules.engine.event import Event
from app.rules.fate import afterwards, aspects, points
from app.rules.fate.aspects import forgetting
from app.rules.fate.state import Anchor, AspectKind, FateGame, FateState
from app.rules.values import CharacterId, Id


class StressCleared(Event, type="fate.stress_cleared"):
    characters: tuple[CharacterId, ...]

    def apply(self, state: FateState) -> FateState:
        sheets, mobs = state.own.sheets, state.own.mobs
        return state.with_own(
            sheets={**sheets, **{who: sheets[who].but(ticks=()) for who in self.characters}},
            mobs={**mobs, **{who: mobs[who].but(stress=0) for who in self.characters if who in mobs}},
        )


class BoostsFaded(Event, type="fate.boosts_faded"):
    """Help that was pledged fades with them."""

    def apply(self, state: FateState) -> FateState:
        boosts = {aspect.id for aspect in state.own.scene.aspects if aspect.kind is AspectKind.BOOST}
        return forgetting(state, boosts).with_own(pledges=())


class SceneEnded(Event, type="fate.scene_ended"):
    def apply(self, state: FateState) -> FateState:
        return forgetting(state, _passing(state)).with_own(pledges=()).with_board(Board())


class EndScene(scenes.CloseScene):
    """Between conflicts, clear the scene: its aspects, boosts, zones and stress. The GM's pool refills."""


class Rest(TakeRest):
    """Between conflicts, clear stress."""

    def restore(self, game: FateGame, characters: tuple[Id, ...]) -> None:
        _clear_stress(game, characters)


def close(game: FateGame, asked: bool) -> None:
    if asked or _passing(game.state) or game.state.own.pledges:
        game.record(SceneEnded())
    _clear_stress(game, game.state.own.sheets)
    afterwards.lapse(game)


def begin(game: FateGame, plan: Plan | None, zones: Mapping[Id, Id]) -> None:
    for aspect in plan.aspects if plan else ():
        aspects.require_room(game.state)
        aspects.lay(game, game.new_id(), aspect.name, not aspect.hidden, Anchor(zones.get(aspect.zone or "")))
    points.fill_pool(game)


def clear_after_conflict(game: FateGame) -> None:
    own = game.state.own
    _clear_stress(game, game.state.conflict.members)
    if own.pledges or any(aspect.kind is AspectKind.BOOST for aspect in own.scene.aspects):
        game.record(BoostsFaded())


def _passing(state: FateState) -> set[Id]:
    """The aspects that end with the scene, which are all but the world's."""
    return {aspect.id for aspect in state.own.scene.aspects if not aspects.entry_of(state, aspect.id)}


def _clear_stress(game: FateGame, characters: Iterable[Id]) -> None:
    sheets, mobs = game.state.own.sheets, game.state.own.mobs
    if stressed := tuple(
        who for who in characters if sheets[who].ticks or (who in mobs and mobs[who].stress)
    ):
        game.record(StressCleared(stressed))
