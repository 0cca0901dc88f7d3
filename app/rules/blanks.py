"""Blanking a text rewrites the log. This event says so, and whatever remembers the old log must let go."""

from app.rules.event import Event
from app.rules.state import State


class TextBlanked(Event, type="text.blanked", play=False):
    def apply(self, state: State) -> State:
        return state.with_table(blanked_at=state.seq)
