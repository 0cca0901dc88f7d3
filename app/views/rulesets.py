"""Each ruleset's views."""

from app.rules.rulesets import ByRuleset
from app.rules.state import State
from app.views.ruleset import RulesetViews

VIEWS = ByRuleset[RulesetViews](lambda ruleset: ruleset.views)


def views_of(state: State) -> RulesetViews:
    return VIEWS[state.table.ruleset]
