"""Blanking a text: which words of an event are people's, and the event without them."""

import re
from collections.abc import Mapping

from app.rules import limits
from app.rules.event import Event
from app.rules.fields import Kind, Leaf, leaves, rewritten
from app.rules.rulesets import fields_of
from app.rules.state import State

BLANK = "[blanked]"

_BLANKED = re.compile(r"\[blanked( \d+)?\]")
_QUOTING = frozenset({"reason", "gm_reason"})  # the rules write these, around a name
_DISTINCTIVE = 12  # characters: a text this long is not found inside another by chance


class TextBlanked(Event, type="text.blanked", play=False):
    """The log was rewritten, so whatever remembers the old one must let go."""

    def apply(self, state: State) -> State:
        return state.with_table(blanked_at=state.seq)


def words_of(event: Event) -> dict[str, Kind]:
    return {
        leaf.text: leaf.kind
        for leaf in leaves(event)
        if fields_of(event).is_peoples_words(leaf) and leaf.text.strip() and not _BLANKED.fullmatch(leaf.text)
    }


def blanked(event: Event, numbers: Mapping[str, int]) -> Event:
    """A name's blank has a number, because the rules tell Parties apart by name."""

    def change(leaf: Leaf) -> str:
        if not fields_of(event).is_peoples_words(leaf):
            return leaf.text
        text = leaf.text
        for words in sorted(numbers, key=len, reverse=True):
            if words in text:
                blank = f"[blanked {numbers[words]}]" if leaf.kind is Kind.NAME else BLANK
                if words == text or len(words) >= _DISTINCTIVE:
                    text = text.replace(words, blank)
                elif leaf.path[-1] in _QUOTING and text.endswith(f" {words}"):
                    text = (text.removesuffix(words) + blank)[: limits.TEXT]
        return text[: limits.NAME].strip() if leaf.kind is Kind.NAME else text

    return rewritten(event, change)
