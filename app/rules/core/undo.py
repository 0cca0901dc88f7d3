"""An undo is a new event. It names a command, and `log.enter` restores play from just before it."""

from typing import Literal

from pydantic import Field

from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.values import Seq


class Undone(Event, type="undone", play=False):
    seq: Seq


class Undo(Command):
    """Take back the latest command that changed play, with all that it set off."""

    roles = GM_ONLY
    carries_on = False

    type: Literal["undo"] = "undo"
    seq: Seq | None = Field(
        None, description="The view's `undo.seq`. Refused as `stale` if a newer one came."
    )

    def run(self, game: Game) -> None:
        deed = game.state.play.last_deed
        if deed is None:
            raise AgainstRules("nothing_to_undo", "There is nothing to undo.")
        if self.seq not in (None, deed.seq):
            raise AgainstRules("stale", "Something else has happened since, so nothing was undone.")
        game.record(Undone(deed.seq))
