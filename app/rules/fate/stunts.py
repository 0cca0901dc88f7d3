"""Stunts that are tied to skills and actions, and so count by themselves in the rolls that they suit."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, get_args

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import Form
from app.rules.engine.event import Event
from app.rules.fate.limits import TIED_SKILLS
from app.rules.fate.state import FateGame, FateState, RolledAs, Stunt, StuntTie
from app.rules.refusal import Unknown
from app.rules.values import CharacterId, Id, Name, match_key, without

ACTIONS: tuple[RolledAs, ...] = get_args(RolledAs)


class StuntsTied(Event, type="fate.stunts_tied"):
    character: CharacterId
    ties: Annotated[tuple[StuntTie, ...], Field(max_length=limits.ON_SHEET)]  # all that the sheet now has

    def apply(self, state: FateState) -> FateState:
        others = without(state.own.stunt_ties, self.character)
        return state.with_own(stunt_ties={**others, self.character: self.ties} if self.ties else others)


class TieFields(Form):
    """In an update, a list that is left out stays as it is. With both empty, the stunt is not tied."""

    skills: Annotated[list[Name], Field(max_length=TIED_SKILLS)] | None = Field(
        None, description="The skills that it is tied to. None of them means any."
    )
    actions: Annotated[list[RolledAs], Field(max_length=2 * len(ACTIONS))] | None = Field(
        None, description="The actions that it is tied to. None of them means any."
    )

    def written_over(self, was: StuntTie) -> StuntTie:
        if self.skills is not None:
            was = was.but(skills=tuple({match_key(skill): skill for skill in self.skills}.values()))
        if self.actions is not None:
            was = was.but(actions=tuple(action for action in ACTIONS if action in self.actions))
        return was


class StuntChoice(Form):
    """Which stunts count in a roll."""

    stunts: Annotated[tuple[Id, ...], Field(max_length=limits.ON_SHEET)] = Field(
        (), description="Those whose bonus counts in this roll. Left out, the tied ones that apply."
    )
    tied: Annotated[dict[Id, bool], Field(max_length=limits.ON_SHEET)] | None = Field(
        None, description="If given, tied stunts that apply count beside `stunts`, unless false here."
    )

    def choice(self) -> dict[str, Any]:
        """As it was given, to pass on: `stunts` that is left out is not the same as an empty one."""
        return {name: getattr(self, name) for name in ("stunts", "tied") if name in self.model_fields_set}

    def counted(self, state: FateState, character: Id, skill: str, action: RolledAs) -> list[Stunt]:
        held, chosen = state.own.sheets[character].stunts, set(self.stunts)
        if (chosen or self.tied) and not {stunt.id for stunt in held} >= {*chosen, *(self.tied or ())}:
            raise Unknown("stunt")
        suited = set()
        if "stunts" not in self.model_fields_set or self.tied is not None:
            ties, ticks = state.own.stunt_ties.get(character, ()), self.tied or {}
            suited = {tie.stunt for tie in ties if tie.suits(skill, action) and ticks.get(tie.stunt, True)}
        if not (chosen or suited):
            return []
        return [stunt for stunt in held if stunt.id in chosen or (stunt.bonus and stunt.id in suited)]


def ties_of(state: FateState, character: Id) -> Mapping[Id, StuntTie]:
    """By the stunt's id."""
    return {tie.stunt: tie for tie in state.own.stunt_ties.get(character, ())}


def write(game: FateGame, character: Id, forms: Sequence[TieFields] | None) -> None:
    """For the stunts that these forms have just put on the sheet."""
    if forms is None:
        return
    was, rows = (
        ties_of(game.state, character),
        zip(game.state.own.sheets[character].stunts, forms, strict=True),
    )
    written = (form.written_over(was.get(stunt.id, StuntTie(stunt.id))) for stunt, form in rows)
    now = tuple(tie for tie in written if tie.skills or tie.actions)
    if set(now) != set(was.values()):
        game.record(StuntsTied(character, now))


def copy(game: FateGame, original: Id, character: Id) -> None:
    """For a sheet that has just been copied, whose stunts have new ids."""
    ties, sheets = ties_of(game.state, original), game.state.own.sheets
    pairs = zip(sheets[original].stunts, sheets[character].stunts, strict=True)
    if copied := tuple(ties[old.id].but(stunt=new.id) for old, new in pairs if old.id in ties):
        game.record(StuntsTied(character, copied))
