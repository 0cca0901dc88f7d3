"""The aspects of the world, and hidden ones coming to light."""

from collections.abc import Iterator

from app.rules.fate import aspects, world
from app.rules.fate.state import FateState, Own
from app.rules.values import Id
from app.views.document_types import AspectView
from app.views.fate.scene import known_holders
from app.views.viewer import Viewer


def entry_aspects(viewer: Viewer[Own], entry: Id) -> list[AspectView]:
    state, found = viewer.state, list[AspectView]()
    for aspect in world.aspects_of(state, entry):
        if aspect.public or viewer.audience.gm:
            holders, hidden = known_holders(viewer.audience, aspect.id), state.own.anchors[aspect.id].secret
            found.append(
                AspectView(
                    id=aspect.id, name=aspect.name, hidden=hidden, free_invokes=len(holders), holders=holders
                )
            )
    return found


def revealed(before: FateState, after: FateState) -> Iterator[str]:
    """Not those that come with an entry of the world, whose own name stands for them."""
    if before.own.scene is after.own.scene:
        return
    for was in filter(aspects.is_hidden, before.own.scene.aspects):
        now, anchor = after.own.scene.index().by_id.get(was.id), before.own.anchors.get(was.id)
        if now and now.public and not (anchor and anchor.entry and not anchor.secret):
            yield now.name
