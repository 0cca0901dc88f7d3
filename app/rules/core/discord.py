"""Whether the campaign is posted to Discord. The webhook's address is kept outside the log."""

from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import State


class DiscordSwitched(Event, type="discord.switched", play=False):
    on: bool

    def apply(self, state: State) -> State:
        return state.with_table(on_discord=self.on)


class SwitchDiscord(Command):
    roles = GM_ONLY

    on: bool

    def run(self, game: Game) -> None:
        game.record(DiscordSwitched(self.on))
