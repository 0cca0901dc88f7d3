"""What the GM's stage shows of the players: whose Turn it is, and who has dropped out."""

from collections.abc import Iterator

from app.rules.values import Id
from app.views import deadlines
from app.views.headline import owed
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import MOST_OWN, Audience, Viewer


class PlayersTurn(Piece):
    template = "gm/_players_turn.html"

    character: Id
    name: str
    player: str
    sheet: Part


class Missing(Piece):
    """Play is waiting on someone who is offline. Under a deadline that is usual, and goes unsaid."""

    template = "gm/_missing.html"

    seat: Id
    name: str


def overdue(viewer: Viewer) -> list[deadlines.Overdue]:
    """The first few. The GM's own waits have their prompts already."""
    state = viewer.state
    owing = {
        wait.character: wait.owes
        for wait in deadlines.left_to_gm(viewer.audience)
        if wait.character and not state.table.seats[wait.seat].is_gm
    }
    return [
        deadlines.Overdue(f"overdue-{who}", who, state.name(who), owed(owes, state.table.ruleset))
        for who, owes in list(owing.items())[:MOST_OWN]
    ]


def players(viewer: Viewer) -> Iterator[Part]:
    state, seats = viewer.state, viewer.state.table.seats
    waits = [wait for wait in viewer.audience.waits if not seats[wait.seat].is_gm]
    untimed = (wait.seat for wait in waits if not deadlines.timer(viewer.audience, wait))
    for seat in dict.fromkeys(seat for seat in untimed if seat not in viewer.audience.online):
        yield Missing(f"missing-{seat}", seat, seats[seat].name)
    for wait in waits:
        if wait.owes == "turn" and wait.character:
            character = state.play.characters[wait.character]
            reader = Viewer(
                Audience(state, gm=True, live=False, folds=viewer.audience.folds), viewer.seat
            )  # so, with no controls
            sheet = views_of(state).sheet(reader, character)
            yield PlayersTurn("players-turn", character.id, character.name, seats[wait.seat].name, sheet)
