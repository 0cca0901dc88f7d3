"""The GM's note on a finished negotiation. State holds no history, so the caller checks that there is one."""

from typing import Annotated

from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.values import OptionalText, Seq, Words


class RulingNoted(Event, type="ruling.noted", play=False):
    ruling: Seq
    note: Annotated[OptionalText, Words("A note on a ruling")]
    shared: bool  # with the table; else it is one of the GM's notes like any other


class NoteRuling(Command):
    roles = GM_ONLY

    ruling: Seq
    note: OptionalText
    shared: bool

    def run(self, game: Game) -> None:
        game.record(RulingNoted(self.ruling, self.note.strip(), self.shared))
