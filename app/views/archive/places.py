"""Where some words stand in a log, and which lines would change if they went from there."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from app.rules.core import blanks
from app.rules.core.blanks import Spot, Written
from app.rules.engine.event import Event
from app.rules.engine.log import Entry, replay
from app.rules.state import State
from app.rules.values import Value
from app.views.story import lines_of

LISTED = 50  # of a place's lines

_TAG = re.compile("\ufdd0(\\d+)\ufdd1")  # Unicode leaves these two for a program's own use


class Key(NamedTuple):
    words: str
    label: str
    here: bool  # stored with the line that was asked about
    inside: bool  # a longer text


class Place(Value):
    """The fields of one kind that hold the words. They are blanked together or not at all."""

    key: Key
    spots: tuple[Spot, ...]
    count: int = 0  # of the lines that store or repeat it
    lines: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return str(self.spots[0])


class Finder:
    """Fed a log's entries in order. `own` holds the `seq`s of the line that was asked about."""

    def __init__(self, words: Iterable[str], own: Collection[int]) -> None:
        spellings: dict[str, str] = {}
        distinct = [spellings.setdefault(one.lower(), one) for one in words]
        self._patterns = {one: blanks.pattern(one) for one in distinct}
        self._own = own
        self._numbers: dict[Key, int] = {}
        self._spots: list[list[Spot]] = []
        self._lines: list[dict[int, str]] = []

    def tagged(self, entry: Entry) -> Entry:
        """With a tag on each field that holds the words, which any line that repeats the field will show."""
        events = (self._tagged(seq, event, entry.type) for seq, event in enumerate(entry.events, entry.seq))
        return entry.but(events=tuple(events))

    def read_out(self, state: State, entries: Iterable[Entry], undone: Collection[int]) -> None:
        """Tell the tagged log with the code that writes its lines."""
        for passage in replay(state, map(self.tagged, entries), undone):
            if not self._spots:
                continue
            for seq, line in enumerate(lines_of(passage), passage.entry.seq):
                repeated = [] if line.tone == "silent" else map(int, _TAG.findall(line.gm))
                for number in (*repeated, *(at for at, its in enumerate(self._lines) if seq in its)):
                    if number < len(self._lines):
                        self._lines[number][seq] = _TAG.sub("", line.gm)

    def places(self) -> list[Place]:
        """By their words, and this line's first."""
        found = [
            Place(key, tuple(spots), len(lines), tuple(lines[seq] for seq in sorted(lines)[:LISTED]))
            for key, spots, lines in zip(self._numbers, self._spots, self._lines, strict=True)
        ]
        order = list(self._patterns)
        return sorted(found, key=lambda one: (order.index(one.key.words), not one.key.here, one.key.inside))

    def _tagged(self, seq: int, event: Event, command: str) -> Event:
        tags: dict[int, str] = {}
        for field in blanks.written(event, command):
            for words, pattern in self._patterns.items():
                if match := pattern.search(field.leaf.text, field.start):
                    number = self._note(seq, field, words, match)
                    tags[field.number] = f"{tags.get(field.number, field.leaf.text)}\ufdd0{number}\ufdd1"
        return blanks.with_texts(event, tags) if tags else event

    def _note(self, seq: int, field: Written, words: str, match: re.Match[str]) -> int:
        inside = match[0] != field.words
        key = Key(words, field.label, seq in self._own, inside)
        if field.linked and (twin := key._replace(here=not key.here)) in self._numbers:
            joined = key._replace(here=True)
            self._numbers = {joined if one == twin else one: at for one, at in self._numbers.items()}
            key = joined
        if key not in self._numbers:
            self._numbers[key] = len(self._spots)
            self._spots.append([])
            self._lines.append({})
        number = self._numbers[key]
        self._spots[number].append(Spot(seq, field.number, match.start(), len(match[0])))
        self._lines[number][seq] = ""
        return number


def on_the_line(text: str, fields: Sequence[Written]) -> list[Written]:
    """The fields that a line is about: those that it shows, or else the notes whose saving it tells of."""
    shown = [one for one in fields if one.words in text]
    return shown or [one for one in fields if one.leaf.path[-1] in ("note", "notes", "gm_notes")]
