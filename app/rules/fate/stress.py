"""A character's stress tracks and consequence slots, and the ways in which they can absorb a hit."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2s
from itertools import chain, islice

from app.rules.fate import conditions, extremes, lasting, skill_roles
from app.rules.fate.limits import CONDITION_BOXES, SLOTS, TRACKS
from app.rules.fate.presets import CORE, STANDARD_SLOTS, Preset, in_force
from app.rules.fate.recovery_state import Condition
from app.rules.fate.state import FateState, Sheet, Slot, Tick, Track
from app.rules.state import Consequence
from app.rules.values import Id, Value, match_key

MOST_WAYS = 24  # the standard sheets never have so many
BOXES_FOR_A_SLOT = 2  # what a further slot adds to a condition
MOST_BOXES = CONDITION_BOXES + BOXES_FOR_A_SLOT * (SLOTS + TRACKS)  # of one condition


class Way(Value):
    """One way to absorb a hit."""

    boxes: tuple[int, ...]
    slots: tuple[Slot, ...]
    conditions: tuple[Condition, ...] = ()  # one for each box that it marks
    extreme: bool = False


class Defenses(Value):
    """What a character has left to absorb one kind of harm with."""

    track: str | None
    boxes: Mapping[int, int]  # the free ones by number, with what each absorbs
    slots: tuple[Slot, ...]
    several_boxes: bool
    conditions: tuple[Condition, ...] = ()  # one for each free box, those that suit this harm first
    extreme: bool = False  # whether an extreme consequence can be taken

    @property
    def capacity(self) -> int:
        boxes = sum(self.boxes.values()) if self.several_boxes else max(self.boxes.values(), default=0)
        return boxes + self.absorbs(Way((), self.slots, self.conditions, self.extreme))

    def absorbs(self, way: Way) -> int:
        return sum(self._sizes(way))

    def ways(self, hit: int) -> list[Way]:
        """The ways that absorb it all and have nothing in them to spare, the lightest first.

        They take an extreme consequence only if nothing else will do.
        """
        return self._ways(hit, extreme=False) or self.extreme_ways(hit)

    def extreme_ways(self, hit: int) -> list[Way]:
        return self._ways(hit, extreme=True) if self.extreme else []

    def _ways(self, hit: int, extreme: bool) -> list[Way]:
        found: dict[object, Way] = {}
        markings = _markings(self.conditions, hit)
        for slots in _choices(sorted(self.slots, key=lambda slot: slot.absorbs)):
            for marked in markings:
                lasting_harm = Way((), slots, marked, extreme)
                for boxes in self._boxes_for(hit - self.absorbs(lasting_harm)):
                    sizes = self._sizes(way := lasting_harm.but(boxes=boxes))
                    if sum(sizes) - min(sizes) < hit:
                        found.setdefault((sizes, marked, *(slot.severity for slot in slots)), way)
            if len(found) >= MOST_WAYS:
                break
        return list(islice(found.values(), MOST_WAYS))

    def _sizes(self, way: Way) -> tuple[int, ...]:
        return (
            *(self.boxes[box] for box in way.boxes),
            *(slot.absorbs for slot in way.slots),
            *(condition.absorbs for condition in way.conditions),
            *([extremes.SHIFTS] if way.extreme else ()),
        )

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


def stamp(character: Id, rows: Sequence[Track] | Sequence[Slot], lasts: Sequence[str] = ()) -> str:
    """A hash sent with tracks or slots, to recognise a list that a client sends back unedited."""
    return blake2s(repr((character, tuple(rows), *sorted(lasts))).encode(), digest_size=6).hexdigest()


def as_shown(preset: Preset, sheet: Sheet) -> tuple[Track, ...]:
    """The tracks as a view shows them, with the boxes that skills add."""
    return tuple(track.but(skill=None) for track in tracks(preset, sheet))


def ticked(sheet: Sheet, track: Track) -> list[bool]:
    return [Tick(track.name, box) in sheet.ticks for box in range(1, len(track.boxes) + 1)]


def free_slots(state: FateState, character: Id) -> list[Slot]:
    """Those that can take a consequence. Where conditions are in use, they stand in for most."""
    free = _unfilled(state, character)
    if not conditions.in_use(state):
        return free
    return [slot for slot in free if not _is_replaced(state, character, slot)]


def condition_boxes(state: FateState, character: Id) -> dict[Condition, int]:
    """Of each condition that has any, or is marked. A slot that holds an ordinary consequence brings none."""
    if not conditions.in_use(state):
        return {}
    boxes, opened = dict.fromkeys(conditions.listed(state), 0), set()
    for slot in _unfilled(state, character):
        fitting = _conditions_for(state, character, slot)
        if slot.track is None and slot.severity not in opened:
            opened.add(slot.severity)
            boxes.update({one: boxes[one] + one.boxes for one in fitting})
        elif fitting:
            boxes[fitting[0]] += BOXES_FOR_A_SLOT
    return {one: count for one, count in boxes.items() if count or conditions.held(state, character, one)}


def free_conditions(state: FateState, character: Id) -> list[Condition]:
    """One for each free box."""
    return [
        condition
        for condition, boxes in condition_boxes(state, character).items()
        for _ in range(boxes - conditions.marked(state, character, condition))
    ]


def without_a_slot(state: FateState, character: Id) -> list[Consequence]:
    """The character's consequences that have no slot, and are no condition."""
    return _filling(state, character)[1]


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
    track, free = _track_for(state, character, kind), free_conditions(state, character)
    free.sort(key=lambda one: one.kind is not None and called(state, character, one.kind) != kind)
    marks = zip(track.boxes, ticked(sheet, track), strict=True) if track else ()
    return Defenses(
        track.name if track else None,
        {box: size for box, (size, used) in enumerate(marks, 1) if not used},
        tuple(slot for slot in free_slots(state, character) if _takes(slot, kind)),
        preset.one_point_boxes,
        tuple(free),
        bool(extremes.replaceable(state, character)),
    )


def _track_for(state: FateState, character: Id, kind: str) -> Track | None:
    """A lasting track takes other kinds of harm only if it is the campaign's main one, and all there is."""
    preset, lasts = in_force(state), lasting.tracks(state, character)
    held = tracks(preset, state.own.sheets[character])
    own_kind = (track for track in held if match_key(track.name) == match_key(kind))
    passing = (track for track in held if track.name not in lasts)
    main = (track for track in held for first in preset.tracks[:1] if track.name == first.name)
    return next(chain(own_kind, passing, main), None)


def _unfilled(state: FateState, character: Id) -> list[Slot]:
    return _filling(state, character)[0]


def _filling(state: FateState, character: Id) -> tuple[list[Slot], list[Consequence]]:
    """The slots that are left over, and the consequences."""
    free, homeless = list(slots(in_force(state), state.own.sheets[character])), []
    for consequence in state.play.characters[character].consequences:
        if conditions.of(state, consequence):
            continue
        if slot := slot_for(free, consequence.severity, state.own.harm_kinds.get(consequence.id)):
            free.remove(slot)
        else:
            homeless.append(consequence)
    return free, homeless


def _conditions_for(state: FateState, character: Id, slot: Slot) -> list[Condition]:
    return [
        one
        for one in conditions.listed(state)
        if one.severity == slot.severity
        and (slot.track is None or (one.kind and _takes(slot, called(state, character, one.kind))))
    ]


def _is_replaced(state: FateState, character: Id, slot: Slot) -> bool:
    is_standard = slot.track is None and any(slot.severity == one.severity for one in STANDARD_SLOTS)
    return is_standard or bool(_conditions_for(state, character, slot))


def _markings(free: Sequence[Condition], hit: int) -> list[tuple[Condition, ...]]:
    """For each number of shifts that they can absorb, from 0 up to the hit, the fewest boxes that do."""
    best: dict[int, tuple[Condition, ...]] = {0: ()}
    for box in free:
        for total, marked in [one for one in best.items() if one[0] < hit]:
            more = (*marked, box)
            best[total + box.absorbs] = min(best.get(total + box.absorbs, more), more, key=len)
    return [best[total] for total in sorted(best)]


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
