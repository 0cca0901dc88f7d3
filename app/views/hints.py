"""A line on what to try next, for someone who plays every seat of the example."""

from app.rules.state import Play
from app.rules.values import Id
from app.views.part import Part
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer, as_gm

_HINTS = {
    "answer": "{} must answer. Reject, to see the table vote, or accept, to see a concession through.",
    "vote": "Cast a ballot from each seat; {} has yet to. They stay sealed until the last is in.",
    "ruling": "The vote is level, so the GM rules.",
    "narration": "{} tells how it went. Type a line, or leave it empty.",
}
_NO_CHARACTERS = "Nobody has a character yet. Press “Make a character” on a player's screen."
_NO_CONFLICT = "No conflict is running. Press “Conflict” on the GM's screen."
_OVER = "The conflict is over. To replay it, pick “Read the archive” from the Menu. Or set up another."


class Hint(Part):
    template = "example/_hint.html"

    text: str
    awaited: tuple[Id, ...]  # seats


def next_step(viewer: Viewer) -> Hint:
    state, waits = viewer.state, viewer.audience.waits
    if not waits:
        return Hint(_between_conflicts(state.play), ())
    wait = waits[0]
    who = state.name(wait.character) if wait.character else state.table.seats[wait.seat].name
    own = views_of(state).hint(as_gm(Audience(state, gm=True)), wait)
    hint = own or _HINTS.get(wait.owes, "Play is waiting on {}.")
    return Hint(hint.format(who), tuple(dict.fromkeys(wait.seat for wait in waits)))


def _between_conflicts(play: Play) -> str:
    if play.just_ended:
        return _OVER
    return _NO_CONFLICT if play.characters else _NO_CHARACTERS
