"""A hit is absorbed in full, by stress and consequences, or its target is Taken Out."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import consequences, leaving
from app.rules.core.consequences import NamedConsequence
from app.rules.engine.event import Event
from app.rules.fate import aspects, conditions, extremes, mobs, side_rolls, stress
from app.rules.fate.limits import BOXES, CONDITION_BOXES, CONDITIONS
from app.rules.fate.recovery_state import Condition
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import FateGame, FateState, Roll, Stage, Tick, open_roll, storing, with_sheet
from app.rules.fate.stress import Defenses, Way
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import Exit
from app.rules.values import CharacterId, Count, Id, Keyword, Name, match_key


class HitAbsorbed(Event, type="fate.hit_absorbed"):
    character: CharacterId
    ticks: tuple[Tick, ...]
    kind: Keyword
    consequences: tuple[Id, ...]

    def apply(self, state: FateState) -> FateState:
        own = state.own
        state = with_sheet(state, self.character, ticks=own.sheets[self.character].ticks + self.ticks)
        kinds = {**own.harm_kinds, **dict.fromkeys(self.consequences, self.kind)}
        return storing(state, open_roll(state).but(hit=0)).with_own(harm_kinds=kinds)


class HarmKindGiven(Event, type="fate.harm_kind_given"):
    """An imported consequence brings its kind of harm, which decides the slot that it fills."""

    character: CharacterId
    consequence: Id
    kind: Keyword

    def apply(self, state: FateState) -> FateState:
        return state.with_own(harm_kinds={**state.own.harm_kinds, self.consequence: self.kind})


class Overwhelmed(Event, type="fate.overwhelmed"):
    character: CharacterId
    chosen: bool

    def apply(self, state: FateState) -> FateState:
        roll, untold = open_roll(state), state.own.untold
        if not state.running or state.conflict.has(self.character):
            untold = {**untold, roll.initiator: self.character}
        return storing(state, roll.but(hit=0)).with_own(untold=untold)


class TakeHit(InRoll):
    """Absorb the whole hit with stress boxes and consequences, or be Taken Out."""

    deed = "how {} took the hit"

    type: Literal["harm.take"] = "harm.take"
    character: Id
    boxes: Annotated[tuple[Count, ...], Field(max_length=2 * BOXES)] = Field(
        (), description="Box numbers, from 1. At most one, except in Condensed."
    )
    consequences: Annotated[tuple[NamedConsequence, ...], Field(max_length=limits.CONSEQUENCES)] = ()
    conditions: Annotated[tuple[Name, ...], Field(max_length=2 * CONDITIONS * CONDITION_BOXES)] = Field(
        (), description="Where they are in use: a condition's name for each box to mark."
    )
    extreme: extremes.ExtremeForm | None = Field(None, description="It absorbs 8, and replaces an aspect.")
    taken_out: bool = Field(False, description="Absorb nothing.")

    def run(self, game: FateGame) -> None:
        name = game.controlled(self.character).name
        game.require_no_concession()
        hits = (one for one in game.state.own.open_rolls.values() if struck(one) == self.character)
        roll = next((one for one in hits if self.roll in (None, one.id)), None)
        if roll is None:
            raise AgainstRules("no_harm", f"{name} has no hit to take.")
        if self.taken_out:
            if self.boxes or self.consequences or self.conditions or self.extreme:
                raise Invalid("Someone who is Taken Out absorbs nothing.")
            side_rolls.take_up(game, roll)
            _overwhelm(game, self.character, chosen=True)
            return
        held = side_rolls.holding(game.state, roll)
        left = defenses(held, self.character)
        absorbed = self._by_boxes(left, name) + self._by_consequences(game, left, name, _kind(held))
        marked = self._marked(held, left, name)
        if self.extreme:
            extremes.check(held, self.character, self.extreme)
        absorbed += left.absorbs(Way((), (), marked, self.extreme is not None))
        if absorbed < roll.hit:
            raise AgainstRules(
                "not_absorbed", f"That absorbs {absorbed} of {roll.hit}. Absorb it all, or be Taken Out."
            )
        side_rolls.take_up(game, roll)
        taken = tuple(consequences.take(game, self.character, named) for named in self.consequences)
        taken += tuple(conditions.mark(game, self.character, marked))
        rewritten = [extremes.take(game, self.character, self.extreme)] if self.extreme else []
        ticks = tuple(Tick(left.track or "", box) for box in self.boxes)
        game.record(HitAbsorbed(self.character, ticks, _kind(game.state), taken))
        for consequence in (*taken, *rewritten):
            if aspect := aspects.lookup(game.state, consequence, self.character):
                aspects.grant(game, aspect, roll.initiator)

    def _marked(self, state: FateState, left: Defenses, name: str) -> tuple[Condition, ...]:
        if self.conditions and not conditions.in_use(state):
            raise AgainstRules("no_slot", "This campaign does not use conditions.")
        free, marked = list(left.conditions), []
        for wanted in self.conditions:
            condition = conditions.named(free, wanted)
            if condition is None:
                raise AgainstRules("no_slot", f"{name} has no free box on a condition called {wanted}.")
            free.remove(condition)
            marked.append(condition)
        return tuple(marked)

    def _by_boxes(self, left: Defenses, name: str) -> int:
        if len(self.boxes) > 1 and not left.several_boxes:
            raise AgainstRules("one_box", "A hit can use only one stress box.")
        for box in self.boxes:
            if box not in left.boxes or self.boxes.count(box) > 1:
                raise AgainstRules("no_box", f"{name} has no free box {box} for this hit.")
        return sum(left.boxes[box] for box in self.boxes)

    def _by_consequences(self, game: FateGame, left: Defenses, name: str, kind: str) -> int:
        free, absorbed = list(left.slots), 0
        for named in self.consequences:
            consequences.check_severity(game, self.character, named.severity)
            slot = stress.slot_for(free, named.severity, kind)
            if slot is None:
                raise AgainstRules("no_slot", f"{name} has no free slot for a {named.severity} consequence.")
            free.remove(slot)
            absorbed += slot.absorbs
        return absorbed


def taking(state: FateState, character: Id, way: Way, roll: Id | None = None) -> TakeHit:
    """The command for one of `Defenses.ways`, with stock words where a person would choose."""
    fields: dict[str, object] = {
        "character": character,
        "boxes": way.boxes,
        "consequences": [NamedConsequence(severity=slot.severity, name="Harmed") for slot in way.slots],
    }
    if roll:
        fields["roll"] = roll
    if way.conditions:
        fields["conditions"] = [condition.name for condition in way.conditions]
    if way.extreme:
        last = extremes.replaceable(state, character)[-1]
        name = "Changed again" if match_key(last.name) == "changed for good" else "Changed for good"
        fields["extreme"] = {"name": name, "replaces": last.id}
    return TakeHit.model_validate(fields)


def struck(roll: Roll) -> Id | None:
    """Who has a hit to take."""
    return roll.target if roll.stage is Stage.DECIDED and roll.hit else None


def defenses(state: FateState, character: Id) -> Defenses:
    return stress.defenses(state, character, _kind(state))


def settle_what_needs_no_choice(game: FateGame) -> None:
    target = struck(open_roll(game.state))
    if target is None or needs_a_choice(game.state):
        return
    if not (target in game.state.own.mobs and mobs.take_hit(game, target)):
        _overwhelm(game, target, chosen=False)


def needs_a_choice(state: FateState) -> bool:
    """Whether the roll in hand has a hit that its target could absorb."""
    roll = open_roll(state)
    target = struck(roll)
    if target is None or target in state.own.mobs:
        return False
    return defenses(state, target).capacity >= roll.hit


def _kind(state: FateState) -> str:
    roll = open_roll(state)
    kind = roll.attempt.track or "physical"
    return stress.called(state, roll.target, kind) if roll.target else kind


def _overwhelm(game: FateGame, character: Id, chosen: bool) -> None:
    game.record(Overwhelmed(character, chosen))
    if game.state.running and game.state.conflict.has(character):
        leaving.leave(game, character, Exit.HARMED)
