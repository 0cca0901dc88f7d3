"""Sheets, and the campaign's own lists."""

from collections.abc import Iterator

from app.rules.fate import presets, renaming, sheets
from app.rules.fate.harm import HarmKindGiven
from app.rules.fate.state import FateState as State
from app.rules.fate.state import Sheet
from app.views.line import Line, about, from_sheet, public, tells
from app.views.words import listed, signed


def _changes(was: Sheet, now: Sheet) -> Iterator[str]:
    if was.refresh != now.refresh:
        yield f"refresh {was.refresh} → {now.refresh}"
    for old, new in ((was.aspects, now.aspects), (was.stunts, now.stunts)):
        held = {thing.id: thing for thing in old}
        for thing in new:
            previous = held.pop(thing.id, None)
            if previous and previous.name != thing.name:
                yield f"{previous.name} → {thing.name}"
            elif thing != previous:
                yield f"{thing.name} {'changed' if previous else 'added'}"
        yield from (f"{thing.name} removed" for thing in held.values())
    ratings = [{skill.name: skill.rating for skill in sheet.skills} for sheet in (was, now)]
    for skill in ratings[0] | ratings[1]:
        if (old_rating := ratings[0].get(skill, 0)) != (new_rating := ratings[1].get(skill, 0)):
            yield f"{skill} {signed(old_rating)} → {signed(new_rating)}"
    yield from (f"{tick.track} box {tick.box} ticked" for tick in now.ticks if tick not in was.ticks)
    yield from (f"{tick.track} box {tick.box} cleared" for tick in was.ticks if tick not in now.ticks)
    if was.tracks != now.tracks:
        yield "stress tracks changed"
    if (was.slots, was.full) != (now.slots, now.full):
        yield "consequence slots changed"


@tells(sheets.SheetWritten)
def _written(event: sheets.SheetWritten, before: State, after: State) -> Line:
    character, was = after.play.characters[event.character], before.own.sheets.get(event.character)
    if was is None:
        return from_sheet(
            character, f"{character.name} has a refresh of {event.sheet.refresh}.", tone="silent"
        )
    if was.but(slots=event.sheet.slots, full=event.sheet.full) == event.sheet:
        return from_sheet(character, f"{character.name}'s consequence slots are changed.", tone="aside")
    changes = listed(_changes(was, event.sheet), most=8) or "put in a new order"
    return from_sheet(character, f"{character.name}'s sheet: {changes}.", tone="aside")


@tells(HarmKindGiven)
def _harm_kind_given(event: HarmKindGiven, before: State, after: State) -> Line:
    character = before.play.characters[event.character]
    name = next(held.name for held in character.consequences if held.id == event.consequence)
    return from_sheet(character, f"{character.name}'s {name} is {event.kind} harm.")


@tells(sheets.ConsequenceChanged)
def _consequence_changed(event: sheets.ConsequenceChanged, before: State, after: State) -> Line:
    character, now = before.play.characters[event.character], event.consequence
    was = next(held for held in character.consequences if held.id == now.id)
    changes = [f"is now {now.name}"] if now.name != was.name else []
    if now.healing != was.healing:
        changes.append("has begun to heal" if now.healing else "is no longer healing")
    return about(character, f"{character.name}'s {was.name} {listed(changes)}.")


@tells(presets.HouseRulesSet)
def _house_rules(event: presets.HouseRulesSet, before: State, after: State) -> Line:
    lists = {"skills": "skill list", "tracks": "stress tracks", "slots": "consequence slots"}
    changed = (
        title for name, title in lists.items() if vars(before.own.house)[name] != vars(event.house)[name]
    )
    return public(f"The GM changes the campaign's {listed(changed)}.", "aside")


@tells(renaming.TracksRenamed)
def _tracks_renamed(event: renaming.TracksRenamed, before: State, after: State) -> Line:
    changes = listed(f"{one.was} → {one.track}" for one in event.renamed)
    if event.character is None:
        return public(f"The campaign's stress tracks: {changes}.", "aside")
    character = after.play.characters[event.character]
    return from_sheet(character, f"{character.name}'s stress tracks: {changes}.", tone="aside")
