"""A campaign at one moment: the table, which is never undone, and play, which is."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from enum import StrEnum
from typing import Annotated, Any, Generic, Protocol

from typing_extensions import TypeVar

from app.rules.core.call_state import Answer, Call
from app.rules.core.clock_state import Deadlines
from app.rules.core.forecast_state import ShownForecast
from app.rules.core.negotiation import Negotiation, Verdict
from app.rules.core.order_state import GivenOrders
from app.rules.core.scenery import Countdown, Plan, Scene, WorldEntry
from app.rules.core.template_state import Template
from app.rules.core.zones import Board, FollowsBoard
from app.rules.values import (
    CharacterId,
    Count,
    FieldOf,
    Id,
    Keyword,
    Modifier,
    Name,
    Notes,
    Text,
    Value,
    Words,
    memoized,
)


class Roll(Protocol):
    @property
    def id(self) -> Id: ...


class OpenRoll(Roll, Protocol):
    """What the core knows of a roll that is not settled. It holds up only those who take part in it."""

    @property
    def participants(self) -> Sequence[Id]: ...

    @property
    def thrown(self) -> bool:
        """Whether its dice have fallen. No conflict ends by itself until their result is settled."""

    @property
    def may_hold_real_dice(self) -> bool:
        """Whether someone could have typed in dice that are secret until the throw."""


class RulesetPlay(Protocol):
    """The part of play that belongs to the ruleset: a Value that can be made with no arguments."""

    @property
    def open_rolls(self) -> Mapping[Id, OpenRoll]: ...

    @property
    def last_roll(self) -> Roll | None:
        """The latest whose dice have fallen."""


Own = TypeVar("Own", bound=RulesetPlay, default=Any)

BANK = "bank"

CharacterName = Annotated[Name, Words("A character's name")]
CharacterNotes = Annotated[Notes, Words("A character's notes")]
GmNotes = Annotated[Notes, Words("The GM's notes")]
ConsequenceName = Annotated[Name, Words("A consequence")]
Objective = Annotated[Text, Words("A conflict's objective")]
Situation = Annotated[Name, Words("A Situation")]
PartyName = Annotated[Name, Words("A Party's name", linked=True)]
DESCRIPTION = Words("An action's description")
REASON = Words("A reason")


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Visibility(StrEnum):
    OPEN = "open"
    VEILED = "veiled"
    HIDDEN = "hidden"


class Exit(StrEnum):
    """How someone left a conflict."""

    HARMED = "harmed"
    CONCEDED = "conceded"
    REMOVED = "removed"


class Seat(Value):
    id: Id
    name: Annotated[Name, Words("A seat's name")]
    role: Role
    away: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM


class Consequence(Value):
    id: Id
    name: ConsequenceName
    severity: Keyword
    healing: bool = False


class Character(Value):
    id: Id
    name: CharacterName
    seat: Id | None  # None: the GM runs it
    visibility: Visibility
    claimable: bool = False
    retired: bool = False
    notes: CharacterNotes = ""
    gm_notes: GmNotes = ""
    consequences: tuple[Consequence, ...] = ()

    @property
    def is_players(self) -> bool:
        return self.seat is not None or self.claimable

    @property
    def hidden(self) -> bool:
        return self.visibility is Visibility.HIDDEN

    def known_to(self, seat: Seat) -> bool:
        return not self.hidden or seat.is_gm or self.seat == seat.id


class Party(Value):
    name: PartyName
    characters: tuple[CharacterId, ...]


class Setup(Value):
    """A conflict as the GM lays it out, to start now or later."""

    id: Id
    objective: Objective
    parties: tuple[Party, ...]
    situation: Situation | None
    opening: Keyword  # what the ruleset asks of a set-up besides. The core only carries it
    encounter_every: Count | None = None


class Effect(Value):
    id: Id
    name: Annotated[Name, Words("An effect")]
    rounds: Count
    character: CharacterId | None = None
    modifier: Modifier | None = None


class EncounterCheck(Value):
    every: Count
    chance: Count = 1
    sides: Count = 6


class Wound(Value):
    """A consequence, or something that counts as one, taken in this conflict."""

    id: Id
    name: Name
    character: Id


class Conflict(Value):
    id: Id
    objective: Text
    situation: Name | None
    opening: Name
    parties: tuple[Name, ...]
    members: Mapping[Id, Name]  # everyone who has been in it, as they entered, with their Party
    left: Mapping[Id, Exit]
    offered: Mapping[Id, int]  # how many wounds there were at each character's last offer
    first_seq: int
    last_seq: int | None = None
    winner: Name | None = None
    round: int = 0
    order: tuple[Id, ...] = ()
    turn: Id | None = None
    acted: tuple[Id, ...] = ()
    owing: tuple[Id, ...] = ()  # helpers who have given up their next Turn
    effects: tuple[Effect, ...] = ()
    encounter: EncounterCheck | None = None
    wounds: tuple[Wound, ...] = ()
    reordered: bool = False  # by the GM
    put_off: tuple[Id, ...] = ()  # whose Turn began in this Round, and then went to another

    @property
    def running(self) -> bool:
        return self.last_seq is None

    @property
    @memoized
    def present(self) -> Sequence[Id]:
        return [member for member in self.members if member not in self.left]

    @property
    def taken_out(self) -> list[Id]:
        return [member for member, how in self.left.items() if how is not Exit.REMOVED]

    @property
    @memoized
    def yet_to_act(self) -> Sequence[Id]:
        acted = set(self.acted)
        return [member for member in self.order if member not in acted]

    @property
    def turn_is_over(self) -> bool:
        return self.turn not in self.order or self.turn in self.acted

    def has(self, character: Id) -> bool:
        return character in self.members and character not in self.left


class Deed(Value):
    """The latest command that changed play, which is the one that an undo takes back."""

    seq: int
    type: str
    character: Id | None
    closed_vote: bool = False


class Play(Value, Generic[Own]):
    """All that an undo restores. `engine/activities.py` says how what is under way in it moves on."""

    own: Own
    characters: Mapping[Id, Character]
    points: Mapping[Id, int]  # each account's fate points; the bank's is whatever brings the sum to zero
    prepared: Mapping[Id, Setup]
    conflict: Conflict | None = None  # the running one, else the latest
    concession: Negotiation | None = None
    session: int = 0
    last_deed: Deed | None = None
    session_seq: int = 0  # where this game session began
    earlier_roll: Id | None = None  # the last roll to be settled before this session or scene
    portraits: Mapping[Id, Id] = field(default_factory=dict)  # a picture, by character
    board: Board = Board()
    scene: Scene | None = None  # None: one that nobody has named
    scene_seq: int = 0  # where it began
    plans: Mapping[Id, Plan] = field(default_factory=dict)  # the prepared scenes, the next one first
    world: Mapping[Id, WorldEntry] = field(default_factory=dict)
    handout: Id | None = None  # the entry that lies before the players
    countdowns: Mapping[Id, Countdown] = field(default_factory=dict)
    calls: Mapping[Id, Call] = field(default_factory=dict)  # those that are open, and the latest to end
    forecast: ShownForecast | None = None  # that lies before the table
    templates: Mapping[Id, Template] = field(default_factory=dict)  # the library

    @property
    def called(self) -> Mapping[Id, Answer]:
        """The answers that are not settled."""
        return {id: answer for call in self.calls.values() for id, answer in call.open.items()}

    @property
    def just_ended(self) -> Conflict | None:
        """The latest conflict, if it ended in this game session and this scene."""
        conflict, since = self.conflict, max(self.session_seq, self.scene_seq)
        return conflict if conflict and (conflict.last_seq or 0) > since else None


class Table(Value):
    name: str
    ruleset: str
    settings: Mapping[str, bool | str]
    seats: Mapping[Id, Seat]
    ballots: Mapping[Id, Verdict | None]  # of the open vote; None where an export left the verdict out
    gm_notes: str = ""
    on_discord: bool = False
    blanked_at: int = 0  # the `seq` at which the log was last rewritten
    paused: bool = False
    anonymous_offer: Id | None = None  # its vote is anonymous, whatever the settings now say
    deadlines: Deadlines | None = None  # None until one is first set
    orders: Mapping[str, GivenOrders] = field(default_factory=dict)  # by character, or `THE_GMS`
    orders_held: bool = False

    @property
    @memoized
    def gm(self) -> Seat:
        return min((seat for seat in self.seats.values() if seat.is_gm), key=lambda seat: seat.away)


class State(Value, Generic[Own]):
    table: Table
    play: Play[Own]
    seq: int = 0
    step: int = 0

    @property
    def own(self) -> Own:
        return self.play.own

    @property
    def open_rolls(self) -> Mapping[Id, OpenRoll]:
        return self.play.own.open_rolls

    @property
    def last_roll(self) -> Roll | None:
        return self.play.own.last_roll

    @property
    def settled_roll(self) -> Id | None:
        """The last roll, unless it is still open."""
        last = self.last_roll
        return last.id if last and last.id not in self.open_rolls else None

    def is_rolling(self, character: Id | None) -> bool:
        return any(character in roll.participants for roll in self.open_rolls.values())

    @property
    def running(self) -> Conflict | None:
        conflict = self.play.conflict
        return conflict if conflict and conflict.running else None

    @property
    def conflict(self) -> Conflict:
        """The latest conflict, for code that only runs when there is one."""
        if self.play.conflict is None:
            raise LookupError("There has been no conflict.")
        return self.play.conflict

    @property
    def gm(self) -> Seat:
        """The GM who is asked when play needs one: the first who is not away."""
        return self.table.gm

    def name(self, character: Id) -> str:
        return self.play.characters[character].name

    def owner(self, character: Id) -> Seat:
        """The character's player, or the GM if it has none at the table."""
        seat = self.table.seats.get(self.play.characters[character].seat or "")
        return seat if seat and seat.role is not Role.SPECTATOR else self.gm

    def controller(self, character: Id) -> Seat:
        """Who is asked for the character's moves."""
        owner = self.owner(character)
        return self.gm if owner.away else owner

    def with_table(self, **changes: FieldOf[Table]) -> "State[Own]":
        return self.but(table=self.table.updated(**changes))

    def with_play(self, **changes: FieldOf[Play[Own]]) -> "State[Own]":
        return self.but(play=self.play.but(**changes))

    def with_conflict(self, **changes: FieldOf[Conflict]) -> "State[Own]":
        conflict = self.conflict.updated(**changes)
        return self if conflict is self.conflict else self.with_play(conflict=conflict)

    def with_character(self, character: Id, **changes: FieldOf[Character]) -> "State[Own]":
        characters = self.play.characters
        return self.with_play(characters={**characters, character: characters[character].updated(**changes)})

    def with_board(self, board: Board) -> "State[Own]":
        own = self.play.own
        followed: Any = own.following(board) if isinstance(own, FollowsBoard) else own
        return self.with_play(board=board, own=followed)

    def with_own(self, **changes: FieldOf[Own]) -> "State[Own]":
        was: Any = self.play.own
        own = was.updated(**changes)
        return self if own is was else self.with_play(own=own)
