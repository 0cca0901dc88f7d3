"""Beginning, changing and ending the scene."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from app.rules.core import board, countdowns, planning, setup, world
from app.rules.core.planning import Characters
from app.rules.core.resting import require_calm
from app.rules.core.scenery import Cast, Plan, Scene, SceneDescription, SceneName
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import Invalid
from app.rules.state import State
from app.rules.values import Id, Name, OptionalText, Picture, PictureChoice


class SceneBegan(Event, type="scene.began"):
    scene: Scene

    def apply(self, state: State) -> State:
        return state.with_play(scene=self.scene, scene_seq=state.seq, earlier_roll=state.settled_roll)


class SceneChanged(Event, type="scene.changed"):
    """Words that stay as they were are None, so that they are stored once and blanked there."""

    picture: Picture
    cast: Cast
    name: SceneName | None = None
    description: SceneDescription | None = None

    def apply(self, state: State) -> State:
        if (was := state.play.scene) is None:
            raise LookupError("No scene has begun.")
        description = was.description if self.description is None else self.description
        return state.with_play(
            scene=was.updated(
                name=self.name or was.name, description=description, picture=self.picture, cast=self.cast
            )
        )


class SceneClosed(Event, type="scene.closed"):
    def apply(self, state: State) -> State:
        return state.with_play(scene=None, scene_seq=state.seq, earlier_roll=state.settled_roll)


class BeginScene(Command):
    """End the scene and start a prepared one, with its cast, zones, aspects, countdowns and conflict."""

    roles = GM_ONLY
    deed = "starting the scene"

    type: Literal["scene.begin"] = "scene.begin"
    prepared: Id

    def run(self, game: Game) -> Id:
        plan = planning.find(game, self.prepared)
        begin(game, plan)
        return plan.id


class ImproviseScene(Command):
    """End the scene and start one that was not prepared."""

    roles = GM_ONLY
    deed = "starting the scene"

    type: Literal["scene.start"] = "scene.start"
    name: Name
    description: OptionalText = ""
    picture: PictureChoice = None
    cast: Characters = Field([])

    def run(self, game: Game) -> Id:
        cast = planning.checked_cast(game, self.cast)
        scene = Scene(game.new_id(), self.name, self.description, self.picture or None, cast)
        begin(game, Plan(scene))
        return scene.id


class UpdateScene(Command):
    """Change the scene in play, or name it if it has no name. What is left out stays as it is."""

    roles = GM_ONLY
    deed = "the change to the scene"

    type: Literal["scene.update"] = "scene.update"
    name: Name | None = None
    description: OptionalText | None = None
    picture: PictureChoice = Field(None, description="An empty string takes it away.")
    cast: Characters | None = Field(None, description="A hidden character who joins it becomes veiled.")

    def run(self, game: Game) -> None:
        was = game.state.play.scene
        if was is None and self.name is None:
            raise Invalid("Give the scene a name.")
        start = was or Scene(game.new_id(), "")
        now = start.updated(
            name=self.name or start.name,
            description=start.description if self.description is None else self.description,
            picture=start.picture if self.picture is None else self.picture or None,
            cast=start.cast if self.cast is None else planning.checked_cast(game, self.cast),
        )
        for newcomer in now.cast:
            if newcomer not in start.cast:
                setup.unhide(game, newcomer)
        if was is None:
            _announce(game, now)
        elif now is not was:
            name = None if now.name == was.name else now.name
            description = None if now.description == was.description else now.description
            game.record(SceneChanged(now.picture, now.cast, name, description))


class CloseScene(Command):
    """Between conflicts, end the scene. Its zones go, and the handout is put away."""

    roles = GM_ONLY
    deed = "ending the scene"

    type: Literal["scene.end"] = "scene.end"

    def run(self, game: Game) -> None:
        require_calm(game, "A scene ends")
        _close(game, asked=True)
        game.ruleset.open_scene(game, None, {})


def begin(game: Game, plan: Plan) -> None:
    require_calm(game, "A scene begins")
    conflict = game.state.play.prepared.get(plan.id)
    if conflict:
        setup.check(game, conflict)
    running = [one for one in game.state.play.countdowns.values() if not one.is_full]
    countdowns.require_room(len(running) + len(plan.countdowns))
    game.checks_done()
    _close(game, asked=False)
    if plan.id in game.state.play.plans:
        game.record(planning.PlanDropped(plan.id))
    cast = planning.cast_of(game.state, plan)
    for member in cast:
        setup.unhide(game, member)
    _announce(game, plan.scene.but(cast=cast))
    game.ruleset.open_scene(game, plan, _lay_out(game, plan, set(cast)))
    for countdown in plan.countdowns:
        game.record(countdowns.CountdownWritten(countdown))
    if conflict:
        setup.start(game, conflict)


def _announce(game: Game, scene: Scene) -> None:
    """The description has an event of its own, so that the log has a heading and then a paragraph."""
    game.record(SceneBegan(scene.but(description="")))
    if scene.description:
        game.record(SceneChanged(scene.picture, scene.cast, description=scene.description))


def _lay_out(game: Game, plan: Plan, cast: set[Id]) -> dict[Id, Id]:
    """For each of the plan's zones, its id on the board."""
    names = {zone.id: zone.name for zone in plan.zones}
    zones = [
        board.ZonePlan(name=zone.name, next_to=tuple(names[other] for other in zone.next_to))
        for zone in plan.zones
    ]
    placed = {who: zone.name for zone in plan.zones for who in zone.characters if who in cast}
    return dict(zip(names, board.lay_out(game, zones, placed), strict=True))


def _close(game: Game, asked: bool) -> None:
    """Unless the GM `asked` for it, the end of a scene that never had a name goes without saying."""
    game.ruleset.close_scene(game, asked)
    board.clear(game)
    world.put_away(game)
    countdowns.clear_full(game)
    if game.state.play.scene or (asked and not game.ruleset.has_aspects):
        game.record(SceneClosed())


def add_to_cast(game: Game, characters: Sequence[Id]) -> None:
    if scene := game.state.play.scene:
        UpdateScene(cast=list(planning.checked_cast(game, (*scene.cast, *characters)))).run(game)
