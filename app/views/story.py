"""An entry of the log, told as lines."""

from app.rules.log import Passage
from app.rules.rulesets import ruleset_of
from app.rules.state import Role, Seat, State
from app.rules.undo import Undone
from app.views import rulesets, sentences  # noqa: F401  (importing them gives each event its sentence)
from app.views.deeds import deed_name
from app.views.document import document
from app.views.line import SENTENCES, Line
from app.views.viewer import Audience, Viewer

_ONLOOKER = Seat("onlooker", "Onlooker", Role.SPECTATOR)


def lines_of(passage: Passage) -> list[Line]:
    """One for each event."""
    lines = [
        _undo(before, after) if isinstance(event, Undone) else SENTENCES[type(event)](event, before, after)
        for event, before, after in passage
    ]
    if stand_in := _stand_in(passage):
        who = "the GM" if stand_in.name.casefold() in ("gm", "the gm") else f"the GM, {stand_in.name}"
        first, note = lines[0], f" (Played by {who}.)"
        lines[0] = first.but(gm=first.gm + note, table=first.table and first.table + note)
    return lines


def _stand_in(passage: Passage) -> Seat | None:
    """The GM, if they gave a command that was a player's to give."""
    entry, state = passage.entry, passage.before
    actor, command = state.table.seats.get(entry.seat), ruleset_of(state).commands.get(entry.type)
    if not (actor and command and entry.character) or entry.type.startswith("character."):
        return None
    was_players = Role.PLAYER in command.roles and not state.owner(entry.character).is_gm
    return actor if actor.is_gm and was_players else None


def _undo(before: State, after: State) -> Line:
    """The table hears of an undo only if it changes what the table sees."""
    deed = before.play.last_deed
    if deed is None:
        raise LookupError("There was nothing to undo.")
    text = f"The GM takes back {deed_name(before, deed)}."
    if _seen(before) == _seen(after):
        return Line(text, None)
    hidden = deed.character and before.play.characters[deed.character].hidden
    return Line(text, f"The GM takes back {deed_name(after, deed)}." if hidden else text)


def _seen(state: State) -> object:
    return document(Viewer(Audience(state.but(seq=0, step=0), gm=False), _ONLOOKER))
