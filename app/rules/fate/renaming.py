"""A stress track that is renamed keeps its ticks, and the slots and consequences that go with it."""

from collections.abc import Sequence
from typing import Protocol

from app.rules.engine.event import Event
from app.rules.fate.state import FateState, Sheet, Slot, Track
from app.rules.values import CharacterId, Keyword, Value


class Renaming(Value):
    was: Keyword
    track: Keyword


class Row(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def was(self) -> str | None: ...


class TracksRenamed(Event, type="fate.tracks_renamed"):
    character: CharacterId | None  # None: the campaign's tracks
    characters: tuple[CharacterId, ...]  # whose sheets have them
    renamed: tuple[Renaming, ...]

    def apply(self, state: FateState) -> FateState:
        own, everyone = state.own, state.play.characters
        suffered = {one.id for who in self.characters for one in everyone[who].consequences}
        return state.with_own(
            sheets={
                **own.sheets,
                **{who: in_sheet(own.sheets[who], self.renamed) for who in self.characters},
            },
            harm_kinds={
                consequence: _now(kind, self.renamed) if consequence in suffered else kind
                for consequence, kind in own.harm_kinds.items()
            },
        )


def found(tracks: Sequence[Track], rows: Sequence[Row]) -> tuple[Renaming, ...]:
    """As the rows say. If none does, a new name in the place of one that has gone is a renaming."""
    old, new = [track.name for track in tracks], [row.name for row in rows]
    pairs = {row.was: row.name for row in rows if row.was}
    if not pairs and len(old) == len(new):
        pairs = {was: now for was, now in zip(old, new, strict=True) if was not in new and now not in old}
    return tuple(Renaming(was, now) for was, now in pairs.items() if was in old and was != now)


def in_sheet(sheet: Sheet, renamed: Sequence[Renaming]) -> Sheet:
    ticks = (tick.but(track=_now(tick.track, renamed)) for tick in sheet.ticks)
    return sheet.updated(
        ticks=tuple(dict.fromkeys(ticks)), slots=sheet.slots and in_slots(sheet.slots, renamed)
    )


def in_slots(slots: Sequence[Slot], renamed: Sequence[Renaming]) -> tuple[Slot, ...]:
    return tuple(slot.but(track=slot.track and _now(slot.track, renamed)) for slot in slots)


def _now(track: str, renamed: Sequence[Renaming]) -> str:
    return next((one.track for one in renamed if one.was == track), track)
