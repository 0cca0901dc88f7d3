"""Ratings and gear: in a cell, `Sword (Weapon:2); Mail (Armor:1, put away)`, or in a stunt's text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from app.importers import cells
from app.importers.cells import QUOTED, SIGN, Unreadable, Warn
from app.importers.columns import NONE
from app.importers.fate.ties import LIMITED
from app.rules import limits
from app.rules.engine import problems
from app.rules.fate.gear import GearForm
from app.rules.fate.gear_state import Gear
from app.rules.fate.state import FateSettings
from app.rules.state import State

HINT = "Sword (Weapon:2); Mail (Armor:1, put away)"

_RATED = r"\b(weapon|armou?r)(?: rating)?(?: ?[:=] ?| )?"
_RATING = re.compile(rf"{_RATED}({SIGN}?\d+(?:[.,]\d+)?)(?!\w)", re.IGNORECASE)
_IN_PROSE = re.compile(rf"{_RATED}\+?([1-9])(?![\w.,]?\d|\w)", re.IGNORECASE)
_SOMEONE_ELSES = re.compile(
    r"\b(?:ignor|bypass|pierc|against|vs\b|versus|less than)[^.,;:]{0,25}$", re.IGNORECASE
)
_HARM = re.compile(r"\b(physical|mental|any)(?: harm)?\b", re.IGNORECASE)
_AWAY = re.compile(r"put away|stowed|not in use", re.IGNORECASE)
_DETAIL = rf"(?:{_RATING.pattern}|{_HARM.pattern}|{_AWAY.pattern}|in use)"
_DETAILS = rf"{_DETAIL}(?:(?: ?[,/&;] ?| and | ){_DETAIL}){{0,5}}"
_ENTRY = re.compile(
    rf"(?P<name>{QUOTED}|.*?)(?: ?[(\[] ?(?P<inside>{_DETAILS}) ?[)\]]"
    rf"|(?:^|[:,]? | {SIGN} |:)(?={_RATED}{SIGN}?\d)(?P<after>{_DETAILS}))\.?",
    re.IGNORECASE,
)
_NAME_AND_NUMBER = re.compile(r"(.+?) ?(?:\(\+?(\d+)\)|\+(\d+))")


def read(text: str, state: State, warn: Warn) -> list[GearForm]:
    entries: list[str] = []
    for entry in [] if text.lower() == NONE else cells.split(text):
        for place, part in enumerate(cells.split_at_commas(entry)):
            if place and re.fullmatch(_DETAILS, part, re.IGNORECASE):
                entries[-1] += f", {part}"
            else:
                entries.append(part)
    return [_piece(entry, warn) for entry in entries]


def weapon(text: str, state: State, warn: Warn) -> int | list[GearForm]:
    return _rating("weapon", text, state, warn)


def armor(text: str, state: State, warn: Warn) -> int | list[GearForm]:
    return _rating("armor", text, state, warn)


def gathered(fields: Mapping[str, Any], state: State, warn: Warn) -> Mapping[str, Any]:
    """Things named under Weapon and Armor are gear. With all three cells empty, so are ratings in stunts."""
    kept, pieces = dict(fields), list(fields.get("gear", ()))
    for rating in ("weapon", "armor"):
        if isinstance(kept.get(rating), list):
            pieces += kept.pop(rating)
    if not any(field in fields for field in ("gear", "weapon", "armor")):
        found = (in_prose(one.name, one.text, warn) for one in fields.get("stunts", ()))
        pieces = list(filter(None, found))
    if (pieces or kept.get("weapon") or kept.get("armor")) and not FateSettings.of(state).weapon_ratings:
        warn("Weapon and armor ratings are kept, but they are switched off in this campaign.")
    return kept | {"gear": pieces} if pieces else kept


def is_spoken_of(text: str) -> bool:
    return bool(_IN_PROSE.search(text))


def in_prose(name: str, text: str, warn: Warn) -> GearForm | None:
    """The gear that a stunt or an extra amounts to. One that costs something to use starts put away."""
    whole = f"{name}. {text}"
    found = list(_IN_PROSE.finditer(whole))
    own = (one for one in found if not _SOMEONE_ELSES.search(whole[max(0, one.start() - 40) : one.start()]))
    said = {(_field(one[1]), int(one[2])) for one in own}
    if len(dict(said)) < len(said):
        warn(f"{cells.shown(name)} speaks of several ratings, so none was taken. Write one under Gear.")
    if not said or len(dict(said)) < len(said):
        return None
    harms = {one.lower() for one in re.findall(r"(?i)\b(physical|mental)\b", whole)}
    harm = "any" if len(harms) > 1 else "mental" if "mental" in harms or "Provoke" in whole else "physical"
    title = re.sub(r"[(\[][ ,/]*[)\]]", "", _IN_PROSE.sub("", name)).strip(" :,.-–—") or found[0][1].title()
    fields = {
        "name": " ".join(title.split())[: limits.NAME],
        "harm": harm,
        "in_use": not LIMITED.search(whole),
    }
    piece = problems.read(GearForm, fields | dict(said))
    warn(f"{cells.shown(name or text)} speaks of a rating, so it is also gear: {written([piece])}.")
    return piece


def written(gear: Iterable[Gear | GearForm]) -> str:
    return "\n".join(map(_written, gear))


def _written(one: Gear | GearForm) -> str:
    details = [
        f"Weapon:{one.weapon}" if one.weapon else "",
        f"Armor:{one.armor}" if one.armor else "",
        "" if one.harm == "physical" else f"{one.harm} harm",
        "" if one.in_use else "put away",
    ]
    return f"{cells.listed(one.name)} ({', '.join(filter(None, details)) or 'in use'})"


def _piece(entry: str, warn: Warn) -> GearForm:
    line = cells.one_line(entry)
    with cells.errors_about(entry):
        found = _ENTRY.fullmatch(line)
        name = found["name"] if found else line
        if not cells.is_quoted(name) and _RATING.search(name):
            raise Unreadable(f"Write each piece of gear with its ratings after it: {HINT}.")
        details = (found["inside"] or found["after"]) if found else ""
        ratings = [(_field(title), cells.number(number)) for title, number in _RATING.findall(details)]
        if len(dict(ratings)) < len(ratings):
            raise Unreadable("A piece of gear has one Weapon and one Armor rating at most.")
        if not (details or cells.is_quoted(name)) and re.search(r"\d", name):
            warn(f"{cells.shown(entry)} was read as a name. A rating is written as in {HINT}.")
        fields: dict[str, object] = {
            "name": cells.unlisted(name) or (ratings and ratings[0][0].title()) or ""
        }
        if harm := _HARM.search(details):
            fields["harm"] = harm[1].lower()
        return problems.read(GearForm, fields | dict(ratings) | {"in_use": not _AWAY.search(details)})


def _rating(field: str, text: str, state: State, warn: Warn) -> int | list[GearForm]:
    """A number is the sheet's own rating. People also name the thing there: `Sword (2)`."""
    bare = _RATING.fullmatch(text)
    if bare and _field(bare[1]) == field:
        return cells.number(bare[2])
    if not re.search(r"[^\W\d]{2}", text) or text.lower() in ("nan", "inf", "yes", "true"):
        return cells.number(text)

    def rated(entry: str) -> str:
        if re.search(r" \d$", entry) and not _RATING.search(entry):
            raise Unreadable("Write a number alone, or a name with its rating in brackets: Sword (2).", entry)
        found = _NAME_AND_NUMBER.fullmatch(cells.one_line(entry))
        return (
            f"{found[1]} ({field}:{found[2] or found[3]})" if found and not _RATING.search(entry) else entry
        )

    entries = (", ".join(map(rated, cells.split_at_commas(entry))) for entry in cells.split(text))
    pieces = read("\n".join(entries), state, warn)
    if unrated := [one.name for one in pieces if not (one.weapon or one.armor)]:
        warn(f"Kept as gear with no rating: {cells.shown_all(unrated)}. Write it so: Sword (2).")
    return pieces


def _field(title: str) -> str:
    return "weapon" if title.lower() == "weapon" else "armor"
