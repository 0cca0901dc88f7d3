"""A character's stress tracks and consequence slots, and the ways in which they can absorb a hit."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2s
from itertools import islice

from app.rules.fate import skill_roles
from app.rules.fate.presets import CORE, Preset, in_force
from app.rules.fate.state import FateState, Sheet, Slot, Tick, Track
from app.rules.values import Id, Value, match_key

MOST_WAYS = 24  # the standard sheets never have so many


class Way(Value):
    """One way to absorb a hit."""

    boxes: tuple[int, ...]
    slots: tuple[Slot, ...]


class Defenses(Value):
    """What a character has left to absorb one kind of harm with."""

    track: str | None
    boxes: Mapping[int, int]  # the free ones by number, with what each absorbs
    slots: tuple[Slot, ...]
    several_boxes: bool

    @property
    def capacity(self) -> int:
        boxes = sum(self.boxes.values()) if self.several_boxes else max(self.boxes.values(), default=0)
        return boxes + sum(slot.absorbs for slot in self.slots)

    def ways(self, hit: int) -> list[Way]:
        """The ways that absorb it all and have nothing in them to spare, the lightest first."""
        found: dict[object, Way] = {}
        for slots in _choices(sorted(self.slots, key=lambda slot: slot.absorbs)):
            absorbed = sum(slot.absorbs for slot in slots)
            for boxes in self._boxes_for(hit - absorbed):
                sizes = [*(self.boxes[box] for box in boxes), *(slot.absorbs for slot in slots)]
                if sum(sizes) - min(sizes) < hit:
                    found.setdefault((tuple(sizes), *(slot.severity for slot in slots)), Way(boxes, slots))
        return list(islice(found.values(), MOST_WAYS))

    def _boxes_for(self, rest: int) -> Iterator[tuple[int, ...]]:
        if rest <= 0:
            yield ()
        elif not self.several_boxes:
            yield from ((box,) for box, size in self.boxes.items() if size >= rest)
        else:
            taken: list[int] = []
            for box in sorted(self.boxes, key=lambda box: -self.boxes[box]):
                taken.append(box)
                if (rest := rest - self.boxes[box]) <= 0:
                    yield tuple(taken)
                    return


def tracks(preset: Preset, sheet: Sheet) -> tuple[Track, ...]:
    return tuple(_grown(preset, track, sheet) for track in _base_tracks(preset, sheet))


def slots(preset: Preset, sheet: Sheet) -> tuple[Slot, ...]:
    if sheet.slots is not None:
        return sheet.slots
    if not sheet.full:
        return ()
    superb = (
        track for track in _base_tracks(preset, sheet) if track.skill and sheet.rating(track.skill) >= 5
    )
    return (*preset.slots, *(Slot("mild", 2, track.name) for track in superb))


def stamp(character: Id, rows: Sequence[Track] | Sequence[Slot]) -> str:
    """A hash sent with tracks or slots, to recognise a list that a client sends back unedited."""
    return blake2s(repr((character, tuple(rows))).encode(), digest_size=6).hexdigest()


def as_shown(preset: Preset, sheet: Sheet) -> tuple[Track, ...]:
    """The tracks as a view shows them, with the boxes that skills add."""
    return tuple(track.but(skill=None) for track in tracks(preset, sheet))


def ticked(sheet: Sheet, track: Track) -> list[bool]:
    return [Tick(track.name, box) in sheet.ticks for box in range(1, len(track.boxes) + 1)]


def free_slots(state: FateState, character: Id) -> list[Slot]:
    free = list(slots(in_force(state), state.own.sheets[character]))
    for consequence in state.play.characters[character].consequences:
        kind = state.own.harm_kinds.get(consequence.id)
        if slot := slot_for(free, consequence.severity, kind):
            free.remove(slot)
    return free


def slot_for(free: Sequence[Slot], severity: str, kind: str | None) -> Slot | None:
    """A slot kept for this kind of harm goes first, so that the shared one stays free."""
    fitting = [slot for slot in free if slot.severity == severity and (not kind or _takes(slot, kind))]
    return min(fitting, key=lambda slot: (slot.track is None) == bool(kind), default=None)


def called(state: FateState, character: Id, kind: str) -> str:
    """What this sheet calls a kind of harm. A renamed track is known by the skill that adds its boxes."""
    held = tracks(in_force(state), state.own.sheets[character])
    skill = next((track.skill for track in CORE.tracks if track.name == kind), None)
    if skill is None or any(match_key(track.name) == kind for track in held):
        return kind
    return next((track.name for track in held if track.skill == skill_roles.called(state, skill)), kind)


def defenses(state: FateState, character: Id, kind: str) -> Defenses:
    """Harm lands on the track of its kind, or on the first where a sheet has no such track."""
    preset, sheet = in_force(state), state.own.sheets[character]
    held = tracks(preset, sheet)
    track = min(held, key=lambda track: match_key(track.name) != match_key(kind), default=None)
    marks = zip(track.boxes, ticked(sheet, track), strict=True) if track else ()
    return Defenses(
        track.name if track else None,
        {box: size for box, (size, used) in enumerate(marks, 1) if not used},
        tuple(slot for slot in free_slots(state, character) if _takes(slot, kind)),
        preset.one_point_boxes,
    )


def _takes(slot: Slot, kind: str) -> bool:
    return slot.track is None or match_key(slot.track) == match_key(kind)


def _base_tracks(preset: Preset, sheet: Sheet) -> tuple[Track, ...]:
    return preset.tracks if sheet.tracks is None else sheet.tracks


def _grown(preset: Preset, track: Track, sheet: Sheet) -> Track:
    rating = sheet.rating(track.skill) if track.skill else 0
    if rating < 1:
        return track
    if preset.one_point_boxes:
        return track.but(boxes=track.boxes + (1,) * (3 if rating >= 3 else 1))
    top = max(track.boxes, default=0)
    return track.but(boxes=track.boxes + ((top + 1, top + 2) if rating >= 3 else (top + 1,)))


def _choices(slots: Sequence[Slot]) -> list[tuple[Slot, ...]]:
    choices: list[tuple[Slot, ...]] = [()]
    for slot in slots:
        choices = list(dict.fromkeys([*choices, *((*choice, slot) for choice in choices)]))
    return choices
