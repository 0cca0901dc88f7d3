"""What a side could add to a Roll for nothing: Traits, items, consequences and effects."""

from collections.abc import Iterator, Sequence

from app.rules.pilgrims.justifications import Justify, Strike
from app.rules.pilgrims.state import (
    Item,
    Own,
    PilgrimsState,
    Roll,
    Side,
    Source,
    Trait,
    borne,
)
from app.rules.state import Consequence, Effect
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.part import Choice, Move, Piece
from app.views.viewer import Viewer
from app.views.words import signed

_MOST_CHIPS = 20


class Chips(Piece):
    template = "pilgrims/_chips.html"

    allowed: tuple[Choice, ...]
    barred: tuple[Choice, ...]
    more: tuple[Choice, ...] | None = ()  # past the first screenful; None while they are folded away


class _Asset(Value):
    """Something that a character could add."""

    character: Id
    source: Source
    id: Id
    label: str
    modifier: int


def chips(viewer: Viewer[Own], side: Side, members: Sequence[Id]) -> Chips | None:
    id = f"chips-{viewer.state.own.in_hand or members[0]}"
    toggles, more = viewer.audience.screenful(id, _toggles(viewer, side, members), _MOST_CHIPS)
    allowed = tuple(toggle for toggle in toggles if not toggle.move.reason)
    barred = tuple(toggle for toggle in toggles if toggle.move.reason)
    return Chips(id, allowed, barred, more) if toggles else None


def uncounted(viewer: Viewer[Own], roll: Roll) -> Iterator[Choice]:
    """For the GM: the players' drawbacks, and the effects, that nobody has added."""
    state, mine = viewer.state, set(viewer.characters)
    for side in roll.sides:
        used = {(given.character, given.drawn_from) for given in side.justifications}
        for who in side.characters:
            for asset in () if who in mine else _drawbacks(_assets_of(state, who)):
                if (who, asset.id) not in used:
                    label = f"{state.name(who)}: {asset.label} {signed(asset.modifier)}"
                    yield Choice(label, _justify(viewer, [asset]))


def _assets_of(state: PilgrimsState, who: Id) -> tuple[_Asset, ...]:
    sheet, effects = state.own.sheets[who], state.running.effects if state.running else ()
    return _assets(who, sheet.traits, sheet.items, borne(state, who), effects)


@cached
def _assets(
    who: Id,
    traits: Sequence[Trait],
    items: Sequence[Item],
    consequences: Sequence[Consequence],
    effects: Sequence[Effect],
) -> tuple[_Asset, ...]:
    return (
        *(_Asset(who, Source.TRAIT, trait.id, trait.name, trait.grade) for trait in traits),
        *(_Asset(who, Source.ITEM, item.id, item.name, item.worth) for item in items),
        *(_Asset(who, Source.CONSEQUENCE, one.id, one.name, -1) for one in consequences),
        *(
            _Asset(who, Source.EFFECT, effect.id, effect.name, effect.modifier)
            for effect in effects
            if effect.modifier and effect.character in (who, None)
        ),
    )


@cached
def _drawbacks(assets: tuple[_Asset, ...]) -> tuple[_Asset, ...]:
    return tuple(asset for asset in assets if asset.modifier < 0 or asset.source is Source.EFFECT)


@cached
def _alike(*everyones: tuple[_Asset, ...]) -> tuple[Sequence[_Asset], ...]:
    """Three Followers' staves are one chip."""
    alike: dict[object, list[_Asset]] = {}
    for assets in everyones:
        seen = set()
        for asset in assets:
            shared = asset.source in (Source.TRAIT, Source.ITEM) and asset.label not in seen
            seen.add(asset.label)
            alike.setdefault((asset.source, asset.label, asset.modifier) if shared else asset, []).append(
                asset
            )
    return tuple(alike.values())


def _toggles(viewer: Viewer[Own], side: Side, members: Sequence[Id]) -> Iterator[Choice]:
    """A toggle for each thing, in the sheet's order."""
    state = viewer.state
    used = {(given.character, given.drawn_from or given.id): given for given in side.justifications}
    for group in _alike(*(_assets_of(state, who) for who in members)):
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
            yield Choice(label + times, viewer.may(Strike(justification=counted[-1].id)), note, pressed=True)
    for given in used.values():
        if given.character in members:
            strike = viewer.may(Strike(justification=given.id))
            yield Choice(f"{given.label} {signed(given.modifier)}", strike, pressed=True)


def _justify(viewer: Viewer[Own], assets: Sequence[_Asset]) -> Move:
    first, *rest = assets
    fields: dict[str, object] = {"character": first.character, first.source.value: first.id}
    if rest:
        fields["allies"] = [asset.character for asset in rest]
    return viewer.may(Justify.model_validate(fields))
