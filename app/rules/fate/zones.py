"""Zones are named places. Which of them touch is for the table to say."""

from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate.limits import ZONES
from app.rules.fate.state import FateGame, FateState, Zone, with_scene, with_tally
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import Character
from app.rules.values import CharacterId, Id, Name, without


class ZoneAdded(Event, type="fate.zone_added"):
    zone: Zone

    def apply(self, state: FateState) -> FateState:
        return with_scene(state, zones=(*state.own.scene.zones, self.zone))


class ZoneRemoved(Event, type="fate.zone_removed"):
    zone: Id

    def apply(self, state: FateState) -> FateState:
        scene = state.own.scene
        return with_scene(
            state,
            zones=tuple(zone for zone in scene.zones if zone.id != self.zone),
            positions={who: zone for who, zone in scene.positions.items() if zone != self.zone},
        )


class Moved(Event, type="fate.moved"):
    character: CharacterId
    zone: Id | None
    how: Literal["placed", "stepped", "ran"]

    def apply(self, state: FateState) -> FateState:
        if self.how == "stepped":
            state = with_tally(
                state, stepped={**state.own.tally.stepped, self.character: state.conflict.round}
            )
        others = without(state.own.scene.positions, self.character)
        return with_scene(state, positions={**others, self.character: self.zone} if self.zone else others)


class AddZone(Command):
    """Name a place in the scene."""

    roles = GM_ONLY
    deed = "the new zone"

    type: Literal["zone.add"] = "zone.add"
    name: Name

    def run(self, game: FateGame) -> Id:
        if len(game.state.own.scene.zones) >= ZONES:
            raise AgainstRules("limit", f"A scene holds at most {ZONES} zones.")
        zone = Zone(game.new_id(), self.name)
        game.record(ZoneAdded(zone))
        return zone.id


class RemoveZone(Command):
    """Take a zone away. Whoever stood in it is in none."""

    roles = GM_ONLY
    deed = "removing the zone"

    type: Literal["zone.remove"] = "zone.remove"
    zone: Id

    def run(self, game: FateGame) -> None:
        game.record(ZoneRemoved(_find(game, self.zone).id))


class PlaceInZone(Command):
    """Put a character in a zone, at any time and at no cost."""

    roles = GM_ONLY
    deed = "placing {}"

    type: Literal["zone.place"] = "zone.place"
    character: Id
    zone: Id | None = Field(None, description="Left out, they are in none.")

    def run(self, game: FateGame) -> None:
        character = game.character(self.character)
        game.record(Moved(character.id, _find(game, self.zone).id if self.zone else None, "placed"))


class Step(Command):
    """Move one zone and still act. It is free once in a Turn."""

    deed = "{}'s step"

    type: Literal["turn.step"] = "turn.step"
    character: Id
    zone: Id

    def run(self, game: FateGame) -> None:
        character = turns.require_turn(game, self.character)
        _require_elsewhere(game, character, self.zone)
        if game.state.own.tally.stepped.get(character.id) == game.state.conflict.round:
            raise AgainstRules("has_stepped", f"{character.name} has had the free step. More takes the Turn.")
        game.record(Moved(character.id, self.zone, "stepped"))


class Move(turns.Action):
    """Spend the Turn on moving further than a step."""

    deed = "{}'s move"

    type: Literal["turn.move"] = "turn.move"
    zone: Id

    def act(self, game: FateGame, character: Character) -> None:
        _require_elsewhere(game, character, self.zone)
        game.record(Moved(character.id, self.zone, "ran"))


def _require_elsewhere(game: FateGame, character: Character, zone: Id) -> None:
    place = _find(game, zone)
    if game.state.own.scene.positions.get(character.id) == place.id:
        raise AgainstRules("already_there", f"{character.name} is in {place.name} already.")


def _find(game: FateGame, zone: Id) -> Zone:
    for found in game.state.own.scene.zones:
        if found.id == zone:
            return found
    raise Unknown("zone")
