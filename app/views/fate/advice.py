"""Where a sheet departs from its book, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.rules.fate import building
from app.rules.fate.building import ASPECTS, FREE_STUNTS, LEAST_REFRESH, Allowance, Build
from app.rules.fate.nameless import Grade
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState, Sheet, Skill
from app.rules.state import Character
from app.rules.values import match_key
from app.views.advice import Remark, Unfinished
from app.views.caches import cached
from app.views.fate.ladder import rated, rung
from app.views.words import counted, listed, signed

_NAMED = 5  # skills in one remark


def advice(state: FateState, character: Character) -> tuple[Remark, ...]:
    sheet, build = state.own.sheets[character.id], building.build_of(state)
    if not character.is_players:
        return () if character.id in state.own.mobs else _for_the_gms(build, sheet)
    allowance = building.allowance_of(state, character.id)
    return _for_a_players(build, in_force(state).skills, sheet, *vars(allowance).values())


def remarks(build: Build, skills: Sequence[str], sheet: Sheet, allowance: Allowance) -> tuple[Remark, ...]:
    """For a player's character, in a campaign with this list of skills."""
    return (
        *_aspects(sheet),
        *_cap(sheet.skills, build.highest(allowance)),
        *_shape(build, [skill.rating for skill in sheet.skills], allowance),
        *_odd_skills(sheet.skills, skills),
        *_refresh(sheet, allowance),
    )


def slots(empty: Counter[int]) -> str:
    """ "1 Great and 2 Fair"."""
    return listed(f"{count} {rung(rating)}" for rating, count in sorted(empty.items(), reverse=True))


@cached
def _for_a_players(build: Build, skills: Sequence[str], sheet: Sheet, *allowed: int) -> tuple[Remark, ...]:
    return remarks(build, skills, sheet, Allowance(*allowed))


@cached
def _for_the_gms(build: Build, sheet: Sheet) -> tuple[Remark, ...]:
    """The books free the GM of caps and points, and let a single column start at any height."""
    ratings = [skill.rating for skill in sheet.skills]
    if not build.columns or max(ratings, default=0) <= Grade.GOOD:  # as the nameless are
        return ()
    return tuple(_columns(ratings, [one for one in building.unsupported(ratings) if ratings.count(one) > 1]))


def _aspects(sheet: Sheet) -> Iterator[Remark]:
    if len(sheet.aspects) > ASPECTS:
        yield Remark("aspects", f"{len(sheet.aspects)} aspects, where the book has {ASPECTS}.")


def _cap(skills: Sequence[Skill], cap: int | None) -> Iterator[Remark]:
    if cap is not None and (over := [skill for skill in skills if skill.rating > cap]):
        yield Remark("cap", f"Above the cap of {rated(cap)}: {_with_ratings(over)}.")


def _shape(build: Build, ratings: Sequence[int], allowance: Allowance) -> Iterator[Remark]:
    new, raises = not allowance.skill_points, build.steps_beyond(ratings)
    if not build.columns:
        if raises > allowance.skill_points:
            yield _spread(build, raises - allowance.skill_points, allowance)
        return
    weak = building.unsupported(ratings)
    if new and build.fits(ratings):
        if weak and (empty := build.empty_slots(ratings)):
            room = f"The pyramid has room for {slots(empty)}, which can be filled in during play."
            yield Unfinished("columns", room)
        return
    yield from _columns(ratings, weak)
    cost, points = sum(rating for rating in ratings if rating > 0), build.points(allowance)
    if cost > points:
        yield Remark("skill_points", f"The skills add up to {cost}, and the book allows {points}.")
    elif new and not weak and not build.any_columns:
        yield Remark("spread", f"A new character's skills are a pyramid: {slots(Counter(build.spread))}.")


def _spread(build: Build, over: int, allowance: Allowance) -> Remark:
    start = f"Approaches start at {', '.join(map(signed, build.spread))}, and the rest at +0"
    earned = f", with {counted(allowance.skill_points, 'raise')} from milestones" * bool(
        allowance.skill_points
    )
    return Remark("spread", f"{start}{earned}. These are {counted(over, 'step')} above that.")


def _columns(ratings: Sequence[int], weak: Sequence[int]) -> Iterator[Remark]:
    if weak:
        count = Counter(ratings)
        steps = (f"{count[one]} {rung(one)} over {count[one - 1]} {rung(one - 1)}" for one in weak[:_NAMED])
        yield Remark("columns", f"No rating may have more skills than the one below it: {'; '.join(steps)}.")


def _odd_skills(skills: Sequence[Skill], campaigns: Sequence[str]) -> Iterator[Remark]:
    known = {match_key(name) for name in campaigns}
    if strange := [skill.name for skill in skills if match_key(skill.name) not in known]:
        yield Remark("unlisted", f"Not on this campaign's list: {listed(strange, most=_NAMED)}.")
    if poor := [skill for skill in skills if skill.rating < 0]:
        yield Remark("floor", f"Below {rated(0)}, where the book starts everything: {_with_ratings(poor)}.")


def _refresh(sheet: Sheet, allowance: Allowance) -> Iterator[Remark]:
    stunts = len(sheet.stunts)
    left = building.refresh_left(stunts, allowance)
    price = f"{FREE_STUNTS} stunts are free, and each one more costs 1 refresh"
    if left < LEAST_REFRESH:
        most = stunts - (LEAST_REFRESH - left)
        yield Remark("refresh", f"{stunts} stunts, where refresh pays for {most}: {price}, down to 1.")
    elif sheet.refresh > left:
        why = (
            f"With {stunts} stunts it is {left}: {price}"
            if stunts > FREE_STUNTS
            else f"The book gives {left}"
        )
        yield Remark("refresh", f"Refresh is {sheet.refresh}. {why}.")
    elif sheet.refresh < LEAST_REFRESH:
        yield Remark("refresh", f"Refresh never goes below {LEAST_REFRESH}.")


def _with_ratings(skills: Sequence[Skill]) -> str:
    return listed((f"{skill.name} {signed(skill.rating)}" for skill in skills), most=_NAMED)
