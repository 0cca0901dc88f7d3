"""The GM edits the campaign's conditions, and sets the boxes that a character has marked."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.fate import conditions, stress
from app.rules.fate.limits import CONDITIONS
from app.rules.fate.presets import require_distinct
from app.rules.fate.recovery_state import BoxShifts, Condition, ConditionBoxes, Kind, Severity
from app.rules.fate.sheets import Clear, ConsequenceChanged
from app.rules.fate.state import FateGame, FateState
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Amount, Id, Name

_SO_MANY = Field(min_length=1, max_length=CONDITIONS)
_USUAL_SHIFTS = {one.severity: one.absorbs for one in conditions.THE_BOOKS}


class ConditionsListed(Event, type="fate.conditions_listed"):
    conditions: Annotated[tuple[Condition, ...], _SO_MANY] | None  # None: the book's

    def apply(self, state: FateState) -> FateState:
        return state.with_own(conditions=self.conditions)


class ConditionForm(Form):
    name: Name
    severity: Severity = Field(description="How hard it is to treat, and how long it takes to heal.")
    absorbs: BoxShifts | None = Field(None, description="With each box. Left out: 1, 2 or 3, by severity.")
    boxes: ConditionBoxes = 1
    kind: Kind | None = Field(None, description="A slot for this kind of harm only adds two boxes to it.")
    was: Name | None = Field(None, description="Its name until now, so that it stays marked.")

    def read(self) -> Condition:
        absorbs = self.absorbs or _USUAL_SHIFTS[self.severity]
        return Condition(self.name, self.severity, absorbs, self.boxes, self.kind)


class ListConditions(Command):
    """Set the campaign's conditions. One that is marked and leaves the list stays, as a consequence."""

    roles = GM_ONLY
    deed = "the change to the campaign's conditions"

    type: Literal["campaign.conditions"] = "campaign.conditions"
    conditions: Annotated[list[ConditionForm], _SO_MANY] | None = Field(
        None, description="Left out, the book's."
    )

    def run(self, game: FateGame) -> None:
        forms, before = self.conditions or [], conditions.listed(game.state)
        require_distinct((form.name for form in forms), "condition")
        now = tuple(form.read() for form in forms) or conditions.THE_BOOKS
        if now == before:
            return
        formerly = [form.was or form.name for form in forms] or [one.name for one in now]
        changes = {
            held.id: ConsequenceChanged(character.id, held.but(name=new.name, severity=new.severity))
            for character in game.state.play.characters.values()
            for name, new in zip(formerly, now, strict=True)
            if (old := conditions.named(before, name))
            for held in character.consequences
            if conditions.marks(held, old) and not conditions.marks(held, new)
        }
        game.record(ConditionsListed(None if now == conditions.THE_BOOKS else now))
        for change in changes.values():
            game.record(change)


class MarkCondition(Command):
    """Set how many boxes of a condition a character has marked."""

    roles = GM_ONLY
    deed = "the change to {}'s conditions"

    type: Literal["condition.mark"] = "condition.mark"
    character: Id
    condition: Name
    boxes: Amount = Field(1, description="0 clears it.")

    def run(self, game: FateGame) -> None:
        character = game.character(self.character)
        condition = conditions.named(conditions.listed(game.state), self.condition)
        if condition is None or not conditions.in_use(game.state):
            raise Invalid(f"This campaign does not use a condition called {self.condition}.")
        more = self.boxes - conditions.marked(game.state, character.id, condition)
        if more > stress.free_conditions(game.state, character.id).count(condition):
            raise AgainstRules("no_slot", f"{character.name} has too few free boxes on {condition.name}.")
        if more > 0:
            conditions.mark(game, character.id, [condition] * more)
        elif more < 0:
            held = conditions.held(game.state, character.id, condition)
            for one in held[1:] if self.boxes else held:
                Clear(character=character.id, consequence=one.id).run(game)
            if self.boxes:
                game.record(conditions.BoxesMarked(character.id, held[0].id, self.boxes, None))
