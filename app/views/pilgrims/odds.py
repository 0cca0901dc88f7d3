"""Exact odds, from the modifiers as they stand."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import prod

import icepool

from app.rules.pilgrims.dice import SUCCESS, TARGET
from app.rules.values import Value

_2D6 = 2 @ icepool.d6


class Odds(Value):
    """Win, tie and lose; or in an Uncontested Roll, success, mixed and failure."""

    good: Fraction
    middling: Fraction
    bad: Fraction


@lru_cache(maxsize=1024)
def uncontested(modifier: int) -> Odds:
    success, failure = _2D6.probability(">=", SUCCESS - modifier), _2D6.probability("<", TARGET - modifier)
    return Odds(success, 1 - success - failure, failure)


def contested(modifier: int, rivals: Iterable[int]) -> Odds:
    return _with_leads(tuple(sorted(modifier - rival for rival in rivals)))


@lru_cache(maxsize=1024)
def _with_leads(leads: tuple[int, ...]) -> Odds:
    win = not_lose = Fraction(0)
    for dice in _2D6:
        chance = _2D6.probability(dice)
        win += chance * prod(_2D6.probability("<", dice + lead) for lead in leads)
        not_lose += chance * prod(_2D6.probability("<=", dice + lead) for lead in leads)
    return Odds(win, not_lose - win, 1 - not_lose)
