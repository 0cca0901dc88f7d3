"""A seat's whole table page, as the parts that a push can replace."""

from app.views import cast, gm, headline, people, sheets, stage
from app.views.part import Part
from app.views.viewer import Viewer


def screen(viewer: Viewer) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    audience = viewer.audience
    parts: dict[str, Part] = {
        "headline": headline.headline(audience),
        "presence": people.presence(audience),
        "order": cast.order(audience),
        "bench": cast.bench(audience),
        "board": stage.board(audience),
        "controls": stage.controls(viewer),
        "mine": sheets.mine(viewer),
        "my-sheets": sheets.my_sheets(viewer),
    }
    if audience.commands:
        parts["undo"] = gm.undo_button(audience)
    return parts
