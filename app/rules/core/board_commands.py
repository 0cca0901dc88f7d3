"""The GM draws the board, and people move tokens on it."""

import re
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from app.rules import limits
from app.rules.core import board
from app.rules.core.characters import require_in_play
from app.rules.core.zone_layout import arranged
from app.rules.core.zones import COLUMNS, ROWS, Spot, Zone
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.values import Id, Name, PictureChoice, Text

Zones = Annotated[list[Id], Field(max_length=limits.ZONES)]

_APART = re.compile(r"[,;\r\n]")
_JOINED = re.compile(r"\s[-–—]\s|-?>")


class NewZone(Command):
    """Name a place in the scene."""

    roles = GM_ONLY
    deed = "the new zone"

    type: Literal["zone.add"] = "zone.add"
    name: Name
    next_to: Zones | None = Field(None, description="The ids of its neighbours.")

    def run(self, game: Game) -> Id:
        near = [board.find(game, other).id for other in dict.fromkeys(self.next_to or ())]
        board.require_room(game.state.play.board, zones=1, links=len(near))
        zone = Zone(game.new_id(), self.name)
        game.record(self.added(zone))
        if near:
            game.record(board.ZonesJoined(tuple((zone.id, other) for other in near)))
        return zone.id

    def added(self, zone: Zone) -> Event:
        return board.ZonesAdded((zone,))


class Sketch(Command):
    """Add zones from a line such as "Gantry - Floor - Dock, Roof". A name on the board means that zone."""

    roles = GM_ONLY
    deed = "the new zones"

    type: Literal["board.sketch"] = "board.sketch"
    text: Text = Field(description="Commas part the zones. A dash between spaces, or >, joins neighbours.")

    def run(self, game: Game) -> None:
        was = game.state.play.board
        board.lay_out(game, sketched(self.text))
        if game.state.play.board is was:
            raise AgainstRules("nothing_new", "That adds nothing. Name a new zone, or join two with a dash.")


def sketched(text: str) -> list[board.ZonePlan]:
    plan = []
    for row in _APART.split(text):
        names = [name for part in _JOINED.split(row) if (name := " ".join(part.split()))]
        for place, name in enumerate(names):
            try:
                plan.append(board.ZonePlan(name=name, next_to=tuple(names[max(place - 1, 0) : place])))
            except ValidationError:
                detail = f"A zone's name is plain text of at most {limits.NAME} characters."
                raise AgainstRules("limit", detail) from None
    return plan


class UpdateZone(Command):
    """Rename a zone, or say which zones are its neighbours."""

    roles = GM_ONLY
    deed = "the change to the zone"

    type: Literal["zone.update"] = "zone.update"
    zone: Id
    name: Name | None = None
    next_to: Zones | None = Field(None, description="The ids of all its neighbours.")

    def run(self, game: Game) -> None:
        zone, now = board.find(game, self.zone), game.state.play.board
        had = now.neighbours(zone.id)
        named = had if self.next_to is None else self.next_to
        near = [board.find(game, other).id for other in dict.fromkeys(named) if other != zone.id]
        board.require_room(now, links=len(near) - len(had))
        if self.name and self.name != zone.name:
            game.record(board.ZoneRenamed(zone.id, self.name))
        if parted := tuple((zone.id, other) for other in had if other not in near):
            game.record(board.ZonesParted(parted))
        if joined := tuple((zone.id, other) for other in near if other not in had):
            game.record(board.ZonesJoined(joined))


class ShiftZone(Command):
    """Lay a zone in a cell of the board's grid. One that lay there takes its place, and the rest stay put."""

    roles = GM_ONLY
    deed = "moving the zone"

    type: Literal["zone.shift"] = "zone.shift"
    zone: Id
    column: Annotated[int, Field(ge=0, lt=COLUMNS)]
    row: Annotated[int, Field(ge=0, lt=ROWS)]

    def run(self, game: Game) -> None:
        zone, now, goal = board.find(game, self.zone), game.state.play.board, Spot(self.column, self.row)
        spots = arranged(now.zones, now.links, now.spots)
        if spots[zone.id] != goal:
            spots = {one: spots[zone.id] if spot == goal else spot for one, spot in spots.items()}
            spots[zone.id] = goal
            game.record(board.ZonesArranged(tuple(board.Lying(*one) for one in spots.items())))


class Tidy(Command):
    """Let the zones lay themselves out again."""

    roles = GM_ONLY
    deed = "tidying the board"

    type: Literal["board.tidy"] = "board.tidy"

    def run(self, game: Game) -> None:
        if game.state.play.board.spots:
            game.record(board.ZonesArranged(()))


class SetBackground(Command):
    """Lay a picture under the zones."""

    roles = GM_ONLY
    deed = "the board's background"

    type: Literal["board.background"] = "board.background"
    picture: PictureChoice = Field(None, description="Its id. Left out or empty, there is none.")

    def run(self, game: Game) -> None:
        board.set_background(game, self.picture or None)


class DropZone(Command):
    """Take a zone away. Whoever stood in it is in none."""

    roles = GM_ONLY
    deed = "removing the zone"

    type: Literal["zone.remove"] = "zone.remove"
    zone: Id

    def run(self, game: Game) -> None:
        game.record(self.removed(board.find(game, self.zone).id))

    def removed(self, zone: Id) -> Event:
        return board.ZoneRemoved(zone)


class PlaceToken(Command):
    """Put a character in a zone, at any time and at no cost."""

    roles = GM_ONLY
    deed = "placing {}"

    type: Literal["zone.place"] = "zone.place"
    character: Id
    zone: Id | None = Field(None, description="Left out, they are in none.")

    def run(self, game: Game) -> None:
        character = game.character(self.character)
        game.record(self.placed(character.id, board.find(game, self.zone).id if self.zone else None))

    def placed(self, character: Id, zone: Id | None) -> Event:
        return board.TokensMoved((character,), zone)


class MoveTokens(Command):
    """Move characters at no cost: the GM anyone, and a player their own."""

    deed = "the move on the board"

    type: Literal["token.move"] = "token.move"
    characters: Annotated[list[Id], Field(min_length=1, max_length=limits.IN_CONFLICT)]
    zone: Id | None = Field(None, description="Left out, they leave the board.")

    def run(self, game: Game) -> None:
        zone = board.find(game, self.zone).id if self.zone else None
        for character in map(game.controlled, self.characters):
            if zone:
                require_in_play(character)
        board.place(game, self.characters, zone)
