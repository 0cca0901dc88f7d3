"""The top of the stage: the scene, the handout that lies before the players, and the countdowns."""

from collections.abc import Mapping

from app.rules.core.scenery import Countdown, Scene, WorldEntry
from app.rules.state import Character
from app.rules.values import Id
from app.views.caches import cached
from app.views.part import Part, Piece
from app.views.viewer import Audience, shared
from app.views.words import listed


class SceneHead(Piece):
    template = "scenes/_head.html"

    scene: Id
    name: str
    description: str
    picture: Id | None
    cast: str
    commands: bool


class Handout(Piece):
    template = "scenes/_handout.html"

    entry: WorldEntry
    commands: bool
    folded: bool  # for the GM, who knows it, and in a conflict, which needs the room


class Countdowns(Piece):
    template = "scenes/_countdowns.html"

    countdowns: tuple[Countdown, ...]
    commands: bool


class Setting(Part):
    template = "scenes/_setting.html"

    parts: tuple[Piece, ...]


@shared
def setting(audience: Audience) -> Setting:
    play, parts = audience.state.play, list[Piece]()
    if play.scene:
        parts.append(_head(play.scene, play.characters, audience.gm, audience.commands))
    if play.countdowns:
        parts.append(_countdowns(play.countdowns, audience.gm, audience.commands))
    if play.handout:
        folded = audience.commands or bool(audience.state.running)
        parts.append(Handout(f"handout-{play.handout}", play.world[play.handout], audience.commands, folded))
    return Setting(tuple(parts))


@cached
def _head(scene: Scene, everyone: Mapping[Id, Character], gm: bool, commands: bool) -> SceneHead:
    cast = listed((everyone[who].name for who in scene.cast if gm or not everyone[who].hidden), most=12)
    return SceneHead("scene-head", scene.id, scene.name, scene.description, scene.picture, cast, commands)


@cached
def _countdowns(running: Mapping[Id, Countdown], gm: bool, commands: bool) -> Countdowns:
    known = (one.but(outcome="") if one.secret and not gm else one for one in running.values())
    return Countdowns("countdowns", tuple(known), commands)
