"""A seat's whole table page, as the parts that a push can replace."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from app.views import cast, forecast, gm, headline, people, setting, sheets, stage, talk, zone_map
from app.views.lasting import LastingParts
from app.views.part import Part, Piece, pieces_in
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer

T = TypeVar("T")


def screen(viewer: Viewer, lasting: LastingParts | None = None) -> dict[str, Part]:
    """By the id of the element that each part renders."""
    return dict(_parts(viewer, lasting))


def unfolded(viewer: Viewer, piece: str) -> Piece | None:
    """A piece of the page with its folds filled in, if the page still has it."""
    now = viewer.audience
    opened = Viewer(Audience(now.state, now.gm, now.online, folds=True, opened=piece), viewer.seat)
    return next((one for _, part in _parts(opened) for one in pieces_in(part) if one.id == piece), None)


def _parts(viewer: Viewer, lasting: LastingParts | None = None) -> Iterator[tuple[str, Part]]:
    """One at a time, so that the search for a piece builds no more than it must."""
    audience = viewer.audience

    def shared(build: Callable[[Audience], T]) -> T:
        return lasting.shared(build, audience) if lasting else build(audience)

    def own(build: Callable[[Viewer], T]) -> T:
        return lasting.own(build, viewer) if lasting else build(viewer)

    yield "headline", headline.headline(audience)
    yield "setting", shared(setting.setting)
    yield "map", shared(zone_map.zone_map)
    yield "board", stage.board(audience)
    yield "controls", stage.controls(viewer)
    yield "forecast", forecast.shown(audience)
    yield "pause", talk.pause(audience)
    yield "presence", people.presence(audience)
    yield "order", shared(cast.order)
    yield "bench", shared(cast.bench)
    yield "mine", own(sheets.mine)
    yield "my-sheets", own(sheets.my_sheets)
    if audience.commands:
        yield "undo", gm.undo_button(audience)
        if at_hand := shared(views_of(viewer.state).at_hand):
            yield "at-hand", at_hand
