"""A seat's whole table page, as the parts that a push can replace."""

from collections.abc import Iterator

from app.views import cast, gm, headline, people, setting, sheets, stage, talk, zone_map
from app.views.part import Part, Piece, pieces_in
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer


def screen(viewer: Viewer) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    return dict(_parts(viewer))


def unfolded(viewer: Viewer, piece: str) -> Piece | None:
    """A piece of the page with its folds filled in, if the page still has it."""
    now = viewer.audience
    opened = Viewer(Audience(now.state, now.gm, now.online, folds=True, opened=piece), viewer.seat)
    return next((one for _, part in _parts(opened) for one in pieces_in(part) if one.id == piece), None)


def _parts(viewer: Viewer) -> Iterator[tuple[str, Part]]:
    """One at a time, so that the search for a piece builds no more than it must."""
    audience = viewer.audience
    yield "headline", headline.headline(audience)
    yield "setting", setting.setting(audience)
    yield "map", zone_map.zone_map(audience)
    yield "board", stage.board(audience)
    yield "controls", stage.controls(viewer)
    yield "pause", talk.pause(audience)
    yield "presence", people.presence(audience)
    yield "order", cast.order(audience)
    yield "bench", cast.bench(audience)
    yield "mine", sheets.mine(viewer)
    yield "my-sheets", sheets.my_sheets(viewer)
    if audience.commands:
        yield "undo", gm.undo_button(audience)
        if at_hand := views_of(viewer.state).at_hand(audience):
            yield "at-hand", at_hand
