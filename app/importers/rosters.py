"""The one place that picks a ruleset's columns."""

from app.importers.columns import Roster
from app.importers.fate.roster import FateRoster
from app.importers.pilgrims import PilgrimsRoster
from app.rules.fate.ruleset import Fate
from app.rules.pilgrims.ruleset import Pilgrims
from app.rules.state import State

ROSTERS: dict[str, Roster] = {Pilgrims.name: PilgrimsRoster(), Fate.name: FateRoster()}


def roster_of(state: State) -> Roster:
    return ROSTERS[state.table.ruleset]


def takes_fari(state: State) -> bool:
    return state.table.ruleset == Fate.name
