"""The scene, the world and the countdowns, as the API gives them."""

from collections.abc import Iterator, Mapping

from app.rules.core.scenery import Countdown, Plan, WorldEntry
from app.views import zone_map
from app.views.document_types import BoardView, CountdownView, EntryView, PlanView, SceneView
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer


def known_entries(audience: Audience) -> Iterator[WorldEntry]:
    return (entry for entry in audience.state.play.world.values() if audience.gm or not entry.hidden)


def scene(viewer: Viewer) -> SceneView:
    now, background = viewer.state.play.scene, viewer.state.play.board.background
    board: BoardView = {"zones": zone_map.keys(viewer.audience), "background": background}
    if now is None:
        return {"id": None, "name": None, "description": "", "picture": None, "cast": [], **board}
    return {
        "id": now.id,
        "name": now.name,
        "description": now.description,
        "picture": now.picture,
        "cast": [who for who in now.cast if viewer.audience.knows(who)],
        **board,
    }


def world(viewer: Viewer) -> list[EntryView]:
    return [_entry(viewer, entry) for entry in known_entries(viewer.audience)]


def countdowns(viewer: Viewer) -> list[CountdownView]:
    return [_countdown(one, viewer.audience.gm) for one in viewer.state.play.countdowns.values()]


def plan(one: Plan, conflict: Mapping[str, object] | None) -> PlanView:
    names = {zone.id: zone.name for zone in one.zones}
    return {
        "id": one.id,
        "name": one.scene.name,
        "description": one.scene.description,
        "picture": one.scene.picture,
        "cast": one.scene.cast,
        "zones": [
            {"name": zone.name, "next_to": [names[n] for n in zone.next_to], "characters": zone.characters}
            for zone in one.zones
        ],
        "aspects": [
            {"name": aspect.name, "hidden": aspect.hidden, "zone": names.get(aspect.zone or "")}
            for aspect in one.aspects
        ],
        "countdowns": [
            {key: value for key, value in vars(countdown).items() if key not in ("id", "marked")}
            for countdown in one.countdowns
        ],
        "conflict": conflict and {key: value for key, value in conflict.items() if key != "id"},
    }


def _entry(viewer: Viewer, entry: WorldEntry) -> EntryView:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "name": entry.name,
        "text": entry.text,
        "picture": entry.picture,
        "hidden": entry.hidden,
        "aspects": views_of(viewer.state).entry_aspects(viewer, entry.id),
    }


def _countdown(one: Countdown, gm: bool) -> CountdownView:
    keys: CountdownView = {
        "id": one.id,
        "name": one.name,
        "boxes": one.boxes,
        "marked": one.marked,
        "each_round": one.each_round,
        "secret": one.secret,
    }
    if gm or not one.secret:
        keys["outcome"] = one.outcome
    return keys
