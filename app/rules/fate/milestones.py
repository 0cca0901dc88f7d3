"""Awarding a milestone, and keeping count of what each character has earned."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.characters import require_in_play
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.fate import healing
from app.rules.fate.building import build_of
from app.rules.fate.growth_state import Growth, Milestone, MilestoneKind, Option
from app.rules.fate.limits import MILESTONES
from app.rules.fate.state import FateGame, FateSettings, FateState, with_sheet
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Amount, CharacterId, Id, Value


class Benefits(Value):
    """What one kind of milestone brings."""

    options: tuple[Option, ...] = (Option.CHANGE,)
    skill_points: int = 0
    refresh: int = 0
    lifts_cap: bool = False
    powers_up: bool = False  # the GM may add a point of refresh, a second skill point, or both


class Advancement(Value):
    """A preset's chapter on milestones."""

    kinds: Mapping[MilestoneKind, Benefits]
    approaches: bool = False  # every one is on the sheet, and they need no columns
    stunts_at_will: int = 3  # how many of the free stunts can be filled in without a milestone


_MAJOR = Benefits((Option.CHANGE, Option.HIGH_CONCEPT), skill_points=1, refresh=1)
_MINOR, _SIGNIFICANT = Benefits(), Benefits(skill_points=1)

ADVANCEMENT: Mapping[str, Advancement] = {
    # Core, "Advancement and Change"
    "core": Advancement({"minor": _MINOR, "significant": _SIGNIFICANT, "major": _MAJOR.but(lifts_cap=True)}),
    # Condensed, "Advancement"
    "condensed": Advancement({"minor": _MINOR, "major": _MAJOR.but(refresh=0, powers_up=True)}),
    # Accelerated, "Milestones"
    "accelerated": Advancement(
        {"minor": _MINOR, "significant": _SIGNIFICANT, "major": _MAJOR},
        approaches=True,
        stunts_at_will=1,
    ),
}
_UNGROWN = Growth()


class MilestoneAwarded(Event, type="fate.milestone_awarded"):
    character: CharacterId
    milestone: Milestone  # those who are awarded it together share its id
    skill_points: Amount
    refresh: Amount
    lifts_cap: bool

    def apply(self, state: FateState) -> FateState:
        who, was = self.character, growth(state, self.character)
        now = was.but(
            skill_points=_bounded(was.skill_points + self.skill_points),
            refresh_earned=_bounded(was.refresh_earned + self.refresh),
            cap_raised=_bounded(was.cap_raised + self.lifts_cap),
        )
        state = with_sheet(state, who, refresh=_bounded(state.own.sheets[who].refresh + self.refresh))
        return with_owed(with_growth(state, who, now), who, (*owed(state, who), self.milestone)[-MILESTONES:])


class MilestonePassed(Event, type="fate.milestone_passed"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        return with_owed(state, self.character, ())


class GrowthSet(Event, type="fate.growth_set"):
    character: CharacterId
    growth: Growth

    def apply(self, state: FateState) -> FateState:
        return with_growth(state, self.character, self.growth)


class AwardMilestone(Command):
    """Award a milestone. Its skill points and refresh come at once, and its choices wait for each player."""

    roles = GM_ONLY
    deed = "the milestone"

    type: Literal["milestone.award"] = "milestone.award"
    kind: MilestoneKind = Field(description="Condensed has `minor`, and `major` for a breakthrough.")
    characters: Annotated[list[Id], Field(max_length=limits.IN_CONFLICT)] | None = Field(
        None, description="Left out, every player's character."
    )
    extra_refresh: bool = Field(False, description="At Condensed's breakthrough, a point of refresh.")
    extra_skill_point: bool = Field(False, description="At Condensed's breakthrough, a second skill point.")

    def run(self, game: FateGame) -> Id:
        benefits, characters = self._benefits(game.state), self._characters(game)
        options = (*benefits.options, Option.STUNT) if benefits.refresh else benefits.options
        milestone = Milestone(game.new_id(), self.kind, options)
        cap = _campaigns_cap(game.state)
        for who in characters:
            lifts = benefits.lifts_cap and growth(game.state, who).cap_raised <= cap
            game.record(MilestoneAwarded(who, milestone, benefits.skill_points, benefits.refresh, lifts))
        healing.milestone_reached(game, self.kind, characters)
        return milestone.id

    def _benefits(self, state: FateState) -> Benefits:
        benefits = advancement(state).kinds.get(self.kind)
        if benefits is None:
            raise Invalid("Condensed has no significant milestone. Award a minor or a major one.")
        if (self.extra_refresh or self.extra_skill_point) and not benefits.powers_up:
            raise Invalid("Extra refresh and a second skill point come only with Condensed's breakthrough.")
        return benefits.but(
            skill_points=benefits.skill_points + self.extra_skill_point,
            refresh=benefits.refresh + self.extra_refresh,
        )

    def _characters(self, game: FateGame) -> Sequence[Id]:
        characters = party(game.state) if self.characters is None else list(dict.fromkeys(self.characters))
        if not characters:
            raise AgainstRules("no_milestone", "A milestone needs at least one character to go to.")
        for who in characters:
            require_in_play(game.character(who))
        return characters


class PassMilestones(Command):
    """Let go of what is left to choose in a character's milestones. Skill points stay saved."""

    deed = "{}'s passing on a milestone"

    type: Literal["milestone.pass"] = "milestone.pass"
    character: Id

    def run(self, game: FateGame) -> None:
        if owed(game.state, game.controlled(self.character).id):
            game.record(MilestonePassed(self.character))


class GrowthForm(Form):
    """A count that is left out stays as it is."""

    skill_points: Amount | None = Field(None, description="Saved, and yet to be spent.")
    skill_points_spent: Amount | None = None
    refresh_earned: Amount | None = Field(None, description="It does not change `refresh` itself.")
    cap_raised: Amount | None = Field(None, description="Steps above the book's skill cap.")

    def written_over(self, was: Growth) -> Growth:
        return was.but(**self.model_dump(exclude_none=True))


def write(game: FateGame, character: Id, form: GrowthForm | None) -> None:
    """Anyone may send back what the view gave them."""
    was = growth(game.state, character)
    if form and (now := form.written_over(was)) != was:
        game.require_gm("set what a character has earned")
        game.record(GrowthSet(character, now))


def copy(game: FateGame, original: Id, character: Id) -> None:
    if (earned := growth(game.state, original)) != _UNGROWN:
        game.record(GrowthSet(character, earned))


def advancement(state: FateState) -> Advancement:
    return ADVANCEMENT[FateSettings.of(state).preset]


def growth(state: FateState, character: Id) -> Growth:
    return state.own.growth.get(character, _UNGROWN)


def owed(state: FateState, character: Id) -> tuple[Milestone, ...]:
    """The milestones in which the character has something left to choose, oldest first."""
    return state.own.milestones.get(character, ())


def party(state: FateState) -> list[Id]:
    return [one.id for one in state.play.characters.values() if one.is_players and not one.retired]


def with_growth(state: FateState, character: Id, now: Growth) -> FateState:
    return state.with_own(growth={**state.own.growth, character: now})


def with_owed(state: FateState, character: Id, milestones: Sequence[Milestone]) -> FateState:
    unfinished = tuple(one for one in milestones if one.options)
    return state.with_own(milestones={**state.own.milestones, character: unfinished})


def _campaigns_cap(state: FateState) -> int:
    """In steps above the book's. It rises only when a player's skill has lawfully passed it."""
    start, sheets = build_of(state).cap, state.own.sheets
    passed = (
        min(skill.rating - start, growth(state, who).cap_raised)
        for who in party(state)
        for skill in sheets[who].skills
    )
    return max([0, *passed])


def _bounded(count: int) -> int:
    return min(count, limits.NUMBER)
