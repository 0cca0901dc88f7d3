"""A search's words, and where they fall in a text as it was typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from app.rules.refusal import Invalid
from app.rules.spelling import plainly
from app.rules.values import Value

LONGEST = 500
MOST_WORDS = 20
_CONTEXT = 140  # characters kept beside a match in a long text
_QUOTES = '"“”„‟«»‹›「」『』'
_PHRASE_OR_WORD = re.compile(
    rf"[{_QUOTES}]([^{_QUOTES}]+)[{_QUOTES}]|(?<!\S)['‚](.+?)'(?!\S)|([^\s{_QUOTES}]+)"
)


class Run(Value):
    text: str
    marked: bool


def words_of(query: str) -> list[str]:
    """What stands in quotation marks is one word."""
    if len(query) > LONGEST:
        raise Invalid(f"A search can be up to {LONGEST} characters long.")
    if "\x00" in query:
        raise Invalid("A search cannot hold a NUL character.")
    found = (" ".join("".join(groups).split()) for groups in _PHRASE_OR_WORD.findall(plainly(query)))
    words = list(dict.fromkeys(filter(None, found)))
    if len(words) > MOST_WORDS:
        raise Invalid(f"A search can have up to {MOST_WORDS} words.")
    return words


def marked(text: str, words: Sequence[str]) -> tuple[Run, ...]:
    """The text in runs, with long stretches between matches cut short."""
    letters = list(_letters(text))
    folded = list(map(plainly, letters))
    origin = [index for index, one in enumerate(folded) for _ in one]
    haystack, hits = "".join(folded), set[int]()
    for word in words:
        start = haystack.find(word)
        while start >= 0:
            hits.update(origin[start : start + len(word)])
            start = haystack.find(word, start + len(word))
    runs = groupby(enumerate(letters), key=lambda pair: pair[0] in hits)
    return tuple(_run([letter for _, letter in run], hit) for hit, run in runs)


def _run(letters: list[str], hit: bool) -> Run:
    if not hit and len(letters) > 3 * _CONTEXT:
        letters[_CONTEXT:-_CONTEXT] = [" … "]
    return Run("".join(letters), hit)


def _letters(text: str) -> Iterator[str]:
    """Each character with whatever folding would join to it."""
    start = 0
    for index, character in enumerate(text):
        if index and not _joins(character):
            yield text[start:index]
            start = index
    yield text[start:]


def _joins(character: str) -> bool:
    if character.isascii():
        return False
    first = unicodedata.normalize("NFKD", character)[0]
    return unicodedata.category(first).startswith("M") or "\u1160" <= first <= "\u11ff"  # Hangul's vowels
