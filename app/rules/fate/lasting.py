"""Tracks that outlast a conflict, such as wealth. Their boxes stay ticked until someone clears them."""

from collections.abc import Sequence
from typing import Annotated, Protocol

from pydantic import Field

from app.rules.engine.event import Event
from app.rules.fate.limits import TRACKS
from app.rules.fate.renaming import Renaming
from app.rules.fate.state import FateGame, FateState
from app.rules.values import CharacterId, Id, Keyword


class Row(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def lasting(self) -> bool | None: ...


class LastingTracksSet(Event, type="fate.lasting_tracks_set"):
    character: CharacterId | None  # None: the campaign's tracks
    tracks: Annotated[tuple[Keyword, ...], Field(max_length=TRACKS)]

    def apply(self, state: FateState) -> FateState:
        if self.character is None:
            return state.with_own(lasting_tracks=self.tracks)
        return state.with_own(
            own_lasting_tracks={**state.own.own_lasting_tracks, self.character: self.tracks}
        )


def tracks(state: FateState, character: Id | None) -> tuple[str, ...]:
    """The names of a character's lasting tracks or, for None, the campaign's."""
    own = state.own
    if character is None or character not in own.sheets or own.sheets[character].tracks is None:
        return own.lasting_tracks
    return own.own_lasting_tracks.get(character, ())


def among(rows: Sequence[Row], before: Sequence[str], renamed: Sequence[Renaming] = ()) -> tuple[str, ...]:
    """The rows that last. One that does not say stays as it was."""
    old_names = {one.track: one.was for one in renamed}
    return tuple(
        row.name
        for row in rows
        if (old_names.get(row.name, row.name) in before if row.lasting is None else row.lasting)
    )


def write(game: FateGame, character: Id | None, names: tuple[str, ...]) -> None:
    """For a character, once their sheet has tracks of its own."""
    if set(names) != set(tracks(game.state, character)):
        game.record(LastingTracksSet(character, names))
