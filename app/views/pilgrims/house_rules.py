"""Consequences that a house rule has put out of use: in the preview of the change, and on the sheet."""

from collections.abc import Iterator

from app.rules.pilgrims.state import PilgrimsSettings, PilgrimsState
from app.rules.state import Consequence
from app.rules.values import Id
from app.views.house_rules.seam import HouseViews
from app.views.part import Part


class OutOfUse(Part):
    template = "pilgrims/_out_of_use.html"


class PilgrimsHouseViews(HouseViews):
    def kept_aside(self, state: PilgrimsState, character: Id) -> Iterator[str]:
        return (f"the {one.severity} consequence {one.name}" for one in out_of_use(state, character))


def out_of_use(state: PilgrimsState, character: Id) -> tuple[Consequence, ...]:
    return () if PilgrimsSettings.of(state).consequences else state.play.characters[character].consequences
