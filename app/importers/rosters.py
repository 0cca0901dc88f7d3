"""The one place that picks a ruleset's columns."""

from app.importers.columns import Roster
from app.importers.pilgrims import PilgrimsRoster
from app.rules.pilgrims.ruleset import Pilgrims
from app.rules.state import State

ROSTERS: dict[str, Roster] = {Pilgrims.name: PilgrimsRoster()}


def roster_of(state: State) -> Roster:
    return ROSTERS[state.table.ruleset]
