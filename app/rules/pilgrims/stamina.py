"""Stamina spent, set by the GM, and regained in a rest."""

from collections.abc import Mapping
from typing import Annotated, Literal

from app.rules.core import ledger
from app.rules.core.resting import TakeRest
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.pilgrims.state import PilgrimsGame, PilgrimsState, stamina, with_sheet
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import REASON
from app.rules.values import Amount, CharacterId, Count, Id, Number, OptionalText


class StaminaSpent(Event, type="pilgrims.stamina_spent"):
    costs: Mapping[CharacterId, Count]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        sheets = state.own.sheets
        spent = {who: sheets[who].but(stamina=sheets[who].stamina - cost) for who, cost in self.costs.items()}
        return state.with_own(sheets={**sheets, **spent})


class StaminaSet(Event, type="pilgrims.stamina_set"):
    character: CharacterId
    stamina: Amount
    reason: Annotated[OptionalText, REASON]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return with_sheet(state, self.character, stamina=self.stamina)


class Rested(Event, type="pilgrims.rested"):
    characters: tuple[CharacterId, ...]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        sheets = dict(state.own.sheets)
        for character in self.characters:
            sheet = sheets[character]
            loaded = tuple(item.updated(empty=False) for item in sheet.items)
            sheets[character] = sheet.updated(stamina=sheet.max_stamina, items=loaded)
        return state.with_own(sheets=sheets)


class Adjust(Command):
    """Change Stamina or fate points by so much. Stamina stops at 0 and its Maximum; nobody is Taken Out."""

    roles = GM_ONLY
    deed = "the adjustment to {}"

    type: Literal["character.adjust"] = "character.adjust"
    character: Id
    stamina: Number | None = None
    fate_points: Number | None = None
    reason: OptionalText | None = None

    def run(self, game: PilgrimsGame) -> None:
        sheet = game.state.own.sheets[game.character(self.character).id]
        reason = (self.reason or "").strip()
        if self.stamina is None and self.fate_points is None:
            raise Invalid("Give a change of Stamina or of fate points.")
        if self.stamina:
            now = max(0, min(sheet.max_stamina, sheet.stamina + self.stamina))
            game.record(StaminaSet(self.character, now, reason))
        if self.fate_points:
            ledger.adjust(game, self.character, self.fate_points, reason or ledger.GMS_CALL)


class Rest(TakeRest):
    """Between conflicts: Stamina returns to its Maximum, and weapons are loaded."""

    def restore(self, game: PilgrimsGame, characters: tuple[Id, ...]) -> None:
        game.record(Rested(characters))


def unpromised(state: PilgrimsState, character: Id) -> int:
    roll = state.own.roll_in_hand
    return stamina(state, character) - (roll.promised_stamina(character) if roll else 0)


def require_stamina(game: PilgrimsGame, character: Id, cost: int, to: str) -> None:
    if unpromised(game.state, character) < cost:
        roll = game.state.own.roll_in_hand
        more = " more" if roll and roll.promised_stamina(character) else ""
        raise AgainstRules("no_stamina", f"{game.state.name(character)} needs {cost}{more} Stamina to {to}.")
