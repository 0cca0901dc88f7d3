"""Exact odds of the four outcomes."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache

import icepool

from app.rules.fate.state import Outcome
from app.views.words import percent

_FATE_DIE = icepool.Die([-1, 0, 1])
_REACH = 11  # with a lead past this, either way, the dice cannot change the outcome

Odds = Mapping[Outcome, Fraction]


@lru_cache(maxsize=1024)
def with_lead(lead: int, opposed: bool) -> Odds:
    """For an initiator this far ahead before the dice. Fate dice are symmetric, so a defender's just add."""
    shifts = (8 if opposed else 4) @ _FATE_DIE + lead
    chances = dict.fromkeys(Outcome, Fraction(0))
    for result in shifts:
        chances[Outcome.of(result)] += shifts.probability(result)
    return chances


@cache
def to_beat(dice: int) -> Fraction:
    """The chance that a reroll is better than dice with this sum."""
    return Fraction((4 @ _FATE_DIE).probability(">", dice))


def of_success(odds: Odds) -> Fraction:
    return odds[Outcome.SUCCEED] + odds[Outcome.STYLE]


def in_words(odds: Odds) -> str:
    fail, tie, _, style = (percent(odds[outcome]) for outcome in Outcome)
    return f"succeed {percent(of_success(odds))} (with style {style}) · tie {tie} · fail {fail}"


@cache
def by_lead(opposed: bool) -> tuple[str, ...]:
    """For every lead that matters, with 0 in the middle."""
    odds = (with_lead(lead, opposed) for lead in range(-_REACH, _REACH + 1))
    return tuple(percent(of_success(one)) if opposed else in_words(one) for one in odds)


def at_lead(lead: int, opposed: bool) -> str:
    return by_lead(opposed)[max(-_REACH, min(_REACH, lead)) + _REACH]
