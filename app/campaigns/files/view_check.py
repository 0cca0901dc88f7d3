"""Building pages and trying moves on an imported state, so that a bad file fails during its import."""

from contextlib import suppress
from random import Random

from app.campaigns.deriving import derive
from app.rules.engine import problems
from app.rules.engine.deciding import decide
from app.rules.engine.log import Transition, enter, entry_for
from app.rules.refusal import Refusal
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.store import snapshots
from app.views.document import document
from app.views.screen import screen
from app.views.viewer import Audience, Viewer

_MOST_MOVES = 200
_FIRST_ALLOWANCE = 20_000  # characters looked at: 2,000 commands at a table of ten


class ScreenSampler:
    """A replay or an undo can bring back any moment, so the GM's screen is built after each command.

    That costs more the more characters there are, so a long or crowded campaign is only sampled.
    """

    def __init__(self) -> None:
        self._allowance = _FIRST_ALLOWANCE

    def take(self, passage: Transition) -> None:
        state = passage.after
        self._allowance += 1
        if state.play is not passage.before.play and self._allowance > 0:
            self._allowance -= len(state.play.characters)
            audience = Audience(state, gm=True)
            screen(Viewer(audience, state.gm))


def try_next_moves(state: State) -> None:
    """Every seat's view of the present, and a sample of the moves that they are offered."""
    snapshots.read(state.table.ruleset, snapshots.dump(state))
    audiences, tried = {gm: Audience(state, gm) for gm in (True, False)}, 0
    for seat in state.table.seats.values():
        viewer = Viewer(audiences[seat.is_gm], seat)
        screen(viewer)
        for move in document(viewer)["moves"]:
            fields = move["command"] | dict.fromkeys(move["needs"], "1")
            if not move["reason"] and fields["type"] != "undo" and tried < _MOST_MOVES:
                tried += 1
                with suppress(Refusal):
                    command = problems.read(ruleset_of(state).commands[fields["type"]], fields)
                    events = decide(state, seat, command, Random(tried)).events
                    derive(enter(state, entry_for(state, seat.id, command, events, 0)))
