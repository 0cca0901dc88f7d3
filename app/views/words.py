"""Small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def duration(seconds: int) -> str:
    """Exactly: "2 days", "1 minute and 30 seconds"."""
    parts = []
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, size)
        parts += [counted(count, unit)] if count else []
    return listed(parts)


def with_article(number: int) -> str:
    """ "a 3", "an 8": as it is said aloud, for numbers under a thousand."""
    return f"{'an' if number in (11, 18) or str(number).startswith('8') else 'a'} {number}"


def listed(names: Iterable[str], most: int | None = None, last: str = "and") -> str:
    """ "A", "A and B", "A, B and C", or past `most`, "A, B and 5 more"."""
    names = list(names)
    if most and len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def with_verb(names: Sequence[str], one: str, several: str, most: int | None = None) -> str:
    """ "A is", "A and B are"."""
    return f"{listed(names, most)} {one if len(names) == 1 else several}"


def initials(name: str) -> str:
    """ "Ines Varga" is IV, "Thug 12" is T12, and "The Watch" is W."""
    parts: list[str] = re.findall(r"[^\W_]\S*", unicodedata.normalize("NFC", name))
    if len(parts) > 1 and parts[0].casefold() in ("the", "a", "an"):
        del parts[0]
    if len(parts) < 2:
        return (parts[0] if parts else name)[:1].upper()
    return (parts[0][0] + (parts[-1][-2:] if parts[-1].isdecimal() else parts[-1][0])).upper()


def saying(sentence: str, words: str | None) -> str:
    """A sentence that ends in someone's own words, if they gave any."""
    return f"{sentence}: “{words}”" if words and words.strip() else f"{sentence}."


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty or an impossibility that it is not."""
    part, whole = chance.as_integer_ratio()
    rounded = round(100 * part / whole)
    return f"{rounded if part in (0, whole) else min(99, max(1, rounded))}%"
