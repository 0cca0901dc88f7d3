"""Stress tracks, their ticked boxes and consequence slots, in a cell. Each entry is a name and numbers."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from app.importers import cells
from app.importers.cells import QUOTED, Unreadable, Warn
from app.importers.columns import NONE
from app.importers.fate import skills
from app.rules.engine import problems
from app.rules.fate import stress
from app.rules.fate.limits import BOXES
from app.rules.fate.presets import SlotForm, TrackForm, in_force
from app.rules.fate.state import Sheet, Skill, Slot, Tick, Track
from app.rules.state import State
from app.rules.values import match_key

_ENTRY = re.compile(rf"(?P<name>{QUOTED}|[^\d:(]+):?(?P<numbers>[\d ,]*)(?:\((?P<remark>{QUOTED}|[^()]+)\))?")
_LASTING = re.compile(r"(?: ?[(\[]|(?<=[\d)]),? )(not )?lasting[)\]]?$", re.IGNORECASE)

TICKS_HINT = "physical 1, 3; mental 2"
TRACKS_HINT = "physical 1, 2 (Physique); wealth 1, 2, 3 [lasting]"
SLOTS_HINT = "mild 2; moderate 4; mild 2 (mental)"


def ticks(text: str, state: State, warn: Warn) -> dict[str, list[bool]]:
    spelt = {match_key(track.name): track.name for track in in_force(state).tracks}
    marks = {}
    for entry, name, boxes, remark in _entries(text, TICKS_HINT):
        if remark or not boxes or not all(1 <= box <= 2 * BOXES for box in boxes):
            raise Unreadable(f"Name a track and the numbers of its ticked boxes: {TICKS_HINT}.", entry)
        marks[spelt.get(match_key(name), name)] = [box in boxes for box in range(1, max(boxes) + 1)]
    return marks


def within_reach(fields: Mapping[str, Any], state: State, warn: Warn) -> Mapping[str, Any]:
    """Drop ticks on boxes that the character would have only if a skill had the campaign's name."""
    ratings, marks = fields.get("skills", {}), dict(fields.get("stress", {}))
    if not marks or "tracks" in fields or not skills.off_the_list(ratings, state):
        return fields
    sheet = Sheet(skills=tuple(Skill(*rated) for rated in ratings.items()))
    for track in stress.tracks(in_force(state), sheet):
        if (
            track.skill
            and not sheet.rating(track.skill)
            and len(marks.get(track.name, ())) > len(track.boxes)
        ):
            warn(
                f"Ticks past box {len(track.boxes)} of the {track.name} track are left out, "
                f"unless a skill that is renamed {track.skill} adds their boxes."
            )
            marks[track.name] = marks[track.name][: len(track.boxes)]
    return {**fields, "stress": marks}


def tracks(text: str, state: State, warn: Warn) -> list[TrackForm]:
    forms = []
    for entry in [] if text.lower() == NONE else cells.split(text):
        mark = _LASTING.search(entry)
        name, boxes, skill = _parts(entry[: mark.start()] if mark else entry, TRACKS_HINT)
        fields = {"name": name, "boxes": boxes, "skill": skill, "lasting": not mark[1] if mark else None}
        with cells.errors_about(entry):
            forms.append(problems.read(TrackForm, fields))
    return forms


def slots(text: str, state: State, warn: Warn) -> list[SlotForm]:
    forms = []
    for entry, name, numbers, track in _entries(text, SLOTS_HINT):
        with cells.errors_about(entry):
            if len(numbers) > 1:
                raise Unreadable(f"A slot absorbs one number of shifts: {SLOTS_HINT}.")
            fields = {"severity": name, "absorbs": numbers[0] if numbers else None, "track": track}
            forms.append(problems.read(SlotForm, fields))
    return forms


def _entries(text: str, example: str) -> Iterator[tuple[str, str, list[int], str | None]]:
    for entry in [] if text.lower() == NONE else cells.split(text):
        yield entry, *_parts(entry, example)


def _parts(entry: str, example: str) -> tuple[str, list[int], str | None]:
    found = _ENTRY.fullmatch(cells.one_line(entry))
    if found is None:
        raise Unreadable(f"Write it like this: {example}.", entry)
    numbers = [int(digits) for digits in re.findall(r"\d+", found["numbers"])]
    return cells.unlisted(found["name"]), numbers, found["remark"] and cells.unlisted(found["remark"])


def written_ticks(ticked: Iterable[Tick]) -> str:
    boxes: dict[str, list[int]] = {}
    for tick in ticked:
        boxes.setdefault(tick.track, []).append(tick.box)
    return "; ".join(_written(track, sorted(numbers)) for track, numbers in boxes.items())


def written_tracks(
    held: Iterable[Track], lasting: Collection[str] = (), usually: Collection[str] = ()
) -> str:
    """A track with no mark lasts if the campaign's of that name does, as those in `usually` do."""

    def mark(name: str) -> str:
        return " [lasting]" if name in lasting else " [not lasting]" if name in usually else ""

    return (
        "; ".join(_written(one.name, one.boxes, one.skill).rstrip() + mark(one.name) for one in held) or NONE
    )


def written_slots(held: Iterable[Slot]) -> str:
    return "; ".join(_written(slot.severity, [slot.absorbs], slot.track) for slot in held) or NONE


def _written(name: str, numbers: Iterable[int], remark: str | None = None) -> str:
    written = f"{cells.listed(name)} {', '.join(map(str, numbers))}"
    return f"{written} ({cells.listed(remark)})" if remark else written
