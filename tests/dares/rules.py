"""Dares, a ruleset for the tests alone. Anyone can be dared at any time, and loses Nerve on a low die."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Literal

from app.rules.core import leaving
from app.rules.core.characters import CreateCharacter, UpdateCharacter
from app.rules.core.commands import CORE_COMMANDS
from app.rules.core.onstage import require_present
from app.rules.core.settings import Settings
from app.rules.core.setup import PrepareConflict, StartConflict
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.refusal import Unknown
from app.rules.ruleset import Ruleset
from app.rules.state import Exit
from app.rules.values import Amount, CharacterId, Count, Id, Text, Value, Words, without


class Sheet(Value):
    nerve: Amount


class Dare(Value):
    id: Id
    character: CharacterId
    text: Annotated[Text, Words("A dare")]
    difficulty: Count
    face: Count | None = None

    may_hold_real_dice = False

    @property
    def participants(self):
        return [self.character]

    @property
    def thrown(self):
        return self.face is not None


class Own(Value):
    sheets: Mapping[Id, Sheet] = field(default_factory=dict)
    open_rolls: Mapping[Id, Dare] = field(default_factory=dict)
    last_roll: Dare | None = None


class NerveSet(Event, type="dares.nerve_set"):
    character: CharacterId
    nerve: Amount

    def apply(self, state):
        return state.with_own(sheets={**state.own.sheets, self.character: Sheet(self.nerve)})


class Dared(Event, type="dares.dared"):
    dare: Dare

    def apply(self, state):
        return state.with_own(open_rolls={**state.open_rolls, self.dare.id: self.dare})


class DieFell(Event, type="dares.die_fell"):
    roll: Id
    face: Count

    def apply(self, state):
        dare = state.open_rolls[self.roll].but(face=self.face)
        return state.with_own(open_rolls={**state.open_rolls, dare.id: dare}, last_roll=dare)


class Closed(Event, type="dares.closed"):
    roll: Id

    def apply(self, state):
        return state.with_own(open_rolls=without(state.open_rolls, self.roll))


class Create(CreateCharacter):
    type: Literal["character.create"] = "character.create"
    nerve: Amount = 2

    def write_sheet(self, game, character):
        game.record(NerveSet(character.id, self.nerve))


class Update(UpdateCharacter):
    type: Literal["character.update"] = "character.update"
    nerve: Amount | None = None

    def write_sheet(self, game, character):
        if self.nerve is not None:
            game.record(NerveSet(character.id, self.nerve))


class Start(StartConflict):
    type: Literal["conflict.start"] = "conflict.start"


class Prepare(PrepareConflict):
    type: Literal["conflict.prepare"] = "conflict.prepare"


class Call(Command):
    roles = GM_ONLY
    deed = "the dare"

    type: Literal["dare.call"] = "dare.call"
    characters: list[Id]
    text: Text
    difficulty: Count

    def run(self, game):
        for character in self.characters:
            require_present(game, game.character(character))
        for character in self.characters:
            game.record(Dared(Dare(game.new_id(), character, self.text, self.difficulty)))


class Throw(Command):
    deed = "the throw"

    type: Literal["dare.throw"] = "dare.throw"
    roll: Id

    def run(self, game):
        if self.roll not in game.state.open_rolls:
            raise Unknown("dare")
        game.controlled(game.state.open_rolls[self.roll].character)
        game.require_no_concession()
        game.record(DieFell(self.roll, game.dice.randint(1, 6)))


class Dares(Ruleset):
    name = "dares"
    settings = Settings
    commands = CORE_COMMANDS | {
        kind.model_fields["type"].default: kind for kind in (Create, Update, Start, Prepare, Call, Throw)
    }
    own = Own
    views = "tests.dares.views:DaresViews"
    roster = "tests.dares.views:DaresRoster"

    def sheet(self, state, character):
        return state.own.sheets[character]

    def starting_points(self, state, character):
        return 2

    def copy_sheet(self, game, original, copy):
        game.record(NerveSet(copy, game.state.own.sheets[original].nerve))

    def order(self, state):
        return list(state.conflict.present)

    def left(self, game, character, how):
        for dare in game.state.open_rolls.values():
            if dare.character == character:
                game.record(Closed(dare.id))

    def close_conflict(self, game):
        for roll in game.state.open_rolls:
            game.record(Closed(roll))

    def carry_on(self, game, roll):
        dare = game.state.open_rolls[roll]
        if not dare.thrown:
            return
        game.record(Closed(roll))
        if dare.face < dare.difficulty:
            nerve = max(0, game.state.own.sheets[dare.character].nerve - 1)
            game.record(NerveSet(dare.character, nerve))
            if game.state.running and not nerve:
                leaving.leave(game, dare.character, Exit.HARMED)

    def awaited(self, state, roll):
        return [(state.open_rolls[roll].character, "throw")]

    def faults(self, state):
        return [] if state.own.sheets.keys() == state.play.characters.keys() else ["a character has no sheet"]
