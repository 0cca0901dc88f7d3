"""Ratings, gear and the ties of stunts. Of a veiled sheet the table hears only what counts in a roll."""

from collections.abc import Iterator

from app.rules.fate import gear, stunts
from app.rules.fate.gear_state import Arms
from app.rules.fate.state import FateSettings, open_roll
from app.rules.fate.state import FateState as State
from app.views.fate.gear_words import described, named, when
from app.views.line import Line, from_sheet, public, tells
from app.views.words import listed


def _changes(was: Arms, now: Arms) -> Iterator[str]:
    for title, old, new in (("Weapon", was.weapon, now.weapon), ("Armor", was.armor, now.armor)):
        if old != new:
            yield f"{title} {old} → {new}"
    held = {one.id: one for one in was.gear}
    for one in now.gear:
        previous = held.pop(one.id, None)
        if previous is None:
            yield f"{described(one)} added{'' if one.in_use else ', put away'}"
            continue
        if previous.but(in_use=one.in_use) != one:
            yield f"{described(previous)} → {described(one)}"
        if previous.in_use != one.in_use:
            yield f"{one.name} {'taken up' if one.in_use else 'put away'}"
    yield from (f"{one.name} removed" for one in held.values())


@tells(gear.ArmsWritten)
def _written(event: gear.ArmsWritten, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    changes = listed(_changes(gear.arms_of(before, character.id), event.arms), most=8)
    off = "" if FateSettings.of(after).weapon_ratings else " Ratings are switched off in this campaign."
    return from_sheet(
        character, f"{character.name}'s gear: {changes or 'put in a new order'}.{off}", tone="aside"
    )


@tells(gear.RatingsCounted)
def _counted(event: gear.RatingsCounted, before: State, after: State) -> Line:
    """The result's line has the sums, so this one is heard only for the names of gear."""
    roll = open_roll(after)
    sides = ((roll.initiator, "Weapon", event.weapon), (roll.target, "Armor", event.armor))
    text = " ".join(
        f"{after.name(who)} has {named(title, one)}." for who, title, one in sides if who and one.amount
    )
    return public(text, "aside" if event.weapon.gear or event.armor.gear else "silent")


@tells(stunts.StuntsTied)
def _tied(event: stunts.StuntsTied, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    was, now = (stunts.ties_of(state, character.id) for state in (before, after))
    changes = listed(
        (
            f"{stunt.name} counts {when(now[stunt.id])}" if stunt.id in now else f"{stunt.name} is untied"
            for stunt in after.own.sheets[character.id].stunts
            if was.get(stunt.id) != now.get(stunt.id)
        ),
        most=8,
    )
    text = f"{character.name}'s stunts: {changes or 'a tied one has gone'}."
    return from_sheet(character, text, tone="aside" if changes else "silent")
