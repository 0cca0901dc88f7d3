"""Writing a sheet: Stamina, Traits, items and consequence slots."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.characters import CreateCharacter, UpdateCharacter
from app.rules.core.consequences import with_wound
from app.rules.core.rows import identify
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.pilgrims import load
from app.rules.pilgrims.state import (
    FULL_SLOTS,
    WORST_GRADE,
    Grade,
    Item,
    PilgrimsGame,
    PilgrimsSettings,
    PilgrimsState,
    Severity,
    Sheet,
    Trait,
    TraitGrade,
    with_sheet,
)
from app.rules.refusal import Invalid
from app.rules.state import Character, Wound
from app.rules.values import Amount, CharacterId, Id, Name, Words


class SheetWritten(Event, type="pilgrims.sheet_written"):
    character: CharacterId
    sheet: Sheet

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(sheets={**state.own.sheets, self.character: self.sheet})


class ScarGiven(Event, type="pilgrims.scar_given"):
    character: CharacterId
    scar: Annotated[Trait, Words("A Scar")]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        state = with_sheet(
            state, self.character, traits=(*state.own.sheets[self.character].traits, self.scar)
        )
        if self.character not in state.own.scarred:
            state = state.with_own(scarred=(*state.own.scarred, self.character))
        return with_wound(state, Wound(self.scar.id, self.scar.name, self.character))


class TraitForm(Form):
    id: Id | None = Field(None, description="In an update, the Trait that this is.")
    name: Name
    grade: TraitGrade = Field(description="A Skill is +1 to +5, a Scar −1 to −5.")


class ItemForm(Form):
    id: Id | None = Field(None, description="In an update, the item that this is.")
    name: Name
    grade: Grade = 0
    load: Amount = 0
    stowed: bool = False
    ammunition: bool = False
    empty: bool | None = Field(None, description="An ammunition weapon that needs loading.")


class SheetFields(Form):
    max_stamina: Amount | None = Field(
        None, description="After Load. Left out, it follows the change of Load if `automatic_load` is on."
    )
    traits: Annotated[list[TraitForm], Field(max_length=limits.ON_SHEET)] | None = None
    items: Annotated[list[ItemForm], Field(max_length=limits.ON_SHEET)] | None = None
    slots: Annotated[list[Severity], Field(max_length=limits.CONSEQUENCES)] | None = Field(
        None, description="GM only. A player's character starts with one of each, a GM's with none."
    )

    def written_over(self, game: PilgrimsGame, sheet: Sheet, stamina: int | None) -> Sheet:
        sheet = self._with_stamina(game.state, sheet, stamina)
        if self.traits is not None:
            ids = identify(game, self.traits, sheet.traits)
            sheet = sheet.updated(
                traits=tuple(Trait(next(ids), form.name, form.grade) for form in self.traits)
            )
        if self.items is not None:
            ids = identify(game, self.items, sheet.items)
            sheet = sheet.updated(items=tuple(_item(next(ids), form, sheet) for form in self.items))
        if self.slots is not None and tuple(self.slots) != sheet.slots:
            game.require_gm("change consequence slots")
            sheet = sheet.but(slots=tuple(self.slots))
        _require_room(sheet, 0)
        return sheet

    def _with_stamina(self, state: PilgrimsState, sheet: Sheet, stamina: int | None) -> Sheet:
        allowed = maximum = sheet.max_stamina if self.max_stamina is None else self.max_stamina
        if self.max_stamina is None and self.items is not None and PilgrimsSettings.of(state).automatic_load:
            more = sum(form.load for form in self.items) - load.carried(sheet.items)
            maximum = load.maximum_with(maximum, more)
            allowed = max(allowed, maximum)  # Stamina may be given as it was before the new Load
        if stamina is not None and stamina > allowed:
            raise Invalid(f"Stamina cannot be above its Maximum, which is {maximum}.")
        return sheet.but(
            max_stamina=maximum, stamina=min(sheet.stamina if stamina is None else stamina, maximum)
        )


class Create(CreateCharacter, SheetFields):
    """Make a character."""

    type: Literal["character.create"] = "character.create"
    stamina: Amount

    def write_sheet(self, game: PilgrimsGame, character: Character) -> None:
        blank = Sheet(self.stamina, self.stamina, slots=FULL_SLOTS if character.is_players else ())
        game.record(SheetWritten(character.id, self.written_over(game, blank, self.stamina)))


class Update(UpdateCharacter, SheetFields):
    """Change the fields that are given. A list takes the place of the old one."""

    type: Literal["character.update"] = "character.update"
    stamina: Amount | None = None

    def write_sheet(self, game: PilgrimsGame, character: Character) -> None:
        was = game.state.own.sheets[character.id]
        sheet = self.written_over(game, was, self.stamina)
        if sheet != was:
            game.record(SheetWritten(character.id, sheet))


class GiveScar(Command):
    """Give a Scar. In a conflict it counts as a consequence, for later offers."""

    roles = GM_ONLY
    deed = "{}'s Scar"

    type: Literal["scar.give"] = "scar.give"
    character: Id
    name: Name
    grade: Annotated[int, Field(ge=WORST_GRADE, le=-1)]

    def run(self, game: PilgrimsGame) -> Id:
        _require_room(game.state.own.sheets[game.character(self.character).id], 1)
        scar = Trait(game.new_id(), self.name, self.grade)
        game.record(ScarGiven(self.character, scar))
        return scar.id


def copy(game: PilgrimsGame, original: Id, character: Id) -> None:
    sheet = game.state.own.sheets[original]
    fresh = sheet.but(
        stamina=sheet.max_stamina,
        traits=tuple(trait.but(id=game.new_id()) for trait in sheet.traits),
        items=tuple(item.but(id=game.new_id(), empty=False) for item in sheet.items),
    )
    game.record(SheetWritten(character, fresh))


def _item(identity: Id, form: ItemForm, sheet: Sheet) -> Item:
    was = sheet.item(identity)
    empty = bool(was and was.empty) if form.empty is None else form.empty
    return Item(
        identity, form.name, form.grade, form.load, form.stowed, form.ammunition, empty and form.ammunition
    )


def _require_room(sheet: Sheet, more: int) -> None:
    if len(sheet.traits) + len(sheet.items) + more > limits.ON_SHEET:
        raise Invalid(f"A sheet holds at most {limits.ON_SHEET} Traits and items.")
