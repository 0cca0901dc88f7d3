"""An extreme consequence absorbs 8 shifts and replaces an aspect, once between major milestones."""

from pydantic import Field

from app.rules.core.consequences import with_wound
from app.rules.engine.command import Form
from app.rules.engine.event import Event
from app.rules.fate.aspects import forgetting
from app.rules.fate.presets import in_force
from app.rules.fate.recovery_state import Extreme
from app.rules.fate.state import (
    Aspect,
    AspectKind,
    AspectName,
    FateGame,
    FateSettings,
    FateState,
    with_sheet,
)
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import Wound
from app.rules.values import CharacterId, Id, Name, match_key, without

SEVERITY = "extreme"
SHIFTS = 8


class ExtremeTaken(Event, type="fate.extreme_taken"):
    character: CharacterId
    replaces: Id
    aspect: Id
    name: AspectName

    def apply(self, state: FateState) -> FateState:
        sheet = state.own.sheets[self.character]
        old, new = (
            sheet.index().by_id[self.replaces],
            Aspect(self.aspect, self.name, AspectKind.CHARACTER, self.character),
        )
        aspects = tuple(new if one is old else one for one in sheet.aspects)
        state = with_sheet(forgetting(state, {old.id}), self.character, aspects=aspects)
        state = _with_extreme(state, self.character, Extreme(True, new.id, old.name))
        return with_wound(state, Wound(new.id, new.name, self.character))


class ExtremeSet(Event, type="fate.extreme_set"):
    character: CharacterId
    spent: bool

    def apply(self, state: FateState) -> FateState:
        was = state.own.extremes.get(self.character, Extreme())
        if not self.spent and was.aspect in state.own.free_invokes:  # or it would never leave the stage
            state = state.with_own(free_invokes=without(state.own.free_invokes, was.aspect or ""))
        return _with_extreme(state, self.character, was.but(spent=self.spent))


class ExtremeForm(Form):
    name: Name = Field(description="The new aspect.")
    replaces: Id = Field(description="One of the character's aspects, but not the first: the high concept.")


def in_use(state: FateState, character: Id) -> bool:
    """A sheet with a slot that the GM has called extreme goes on using that instead."""
    preset, own_slots = in_force(state), state.own.sheets[character].slots
    if not (FateSettings.of(state).extreme_consequences and preset.has_extremes):
        return False
    slots = preset.slots if own_slots is None else own_slots
    return state.play.characters[character].is_players and all(slot.severity != SEVERITY for slot in slots)


def is_spent(state: FateState, character: Id) -> bool:
    return character in state.own.extremes and state.own.extremes[character].spent


def replaceable(state: FateState, character: Id) -> tuple[Aspect, ...]:
    """The aspects that one could replace now. The first on a sheet is its high concept."""
    can_take = in_use(state, character) and not is_spent(state, character)
    return state.own.sheets[character].aspects[1:] if can_take else ()


def aspect_of(state: FateState, character: Id) -> Aspect | None:
    """The latest that the character took, while it is on their sheet."""
    taken = state.own.extremes.get(character)
    return state.own.sheets[character].index().by_id.get(taken.aspect or "") if taken else None


def is_a_return(state: FateState, character: Id, aspect: Id, name: str) -> bool:
    """Whether the name would turn their extreme consequence back into the aspect that it replaced."""
    taken = state.own.extremes.get(character)
    return taken is not None and taken.aspect == aspect and match_key(name) == match_key(taken.replaced)


def require_no_return(state: FateState, character: Id, aspect: Id, name: str) -> None:
    if is_a_return(state, character, aspect, name):
        raise Invalid("An extreme consequence cannot go back to the aspect that it replaced.")


def check(state: FateState, character: Id, form: ExtremeForm) -> None:
    name = state.name(character)
    if not in_use(state, character):
        raise AgainstRules("no_slot", f"{name} cannot replace an aspect with an extreme consequence.")
    if is_spent(state, character):
        raise AgainstRules(
            "no_slot", f"{name} has used an extreme consequence, until the next major milestone."
        )
    old = next((one for one in replaceable(state, character) if one.id == form.replaces), None)
    if old is None:
        raise Invalid(f"An extreme consequence replaces one of {name}'s aspects, but not the high concept.")
    if match_key(old.name) == match_key(form.name):
        raise Invalid(f"An extreme consequence changes who {name} is. Give it a new name.")


def take(game: FateGame, character: Id, form: ExtremeForm) -> Id:
    taken = ExtremeTaken(character, form.replaces, game.new_id(), form.name)
    game.record(taken)
    return taken.aspect


def write(game: FateGame, character: Id, spent: bool | None) -> None:
    """Anyone may send back what the view gave them."""
    if spent is not None and spent != is_spent(game.state, character):
        if not spent:
            game.require_gm("give back an extreme consequence")
        game.record(ExtremeSet(character, spent))


def _with_extreme(state: FateState, character: Id, extreme: Extreme) -> FateState:
    return state.with_own(extremes={**state.own.extremes, character: extreme})
