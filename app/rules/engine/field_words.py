"""Naming a field of a command, such as `consequences.1.name`, in words for a refusal."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# Fields whose names do not read as nouns. Any other is said as it is spelt.
_FIELDS = {
    "as_group": "choice to copy as a group",
    "count": "number of copies",
    "encounter_every": "number of Rounds between encounter checks",
    "every": "number of Rounds between checks",
    "gm_name": "GM's name",
    "gm_notes": "GM's notes",
    "helps": "character to be helped",
    "new_party": "choice of a new Party",
    "next_to": "neighbours",
    "prepared": "prepared conflict",
    "rounds": "number of Rounds",
    "sides": "number of sides",
    "to": "character to receive it",
}
# One of a list, where that is not the list's name less its "s".
_ONE_OF = {
    "dice": "die",
    "next_to": "neighbour",
    "parties": "Party",
}
_BY_NAME = {"settings"}  # objects whose keys are a person's own words
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class FieldWords(NamedTuple):
    """A ruleset's additions to the three tables above."""

    nouns: Mapping[str, str] = {}
    one_of: Mapping[str, str] = {}
    by_name: Sequence[str] = ()


def add(words: FieldWords) -> None:
    _FIELDS.update(words.nouns)
    _ONE_OF.update(words.one_of)
    _BY_NAME.update(words.by_name)


def said(place: Sequence[int | str]) -> tuple[str, bool]:
    """The subject of a sentence, and whether it is plural: "The name of the second consequence"."""
    nouns: list[str] = []
    plural, field = False, ""
    for step in place:
        if isinstance(step, int):
            if field:
                nouns[-1] = f"{_ordinal(step + 1)} {_one_of(field)}"
            else:
                nouns.append(f"{_ordinal(step + 1)} box" if nouns else f"{_ordinal(step + 1)} entry")
            plural, field = False, ""
        elif field in _BY_NAME:
            nouns[-1], plural, field = f"{_one_of(field)} “{printable(step)}”", False, ""
        else:
            field = "name" if step == "[key]" else printable(step)
            nouns.append(_FIELDS.get(field, field.replace("_", " ")))
            plural = nouns[-1] == "dice" or _is_plural(nouns[-1])
    if len(place) == 1 and field and field not in _FIELDS:
        return nouns[0].capitalize(), plural
    return f"The {' of the '.join(reversed(nouns))}" if nouns else "That", plural


def printable(word: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in word[:40])


def _one_of(field: str) -> str:
    return _ONE_OF.get(field, field.replace("_", " ").removesuffix("s"))


def _is_plural(noun: str) -> bool:
    return (
        noun.endswith("s") and not noun.endswith(("ss", "us")) and not noun.startswith(("number", "choice"))
    )


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
