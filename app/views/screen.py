"""A seat's whole table page, as the parts that a push can replace."""

from app.views import cast, gm, headline, people, sheets, stage
from app.views.part import Part
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer


def screen(viewer: Viewer) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    audience = viewer.audience
    parts: dict[str, Part] = {
        "headline": headline.headline(audience),
        "board": stage.board(audience),
        "controls": stage.controls(viewer),
        **viewer.recall("scenery", None, lambda: _scenery(viewer)),
    }
    if audience.commands:
        parts["undo"] = gm.undo_button(audience)
    return parts


def hand_on(earlier: Audience | None, now: Audience) -> None:
    """Let an audience `recall` what was built for it a moment ago, if the backdrop is the same."""
    if earlier and _backdrop(earlier) == _backdrop(now):
        now.kept = earlier.kept


def _scenery(viewer: Viewer) -> dict[str, Part]:
    return {
        "presence": people.presence(viewer.audience),
        "order": cast.order(viewer.audience),
        "bench": cast.bench(viewer.audience),
        "mine": sheets.mine(viewer),
        "my-sheets": sheets.my_sheets(viewer),
    }


def _backdrop(audience: Audience) -> object:
    """All that building a roll leaves alone, which is what most commands do."""
    state = audience.state
    return audience.online, state.table, state.play.but(own=views_of(state).backdrop(state), last_deed=None)
