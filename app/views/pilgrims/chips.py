"""What a side could add to a Roll for nothing: Traits, items, consequences and effects."""

from collections.abc import Iterator, Sequence

from app.rules.pilgrims.state import Own, PilgrimsState, Roll, Side, Source
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Piece
from app.views.viewer import Viewer
from app.views.words import signed


class Chips(Piece):
    template = "pilgrims/_chips.html"

    allowed: tuple[Choice, ...]
    barred: tuple[Choice, ...]


class _Asset(Value):
    """Something that a character could add."""

    character: Id
    source: Source
    id: Id
    label: str
    modifier: int


def chips(viewer: Viewer[Own], side: Side, members: Sequence[Id]) -> Chips | None:
    toggles = list(_toggles(viewer, side, members))
    allowed = tuple(toggle for toggle in toggles if not toggle.move.reason)
    barred = tuple(toggle for toggle in toggles if toggle.move.reason)
    return Chips(f"chips-{members[0]}", allowed, barred) if toggles else None


def uncounted(viewer: Viewer[Own], roll: Roll) -> Iterator[Choice]:
    """For the GM: the players' drawbacks, and the effects, that nobody has added."""
    state = viewer.state
    for side in roll.sides:
        for asset in _unused(state, side, [who for who in side.characters if who not in viewer.characters]):
            if asset.modifier < 0 or asset.source is Source.EFFECT:
                label = f"{state.name(asset.character)}: {asset.label} {signed(asset.modifier)}"
                yield Choice(label, _justify(viewer, [asset]))


def _assets(state: PilgrimsState, side: Side, who: Id) -> Iterator[_Asset]:
    sheet = state.own.sheets[who]
    yield from (_Asset(who, Source.TRAIT, trait.id, trait.name, trait.grade) for trait in sheet.traits)
    yield from (_Asset(who, Source.ITEM, item.id, item.name, item.worth) for item in sheet.items)
    for consequence in state.play.characters[who].consequences:
        yield _Asset(who, Source.CONSEQUENCE, consequence.id, consequence.name, -1)
    for effect in state.running.effects if state.running else ():
        if effect.modifier and effect.character in (who, None):
            yield _Asset(who, Source.EFFECT, effect.id, effect.name, effect.modifier)


def _unused(state: PilgrimsState, side: Side, members: Sequence[Id]) -> Iterator[_Asset]:
    used = {(given.character, given.drawn_from) for given in side.justifications}
    return (asset for who in members for asset in _assets(state, side, who) if (who, asset.id) not in used)


def _toggles(viewer: Viewer[Own], side: Side, members: Sequence[Id]) -> Iterator[Choice]:
    """A toggle for each thing, in the sheet's order. Three Followers' staves are one chip."""
    state = viewer.state
    used = {(given.character, given.drawn_from or given.id): given for given in side.justifications}
    alike: dict[object, list[_Asset]] = {}
    for who in members:
        seen = set()
        for asset in _assets(state, side, who):
            shared = asset.source in (Source.TRAIT, Source.ITEM) and asset.label not in seen
            seen.add(asset.label)
            alike.setdefault((asset.source, asset.label, asset.modifier) if shared else asset, []).append(
                asset
            )
    for group in alike.values():
        first = group[0]
        label = f"{first.label} {signed(first.modifier)}"
        note = state.name(first.character) if len(members) > 1 and len(group) == 1 else ""
        counted = [used.pop(key) for asset in group if (key := (asset.character, asset.id)) in used]
        rest = [asset for asset in group if not any(j.character == asset.character for j in counted)]
        usable = [asset for asset in rest if not _justify(viewer, [asset]).reason] if len(group) > 1 else rest
        if usable or not counted:
            times = f" ×{len(usable)}" if len(usable) > 1 else ""
            yield Choice(label + times, _justify(viewer, usable or rest), note, pressed=False)
        if counted:
            times = f" ×{len(counted)}" if len(counted) > 1 else ""
            yield Choice(
                label + times, viewer.may("roll.strike", justification=counted[-1].id), note, pressed=True
            )
    for given in used.values():
        if given.character in members:
            strike = viewer.may("roll.strike", justification=given.id)
            yield Choice(f"{given.label} {signed(given.modifier)}", strike, pressed=True)


def _justify(viewer: Viewer[Own], assets: Sequence[_Asset]) -> Move:
    first, *rest = assets
    fields: dict[str, object] = {first.source.value: first.id}
    if rest:
        fields["allies"] = [asset.character for asset in rest]
    return viewer.may("roll.justify", None, character=first.character, **fields)
