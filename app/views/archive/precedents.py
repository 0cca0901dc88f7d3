"""Rulings as the archive lists them, and finding those most like an offer."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from app.rules.spelling import plainly
from app.rules.values import Value
from app.views.rulings import Ruling

# Thai, Chinese and Japanese put no spaces between words, so pairs of characters stand in for them.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|([^\s!-/:-@\[-`{{-~\u2010-\u205e\u3000-\u303f{_UNSPACED}]+)")
_STEM = 6  # letters, so that "surrenders" meets "surrendered"


class Finding(StrEnum):
    ACCEPTED = "accepted"
    MODIFIED = "modified"  # and accepted so
    FAIR = "fair"
    UNFAIR = "unfair"
    FRIVOLOUS = "frivolous"


class Precedent(Value):
    seq: int
    at: float
    ruling: Ruling
    note: str  # empty if this seat may not read it
    note_shared: bool
    objective: str = ""

    @property
    def finding(self) -> Finding:
        if self.ruling.verdict:
            return Finding(self.ruling.verdict)
        return Finding.MODIFIED if self.ruling.modification else Finding.ACCEPTED

    @property
    def decided_at(self) -> int:
        """The moment when the verdict was on the table, just before the narration."""
        return self.seq - 1

    @property
    def words(self) -> str:
        return f"{self.ruling.terms}\n{self.ruling.modification or ''}"

    def involves(self, character: str) -> bool:
        return any(one.id == character for one in (*self.ruling.conceders, self.ruling.opponent))

    def says(self, words: Sequence[str]) -> bool:
        ruling = self.ruling
        names = [one.name for one in (*ruling.conceders, ruling.opponent)]
        text = plainly("\n".join([self.words, ruling.narration, self.note, *names]))
        return all(word in text for word in words)


def most_like(words: str, precedents: Sequence[Precedent], count: int) -> list[Precedent]:
    """By the cosine of their words, each weighted by how rare it is at this table. Ties go to the first."""
    wanted, bags = _stems(words), [_stems(one.words) for one in precedents]
    used = Counter(stem for bag in bags for stem in bag)

    def weight(stems: set[str]) -> float:
        return math.fsum(math.log(1 + len(bags) / used[stem]) ** 2 for stem in stems)

    likeness = [weight(bag & wanted) / math.sqrt(weight(bag)) if bag & wanted else 0 for bag in bags]
    ranked = sorted(range(len(bags)), key=lambda index: -likeness[index])
    return [precedents[index] for index in ranked[:count]]


def _stems(text: str) -> set[str]:
    return {pair or word[:_STEM] for pair, word in _WORD.findall(plainly(text))}
