"""The seam: what the core asks of a ruleset, which owns its sheet, its rolls and its harm."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from app.rules.core.settings import Settings
from app.rules.engine.command import Command
from app.rules.engine.game import Game
from app.rules.state import Exit, Play, Setup, State, Table
from app.rules.values import Id


class Ruleset(ABC):
    name: ClassVar[str]
    settings: ClassVar[type[Settings]]
    commands: ClassVar[Mapping[str, type[Command]]]  # the core's and its own
    stock_words: ClassVar[tuple[str, ...]] = ()  # that it puts where a person's could be. Blanking skips them
    lead_ins: ClassVar[
        tuple[str, ...]
    ] = ()  # how it begins a transfer's reason that ends in a person's words
    accounts: ClassVar[tuple[Id, ...]] = ()  # that hold fate points, besides characters and the bank
    # Its part of play: a Value that can be made with no arguments. It has a `roll` and a `last_roll`,
    # each None or something with an `id`.
    own: ClassVar[type[Any]]

    def blank(self) -> State:
        """The state before the first event."""
        return State(Table("", self.name, {}, {}, {}), Play(self.own(), {}, {}, {}))

    # Characters

    def account(self, state: State, character: Id) -> Id:
        """Whose fate points the character spends and earns."""
        return character

    def promised_points(self, state: State, account: Id) -> int:
        """Fate points that are spoken for, and cannot be spent elsewhere."""
        return 0

    def severities(self, state: State, character: Id | None = None) -> Sequence[str]:
        """The campaign's, and any that only this character's sheet has."""
        return ("mild", "moderate", "severe")

    @abstractmethod
    def sheet(self, state: State, character: Id) -> Hashable:
        """The ruleset's half of a character, as a Value."""

    @abstractmethod
    def starting_points(self, state: State, character: Id) -> int:
        """What a new character has, and what a game session raises a player's character to."""

    @abstractmethod
    def copy_sheet(self, game: Game, original: Id, copy: Id) -> None: ...

    @abstractmethod
    def given_to_player(self, game: Game, character: Id) -> None:
        """One of the GM's characters has become a player's."""

    # Conflicts

    @abstractmethod
    def check_opening(self, game: Game, setup: Setup) -> None:
        """Refuse a set-up whose `opening` makes no sense."""

    @abstractmethod
    def open_conflict(self, game: Game) -> None:
        """Begin the first Round of the conflict that has just started."""

    @abstractmethod
    def order(self, state: State) -> list[Id]:
        """Everyone in the conflict, in the order of a Round that begins now."""

    def chooser(self, state: State) -> Id | None:
        """Who must pick the next to act, now that a Turn is over. None follows the order."""
        return None

    def turn_began(self, game: Game, character: Id) -> None:  # noqa: B027
        """Do whatever comes due as someone's Turn begins."""

    @abstractmethod
    def is_able(self, state: State, character: Id) -> bool:
        """Whether someone in the conflict can still oppose."""

    @abstractmethod
    def left(self, game: Game, character: Id, how: Exit) -> None:
        """Someone has just left the conflict, perhaps in the middle of a roll."""

    @abstractmethod
    def close_conflict(self, game: Game) -> None:
        """The conflict is about to end: let an open roll lapse, and clear up."""

    # Rolls

    @abstractmethod
    def rolling(self, state: State) -> Sequence[Id]:
        """Everyone with a part in the open roll. Empty when there is none."""

    @abstractmethod
    def dice_unsettled(self, state: State) -> bool:
        """Whether thrown dice still have something to settle. No conflict ends by itself meanwhile."""

    @abstractmethod
    def settle(self, game: Game) -> None:
        """Do all that needs nobody's word: throw, deal harm, close the roll, end the Turn."""

    @abstractmethod
    def waiting(self, state: State) -> list[tuple[Id, str]]:
        """Which characters owe the ruleset a move, and for what."""

    def asides(self, state: State) -> list[tuple[Id, str]]:
        """Answers that are owed, but hold up neither the Turn nor the roll."""
        return []

    @abstractmethod
    def moment(self, state: State) -> Hashable:
        """Changes whenever the ruleset's buttons go stale."""

    @abstractmethod
    def faults(self, state: State) -> list[str]:
        """What is impossible about the ruleset's part of this state, for imports and tests."""
