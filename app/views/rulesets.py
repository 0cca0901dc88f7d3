"""The one place that picks a ruleset's views."""

from app.rules.state import State
from app.views.fate.ruleset import FateViews
from app.views.pilgrims.ruleset import PilgrimsViews
from app.views.ruleset import RulesetViews

VIEWS: dict[str, RulesetViews] = {views.name: views for views in (PilgrimsViews(), FateViews())}


def views_of(state: State) -> RulesetViews:
    return VIEWS[state.table.ruleset]
