"""Skills in a cell: `Fight +3; Notice +2`, or by rank, `Great (+4): Fight, Shoot`."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from app.importers import cells
from app.importers.cells import SIGN, Unreadable, Warn
from app.importers.fate.translations import english_for
from app.rules import limits
from app.rules.fate import skill_roles
from app.rules.fate.presets import BOOK_SKILLS, in_force
from app.rules.state import State
from app.rules.values import match_key

_RUNGS = "terrible poor mediocre average fair good great superb fantastic epic legendary"
_LADDER = {rung: rating for rating, rung in enumerate(_RUNGS.split(), -2)}
_RUNG = rf"\b(?i:{'|'.join(_LADDER)})\b"
_RUNG_AND_NUMBER = re.compile(
    rf"\(?{_RUNG} ?\(({SIGN}?\d+)\)\)?|({SIGN}\d+) ?\({_RUNG}\)|(?<=[:(]) ?{_RUNG} ({SIGN}\d+)"
    rf"|^{_RUNG} ({SIGN}\d+)(?=:? \S)|^({SIGN}\d+) {_RUNG}(?=:)"
)
_RUNG_ALONE = re.compile(rf"^{_RUNG}(?=:? \S)|(?<=[ (]){_RUNG}(?=\)?$)")
_RANK_FIRST = re.compile(rf"\(?{SIGN}?\d")
_AND = re.compile(r"(?:^| )(?:and|&|et|und|e|y|i|и|ve) | ?/ ?")
_BOOK_NAMES = {match_key(skill): skill for skill in BOOK_SKILLS}
USUAL = frozenset(_BOOK_NAMES)


def rating(text: str) -> int:
    """`+3`, `Good` or `Good (+3)`."""
    if match_key(text) in _LADDER:
        return _LADDER[match_key(text)]
    return cells.number(re.sub(rf"{_RUNG}|[()]", "", text).strip())


def ratings(text: str, listed: Collection[str] = ()) -> Iterator[tuple[str, int]]:
    """`listed` are the campaign's skills."""
    for entry in cells.split(text):
        rank = None
        for part in chain.from_iterable(map(_each_rated, cells.split_at_commas(entry))):
            line = _in_numbers(cells.one_line(part))
            if found := cells.rated(line):
                rank = found[1] if _RANK_FIRST.match(line) else None
            elif rank is not None:
                found = cells.unlisted(line), rank
            else:
                raise Unreadable("A skill needs its rating, as in Fight +3 or Good Fight.", part)
            names = [found[0]] if '"' in line else named(found[0], listed, under_a_rank=rank is not None)
            yield from ((name, found[1]) for name in names)


def _each_rated(part: str) -> list[str]:
    """`Good (+3) Drive and Fair (+2) Notice` is two parts, and `and Physique` ends a list."""
    line = cells.one_line(part)
    if '"' in line:
        return [part]
    line = re.sub(r"^(?:and|&) |(?<=[\d)])\.$", "", line)
    pieces = re.split(r" (?:and|&) (?=\(?[-+−]\d|" + _RUNG + r" )|(?<=[\d)]) (?:and|&) ", line)
    return pieces if all(re.search(rf"\d|{_RUNG}", piece) for piece in pieces) else [line]


def named(text: str, listed: Collection[str] = (), under_a_rank: bool = True) -> list[str]:
    """`Notice and Physique` is two skills. `Smoke and Mirrors` is one, as is any on the campaign's list."""
    ours = {match_key(name) for name in listed}
    if match_key(text) in ours:
        return [text]
    names = [name for name in _AND.split(text.removesuffix(".")) if name]
    known = [match_key(name) in ours or match_key(name) in USUAL or bool(english_for(name)) for name in names]
    return names if any(known) and (under_a_rank or all(known)) else [text]


def off_the_list(names: Iterable[str], state: State) -> list[str]:
    listed = {match_key(name) for name in in_force(state).skills}
    return [name for name in names if match_key(name) not in listed]


def _in_numbers(line: str) -> str:
    if line.startswith('"'):
        return line
    line = re.sub(r"(?i) skills?:", ":", line)
    if re.search(r"\d", line):
        return _RUNG_AND_NUMBER.sub(lambda found: found[found.lastindex or 0], line, count=1)
    return _RUNG_ALONE.sub(lambda found: f"{_LADDER[match_key(found[0])]:+}", line, count=1)


def read(text: str, state: State, warn: Warn) -> dict[str, int]:
    skills: dict[str, tuple[str, int]] = {}
    for name, value in ratings(text, in_force(state).skills):
        if match_key(name) in skills:
            raise Unreadable("That skill is listed twice.", name)
        if len(name) > limits.NAME or abs(value) > limits.NUMBER:
            raise Unreadable(f"The limits are {limits.NAME} characters and ±{limits.NUMBER:,}.", name)
        skills[match_key(name)] = name, value
    if unlisted := off_the_list((name for name, _ in skills.values()), state):
        warn(
            f"Kept, though not on this campaign's list of skills: {cells.shown_all(unlisted)}. "
            "Only the campaign's own names decide stress boxes and the order of Turns."
        )
    return dict(skills.values())


def as_the_campaign_spells(name: str, state: State) -> str | None:
    wanted = match_key(name)
    return next((listed for listed in in_force(state).skills if match_key(listed) == wanted), None)


def translated(text: str, state: State) -> str:
    """The cell with each skill under the campaign's name for it, where that is known and still free."""
    try:
        skills = list(ratings(text, in_force(state).skills))
    except Unreadable:
        return text
    taken = {match_key(name) for name, _ in skills}
    renamed = []
    for name, value in skills:
        book = _BOOK_NAMES.get(match_key(name)) or english_for(name)
        ours = book and not as_the_campaign_spells(name, state) and skill_roles.called(state, book)
        if ours and ours in in_force(state).skills and match_key(ours) not in taken:
            taken.add(match_key(ours))
            name = ours
        renamed.append((name, value))
    return text if renamed == skills else written(renamed)


def written(skills: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{cells.listed(name)} {value:+}" for name, value in skills)
