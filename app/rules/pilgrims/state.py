"""This ruleset's part of play: sheets, and the Roll."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.settings import Group, Labels, Settings
from app.rules.engine.game import Game
from app.rules.pilgrims.limits import JUSTIFICATIONS
from app.rules.state import Consequence, State
from app.rules.values import (
    Amount,
    CharacterId,
    FieldOf,
    Id,
    Name,
    NonZero,
    Text,
    Value,
    Words,
    except_for,
    memoized,
    without,
)

WORST_GRADE = -5
Grade = Annotated[int, Field(ge=WORST_GRADE, le=5)]
TraitGrade = Annotated[Grade, NonZero]
Stakes = Annotated[Text, Words("Stakes")]
Face = Annotated[int, Field(ge=1, le=6)]
Dice = tuple[Face, Face]
Sum = Annotated[int, Field(ge=-(10**9), le=10**9)]
Severity = Literal["mild", "moderate", "severe"]

ABSORBS: Mapping[str, int] = {"mild": 2, "moderate": 4, "severe": 6}
FULL_SLOTS: tuple[Severity, ...] = ("mild", "moderate", "severe")


class PilgrimsSettings(Settings):
    harm: Annotated[Literal["each", "shared"], Group.HARM, Labels(each="Each in full")] = Field(
        "each",
        title="Harm from a violent Roll",
        description="Each loser takes all of it, or the losers share it, for longer fights.",
    )
    automatic_load: Annotated[bool, Group.CHARACTERS] = Field(
        False,
        title="Load lowers Maximum Stamina",
        description="The Maximum follows as items come and go. Switching this changes no sheet.",
    )
    contested_anytime: Annotated[bool, Group.ROLLS] = Field(
        False,
        title="Contested Rolls at any time",
        description="A race or a tussle needs no conflict set up first.",
    )
    wait_for_allies: Annotated[bool, Group.ROLLS] = Field(
        False,
        title="Dice wait for allies",
        description="Until those who could join have answered, or the roller goes on without them.",
    )
    fate_point_bonus: Annotated[bool, Group.ROLLS] = Field(
        True,
        title="A fate point buys +2",
        description="Without it, fate points are only for concessions.",
    )
    consequences: Annotated[bool, Group.HARM] = Field(
        True,
        title="Consequences",
        description="Named injuries can absorb harm. Without them, all of it comes off Stamina.",
    )


class Trait(Value):
    id: Id
    name: Annotated[Name, Words("A Trait")]
    grade: TraitGrade


class Item(Value):
    id: Id
    name: Annotated[Name, Words("An item")]
    grade: Grade
    load: Amount
    stowed: bool = False
    ammunition: bool = False
    empty: bool = False

    @property
    def worth(self) -> int:
        """Every Justification is worth at least ±1."""
        return self.grade + self.load or 1


class Sheet(Value):
    stamina: Amount
    max_stamina: Amount
    traits: Annotated[tuple[Trait, ...], Field(max_length=limits.ON_SHEET)] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=limits.ON_SHEET)] = ()
    slots: tuple[Severity, ...] = ()

    def item(self, item: Id | None) -> Item | None:
        return self._items().get(item)

    def trait(self, trait: Id | None) -> Trait | None:
        return self._traits().get(trait)

    @memoized
    def _items(self) -> Mapping[Id | None, Item]:
        return {held.id: held for held in reversed(self.items)}

    @memoized
    def _traits(self) -> Mapping[Id | None, Trait]:
        return {held.id: held for held in reversed(self.traits)}


class Source(StrEnum):
    TRAIT = "trait"
    ITEM = "item"
    EFFECT = "effect"
    SITUATION = "situation"
    CONSEQUENCE = "consequence"
    PUSH = "push"
    FATE_POINT = "fate_point"
    HELP = "help"
    EARLIER_HELP = "earlier_help"  # given as an Action, and paid for then


class Justification(Value):
    id: Id
    source: Source
    character: CharacterId
    label: Annotated[Name, Words("A Justification")]
    modifier: Sum
    drawn_from: Id | None = None  # the Trait, item, effect or consequence
    helps: CharacterId | None = None
    added_by: CharacterId | None = None  # a consequence's `character` is its bearer, whoever added it

    @property
    def counts_for(self) -> Id:
        """A lent Skill is, for this Roll, the Skill of the one it helps."""
        return self.helps or self.character

    @property
    def author(self) -> Id:
        """Who, besides the GM, may strike it."""
        return self.added_by or self.character

    @property
    def stamina_cost(self) -> int:
        if self.source is Source.PUSH:
            return 2 * self.modifier
        return 1 if self.source is Source.HELP else 0


class Side(Value):
    roller: CharacterId
    party: Name | None  # None outside a conflict
    stakes: Text
    joiners: tuple[Id, ...] = ()
    justifications: tuple[Justification, ...] = ()
    ready: bool = False
    real_dice: Dice | None = None
    readied_by: Id | None = None
    asked: tuple[Id, ...] = ()  # allies, whether they will join

    def dice_known_to(self, seat: Id) -> Dice | None:
        """Real dice are the secret of the seat that typed them, whoever is asked for the roller now."""
        return self.real_dice if seat == self.readied_by else None

    @property
    def characters(self) -> tuple[Id, ...]:
        return (self.roller, *self.joiners)

    @property
    def modifier(self) -> int:
        return sum(justification.modifier for justification in self.justifications)


class Attempt(Value):
    """What kind of Roll was declared."""

    contested: bool
    violent: bool = False
    prayer: bool = False
    target: CharacterId | None = None


class Aftermath(Value):
    """What thrown dice have left to settle."""

    harm: Mapping[CharacterId, Annotated[Sum, Field(ge=1)]]
    at_risk: tuple[Id, ...]  # the items, one of which loses a Grade


class Cast(Value):
    """One side's dice, as they fell."""

    dice: Dice
    total: Sum
    real: bool


class Roll(Value):
    id: Id
    attempt: Attempt
    sides: tuple[Side, ...]
    declined: tuple[Id, ...] = ()
    aftermath: Aftermath | None = None  # None until the dice are thrown
    part_of: Id | None = None  # set if it is one of `Own.side_rolls`
    cast: Cast | None = None  # a called Roll's dice, without its difficulty, which may still be secret
    difficulty: int = 0  # once it has been counted
    rivals: tuple[Id, ...] = ()  # who may oppose it, outside a conflict

    @property
    def initiator(self) -> Id:
        return self.sides[0].roller

    @property
    def justifications(self) -> Iterator[Justification]:
        return (justification for side in self.sides for justification in side.justifications)

    @property
    def full(self) -> bool:
        return sum(len(side.justifications) for side in self.sides) >= JUSTIFICATIONS

    @property
    def helpers(self) -> list[Id]:
        return [given.character for given in self.justifications if given.source is Source.HELP]

    @property
    def participants(self) -> list[Id]:
        return [*(who for side in self.sides for who in side.characters), *self.helpers]

    @property
    def thrown(self) -> bool:
        return self.aftermath is not None or self.cast is not None

    @property
    def may_hold_real_dice(self) -> bool:
        return not self.thrown and any(side.ready for side in self.sides)

    def side_of(self, character: Id) -> Side | None:
        for side in self.sides:
            if character == side.roller or character in side.joiners:
                return side
        return None

    def promised_stamina(self, character: Id) -> int:
        promised = sum(given.stamina_cost for given in self.justifications if given.character == character)
        return promised + (1 if self.side_of(character) else 0)

    def with_side(self, roller: Id, **changes: FieldOf[Side]) -> "Roll":
        return self.but(
            sides=tuple(side.but(**changes) if side.roller == roller else side for side in self.sides)
        )

    def no_longer_asking(self, ally: Id) -> "Roll":
        return self.updated(
            sides=tuple(side.updated(asked=except_for(side.asked, ally)) for side in self.sides)
        )


class Result(Value):
    casts: tuple[Cast, ...]
    winner: CharacterId | None
    outcome: Literal["success", "mixed", "failure"] | None
    effectiveness: Sum


class ThrownRoll(Value):
    roll: Roll
    result: Result
    conflict: Id | None

    @property
    def id(self) -> Id:
        return self.roll.id


class Pledge(Value):
    """Help given as an Action, waiting for the next Roll of the one it helps."""

    id: Id
    helper: CharacterId
    helps: CharacterId
    trait: Trait


class Habit(Value):
    """What a character last brought to a Roll, so that they can bring it again."""

    stakes: Text
    attempt: Attempt
    used: tuple[Justification, ...]


class Own(Value):
    sheets: Mapping[Id, Sheet] = field(default_factory=dict)
    roll: Roll | None = None
    last_roll: ThrownRoll | None = None
    pledges: tuple[Pledge, ...] = ()
    acting_habits: Mapping[Id, Habit] = field(default_factory=dict)
    opposing_habits: Mapping[Id, Habit] = field(default_factory=dict)
    scarred: tuple[Id, ...] = ()  # given a Scar since the latest conflict began
    side_rolls: Mapping[Id, Roll] = field(default_factory=dict)  # open beside `roll`: see `side_rolls.py`
    in_hand: Id | None = None  # the side roll that events act on. None: they act on `roll`

    @property
    def open_rolls(self) -> Mapping[Id, Roll]:
        return {self.roll.id: self.roll} if self.roll else {}

    @property
    def every_roll(self) -> Mapping[Id, Roll]:
        """With those that were called for."""
        return {**self.open_rolls, **self.side_rolls}

    @property
    def roll_in_hand(self) -> Roll | None:
        return self.side_rolls[self.in_hand] if self.in_hand else self.roll


PilgrimsState = State[Own]
PilgrimsGame = Game[Own]


def open_roll(state: PilgrimsState) -> Roll:
    """The Roll in hand, for code that only runs when there is one."""
    roll = state.own.roll_in_hand
    if roll is None:
        raise LookupError("No Roll is open.")
    return roll


def storing(state: PilgrimsState, roll: Roll) -> PilgrimsState:
    if roll.part_of:
        return state.with_own(side_rolls={**state.own.side_rolls, roll.id: roll})
    return state.with_own(roll=roll)


def closing(state: PilgrimsState) -> PilgrimsState:
    """The state without the Roll in hand."""
    own = state.own
    if own.in_hand:
        return state.with_own(side_rolls=without(own.side_rolls, own.in_hand), in_hand=None)
    return state.with_own(roll=None)


def stamina(state: PilgrimsState, character: Id) -> int:
    return state.own.sheets[character].stamina


def with_sheet(state: PilgrimsState, character: Id, **changes: FieldOf[Sheet]) -> PilgrimsState:
    sheets = state.own.sheets
    return state.with_own(sheets={**sheets, character: sheets[character].updated(**changes)})


def with_item(state: PilgrimsState, character: Id, item: Id, **changes: FieldOf[Item]) -> PilgrimsState:
    items = state.own.sheets[character].items
    return with_sheet(
        state, character, items=tuple(held.but(**changes) if held.id == item else held for held in items)
    )


def borne(state: PilgrimsState, character: Id) -> tuple[Consequence, ...]:
    """The character's consequences, unless the campaign plays without them."""
    return state.play.characters[character].consequences if PilgrimsSettings.of(state).consequences else ()


def free_slots(state: PilgrimsState, character: Id) -> list[str]:
    if not PilgrimsSettings.of(state).consequences:
        return []
    free: list[str] = list(state.own.sheets[character].slots)
    for consequence in state.play.characters[character].consequences:
        if consequence.severity in free:
            free.remove(consequence.severity)
    return free
