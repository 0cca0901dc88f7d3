"""The aspects of the world's entries. They lie among the scene's, and stay when it ends.

An issue is itself an aspect, with the entry's id and name.
"""

from collections.abc import Mapping, Sequence

from app.rules.core.rows import identify
from app.rules.core.scenery import EntryKind, WorldEntry
from app.rules.core.world import EntryAspect
from app.rules.fate import aspects
from app.rules.fate.aspects import AspectRemoved, AspectRenamed
from app.rules.fate.state import Anchor, Aspect, FateGame, FateState, Own
from app.rules.values import Id, memoized


def aspects_of(state: FateState, entry: Id) -> list[Aspect]:
    placed = state.own.scene.index().by_id
    return [placed[aspect] for aspect in _by_entry(state.own).get(entry, ())]


@memoized
def _by_entry(own: Own) -> Mapping[Id | None, list[Id]]:
    found: dict[Id | None, list[Id]] = {}
    for aspect, anchor in own.anchors.items():
        found.setdefault(anchor.entry, []).append(aspect)
    return found


def write(game: FateGame, entry: WorldEntry, rows: Sequence[EntryAspect] | None) -> None:
    """Bring the entry's aspects into line with it, and with `rows` if there are any."""
    if entry.kind is EntryKind.ISSUE:
        _write_one(game, entry, entry.id, entry.name, secret=False)
    held = [aspect for aspect in aspects_of(game.state, entry.id) if aspect.id != entry.id]
    if rows is None:
        for aspect in held:
            _write_one(game, entry, aspect.id, aspect.name, game.state.own.anchors[aspect.id].secret)
        return
    ids = list(identify(game, rows, held))
    for aspect in held:
        if aspect.id not in ids:
            game.record(AspectRemoved(aspect.id))
    for identity, row in zip(ids, rows, strict=True):
        _write_one(game, entry, identity, row.name, row.hidden)


def remove(game: FateGame, entry: WorldEntry) -> None:
    for aspect in aspects_of(game.state, entry.id):
        game.record(AspectRemoved(aspect.id))


def _write_one(game: FateGame, entry: WorldEntry, identity: Id, name: str, secret: bool) -> None:
    anchor, public = Anchor(entry=entry.id, secret=secret), not (secret or entry.hidden)
    was = game.state.own.scene.index().by_id.get(identity)
    if was is None:
        aspects.require_room(game.state)
        aspects.lay(game, identity, name, public, anchor)
        return
    # What is being concealed is concealed before it is renamed, and what is revealed, after.
    if not public:
        aspects.turn(game, identity, public, anchor)
    if was.name != name:
        game.record(AspectRenamed(identity, name))
    aspects.turn(game, identity, public, anchor)
