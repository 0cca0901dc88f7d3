"""Rolls that are open side by side: a called roll's answers, a contest's sides, an attack's several defenses.

`Own.roll` is the one roll that someone declared unasked. It alone moves `step` on and ends a Turn.
Any others are in `Own.side_rolls`, each with the id of what it is `part_of`.
Those that the GM called for hold nothing up, so they are kept apart, in `Own.called_rolls`.

Every event of a roll acts on the roll *in hand*, which `open_roll` gives. So a rule picks its roll with
`meant`, makes its checks, calls `take_up`, and then records what it would for a lone roll.
Code that only reads gets the same effect from `holding(state, roll)`.

To make one, call `begin`, and then `roll.throw` unless it has a target who must first defend. It is then
invoked in, helped, decided, told and prompted for as any roll is, and `settling.settle` closes it with
`RollDecided` and `RollSettled`. `roll.drop` closes it early. `RollOpened` has no sentence to be heard,
so whatever opens a roll says why in an event of its own. One that is `held` is never settled by itself.
"""

from collections.abc import Callable

from pydantic import Field

from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate.state import Attempt, FateGame, FateState, Place, Roll, Side, allied, with_roll
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Id


class RollOpened(Event, type="fate.roll_opened"):
    id: Id
    part_of: Id
    attempt: Attempt
    sides: tuple[Side, Side]
    fixed: Place | None = None
    held: bool = False

    def apply(self, state: FateState) -> FateState:
        conflict = state.conflict.id if state.running else None
        roll = Roll(self.id, conflict, self.attempt, self.sides, part_of=self.part_of)
        roll = roll.but(fixed=self.fixed, held=self.held)
        return with_roll(state, roll).with_own(in_hand=self.id)

    def sealed(self) -> Event:
        return self.but(sides=(self.sides[0].sealed(), self.sides[1].sealed()))


class RollTakenUp(Event, type="fate.roll_taken_up"):
    roll: Id

    def apply(self, state: FateState) -> FateState:
        return holding(state, state.own.every_roll[self.roll])


class InRoll(Command):
    """A move in a roll that is open."""

    roll: Id | None = Field(None, description="Which, if several are open and the character does not tell.")


def begin(
    game: FateGame,
    part_of: Id,
    attempt: Attempt,
    sides: tuple[Side, Side],
    fixed: Place | None = None,
    held: bool = False,
) -> Id:
    """Open a roll beside any others, and leave it in hand."""
    opened = RollOpened(game.new_id(), part_of, attempt, sides, fixed, held)
    game.record(opened)
    return opened.id


def take_up(game: FateGame, roll: Roll) -> None:
    if holding(game.state, roll) is not game.state:
        game.record(RollTakenUp(roll.id))


def holding(state: FateState, roll: Roll) -> FateState:
    in_hand = roll.id if roll.part_of else None
    return state if state.own.in_hand == in_hand else state.with_own(in_hand=in_hand)


def parts_of(state: FateState, whole: Id) -> list[Roll]:
    return [roll for roll in state.own.side_rolls.values() if roll.part_of == whole]


def meant(state: FateState, named: Id | None, character: Id | None, fits: Callable[[Roll], bool]) -> Roll:
    """The roll that is named, or else the likeliest: one that `fits`, and is the character's or an ally's."""
    rolls = state.own.every_roll
    if named and named not in rolls:
        raise AgainstRules("no_roll", "That roll is no longer open.")
    if not rolls:
        raise AgainstRules("no_roll", "No roll is open.")
    if named or len(rolls) == 1:
        return rolls[named or next(iter(rolls))]
    everyone = list(rolls.values())
    if own := [roll for roll in everyone if character in roll.rollers]:
        return next(filter(fits, own), own[0])
    fitting = list(filter(fits, everyone)) or everyone[:1]
    if fitting[0].part_of is None:
        return fitting[0]
    friendly = [
        roll for roll in fitting if character and any(allied(state, character, who) for who in roll.rollers)
    ]
    likely = friendly or fitting
    if len(likely) > 1:
        raise Invalid("Several rolls are open. Give the `roll` that you mean.")
    return likely[0]


def require_open_side(roll: Roll, place: Place) -> None:
    if roll.fixed == place:
        raise AgainstRules("no_choice", "That side's total is set, and nothing more can be added to it.")


def naming(state: FateState, roll: Roll) -> dict[str, Id]:
    """The field that a button adds to its command. A lone roll needs none."""
    return {"roll": roll.id} if state.own.side_rolls or state.own.called_rolls else {}
