"""Fari's rows of boxes, matched with the stress tracks that the character will have here."""

from collections.abc import Sequence

from app.importers.fari import labels
from app.importers.fari.file import Block
from app.importers.fari.labels import Kind
from app.importers.fari.layout import Part
from app.importers.fate import skills
from app.rules import limits
from app.rules.fate import stress
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState, Sheet, Skill, Tick, Track
from app.rules.values import match_key

Tracker = tuple[Part, Block]

_HARM = (Kind.STRESS, Kind.CONSEQUENCES)  # some sheets have one section for both


def read(trackers: Sequence[Tracker], sheet: Sheet, state: FateState) -> tuple[list[Tick], list[Tracker]]:
    """The ticked boxes, and the trackers that match no track or have more boxes than theirs."""
    tracks = stress.tracks(in_force(state), sheet)
    matched: dict[int, Track] = {}
    for track in tracks:
        named = (at for at, (_, block) in enumerate(trackers) if at not in matched and _names(block, track))
        if (index := next(named, None)) is not None:
            matched[index] = track
    if not matched:  # in every language, they come in the book's order
        in_order = [at for at, (part, _) in enumerate(trackers) if part.kind in _HARM]
        matched = dict(zip(in_order, tracks, strict=True)) if len(in_order) == len(tracks) else {}
    may_grow = skills.off_the_list([skill.name for skill in sheet.skills], state)  # once they are renamed

    def reach(track: Track) -> int:
        if not (may_grow and track.skill) or sheet.rating(track.skill):
            return len(track.boxes)
        best = Sheet(skills=(Skill(track.skill, limits.NUMBER),))
        return next(len(one.boxes) for one in stress.tracks(in_force(state), best) if one.name == track.name)

    ticks = [
        Tick(track.name, number)
        for index, track in matched.items()
        for number, box in enumerate(trackers[index][1].boxes[: reach(track)], 1)
        if box.checked
    ]
    unplaced = [
        tracker
        for index, tracker in enumerate(trackers)
        if index not in matched or len(tracker[1].boxes) > len(matched[index].boxes)
    ]
    return ticks, unplaced


def _names(block: Block, track: Track) -> bool:
    words = labels.TRACKS.get(match_key(track.name))
    return (
        labels.says(block.label, words) if words else match_key(block.label).startswith(match_key(track.name))
    )
