"""What clears when a conflict ends, at a rest, and when the scene changes."""

from collections.abc import Iterable, Mapping

from app.rules.core import scenes
from app.rules.core.resting import TakeRest
from app.rules.core.scenery import Plan
from app.rules.core.zones import Board
from app.rules.engine.event import Event
from app.rules.fate import afterwards, aspects, healing, lasting, points
from app.rules.fate.aspects import forgetting
from app.rules.fate.state import Anchor, AspectKind, FateGame, FateState, Tick, with_sheet
from app.rules.values import CharacterId, Id, Value


class StressCleared(Event, type="fate.stress_cleared"):
    characters: tuple[CharacterId, ...]

    def apply(self, state: FateState) -> FateState:
        sheets, mobs = state.own.sheets, state.own.mobs
        return state.with_own(
            sheets={**sheets, **{who: sheets[who].but(ticks=()) for who in self.characters}},
            mobs={**mobs, **{who: mobs[who].but(stress=0) for who in self.characters if who in mobs}},
        )


class Kept(Value):
    character: CharacterId
    ticks: tuple[Tick, ...]


class PassingStressCleared(StressCleared, type="fate.passing_stress_cleared"):
    """All but the ticks on tracks that outlast a conflict."""

    kept: tuple[Kept, ...]

    def apply(self, state: FateState) -> FateState:
        state = super().apply(state)
        for one in self.kept:
            state = with_sheet(state, one.character, ticks=one.ticks)
        return state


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
    """Between conflicts, clear stress. Lasting tracks stay as they are."""

    def restore(self, game: FateGame, characters: tuple[Id, ...]) -> None:
        _clear_stress(game, characters)
        healing.rested(game, characters)


def close(game: FateGame, asked: bool) -> None:
    if asked or _passing(game.state) or game.state.own.pledges:
        game.record(SceneEnded())
    _clear_stress(game, game.state.own.sheets)
    afterwards.lapse(game)
    if asked or game.state.play.scene:  # the gap between two named scenes is no scene
        healing.scene_ended(game)


def begin(game: FateGame, plan: Plan | None, zones: Mapping[Id, Id]) -> None:
    for aspect in plan.aspects if plan else ():
        aspects.require_room(game.state)
        aspects.lay(game, game.new_id(), aspect.name, not aspect.hidden, Anchor(zones.get(aspect.zone or "")))
    points.fill_pool(game)
    healing.scene_began(game)


def clear_after_conflict(game: FateGame) -> None:
    own = game.state.own
    _clear_stress(game, game.state.conflict.members)
    if own.pledges or any(aspect.kind is AspectKind.BOOST for aspect in own.scene.aspects):
        game.record(BoostsFaded())
    if game.state.play.scene is None:  # outside a named scene, a conflict is one
        healing.scene_ended(game)


def _passing(state: FateState) -> set[Id]:
    """The aspects that end with the scene, which are all but the world's."""
    return {aspect.id for aspect in state.own.scene.aspects if not aspects.entry_of(state, aspect.id)}


def _clear_stress(game: FateGame, characters: Iterable[Id]) -> None:
    sheets, mobs = game.state.own.sheets, game.state.own.mobs
    stressed, kept = [], []
    for who in characters:
        lasts = lasting.tracks(game.state, who)
        staying = tuple(tick for tick in sheets[who].ticks if tick.track in lasts)
        if staying != sheets[who].ticks or (who in mobs and mobs[who].stress):
            stressed.append(who)
            kept += [Kept(who, staying)] if staying else []
    if kept:
        game.record(PassingStressCleared(tuple(stressed), tuple(kept)))
    elif stressed:
        game.record(StressCleared(tuple(stressed)))
