"""What the core asks of a ruleset, which owns its sheets, its rolls and its harm."""

# ruff: noqa: B027  (a hook that does nothing is one that a ruleset may leave out)

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, ClassVar

from app.rules.core import turns
from app.rules.core.called_rolls import CalledRolls
from app.rules.core.house_rules import Lists
from app.rules.core.mild_play import MildPlay
from app.rules.core.orders import StandingOrders
from app.rules.core.plain_play import PlainPlay
from app.rules.core.scenery import Plan, WorldEntry
from app.rules.core.settings import Settings
from app.rules.core.template_state import Template
from app.rules.core.world import EntryAspect
from app.rules.engine.command import Command
from app.rules.engine.field_names import CORE_FIELDS, FieldNames
from app.rules.engine.field_words import FieldWords
from app.rules.engine.game import Game
from app.rules.state import Exit, Play, RulesetPlay, Setup, State, Table
from app.rules.values import Id


class Ruleset(ABC):
    name: ClassVar[str]
    settings: ClassVar[type[Settings]]
    new_table: ClassVar[Mapping[str, bool | str]] = {}  # the settings that the home page founds it with
    lists: ClassVar[type[Lists]] = Lists  # its other house rules, as their file holds them
    commands: ClassVar[Mapping[str, type[Command]]]  # the core's and its own
    stock_words: ClassVar[tuple[str, ...]] = ()  # that it puts where a person's could be. Blanking skips them
    lead_ins: ClassVar[tuple[str, ...]] = ()  # how it begins a text in which it quotes a person's words
    accounts: ClassVar[tuple[Id, ...]] = ()  # that hold fate points, besides characters and the bank
    has_aspects: ClassVar[bool] = False  # whether scenes and the world may be given any
    keeps_order: ClassVar[bool] = False  # whether the GM's change to the order outlasts the Round
    called: ClassVar[CalledRolls | None] = None  # with `CALL_COMMANDS`, it lets the GM call for rolls
    plain_play: ClassVar[type[PlainPlay] | None] = None  # without it, there is no forecast
    mild_play: ClassVar[MildPlay] = MildPlay()  # what is done for someone whose time runs out
    orders: ClassVar[StandingOrders[Any] | None] = None  # with its `orders.set`, and the core's `orders.hold`
    own: ClassVar[type[RulesetPlay]]
    fields: ClassVar[FieldNames] = CORE_FIELDS
    field_words: ClassVar[FieldWords] = FieldWords()  # how a refusal names the fields of its commands
    # Its classes in the layers above, as `module:Class`. Only those layers import them.
    views: ClassVar[str]  # a `RulesetViews`
    roster: ClassVar[str]  # a `Roster`

    def blank(self) -> State:
        """The state before the first event."""
        own = self.own()
        kind = State if hasattr(own, "open_rolls") else resolve_name("app.superseded:StateWithOneRoll")
        return kind(Table("", self.name, {}, {}, {}), Play(own, {}, {}, {}))

    # Characters

    def account(self, state: State, character: Id) -> Id:
        """Whose fate points the character spends and earns."""
        return character

    def promised_points(self, state: State, account: Id) -> int:
        """Fate points that are promised to an open roll, and cannot be spent elsewhere."""
        return 0

    def has_consequences(self, state: State) -> bool:
        """Without them, later offers of a concession go by harm, which the ruleset counts as wounds."""
        return True

    def severities(self, state: State, character: Id | None = None) -> Sequence[str]:
        """The campaign's, and any that only this character's sheet has."""
        return ("mild", "moderate", "severe")

    @abstractmethod
    def sheet(self, state: State, character: Id) -> Hashable:
        """The character's sheet, as a Value."""

    def sheets(self, state: State) -> object:
        """Whatever holds every sheet. While it is the same object, none has changed."""
        return state.own

    @abstractmethod
    def starting_points(self, state: State, character: Id) -> int:
        """A new character's fate points. Each game session raises a player's character to as many."""

    @abstractmethod
    def copy_sheet(self, game: Game, original: Id, copy: Id) -> None: ...

    def ready_made(self, state: State) -> Mapping[Id, Template]:
        """The templates that every campaign's library starts with."""
        return {}

    def for_a_player(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A template's fields, less those that suit only the GM's characters."""
        return fields

    def given_to_player(self, game: Game, character: Id) -> None:
        """One of the GM's characters has become a player's."""

    # Scenes and the world

    def close_scene(self, game: Game, asked: bool) -> None:
        """Clear what lasts for a scene. Unless the GM `asked` for its end, the next is about to begin."""

    def open_scene(self, game: Game, plan: Plan | None, zones: Mapping[Id, Id]) -> None:
        """A scene has begun, perhaps with no name. `zones` has the board's id for each of the plan's."""

    def entry_written(self, game: Game, entry: WorldEntry, aspects: Sequence[EntryAspect] | None) -> None:
        """An entry of the world is new, changed, hidden or revealed. None leaves its aspects as they are."""

    def entry_leaving(self, game: Game, entry: WorldEntry) -> None:
        """An entry is about to be removed from the world."""

    # Conflicts

    def check_opening(self, game: Game, setup: Setup) -> None:
        """Refuse a set-up whose `opening` makes no sense."""

    def open_conflict(self, game: Game) -> None:
        """Give someone the first Turn of the conflict that has just started."""
        turns.begin_first_round(game)

    def is_full_round(self, state: State) -> bool:
        """Whether newcomers get a Turn in this Round, and it counts toward effects and encounters."""
        return True

    @abstractmethod
    def order(self, state: State) -> list[Id]:
        """Everyone in the conflict, in the order of a Round that begins now."""

    def chooser(self, state: State) -> Id | None:
        """Who must pick the next to act, now that a Turn is over. None follows the order."""
        return None

    def turn_began(self, game: Game, character: Id) -> None:
        """Do whatever comes due as someone's Turn begins."""

    def is_able(self, state: State, character: Id) -> bool:
        """Whether someone in the conflict can still oppose."""
        return True

    @abstractmethod
    def left(self, game: Game, character: Id, how: Exit) -> None:
        """Someone has just left the conflict, perhaps in the middle of a roll."""

    @abstractmethod
    def close_conflict(self, game: Game) -> None:
        """The conflict is about to end: let open rolls lapse, and clear up."""

    # Rolls. `state.open_rolls` has those that are open

    def carry_on(self, game: Game, roll: Id) -> None:
        """Take an open roll as far as it goes unanswered: throw, deal harm, close it, end the Turn."""

    def awaited(self, state: State, roll: Id) -> list[tuple[Id, str]]:
        """Which characters an open roll waits on, and for what."""
        return []

    def settle(self, game: Game) -> None:
        """Called after each command, unless a concession has paused play."""
        for roll in game.state.open_rolls:
            if roll in game.state.open_rolls:  # settling one may have closed another
                self.carry_on(game, roll)

    def waiting(self, state: State) -> list[tuple[Id, str]]:
        return [owed for roll in state.open_rolls for owed in self.awaited(state, roll)]

    def rolling(self, state: State) -> Sequence[Id]:
        """Everyone with a part in an open roll."""
        return [who for roll in state.open_rolls.values() for who in roll.participants]

    def dice_unsettled(self, state: State) -> bool:
        return any(roll.thrown for roll in state.open_rolls.values())

    def asides(self, state: State) -> list[tuple[Id, str]]:
        """Moves that characters owe, but that hold up neither the Turn nor a roll."""
        return []

    def moment(self, state: State) -> Hashable:
        """When this changes, so does `step`, and every button that is already on a page goes stale.

        Rolls that are open side by side should be left out of it, and named by id in their commands.
        """
        return None

    @abstractmethod
    def faults(self, state: State) -> list[str]:
        """What is impossible about the ruleset's part of this state, for imports and tests."""
