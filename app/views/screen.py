"""A seat's whole table page, as the parts that a push can replace."""

from app.views import cast, gm, headline, people, setting, sheets, stage, talk, zone_map
from app.views.part import Part, Piece, pieces_in
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer


def screen(viewer: Viewer) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    audience = viewer.audience
    parts: dict[str, Part] = {
        "headline": headline.headline(audience),
        "setting": setting.setting(audience),
        "map": zone_map.zone_map(audience),
        "board": stage.board(audience),
        "controls": stage.controls(viewer),
        "pause": talk.pause(audience),
        "presence": people.presence(audience),
        "order": cast.order(audience),
        "bench": cast.bench(audience),
        "mine": sheets.mine(viewer),
        "my-sheets": sheets.my_sheets(viewer),
    }
    if audience.commands:
        parts["undo"] = gm.undo_button(audience)
        if at_hand := views_of(viewer.state).at_hand(audience):
            parts["at-hand"] = at_hand
    return parts


def unfolded(viewer: Viewer, piece: str) -> Piece | None:
    """A piece of the page with its folds filled in, if the page still has it."""
    now = viewer.audience
    opened = Viewer(Audience(now.state, now.gm, now.online, folds=True, opened=piece), viewer.seat)
    return next((one for part in screen(opened).values() for one in pieces_in(part) if one.id == piece), None)
