"""Blanking a text: which words of an event are people's, and the event without them."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from app.rules import limits
from app.rules.core.ledger import GMS_CALL, Transferred
from app.rules.engine.event import Event
from app.rules.engine.fields import Kind, Leaf, leaves, rewritten
from app.rules.rulesets import RULESETS, fields_of, owner_of
from app.rules.state import State
from app.rules.values import END, Id, Mark, Words

BLANK = "[blanked]"

_BLANKED = re.compile(r"\[blanked( \d+)?\]")
_QUOTING = frozenset({"reason", "gm_reason"})  # the rules write these, around a name
_DISTINCTIVE = 12  # characters: a text this long is not found inside another by chance
_ADJUSTING = "character.adjust"  # the one command whose reason for a transfer is typed
_SPACED = r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"  # a letter of a script that has spaces


class TextBlanked(Event, type="text.blanked", play=False):
    """The log was rewritten, so every cache of the old one must be dropped."""

    def apply(self, state: State) -> State:
        return state.with_table(blanked_at=state.seq)


class PictureErased(TextBlanked, type="picture.erased", play=False):
    pass


class Written(NamedTuple):
    """A field of an event that holds a person's words, from `start` on."""

    number: int  # among the event's leaves
    leaf: Leaf
    start: int
    label: str
    linked: bool

    @property
    def words(self) -> str:
        return self.leaf.text[self.start :].strip()


class Spot(NamedTuple):
    """The position of some words in a log. A form or a URL can hold it without showing the words."""

    seq: int
    field: int
    start: int
    length: int

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Spot | None":
        found = re.fullmatch(r"\.".join(["([0-9]{1,10})"] * 4), text)
        return cls(*map(int, found.groups())) if found and int(found[1]) <= END else None

    def words_in(self, event: Event, command: str) -> str | None:
        """The words at this spot, or None once they are blanked."""
        field = next((one for one in written(event, command) if one.number == self.field), None)
        text, end = field.leaf.text if field else "", self.start + self.length
        if field and text[self.start : end] == field.words:
            return field.words
        gone = any(blank.start() < end and self.start < blank.end() for blank in _BLANKED.finditer(text))
        return None if gone else text[self.start : end].strip() or None


def written(event: Event, command: str) -> list[Written]:
    """The event's fields that a person wrote. Unlike `words_of`, it leaves out the rules' stock words."""
    owner, found = owner_of(event), []
    stock = ("", GMS_CALL, *(owner.stock_words if owner else ()))
    for number, leaf in enumerate(leaves(event)):
        start = 0
        if isinstance(event, Transferred) and command != _ADJUSTING:
            start = len(_lead_in(leaf.text) or leaf.text)
        words = leaf.text[start:].strip()
        if fields_of(event).is_peoples_words(leaf) and words not in stock and not _BLANKED.fullmatch(words):
            mark = leaf.mark if isinstance(leaf.mark, Words) else Words("A text")
            found.append(Written(number, leaf, start, mark.label, mark.linked))
    return found


def holds_a_blank(event: Event) -> bool:
    return any(_BLANKED.search(leaf.text) for leaf in leaves(event))


def pattern(words: str) -> re.Pattern[str]:
    """The words in any case. Short ones must not be part of a longer word, nor of a blank."""
    if len(words) >= _DISTINCTIVE:
        return re.compile(re.escape(words), re.IGNORECASE)
    before = f"(?<!{_SPACED})" if re.match(_SPACED, words[0]) else ""
    after = f"(?!{_SPACED})" if re.match(_SPACED, words[-1]) else ""
    return re.compile(rf"{before}(?<!\[blanked )(?!(?<=\[)blanked){re.escape(words)}{after}", re.IGNORECASE)


def with_texts(event: Event, texts: Mapping[int, str]) -> Event:
    """The event with these texts in the fields that have these numbers."""
    numbers = count()
    return rewritten(event, lambda leaf: texts.get(next(numbers), leaf.text))


def blanked_at(event: Event, spots: Mapping[Spot, str], numbers: Mapping[str, int]) -> Event:
    """The event with the words blanked at these spots only."""
    fields, texts = list(leaves(event)), dict[int, str]()
    for spot in sorted(spots, key=lambda spot: -spot.length):
        leaf, words = fields[spot.field], spots[spot]
        text = pattern(words).sub(_blank(leaf, numbers[words]), texts.get(spot.field, leaf.text))
        texts[spot.field] = text[
            : limits.NAME if leaf.kind is Kind.NAME else max(limits.TEXT, len(leaf.text))
        ]
    return with_texts(event, {field: text.strip() for field, text in texts.items()})


def words_of(event: Event) -> dict[str, Kind]:
    return {
        leaf.text: leaf.kind
        for leaf in leaves(event)
        if fields_of(event).is_peoples_words(leaf) and leaf.text.strip() and not _BLANKED.fullmatch(leaf.text)
    }


def blanked(event: Event, numbers: Mapping[str, int]) -> Event:
    """The event with these words blanked in every field."""

    def change(leaf: Leaf) -> str:
        if not fields_of(event).is_peoples_words(leaf):
            return leaf.text
        text = leaf.text
        for words in sorted(numbers, key=len, reverse=True):
            if words in text:
                blank = _blank(leaf, numbers[words])
                if words == text or len(words) >= _DISTINCTIVE:
                    text = text.replace(words, blank)
                elif leaf.path[-1] in _QUOTING and text.endswith(f" {words}"):
                    text = (text.removesuffix(words) + blank)[: limits.TEXT]
                elif leaf.kind is Kind.TEXT and (lead_in := _lead_in(text)):
                    quoted = pattern(words).sub(blank, text.removeprefix(lead_in))
                    text = (lead_in + quoted)[: max(limits.TEXT, len(text))]
        return text[: limits.NAME].strip() if leaf.kind is Kind.NAME else text

    return rewritten(event, change)


def without_picture(event: Event, picture: Id) -> Event:
    def change(leaf: Leaf) -> Any:
        return None if leaf.mark is Mark.PICTURE and leaf.text == picture else leaf.text

    return rewritten(event, change)


def _lead_in(text: str) -> str:
    """The words with which the rules began this text, if they did."""
    lead_ins = (one for ruleset in RULESETS.values() for one in ruleset.lead_ins)
    return next((one for one in lead_ins if text.startswith(one)), "")


def _blank(leaf: Leaf, number: int) -> str:
    """A name's blank has a number, because the rules tell Parties apart by name."""
    return f"[blanked {number}]" if leaf.kind is Kind.NAME else BLANK
