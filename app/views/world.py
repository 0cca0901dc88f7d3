"""The world as a seat may read it, and the GM's forms for an entry, a countdown and the scene in play."""

from app.rules.core.scenery import Countdown, EntryKind, Scene, WorldEntry
from app.rules.refusal import Unknown
from app.rules.state import Role
from app.rules.values import Id, Value
from app.views.part import Part
from app.views.rulesets import views_of
from app.views.scenery_keys import known_entries
from app.views.viewer import Viewer


class EntryAspect(Value):
    id: Id
    name: str
    hidden: bool
    free_invokes: int


class Listed(Value):
    entry: WorldEntry
    aspects: tuple[EntryAspect, ...]


class World(Part):
    template = "scenes/_world.html"

    gm: bool
    plays: bool
    entries: tuple[Listed, ...]
    handout: Id | None
    countdowns: tuple[Countdown, ...]  # the GM's to edit


class EntryPage(Part):
    template = "scenes/_entry.html"

    entry: WorldEntry


class EntryForm(Part):
    template = "scenes/_entry_form.html"

    kind: EntryKind
    entry: WorldEntry | None
    aspects: tuple[EntryAspect, ...] | None  # None where it can have none


class CountdownForm(Part):
    template = "scenes/_countdown_form.html"

    countdown: Countdown | None
    round_name: str


class CastMember(Value):
    id: Id
    name: str
    hidden: bool
    present: bool


class SceneForm(Part):
    template = "scenes/_scene_form.html"

    scene: Scene | None  # None for a new one
    cast: tuple[CastMember, ...]
    has_aspects: bool
    unnamed: bool  # the scene in play has no name


def world(viewer: Viewer) -> World:
    play, gm = viewer.state.play, viewer.seat.is_gm
    entries = tuple(Listed(entry, _aspects(viewer, entry)) for entry in known_entries(viewer.audience))
    countdowns = tuple(play.countdowns.values()) if gm else ()
    return World(gm, viewer.seat.role is not Role.SPECTATOR, entries, play.handout, countdowns)


def entry_page(viewer: Viewer, entry: Id) -> EntryPage:
    return EntryPage(_find(viewer, entry))


def entry_form(viewer: Viewer, kind: EntryKind, entry: Id | None) -> EntryForm:
    viewer.require_gm()
    found = _find(viewer, entry) if entry else None
    aspects = tuple(one for one in _aspects(viewer, found) if one.id != entry) if found else ()
    return EntryForm(
        found.kind if found else kind, found, aspects if viewer.audience.ruleset.has_aspects else None
    )


def countdown_form(viewer: Viewer, countdown: Id | None) -> CountdownForm:
    viewer.require_gm()
    found = viewer.state.play.countdowns.get(countdown or "")
    if countdown and found is None:
        raise Unknown("countdown")
    return CountdownForm(found, views_of(viewer.state).round_name)


def scene_form(viewer: Viewer, new: bool) -> SceneForm:
    viewer.require_gm()
    play = viewer.state.play
    scene = None if new else play.scene
    cast = (
        CastMember(
            one.id, one.name, one.hidden, one.id in scene.cast if scene else one.is_players and not one.hidden
        )
        for one in sorted(play.characters.values(), key=lambda one: not one.is_players)
        if not one.retired
    )
    return SceneForm(scene, tuple(cast), viewer.audience.ruleset.has_aspects, play.scene is None)


def _aspects(viewer: Viewer, entry: WorldEntry) -> tuple[EntryAspect, ...]:
    known = views_of(viewer.state).entry_aspects(viewer, entry.id)
    return tuple(EntryAspect(one["id"], one["name"], one["hidden"], one["free_invokes"]) for one in known)


def _find(viewer: Viewer, entry: Id) -> WorldEntry:
    found = viewer.state.play.world.get(entry)
    if found is None or (found.hidden and not viewer.seat.is_gm):
        raise Unknown("entry in the world")
    return found
