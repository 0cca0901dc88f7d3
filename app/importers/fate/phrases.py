"""Aspects and stunts in a cell. Both are prose, so commas do not separate entries."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from app.importers import cells
from app.importers.cells import QUOTED, SIGN, Unreadable, Warn
from app.importers.fate import ties
from app.importers.fate.ties import Tie
from app.rules import limits
from app.rules.engine import problems
from app.rules.fate.presets import in_force
from app.rules.fate.sheets import StuntForm
from app.rules.state import State

_IN_RATING = r"(?i:(?<=weapon)|(?<=armor)|(?<=armour)):\d"  # the colon of Weapon:2 does not end a name
_STUNT = re.compile(
    rf"(?P<name>{QUOTED}|(?:[^:]|{_IN_RATING}){{1,{2 * limits.NAME}}}?)"
    rf"(?: ?\((?P<bonus>{SIGN}\d+(?:{ties.BRACKETED})?)\))?"
    rf"(?:(?: ?(?!{_IN_RATING}):| [-–—] )(?P<text>.*))?",
    re.DOTALL,
)
_NOT_PLAIN_PROSE = re.compile(r'[;；"]|^[-–—•·▪◦*]|[^\S ]|  |^\s|\s$')
_HEADED = re.compile(rf'"|[^:\n]{{1,{2 * limits.NAME}}}?(?::| [-–—] |\({SIGN}\d+(?:\)$| to | with ))')
_PROSE = re.compile(r"^[a-zà-ÿа-я+(]|[.,]$|\+\d")
_UNFINISHED = re.compile(r"(?:[,:]|\b(?:to|with|when|and|or|of|the|a|an|for|on|in))$")
_BONUS = re.compile(r"(?<![\w(:])\+([1-9])\b")


def aspects(text: str, state: State, warn: Warn) -> list[str]:
    entries = cells.split(text)
    if len(entries) == 1 and len(cells.split_at_commas(entries[0])) > 1:
        warn(f"{cells.shown(text)} was read as one aspect. Semicolons or new lines go between aspects.")
    names = [cells.unlisted(cells.one_line(entry)) for entry in entries]
    for name in names:
        if len(name) > limits.NAME:
            raise Unreadable(f"That is too long: the limit for an aspect is {limits.NAME} characters.", name)
    return names


def written_aspects(names: Sequence[str]) -> str:
    alone = len(names) == 1
    return "\n".join(
        cells.quoted(name) if _NOT_PLAIN_PROSE.search(name) or (alone and "," in name) else name
        for name in names
    )


def as_one_aspect(text: str) -> str:
    """A cell under a heading such as High Concept, whatever its punctuation."""
    name = " ".join(text.split())
    return written_aspects([cells.unlisted(name)])


def stunts(text: str, state: State, warn: Warn) -> list[StuntForm]:
    entries: list[str] = []
    for line in cells.split(text, "\n"):
        if entries and _is_nameless(line):
            if _runs_on(entries[-1], line):
                warn(f"{cells.shown(line)} was read as more of the stunt above it.")
                entries[-1] += (
                    f"\n{line}" if ":" in entries[-1] or not _is_a_name(entries[-1]) else f": {line}"
                )
                continue
            if _parts(entries[-1])[2]:
                warn(f"{cells.shown(line)} was read as a stunt of its own.")
        first, *rest = cells.split(line) or [line]
        entries.append(first)
        for part in rest:  # within a stunt's text, a semicolon is only punctuation
            if ":" not in part and (":" in entries[-1] or _runs_on(entries[-1], part, within_a_line=True)):
                entries[-1] += f"; {part}"
            else:
                entries.append(part)
    listed = in_force(state).skills
    return [_with_what_it_says(_stunt(entry, listed), listed, warn) for entry in entries]


def _with_what_it_says(form: StuntForm, listed: Sequence[str], warn: Warn) -> StuntForm:
    """A stunt with no brackets after its name is tied as its text says, if that is plain."""
    says = form.text or form.name
    if form.bonus is not None or not (bonus := bonus_in(says)):
        return form
    if tie := ties.in_prose(says, listed):
        warn(tied_from_prose(form.name, bonus, tie))
        return form.model_copy(
            update={"bonus": bonus, "skills": list(tie.skills), "actions": list(tie.actions)}
        )
    warn(
        f"{cells.shown(form.name)} speaks of {bonus:+}, but has no bonus. "
        f"For it to add that to a roll, write ({bonus:+}) after its name."
    )
    return form


def tied_from_prose(name: str, bonus: int, tie: Tie) -> str:
    return (
        f"{cells.shown(name)} was read as {bonus:+}{ties.written(tie).rstrip()}, "
        f"so it comes ticked in those rolls. To tick it yourself, write only ({bonus:+}) after its name."
    )


def as_one_stunt(text: str) -> str:
    """A cell under a heading such as Stunt 1, however many lines it has."""
    first, _, rest = text.partition("\n")
    name, bonus, does = _parts(f"{first}: {rest}" if rest and _is_a_name(first) else text)
    return _written_stunt(name, does, bonus or "", alone=False)


def bonus_in(text: str) -> int | None:
    """What "+2 to Fight" gives, if the text names just one such number."""
    found = set(_BONUS.findall(text))
    return int(found.pop()) if len(found) == 1 else None


def _is_nameless(line: str) -> bool:
    return not _HEADED.match(line)


def _is_a_name(line: str) -> bool:
    return ":" not in line and len(line.split()) <= 5 and not _PROSE.search(line)


def _runs_on(stunt: str, line: str, within_a_line: bool = False) -> bool:
    """Whether a line with no name of its own goes on with the stunt before it."""
    if stunt.endswith('"') or line.lower().startswith("because"):  # as each of Accelerated's stunts begins
        return False
    if _is_nameless(stunt) and not _is_a_name(stunt):
        return line[0].islower() or bool(_UNFINISHED.search(stunt))
    if within_a_line or (_is_nameless(stunt) and _is_a_name(line.capitalize())):
        return False
    return not _is_a_name(line) or bool(_UNFINISHED.search(stunt))


def _parts(entry: str) -> tuple[str, str | None, str]:
    """Its name, what is in its brackets, and its text. A long sentence alone is named by its first words."""
    found = _STUNT.fullmatch(entry)
    if found is None or (
        found["text"] is None and not cells.is_quoted(found["name"]) and _is_long(found["name"])
    ):
        return textwrap.shorten(entry[: 2 * limits.NAME], 60, placeholder="…").rstrip(","), None, entry
    text = (found["text"] or "").strip()
    text = text[1:-1].replace('""', '"') if cells.is_quoted(text) else text
    return cells.unlisted(found["name"]), found["bonus"], text


def _is_long(name: str) -> bool:
    return len(name) > limits.NAME or "\n" in name


def _stunt(entry: str, listed: Sequence[str]) -> StuntForm:
    with cells.errors_about(entry):
        name, bracket, text = _parts(entry)
        if name in ("", "…"):
            raise Unreadable("Write a stunt as its name, a colon, and what it does.")
        bonus, _, tied = (bracket or "").partition(" ")
        fields = {"name": name, "text": text, "bonus": cells.number(bonus) if bonus else None}
        return problems.read(StuntForm, fields | (vars(ties.read(tied, listed)) if tied else {}))


def written_stunts(stunts: Iterable[tuple[str, str, int]], tied: Sequence[Tie | None] = ()) -> str:
    """Each is a name, a text and a bonus. `tied` has their ties, in the same order."""
    listed = list(stunts)

    def bracket(says: str, bonus: int, tie: Tie | None) -> str:
        """Even +0 is written, where the text could be taken for a bonus."""
        return f"{bonus:+}{ties.written(tie) if tie else ''}" if bonus or tie or bonus_in(says) else ""

    return "\n".join(
        _written_stunt(name, text, bracket(text or name, bonus, tie), alone=len(listed) == 1)
        for (name, text, bonus), tie in zip(listed, tied or [None] * len(listed), strict=True)
    )


def _written_stunt(name: str, text: str, bonus: str, alone: bool) -> str:
    """In a list of several it always has a colon, or it would be read as continuing the one above."""
    return (
        (cells.quoted(name) if _NOT_PLAIN_PROSE.search(name) or re.search(r"[:(\[]| [-–—]", name) else name)
        + (f" ({bonus})" if bonus else "")
        + (
            f": {cells.quoted(text) if _NOT_PLAIN_PROSE.search(text) else text}"
            if text
            else ""
            if alone
            else ":"
        )
    )
