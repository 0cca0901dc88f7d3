"""What a player does with a milestone, and with skill points. Columns and the cap are only advised on."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.characters import require_in_play
from app.rules.engine.command import Command
from app.rules.fate import extremes, sheet_changes, stunts
from app.rules.fate.building import LEAST_REFRESH
from app.rules.fate.growth_state import Changes, Option, Rerated, Reworded, Wording
from app.rules.fate.milestones import growth
from app.rules.fate.presets import in_force
from app.rules.fate.sheets import StuntForm
from app.rules.fate.spending import Grew, can_swap, new_stunt_terms, paid_for, renaming_options
from app.rules.fate.state import FateGame, FateState, Sheet
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.values import Id, Name, match_key


class Choosing(Command):
    deed = "{}'s choice at a milestone"

    character: Id

    def sheet(self, game: FateGame) -> Sheet:
        require_in_play(game.controlled(self.character))
        return game.state.own.sheets[self.character]

    def take(self, game: FateGame, changes: Changes, *options: Option) -> None:
        grew = paid_for(game.state, self.character, changes, options)
        if grew is None:
            name = game.state.name(self.character)
            raise AgainstRules("no_milestone", f"{name} has no milestone left that offers this.")
        self.grow(game, grew)

    def grow(self, game: FateGame, grew: Grew) -> None:
        sheet = sheet_changes.applied(game.state.own.sheets[self.character], grew.changes)
        if sheet.size > limits.ON_SHEET:
            raise Invalid(f"A sheet holds at most {limits.ON_SHEET} aspects, skills and stunts.")
        game.record(grew)


class RaiseSkill(Choosing):
    """Spend saved skill points, one for each step up the ladder."""

    type: Literal["milestone.raise"] = "milestone.raise"
    skill: Name = Field(description="One that is not on the sheet starts from +0.")
    steps: Annotated[int, Field(ge=1, le=limits.NUMBER)] = 1

    def run(self, game: FateGame) -> None:
        sheet = self.sheet(game)
        if self.steps > growth(game.state, self.character).skill_points:
            name = game.state.name(self.character)
            raise AgainstRules("no_milestone", f"{name} has too few skill points saved for that.")
        was = sheet.rating(self.skill)
        if was + self.steps > limits.NUMBER:
            raise Invalid(f"A rating is at most {limits.NUMBER:,}.")
        raised = Rerated(_as_spelt(game.state, sheet, self.skill), was, was + self.steps)
        self.grow(game, Grew(self.character, Changes(skills=(raised,)), skill_points=self.steps))


class SwapSkills(Choosing):
    """Exchange the ratings of two skills, or replace one at Average with one that is not on the sheet."""

    type: Literal["milestone.swap"] = "milestone.swap"
    skill: Name
    other: Name

    def run(self, game: FateGame) -> None:
        sheet = self.sheet(game)
        skill, other = (_as_spelt(game.state, sheet, name) for name in (self.skill, self.other))
        first, second = sheet.rating(skill), sheet.rating(other)
        if first == second:
            raise Invalid("Pick two with different ratings, or nothing would change.")
        if not can_swap(game.state, first, second):
            raise AgainstRules(
                "no_milestone", "A skill that is not on the sheet can only replace one at Average (+1)."
            )
        swapped = Rerated(skill, first, second), Rerated(other, second, first)
        self.take(game, Changes(skills=swapped), Option.CHANGE)


class RenameAtMilestone(Choosing):
    """Rename one of the sheet's aspects. The first is the high concept, which takes a major milestone."""

    type: Literal["milestone.rename"] = "milestone.rename"
    aspect: Id
    name: Name

    def run(self, game: FateGame) -> None:
        sheet = self.sheet(game)
        aspect = sheet.index().by_id.get(self.aspect)
        if aspect is None:
            raise Unknown("aspect")
        if aspect.name == self.name:
            raise Invalid("That is what the aspect is called already.")
        extremes.require_no_return(game.state, self.character, aspect.id, self.name)
        renamed = Reworded(aspect.id, Wording(aspect.name), Wording(self.name))
        options = renaming_options(game.state, self.character, sheet, Wording(aspect.name))
        self.take(game, Changes(aspects=(renamed,)), *options)


class ChooseStunt(Choosing):
    """Take a new stunt, which costs a point of refresh after the free ones, or exchange one for it."""

    type: Literal["milestone.stunt"] = "milestone.stunt"
    stunt: StuntForm
    replaces: Id | None = None

    def run(self, game: FateGame) -> None:
        sheet = self.sheet(game)
        chosen = Wording(self.stunt.name, self.stunt.text, self.stunt.bonus or 0)
        if self.replaces:
            self._exchange(game, sheet, chosen)
        else:
            self._add(game, sheet, chosen)
        self._tie(game)

    def _tie(self, game: FateGame) -> None:
        """The chosen stunt keeps no tie of the one that it replaces."""
        held = game.state.own.sheets[self.character].stunts
        chosen = self.replaces or held[-1].id
        tie = stunts.TieFields(skills=self.stunt.skills or [], actions=self.stunt.actions or [])
        stunts.write(game, self.character, [tie if one.id == chosen else stunts.TieFields() for one in held])

    def _exchange(self, game: FateGame, sheet: Sheet, chosen: Wording) -> None:
        old = next((one for one in sheet.stunts if one.id == self.replaces), None)
        if old is None:
            raise Unknown("stunt")
        if chosen == sheet_changes.wording(old):
            raise Invalid("That is the stunt as it is already.")
        exchanged = Reworded(old.id, sheet_changes.wording(old), chosen)
        self.take(game, Changes(stunts=(exchanged,)), Option.CHANGE)

    def _add(self, game: FateGame, sheet: Sheet, chosen: Wording) -> None:
        cost, options = new_stunt_terms(game.state, len(sheet.stunts))
        if cost and sheet.refresh - cost < LEAST_REFRESH:
            raise AgainstRules("no_milestone", f"A new stunt would take refresh below {LEAST_REFRESH}.")
        refresh = (sheet.refresh, sheet.refresh - cost) if cost else None
        changes = Changes(stunts=(Reworded(game.new_id(), None, chosen),), refresh=refresh)
        if options:
            self.take(game, changes, *options)
        else:
            self.grow(game, Grew(self.character, changes))


def skill_names(state: FateState, sheet: Sheet) -> dict[str, str]:
    """The campaign's and the sheet's, as the sheet spells them, by their `match_key`."""
    return {match_key(name): name for name in (*in_force(state).skills, *(one.name for one in sheet.skills))}


def _as_spelt(state: FateState, sheet: Sheet, skill: str) -> str:
    return skill_names(state, sheet).get(match_key(skill), skill)
