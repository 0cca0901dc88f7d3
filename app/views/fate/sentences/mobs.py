"""Mobs. Anyone can count heads, so only their boxes are behind a veil."""

from app.rules.fate import mobs, regrouping
from app.rules.fate.state import FateState as State
from app.rules.fate.state import open_roll
from app.views.line import Line, about, from_sheet, tells


@tells(mobs.MobWritten)
def _written(event: mobs.MobWritten, before: State, after: State) -> Line:
    character, was, now = (
        after.play.characters[event.character],
        before.own.mobs.get(event.character),
        event.mob,
    )
    if now is None:
        return about(character, f"{character.name}: no longer a mob.", "aside")
    counted = f"{character.name}: a mob of {now.count}"
    if was and (was.boxes, was.stress) == (now.boxes, now.stress):
        return about(character, f"{counted}.", "aside")
    boxes = ("no stress boxes", "1 stress box each", f"{now.boxes} stress boxes each")[min(now.boxes, 2)]
    ticked = f", {now.stress} ticked" if now.stress else ""
    veiled = None if was and was.count == now.count else f"{counted}."
    return from_sheet(character, f"{counted}, with {boxes}{ticked}.", veiled, "aside")


@tells(mobs.MobHit)
def _hit(event: mobs.MobHit, before: State, after: State) -> Line:
    character, left = after.play.characters[event.character], event.mob
    hit = f"The {open_roll(before).hit}-shift hit takes out"
    if left.count == 0:
        return about(
            character, f"{hit} the last {event.fallen if event.fallen > 1 else 'one'} of {character.name}."
        )
    text = f"{hit} {event.fallen or 'none'} of {character.name}, which leaves {left.count}."
    marked = f" The next has {left.stress} stress." if left.stress else ""
    return from_sheet(character, text + marked, text, "result")


@tells(regrouping.MobSplit)
def _split(event: regrouping.MobSplit, before: State, after: State) -> Line:
    character, left = after.play.characters[event.character], after.own.mobs[event.character].count
    return about(
        character, f"{event.count} of {character.name} split off as {after.name(event.into)}, leaving {left}."
    )


@tells(regrouping.MobsMerged)
def _merged(event: regrouping.MobsMerged, before: State, after: State) -> Line:
    joining, joined = (after.play.characters[who] for who in (event.character, event.into))
    text = f"{joining.name} and {joined.name} become one mob of {event.mob.count}."
    if joining.hidden:
        return Line(text, None if joined.hidden else f"{joined.name}: a mob of {event.mob.count}.")
    return about(joined, text)
