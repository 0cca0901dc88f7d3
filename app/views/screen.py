"""A seat's whole table page, as the parts that a push can replace."""

from collections.abc import Iterator

from app.views import cast, forecast, gm, headline, people, setting, sheets, stage, talk, zone_map
from app.views.lasting import FreshParts
from app.views.part import Part, Piece, pieces_in
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer

_AFRESH = FreshParts()


def screen(viewer: Viewer, maker: FreshParts = _AFRESH) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    return dict(_parts(viewer, maker))


def unfolded(viewer: Viewer, piece: str) -> Piece | None:
    """A piece of the page with its folds filled in, if the page still has it."""
    now = viewer.audience
    opened = Viewer(Audience(now.state, now.gm, now.online, folds=True, opened=piece), viewer.seat)
    return next((one for _, part in _parts(opened) for one in pieces_in(part) if one.id == piece), None)


def _parts(viewer: Viewer, maker: FreshParts = _AFRESH) -> Iterator[tuple[str, Part]]:
    """One at a time, so that the search for a piece builds no more than it must."""
    audience = viewer.audience
    yield "headline", headline.headline(audience)
    yield "setting", maker.shared(setting.setting, audience)
    yield "map", maker.shared(zone_map.zone_map, audience)
    yield "board", stage.board(audience)
    yield "controls", stage.controls(viewer)
    yield "forecast", forecast.shown(audience)
    yield "pause", talk.pause(audience)
    yield "presence", people.presence(audience)
    yield "order", maker.shared(cast.order, audience)
    yield "bench", maker.shared(cast.bench, audience)
    yield "mine", maker.own(sheets.mine, viewer)
    yield "my-sheets", maker.own(sheets.my_sheets, viewer)
    if audience.commands:
        yield "undo", gm.undo_button(audience)
        if at_hand := maker.shared(views_of(viewer.state).at_hand, audience):
            yield "at-hand", at_hand
