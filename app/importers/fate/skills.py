"""Skills in a cell: `Fight +3; Notice +2`, or by rank, `Great (+4): Fight, Shoot`."""

import re
from collections.abc import Iterable, Iterator

from app.importers import cells
from app.importers.cells import SIGN, Unreadable, Warn
from app.importers.fate.translations import english_for
from app.rules import limits
from app.rules.fate.presets import in_force
from app.rules.state import State
from app.rules.values import fold

_RUNGS = "terrible poor mediocre average fair good great superb fantastic epic legendary"
_LADDER = {rung: rating for rating, rung in enumerate(_RUNGS.split(), -2)}
_RUNG = rf"\b(?i:{'|'.join(_LADDER)})\b"
_RUNG_AND_NUMBER = re.compile(
    rf"\(?{_RUNG} ?\(({SIGN}?\d+)\)\)?|({SIGN}\d+) ?\({_RUNG}\)|(?<=[:(]) ?{_RUNG} ({SIGN}\d+)"
    rf"|^{_RUNG} ({SIGN}\d+)(?=:? \S)|^({SIGN}\d+) {_RUNG}(?=:)"
)
_RUNG_ALONE = re.compile(rf"^{_RUNG}(?=:? \S)|(?<=[ (]){_RUNG}(?=\)?$)")
_RANK_FIRST = re.compile(rf"\(?{SIGN}?\d")


def rating(text: str) -> int:
    """`+3`, `Good` or `Good (+3)`."""
    if fold(text) in _LADDER:
        return _LADDER[fold(text)]
    return cells.number(re.sub(rf"{_RUNG}|[()]", "", text).strip())


def ratings(text: str) -> Iterator[tuple[str, int]]:
    for entry in cells.split(text):
        rank = None
        for part in cells.split_at_commas(entry):
            line = _in_numbers(cells.one_line(part))
            if found := cells.rated(line):
                rank = found[1] if _RANK_FIRST.match(line) else None
                yield found
            elif rank is not None:
                yield cells.unlisted(line), rank
            else:
                raise Unreadable("A skill needs its rating, as in Fight +3 or Good Fight.", part)


def _in_numbers(line: str) -> str:
    if line.startswith('"'):
        return line
    line = re.sub(r"(?i) skills?:", ":", line)
    if re.search(r"\d", line):
        return _RUNG_AND_NUMBER.sub(lambda found: found[found.lastindex or 0], line, count=1)
    return _RUNG_ALONE.sub(lambda found: f"{_LADDER[fold(found[0])]:+}", line, count=1)


def read(text: str, state: State, warn: Warn) -> dict[str, int]:
    skills: dict[str, tuple[str, int]] = {}
    for name, value in ratings(text):
        if fold(name) in skills:
            raise Unreadable("That skill is listed twice.", name)
        if len(name) > limits.NAME or abs(value) > limits.NUMBER:
            raise Unreadable(f"The limits are {limits.NAME} characters and ±{limits.NUMBER:,}.", name)
        skills[fold(name)] = name, value
    listed = {fold(name) for name in in_force(state).skills}
    unlisted = [name for key, (name, _) in skills.items() if key not in listed]
    if unlisted:
        warn(
            f"Kept, though not on this campaign's list of skills: {cells.shown_all(unlisted)}. "
            "Only the campaign's own names decide stress boxes and the order of Turns."
        )
    return dict(skills.values())


def as_the_campaign_spells(name: str, state: State) -> str | None:
    wanted = fold(name)
    return next((listed for listed in in_force(state).skills if fold(listed) == wanted), None)


def translated(text: str, state: State) -> str:
    """The cell with each skill under the campaign's name for it, where that is known and still free."""
    try:
        skills = list(ratings(text))
    except Unreadable:
        return text
    taken = {fold(name) for name, _ in skills}
    renamed = []
    for name, value in skills:
        ours = None if as_the_campaign_spells(name, state) else english_for(name)
        if ours and ours in in_force(state).skills and fold(ours) not in taken:
            taken.add(fold(ours))
            name = ours
        renamed.append((name, value))
    return text if renamed == skills else written(renamed)


def written(skills: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{cells.listed(name)} {value:+}" for name, value in skills)
