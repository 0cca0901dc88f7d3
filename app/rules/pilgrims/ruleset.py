"""This ruleset's answers to the core's questions."""

from collections.abc import Hashable
from types import MappingProxyType

from app.rules.core import orders as core_orders
from app.rules.core.commands import CALL_COMMANDS, CORE_COMMANDS
from app.rules.engine.command import commands_in
from app.rules.engine.field_words import FieldWords
from app.rules.pilgrims import (
    actions,
    aftermath,
    allies,
    calls,
    dice,
    justifications,
    opening,
    settling,
    sheets,
    stakes,
    stamina,
)
from app.rules.pilgrims import orders as own_orders
from app.rules.pilgrims.dropping_out import drop_out
from app.rules.pilgrims.mild_play import PilgrimsMildPlay
from app.rules.pilgrims.plain_play import PilgrimsPlainPlay
from app.rules.pilgrims.roll import RollDropped
from app.rules.pilgrims.side_rolls import taking_up
from app.rules.pilgrims.state import (
    FULL_SLOTS,
    Own,
    PilgrimsGame,
    PilgrimsSettings,
    PilgrimsState,
    Sheet,
    Source,
)
from app.rules.ruleset import Ruleset
from app.rules.state import Exit, Setup
from app.rules.values import Id


class Pilgrims(Ruleset):
    name = "pilgrims"
    settings = PilgrimsSettings
    commands = (
        CORE_COMMANDS
        | CALL_COMMANDS
        | commands_in(sheets, stamina, opening, actions, stakes, justifications, dice, aftermath, calls)
        | commands_in(allies, core_orders, own_orders)
    )
    stock_words = ("Push", own_orders.STAKES)
    lead_ins = ("drawing on ",)
    own = Own
    new_table = MappingProxyType({"automatic_load": True, "contested_anytime": True})
    called = calls.PilgrimsCalledRolls()
    orders = own_orders.PilgrimsOrders()
    plain_play = PilgrimsPlainPlay
    mild_play = PilgrimsMildPlay()
    field_words = FieldWords(
        nouns={
            "ammunition": "“ammunition” mark",
            "empty": "“empty” mark",
            "feet": "distance in feet",
            "join": "choice to join",
            "oppose": "choice to oppose",
            "max_stamina": "Maximum Stamina",
            "stowed": "“stowed” mark",
            "times": "number of pushes",
        },
        one_of={"allies": "ally", "rivals": "rival", "traits": "Trait"},
    )
    views = "app.views.pilgrims.ruleset:PilgrimsViews"
    roster = "app.importers.pilgrims:PilgrimsRoster"

    def promised_points(self, state: PilgrimsState, account: Id) -> int:
        given = (j for roll in state.own.every_roll.values() if not roll.thrown for j in roll.justifications)
        return sum(j.source is Source.FATE_POINT and j.character == account for j in given)

    def has_consequences(self, state: PilgrimsState) -> bool:
        return PilgrimsSettings.of(state).consequences

    def sheet(self, state: PilgrimsState, character: Id) -> Sheet:
        return state.own.sheets[character]

    def sheets(self, state: PilgrimsState) -> object:
        return state.own.sheets

    def starting_points(self, state: PilgrimsState, character: Id) -> int:
        return 3 if state.play.characters[character].is_players else 1

    def copy_sheet(self, game: PilgrimsGame, original: Id, copy: Id) -> None:
        sheets.copy(game, original, copy)
        self.orders.copy(game, original, copy)

    def given_to_player(self, game: PilgrimsGame, character: Id) -> None:
        sheet = game.state.own.sheets[character]
        if not sheet.slots:
            game.record(sheets.SheetWritten(character, sheet.but(slots=FULL_SLOTS)))

    def check_opening(self, game: PilgrimsGame, setup: Setup) -> None:
        opening.check(game, setup)

    def open_conflict(self, game: PilgrimsGame) -> None:
        opening.begin(game)

    def is_full_round(self, state: PilgrimsState) -> bool:
        return state.conflict.round > opening.ROUND

    def order(self, state: PilgrimsState) -> list[Id]:
        """Highest Stamina first. Ties go to players' characters, then to whoever was listed first."""
        held, characters = state.own.sheets, state.play.characters
        return sorted(
            state.conflict.present, key=lambda who: (-held[who].stamina, not characters[who].is_players)
        )

    def is_able(self, state: PilgrimsState, character: Id) -> bool:
        return state.own.sheets[character].stamina > 0

    def left(self, game: PilgrimsGame, character: Id, how: Exit) -> None:
        roll = game.state.own.roll
        if roll and not roll.aftermath:  # harm that was already rolled stands
            with taking_up(game, None):
                drop_out(game, character)

    def close_conflict(self, game: PilgrimsGame) -> None:
        if game.state.own.roll:
            game.record(RollDropped(cancelled=False))
        if game.state.own.pledges:
            game.record(opening.PledgesLapsed())

    def carry_on(self, game: PilgrimsGame, roll: Id) -> None:
        settling.settle(game)

    def awaited(self, state: PilgrimsState, roll: Id) -> list[tuple[Id, str]]:
        return settling.waiting(state)

    def moment(self, state: PilgrimsState) -> Hashable:
        return state.own.roll and state.own.roll.id

    def faults(self, state: PilgrimsState) -> list[str]:
        own, characters = state.own, state.play.characters
        if own.sheets.keys() != characters.keys():
            return ["a character has no sheet, or a sheet no character"]
        if not all(0 <= sheet.stamina <= sheet.max_stamina for sheet in own.sheets.values()):
            return ["someone's Stamina is out of range"]
        for roll in own.every_roll.values():
            named = {*roll.participants, *(roll.aftermath or aftermath.NOTHING).harm}
            named.update(roll.rivals, *(side.asked for side in roll.sides))
            if not characters.keys() >= named | {given.character for given in roll.justifications}:
                return ["the Roll names a character who does not exist"]
        asked = {id: answer.character for id, answer in state.play.called.items()}
        if own.in_hand or asked != {id: roll.initiator for id, roll in own.side_rolls.items()}:
            return ["the called Rolls are not those that were called for"]
        if own.roll and own.roll.rivals and (state.running or not own.roll.attempt.contested):
            return ["the Roll has rivals, and is in a conflict or Uncontested"]
        if own.roll and own.roll.attempt.contested and not (state.running or own.roll.rivals):
            return ["a Contested Roll is open outside a conflict"]
        return []
