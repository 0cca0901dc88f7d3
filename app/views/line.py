"""One event as a line of the log, for each audience: the GM, the table, or the one seat in a whisper."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from app.rules.engine.event import Event
from app.rules.state import Character, State, Visibility
from app.rules.values import Id, Value

E = TypeVar("E", bound=Event)

# How a line is set. Pages leave out the silent ones, and read turns, headings and results aloud.
Tone = Literal[
    "plain",
    "aside",
    "silent",
    "heading",
    "turn",
    "result",
    "point",
    "chat",
    "concession",
    "narration",
    "pause",
]


class Face(Value):
    """A die as it fell."""

    sides: int | Literal["F"]
    face: int


class Voice(Value):
    """The character who speaks a line, as they were then."""

    character: Id
    name: str
    portrait: str | None


class Whisper(Value):
    """Between whom a whisper or a secret roll passes."""

    seat: Id | None  # who reads it besides the GM, in the GM's words
    by: Id
    name: str  # of the seat that it is by
    to: Id  # a seat, or "gm"


class Line(Value):
    gm: str
    table: str | None
    tone: Tone = "plain"
    speaker: str | None = None
    dice: tuple[tuple[Face, ...], ...] = ()  # a handful for each thrower
    voice: Voice | None = None
    whisper: Whisper | None = None


class LogLine(Value):
    """A line as one audience reads it."""

    seq: int
    type: str
    text: str
    tone: str
    at: float
    speaker: str | None
    dice: tuple[tuple[Face, ...], ...]
    secret: bool  # only the GM sees it
    undone_by: int | None
    blankable: bool = False  # worked out only for the GM, in the archive
    voice: Voice | None = None
    whisper: Whisper | None = None

    @property
    def privacy(self) -> str | None:
        """Its label, unless everyone reads it."""
        if self.secret:
            return "GM only"
        if self.whisper:
            return "Secret roll" if self.dice else "Whisper"
        return None


SENTENCES: dict[type[Event], Callable[[Any, State, State], Line]] = {}


def tells(kind: type[E]) -> Callable[[Callable[[E, State, State], Line]], None]:
    """Give an event its sentence: a function of the event and the states before and after it."""
    return lambda sentence: SENTENCES.update({kind: sentence})


def public(text: str, tone: Tone = "plain") -> Line:
    return Line(text, text, tone)


def secret(text: str, tone: Tone = "plain") -> Line:
    return Line(text, None, tone)


def about(character: Character, text: str, tone: Tone = "plain") -> Line:
    """News that the table hears of anyone who is not hidden."""
    return Line(text, None if character.hidden else text, tone)


def from_sheet(character: Character, text: str, veiled: str | None = None, tone: Tone = "plain") -> Line:
    """News that gives a sheet away. Of a veiled character the table hears `veiled`, if anything."""
    heard = {Visibility.OPEN: text, Visibility.VEILED: veiled, Visibility.HIDDEN: None}
    return Line(text, heard[character.visibility], tone)
