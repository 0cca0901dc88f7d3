"""What surrounds the action: the scene, those that are prepared, the world, and countdowns."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.values import CharacterId, Id, Name, OptionalText, Picture, Value, Words

SceneName = Annotated[Name, Words("A scene's name")]
SceneDescription = Annotated[OptionalText, Words("A scene's description")]
Cast = Annotated[tuple[CharacterId, ...], Field(max_length=limits.IN_CONFLICT)]
Boxes = Annotated[int, Field(ge=1, le=limits.COUNTDOWN_BOXES)]
Marks = Annotated[int, Field(ge=0, le=limits.COUNTDOWN_BOXES)]


class Scene(Value):
    id: Id
    name: SceneName
    description: SceneDescription = ""
    picture: Picture = None
    cast: Cast = ()


class Countdown(Value):
    id: Id
    name: Annotated[Name, Words("A countdown's name")]
    boxes: Boxes
    marked: Marks = 0
    each_round: bool = False
    outcome: Annotated[OptionalText, Words("A countdown's outcome")] = ""
    secret: bool = False  # the outcome is the GM's alone, until the last box is marked

    @property
    def is_full(self) -> bool:
        return self.marked >= self.boxes


class PlannedZone(Value):
    id: Id
    name: Annotated[Name, Words("A zone")]
    next_to: Annotated[tuple[Id, ...], Field(max_length=limits.PLANNED)] = ()
    characters: Cast = ()


class PlannedAspect(Value):
    """The core only carries it, for a ruleset that has aspects."""

    name: Annotated[Name, Words("An aspect")]
    hidden: bool = False
    zone: Id | None = None


class Plan(Value):
    """A prepared scene. Its conflict, if it has one, is the prepared conflict with the same id."""

    scene: Scene
    zones: Annotated[tuple[PlannedZone, ...], Field(max_length=limits.PLANNED)] = ()
    aspects: Annotated[tuple[PlannedAspect, ...], Field(max_length=limits.PLANNED)] = ()
    countdowns: Annotated[tuple[Countdown, ...], Field(max_length=limits.COUNTDOWNS)] = ()

    @property
    def id(self) -> Id:
        return self.scene.id


class EntryKind(StrEnum):
    ISSUE = "issue"
    FACE = "face"
    PLACE = "place"
    HANDOUT = "handout"


class WorldEntry(Value):
    id: Id
    kind: EntryKind
    name: Annotated[Name, Words("The name of something in the world")]
    text: Annotated[OptionalText, Words("The text of something in the world")] = ""
    picture: Picture = None
    hidden: bool = False
