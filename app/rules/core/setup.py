"""Laying out a conflict, to start now or to keep for later."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import characters
from app.rules.core.encounters import EncounterCheckSet
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Conflict, EncounterCheck, Objective, Party, Setup, Situation, State, Visibility
from app.rules.values import Count, Id, Keyword, Name, Text, without


class ConflictPrepared(Event, type="conflict.prepared"):
    setup: Setup

    def apply(self, state: State) -> State:
        return state.with_play(prepared={**state.play.prepared, self.setup.id: self.setup})


class PreparationDropped(Event, type="conflict.preparation_dropped"):
    setup: Id

    def apply(self, state: State) -> State:
        return state.with_play(prepared=without(state.play.prepared, self.setup))


class ConflictStarted(Event, type="conflict.started"):
    id: Id
    objective: Objective
    parties: tuple[Party, ...]
    situation: Situation | None
    opening: Keyword

    def apply(self, state: State) -> State:
        conflict = Conflict(
            self.id,
            self.objective,
            self.situation,
            self.opening,
            parties=tuple(party.name for party in self.parties),
            members={member: party.name for party in self.parties for member in party.characters},
            left={},
            offered={},
            first_seq=state.seq,
        )
        return state.with_play(conflict=conflict)


class PartyForm(Form):
    name: Name
    characters: Annotated[list[Id], Field(min_length=1, max_length=limits.IN_CONFLICT)]


class LayOut(Command):
    """A ruleset's `conflict.start` and `conflict.prepare` add what it needs to open a conflict."""

    roles = GM_ONLY

    objective: Text
    parties: Annotated[list[PartyForm], Field(min_length=1, max_length=limits.IN_CONFLICT)]
    situation: Name | None = Field(None, description="What stands against a lone Party.")
    encounter_every: Count | None = Field(None, description="Check for an encounter every so many Rounds.")
    prepared: Id | None = Field(None, description="The prepared conflict that this takes the place of.")

    def opening(self) -> str:
        """The ruleset's own field, if it has one, to be kept as `Setup.opening`."""
        return "none"

    def setup(self, game: Game) -> Setup:
        identity = _prepared(game, self.prepared).id if self.prepared else game.new_id()
        parties = tuple(Party(party.name, tuple(party.characters)) for party in self.parties)
        return Setup(identity, self.objective, parties, self.situation, self.opening(), self.encounter_every)


class StartConflict(LayOut):
    deed = "starting the conflict"

    def run(self, game: Game) -> Id:
        return start(game, self.setup(game))


class PrepareConflict(LayOut):
    deed = "preparing a conflict"

    def run(self, game: Game) -> Id:
        setup = self.setup(game)
        check(game, setup)
        if not self.prepared:
            require_room_to_prepare(game)
        game.record(ConflictPrepared(setup))
        return setup.id


class BeginPrepared(Command):
    """Start a prepared conflict."""

    roles = GM_ONLY
    deed = "starting the conflict"

    type: Literal["conflict.begin"] = "conflict.begin"
    prepared: Id

    def run(self, game: Game) -> Id:
        return start(game, _prepared(game, self.prepared))


class DiscardPrepared(Command):
    """Throw a prepared conflict away."""

    roles = GM_ONLY
    deed = "discarding a prepared conflict"

    type: Literal["conflict.discard"] = "conflict.discard"
    prepared: Id

    def run(self, game: Game) -> None:
        game.record(PreparationDropped(_prepared(game, self.prepared).id))


def start(game: Game, setup: Setup) -> Id:
    check(game, setup)
    if game.state.running:
        raise AgainstRules("conflict_running", "One conflict runs at a time. End this one first.")
    if game.state.open_rolls:
        raise AgainstRules("roll_open", "Finish or cancel the open Roll first.")
    if setup.id in game.state.play.prepared:
        game.record(PreparationDropped(setup.id))
    for party in setup.parties:
        for member in party.characters:
            unhide(game, member)
    game.record(ConflictStarted(setup.id, setup.objective, setup.parties, setup.situation, setup.opening))
    if setup.encounter_every:
        game.record(EncounterCheckSet(EncounterCheck(setup.encounter_every)))
    game.ruleset.open_conflict(game)
    return setup.id


def unhide(game: Game, character: Id) -> None:
    """A hidden character becomes veiled on entering a conflict."""
    if game.state.play.characters[character].hidden:
        characters.show(game, character, Visibility.VEILED)


def require_room(size: int) -> None:
    if size > limits.IN_CONFLICT:
        raise AgainstRules("limit", f"A conflict holds at most {limits.IN_CONFLICT} characters.")


def require_room_to_prepare(game: Game) -> None:
    if len(game.state.play.prepared) >= limits.PREPARED:
        raise AgainstRules("limit", f"A campaign holds at most {limits.PREPARED} prepared conflicts.")


def check(game: Game, setup: Setup) -> None:
    members = [member for party in setup.parties for member in party.characters]
    require_room(len(members))
    for member, times in Counter(members).items():
        characters.require_in_play(game.character(member))
        if times > 1:
            raise Invalid(f"{game.state.name(member)} can be in one Party only, and once.")
    names = [party.name for party in setup.parties] + ([setup.situation] if setup.situation else [])
    if len(names) < 2:
        raise AgainstRules("no_opposition", "A conflict needs opposition: a second Party, or a situation.")
    if len(set(names)) < len(names):
        raise Invalid("Each Party, and the situation, needs a name of its own.")
    game.ruleset.check_opening(game, setup)


def _prepared(game: Game, setup: Id) -> Setup:
    if setup not in game.state.play.prepared:
        raise Unknown("prepared conflict")
    return game.state.play.prepared[setup]
