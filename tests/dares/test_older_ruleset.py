"""A ruleset written to 1.0.0's recipe, with 1.0.0's names, still plays."""

import subprocess
import sys

PROGRAM = """
from typing import Literal

from app.rules.blanks import words_of
from app.rules.characters import CreateCharacter
from app.rules.command import Command
from app.rules.core import CORE_COMMANDS, CORE_FIELDS
from app.rules.event import Event
from app.rules.fields import FieldNames
from app.rules.refusal import Refusal
from app.rules.ruleset import Ruleset
from app.rules.rulesets import RULESETS
from app.rules.settings import Settings
from app.rules.setup import StartConflict
from app.rules.turns import TurnEnded, begin_next_turn, begin_round, require_turn
from app.rules.values import Id, Name, Value
from app.rules.waiting import waiting
from app.views.fate.annals import FateAnnals
from app.views.pilgrims.ruleset import PilgrimsViews
from app.views.rulesets import VIEWS
from tests.playing import Playing


class Own(Value):
    tosser: Id | None = None
    landed: bool = False


class Tossed(Event, type="coins.tossed"):
    tosser: Id | None
    landed: bool
    side: Name = "heads"

    def apply(self, state):
        return state.with_own(tosser=self.tosser, landed=self.landed)


class Create(CreateCharacter):
    type: Literal["character.create"] = "character.create"

    def write_sheet(self, game, character): ...


class Start(StartConflict):
    type: Literal["conflict.start"] = "conflict.start"

    def opening(self):
        return "none"


class Toss(Command):
    type: Literal["toss"] = "toss"
    character: Id
    land: bool = False

    def run(self, game):
        if not self.land:
            require_turn(game, self.character)
        game.record(Tossed(self.character, self.land))


class Coins(Ruleset):
    name, settings, own = "coins", Settings, Own
    commands = CORE_COMMANDS | {"character.create": Create, "conflict.start": Start, "toss": Toss}
    fields = CORE_FIELDS | FieldNames(characters=("tosser",), rules_own=("side",))

    def sheet(self, state, character): ...
    def starting_points(self, state, character): return 0
    def copy_sheet(self, game, original, copy): ...
    def given_to_player(self, game, character): ...
    def check_opening(self, game, setup): ...
    def order(self, state): return list(state.conflict.present)
    def is_able(self, state, character): return True
    def left(self, game, character, how): ...
    def close_conflict(self, game): ...
    def rolling(self, state): return [state.own.tosser] if state.own.tosser else []
    def dice_unsettled(self, state): return state.own.landed
    def waiting(self, state): return [(who, "land") for who in self.rolling(state)]
    def moment(self, state): return state.own.tosser
    def faults(self, state): return []

    def open_conflict(self, game):
        begin_round(game, 1, self.order(game.state))
        begin_next_turn(game)

    def settle(self, game):
        if (own := game.state.own).landed:
            game.record(Tossed(None, False))
            game.record(TurnEnded(own.tosser))


class CoinsViews(PilgrimsViews):
    name, annals = "coins", FateAnnals()


RULESETS["coins"], VIEWS["coins"] = Coins(), CoinsViews()
assert VIEWS["coins"].roll_stats is CoinsViews.annals
assert words_of(Tossed(None, False)) == {}

table = Playing("coins")
ada, ben = (table.do("character.create", name=name) for name in ("Ada", "Ben"))
parties = [{"name": who, "characters": [who]} for who in (ada, ben)]
table.do("conflict.start", objective="The purse", parties=parties)
table.do("toss", character=ada)
assert [(wait.character, wait.owes) for wait in waiting(table.state)] == [(ada, "land")]
try:
    table.do("toss", character=ada)
except Refusal as refusal:
    assert refusal.code == "roll_open"
else:
    raise AssertionError("A second toss was allowed.")
table.do("session.start")
table.do("toss", character=ada, land=True)
assert [(wait.character, wait.owes) for wait in waiting(table.state)] == [(ben, "turn")]
"""


def test_a_ruleset_written_against_the_first_release():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)
