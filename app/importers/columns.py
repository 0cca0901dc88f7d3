"""A roster's columns: those that every ruleset has, and the base class by which a ruleset adds its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from app.importers import cells
from app.importers.cells import Unreadable, Warn
from app.importers.csv_out import Cell
from app.rules.core.consequences import NamedConsequence
from app.rules.engine import problems
from app.rules.engine.command import Command
from app.rules.rulesets import ruleset_of
from app.rules.state import Character, State, Visibility
from app.rules.values import Value, match_key


def as_text(text: str, state: State, warn: Warn) -> str:
    return text


def as_number(text: str, state: State, warn: Warn) -> int:
    return cells.number(text)


class Column(Value):
    field: str  # of `character.create`
    title: str
    read: Callable[[str, State, Warn], object] = as_text
    also: str = ""  # a pattern for the other headings that people give it, as `heading_key` leaves them
    hint: str = ""
    needed: bool = False
    lines: bool = False  # it can run to several lines, and several columns can add to it
    choices: tuple[str, ...] = ()
    gm_only: bool = False
    players_have: object = None  # what a player's character has there anyway
    rare: bool = False  # left out of the template, and tucked away in the preview while it is empty
    only_if_used: bool = False  # left out of a roster in which nobody has it

    @property
    def numeric(self) -> bool:
        return self.read is as_number

    def goes_by(self, heading: str) -> bool:
        key = heading_key(heading)
        return key == heading_key(self.title) or bool(key and re.fullmatch(self.also, key))


def heading_key(heading: str) -> str:
    """A heading without its case, spacing, punctuation or any remark such as "(optional)"."""
    return re.sub(r"\((?:optional|required|s)\)|[\W_]", "", match_key(heading[:100]))


def _visibility(text: str, state: State, warn: Warn) -> Visibility:
    try:
        return Visibility(match_key(text))
    except ValueError:
        raise Unreadable("Write open, veiled or hidden.") from None


def _consequences(text: str, state: State, warn: Warn) -> list[NamedConsequence]:
    return [_consequence(entry) for entry in cells.split(text)]


def _consequence(entry: str) -> NamedConsequence:
    for form in (r"(?P<name>.+?) ?\((?P<severity>[^()]+)\)", r"(?P<severity>[^:]+): ?(?P<name>.+)"):
        if found := re.fullmatch(form, cells.one_line(entry)):
            fields = {"name": cells.unlisted(found["name"]), "severity": found["severity"].lower()}
            with cells.errors_about(entry):
                return problems.read(NamedConsequence, fields)
    raise Unreadable("A consequence needs its severity, as in Sprained ankle (mild).", entry)


def written_consequence(name: str, severity: str) -> str:
    return f"{cells.listed(name)} ({severity})"


NAME = Column("name", "Name", also="characters?|charactername|charname", needed=True)
FATE_POINTS = Column("fate_points", "Fate Points", as_number, also="fatepoint|fatepts|fate|fp", gm_only=True)
CONSEQUENCES = Column(
    "consequences",
    "Consequences",
    _consequences,
    r"consequence\d*",
    "Sprained ankle (mild)",
    lines=True,
    rare=True,
)
NOTES = Column("notes", "Notes", also=r"notes?\d*", lines=True)
PLAYER = Column("seat", "Player", also="playername|playedby", rare=True)
VISIBILITY = Column(
    "visibility",
    "Visibility",
    _visibility,
    choices=tuple(Visibility),
    gm_only=True,
    players_have=Visibility.OPEN,
    rare=True,
)
GM_NOTES = Column("gm_notes", "GM Notes", also="gms?notes?", lines=True, gm_only=True, rare=True)

UNCLAIMED = "unclaimed"  # in the Player column
NONE = "none"  # a list that is empty on purpose, where an empty cell would mean "as usual"


class Roster(ABC):
    """A ruleset's sheet, as a row."""

    game: ClassVar[str]
    own: ClassVar[Sequence[Column]]
    telltales: ClassVar[frozenset[str]]  # fields that show a file to be for this game and no other

    @property
    def columns(self) -> list[Column]:
        return [NAME, *self.own, CONSEQUENCES, NOTES, PLAYER, VISIBILITY, GM_NOTES]

    def column(self, heading: str, state: State) -> Column | None:
        return next((column for column in self.columns if column.goes_by(heading)), None)

    def precedence(self, heading: str, among: Sequence[str]) -> int:
        """Where several columns add to one list, the lowest goes first."""
        return 0

    def entry(self, heading: str, text: str, state: State) -> str:
        """What a cell under this heading adds to its column."""
        return text

    def severities(self, fields: Mapping[str, Any], state: State) -> Sequence[str]:
        return ruleset_of(state).severities(state)

    def fitted(self, fields: Mapping[str, Any], state: State, warn: Warn) -> Mapping[str, Any]:
        """The fields, once those that depend on one another have been read together."""
        return fields

    def create(self, state: State) -> type[Command]:
        return ruleset_of(state).commands["character.create"]

    def written_consequences(self, state: State, character: Character) -> str:
        return "; ".join(written_consequence(one.name, one.severity) for one in character.consequences)

    def unslotted(self, state: State, character: Character) -> int:
        """How many of the character's consequences have no slot."""
        return 0

    def faults(self, fields: Mapping[str, Any]) -> dict[str, str]:
        """By field, what is wrong with cells that are each right by themselves."""
        return {}

    def translated(self, cells: Mapping[str, str], state: State) -> Mapping[str, str]:
        """The cells with the campaign's own names for things, for a person who asks for that."""
        return cells

    @abstractmethod
    def cells(self, state: State, character: Character) -> Mapping[str, Cell]:
        """The character under the ruleset's own columns."""

    @abstractmethod
    def examples(self, state: State) -> Sequence[Mapping[str, Cell]]:
        """The rows of the template."""
