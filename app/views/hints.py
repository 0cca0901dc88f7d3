"""A line on what to try next, for someone who plays every seat of the example."""

from app.rules.values import Id
from app.views.part import Part
from app.views.rulesets import views_of
from app.views.viewer import Viewer

_HINTS = {
    "answer": "{} must answer. Reject, to see the table vote, or modify, to see a fate point change hands.",
    "vote": "Cast a ballot from each seat; {} has yet to. They stay sealed until the last is in.",
    "ruling": "The vote is level, so the GM rules.",
    "narration": "{} tells how it went. Type a line, or leave it empty.",
}
_OVER = "The conflict is over. Open the Archive to replay it, press Undo, or set up another."


class Hint(Part):
    template = "example/_hint.html"

    text: str
    awaited: tuple[Id, ...]  # seats


def next_step(viewer: Viewer) -> Hint:
    state, waits = viewer.state, viewer.audience.waits
    if not waits:
        return Hint(_OVER, ())
    wait = waits[0]
    who = state.name(wait.character) if wait.character else state.table.seats[wait.seat].name
    hint = {**_HINTS, **views_of(state).example.hints}.get(wait.owes, "Play is waiting on {}.")
    return Hint(hint.format(who), tuple(dict.fromkeys(wait.seat for wait in waits)))
