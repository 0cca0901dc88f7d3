"""Each ruleset's roster columns."""

from app.importers.columns import Roster
from app.rules.fate.ruleset import Fate
from app.rules.rulesets import ByRuleset
from app.rules.state import State

ROSTERS = ByRuleset[Roster](lambda ruleset: ruleset.roster)


def roster_of(state: State) -> Roster:
    return ROSTERS[state.table.ruleset]


def takes_fari(state: State) -> bool:
    return state.table.ruleset == Fate.name
