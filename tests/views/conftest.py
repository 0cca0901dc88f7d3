import pytest

from app.rules.state import Role
from app.views.document import document
from app.views.screen import screen
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from app.web import render
from tests.blockade import Blockade


class Watched(Blockade):
    """The blockade, and what each seat is shown of it. Watcher is a spectator."""

    def __init__(self, **options):
        super().__init__(**options)
        self.seat("Watcher", Role.SPECTATOR)

    def viewer(self, by):
        seat = self.state.table.seats[by.lower()]
        return Viewer(Audience(self.state, seat.is_gm), seat)

    def view(self, by="Watcher"):
        return document(self.viewer(by))

    def shown(self, name, by="Watcher"):
        return next((one for one in self.view(by)["characters"] if one["name"] == name), None)

    def page(self, by="Watcher"):
        return "".join(map(render.part, screen(self.viewer(by)).values()))

    def told(self, gm=False):
        """The latest command's lines, as pages show them."""
        lines = (
            line.gm if gm else line.table for line in lines_of(self.passages[-1]) if line.tone != "silent"
        )
        return [line for line in lines if line]


@pytest.fixture
def blockade():
    return Watched()
