"""Once a character is in a Roll: adding Justifications, and being ready."""

from collections.abc import Iterator, Sequence

from app.rules.pilgrims.justifications import FATE_POINT_BONUS
from app.rules.pilgrims.stamina import unpromised
from app.rules.pilgrims.state import Own, PilgrimsSettings, PilgrimsState, Roll, Side, Source
from app.rules.values import Id, Value
from app.views.part import Choice, Move, Part, Prompt
from app.views.pilgrims.board import chances
from app.views.pilgrims.turn import LAST_STAMINA
from app.views.viewer import WORDS, Viewer
from app.views.words import listed, percent, signed


class Builder(Part):
    template = "pilgrims/_builder.html"

    id: str
    who: str
    chips: tuple[Choice, ...]
    pushes: tuple[Choice, ...]
    fate_point: Choice
    situation: Move
    ready: Choice | None
    real_dice: bool
    own_dice: tuple[int, int] | None
    leave: Choice | None
    warning: str | None
    urgent: bool


class _Asset(Value):
    """Something that a character could add."""

    character: Id
    source: Source
    id: Id
    label: str
    modifier: int


def builders(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Builder]:
    """One for each side on which this seat has anyone."""
    state = viewer.state
    for side in roll.sides:
        members = [who for who in side.characters if who in characters]
        if not members:
            continue
        lead = members[0]
        spent = [state.name(who) for who in members if unpromised(state, who) == 0]
        invoke = viewer.may("roll.invoke", {"label": WORDS}, character=lead)
        yield Builder(
            id=f"builder-{roll.id}-{lead}",
            who=listed(map(state.name, members), most=4),
            chips=_recalled_chips(viewer, roll, side, members),
            pushes=tuple(_push(viewer, roll, side, who, named=len(members) > 1) for who in members[:4]),
            fate_point=Choice("Fate point +2", invoke, f"1 fate point{_would(roll, side, FATE_POINT_BONUS)}"),
            situation=viewer.may("roll.justify", {"label": WORDS, "modifier": 1}, character=lead),
            ready=_ready(viewer, roll, side) if lead == side.roller else None,
            real_dice=PilgrimsSettings.of(state).real_dice and not side.ready,
            own_dice=side.dice_known_to(viewer.seat.id),
            leave=_leave(viewer, roll, side, lead),
            warning=LAST_STAMINA.format(listed(spent, most=4)) if spent else None,
            urgent=lead == side.roller and not side.ready,
        )


def gm_prompts(viewer: Viewer[Own], roll: Roll) -> Iterator[Prompt]:
    """The drawbacks that nobody has added, and throwing at once."""
    state = viewer.state
    choices = []
    for side in roll.sides:
        for asset in _unused(state, side, [who for who in side.characters if who not in viewer.characters]):
            if asset.modifier < 0 or asset.source is Source.EFFECT:
                label = f"{state.name(asset.character)}: {asset.label} {signed(asset.modifier)}"
                choices.append(Choice(label, _justify(viewer, [asset])))
    throw = Choice("Throw now", viewer.may("roll.throw"), "without waiting for anyone", key="t")
    if choices:
        yield Prompt(f"uncounted-{roll.id}", "Not yet counted", tuple(choices))
    yield Prompt(f"throw-{roll.id}", "", (throw,))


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


def _recalled_chips(viewer: Viewer[Own], roll: Roll, side: Side, members: list[Id]) -> tuple[Choice, ...]:
    inputs = roll.full, side.characters, side.justifications, members
    name = "chips", viewer.seat.id, side.roller
    return viewer.audience.recall(name, inputs, lambda: tuple(_chips(viewer, side, members)))


def _chips(viewer: Viewer[Own], side: Side, members: Sequence[Id]) -> Iterator[Choice]:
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


def _would(roll: Roll, side: Side, bonus: int) -> str:
    found = chances(roll, side, bonus)
    return f" → {'win' if roll.attempt.contested else 'success'} {percent(found.good)}" if found else ""


def _push(viewer: Viewer[Own], roll: Roll, side: Side, who: Id, named: bool) -> Choice:
    label = f"{viewer.state.name(who)} pushes +1" if named else "Push +1"
    return Choice(label, viewer.may("roll.push", character=who), f"2 Stamina{_would(roll, side, 1)}")


def _ready(viewer: Viewer[Own], roll: Roll, side: Side) -> Choice:
    if side.ready:
        return Choice("Not ready after all", viewer.may("roll.unready", character=side.roller))
    cost = f"costs {roll.promised_stamina(side.roller)} Stamina"
    return Choice("Ready", viewer.may("roll.ready", character=side.roller), cost, "primary", key="r")


def _leave(viewer: Viewer[Own], roll: Roll, side: Side, who: Id) -> Choice | None:
    if who == roll.initiator:
        return Choice("Cancel the Roll", viewer.may("roll.cancel", character=who), "costs nothing")
    return (
        None
        if who == side.roller
        else Choice("Step out", viewer.may("roll.leave", character=who), "costs nothing")
    )
