"""What each change to a sheet costs: one of a milestone's options, skill points, or nothing."""

from collections.abc import Sequence

from app.rules import limits
from app.rules.engine.event import Event
from app.rules.fate import sheet_changes
from app.rules.fate.building import FREE_STUNTS
from app.rules.fate.growth_state import Changes, Option, Wording
from app.rules.fate.milestones import advancement, growth, owed, with_growth, with_owed
from app.rules.fate.state import FateState, Sheet
from app.rules.values import Amount, CharacterId, Id, except_for


class Grew(Event, type="fate.grew"):
    character: CharacterId
    changes: Changes
    milestone: Id | None = None
    option: Option | None = None  # of that milestone, which this uses up
    skill_points: Amount = 0

    def apply(self, state: FateState) -> FateState:
        who, sheets = self.character, state.own.sheets
        state = state.with_own(sheets={**sheets, who: sheet_changes.applied(sheets[who], self.changes)})
        if self.skill_points:
            was = growth(state, who)
            spent = min(was.skill_points_spent + self.skill_points, limits.NUMBER)
            now = was.but(skill_points=was.skill_points - self.skill_points, skill_points_spent=spent)
            state = with_growth(state, who, now)
        if self.option:
            left = [
                one.but(options=except_for(one.options, self.option)) if one.id == self.milestone else one
                for one in owed(state, who)
            ]
            state = with_owed(state, who, left)
        return state


def paid_for(state: FateState, character: Id, changes: Changes, options: Sequence[Option]) -> Grew | None:
    """With the first of these options that the character has, from the oldest milestone that offers it."""
    for option in options:
        for milestone in owed(state, character):
            if option in milestone.options:
                return Grew(character, changes, milestone.id, option)
    return None


def can_swap(state: FateState, first: int, second: int) -> bool:
    """A skill at +0 is not on the sheet, and can only replace one at Average. An approach always is on it."""
    return advancement(state).approaches or 0 not in (first, second) or {first, second} == {0, 1}


def renaming_options(state: FateState, character: Id, sheet: Sheet, aspect: Wording) -> tuple[Option, ...]:
    """None for an extreme consequence, which a major milestone frees and offers to rename by itself."""
    taken = state.own.extremes.get(character)
    extreme = {*state.own.to_rename, taken.aspect if taken and taken.spent else None}
    if any(one.id in extreme and one.name == aspect.name for one in sheet.aspects):
        return ()
    return (Option.HIGH_CONCEPT if aspect.name == sheet.aspects[0].name else Option.CHANGE,)


def new_stunt_terms(state: FateState, held: int) -> tuple[int, tuple[Option, ...]]:
    """What one more stunt costs in refresh, and the options that allow it, if it needs one."""
    at_will = held < advancement(state).stunts_at_will
    return int(held >= FREE_STUNTS), () if at_will else (Option.STUNT, Option.CHANGE)
