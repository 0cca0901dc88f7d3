"""How one sheet differs from another in skills, aspects, stunts and refresh."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from app.rules import limits
from app.rules.fate.growth_state import Changes, Rerated, Reworded, Wording
from app.rules.fate.state import Aspect, Sheet, Skill, Stunt
from app.rules.values import match_key


def between(was: Sheet, now: Sheet) -> Changes:
    names = {match_key(skill.name): skill.name for skill in (*was.skills, *now.skills)}.values()
    skills = (Rerated(name, was.rating(name), now.rating(name)) for name in names)
    return Changes(
        tuple(one for one in skills if one.was != one.now),
        tuple(_reworded(was.aspects, now.aspects)),
        tuple(_reworded(was.stunts, now.stunts)),
        None if was.refresh == now.refresh else (was.refresh, now.refresh),
    )


def applied(sheet: Sheet, changes: Changes) -> Sheet:
    """The sheet with these changes, which it may have already. None of them removes an aspect or a stunt."""
    skills = {match_key(skill.name): skill for skill in sheet.skills}
    lists_zeros = any(skill.rating == 0 for skill in sheet.skills)  # as one with approaches may
    for one in changes.skills:
        skills[match_key(one.skill)] = Skill(one.skill, one.now)
        if one.now == 0 and not lists_zeros:
            del skills[match_key(one.skill)]
    names = {one.id: one.now.name for one in changes.aspects if one.now}
    stunts = {stunt.id: stunt for stunt in sheet.stunts}
    stunts |= {one.id: Stunt(one.id, **vars(one.now)) for one in changes.stunts if one.now}
    return sheet.updated(
        skills=tuple(skills.values()),
        aspects=tuple(aspect.updated(name=names.get(aspect.id, aspect.name)) for aspect in sheet.aspects),
        stunts=tuple(stunts.values()),
        refresh=changes.refresh[1] if changes.refresh else sheet.refresh,
    )


def joined(earlier: Changes, later: Changes) -> Changes:
    """From the first value to the last, so that what is put back drops out."""
    skills = {match_key(one.skill): one for one in earlier.skills}
    for one in later.skills:
        skills[match_key(one.skill)] = one.but(was=skills.get(match_key(one.skill), one).was)
    refresh = earlier.refresh or later.refresh
    if earlier.refresh and later.refresh:
        refresh = earlier.refresh[0], later.refresh[1]
    return Changes(
        tuple(one for one in skills.values() if one.was != one.now)[-limits.ON_SHEET :],
        _chained(earlier.aspects, later.aspects),
        _chained(earlier.stunts, later.stunts),
        refresh if refresh and refresh[0] != refresh[1] else None,
    )


def wording(thing: Aspect | Stunt) -> Wording:
    return Wording(thing.name, thing.text, thing.bonus) if isinstance(thing, Stunt) else Wording(thing.name)


def _reworded(old: Sequence[Aspect | Stunt], new: Sequence[Aspect | Stunt]) -> Iterator[Reworded]:
    """One that goes as another comes is exchanged for it."""
    was, now = ({one.id: wording(one) for one in things} for things in (old, new))
    yield from (Reworded(id, was[id], now[id]) for id in now if was.get(id, now[id]) != now[id])
    for gone, come in zip_longest((id for id in was if id not in now), (id for id in now if id not in was)):
        if was.get(gone) != now.get(come):
            yield Reworded(come or gone, was.get(gone), now.get(come))


def _chained(earlier: Sequence[Reworded], later: Sequence[Reworded]) -> tuple[Reworded, ...]:
    """By their words, since a program that sends only names gets a new id with each renaming."""
    changes = list(earlier)
    ending_in = {one.now: place for place, one in enumerate(earlier)}
    for one in later:
        if (place := ending_in.pop(one.was, None)) is None:
            changes.append(one)
        else:
            changes[place] = one.but(was=earlier[place].was)
    return tuple(one for one in changes if one.was != one.now)[-limits.ON_SHEET :]
