"""Dice thrown in chat, such as `2d6+1` or `4dF`."""

import re
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.refusal import Invalid
from app.rules.values import Number, Value

_TERM = re.compile(
    r"\s*+(?P<sign>[+-]?)\s*+(?:(?P<count>\d{0,6})d(?P<sides>\d{1,6}|f)|(?P<number>\d{1,6}))\b", re.A | re.I
)
_MINUS = re.compile(r"−|–(?= ?d?\d)")  # a phone may turn a hyphen into a dash
_HOW = "Write dice like /roll 2d6+1 or /roll 4dF."


class Die(Value):
    sides: Annotated[int, Field(ge=2, le=limits.DIE_SIDES)] | Literal["F"]
    face: Number
    sign: Literal[1, -1] = 1


def throw(formula: str, dice: Random) -> tuple[tuple[Die, ...], int]:
    """The dice as they fell, and the modifier. Words after the formula are only a remark."""
    formula = _MINUS.sub("-", formula)
    thrown: list[Die] = []
    modifier = position = 0
    while (term := _TERM.match(formula, position)) and (term["sign"] or not position):
        position = term.end()
        sign: Literal[1, -1] = -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier += sign * int(term["number"])
            continue
        count = int(term["count"] or 1)
        if not 1 <= count <= limits.LOOSE_DICE - len(thrown):
            raise Invalid(f"Throw from 1 to {limits.LOOSE_DICE} dice at once.")
        thrown += [_die(term["sides"], sign, dice) for _ in range(count)]
    rest = formula[position:]
    if not thrown or rest[:1].strip() or re.match(r"\s*([-+*/]|\d*d(\d|f\b))", rest, re.I):
        raise Invalid(_HOW)
    if abs(modifier) > limits.NUMBER:
        raise Invalid(f"Keep the modifier within ±{limits.NUMBER:,}.")
    return tuple(thrown), modifier


def _die(sides: str, sign: Literal[1, -1], dice: Random) -> Die:
    if sides in "fF":
        return Die("F", dice.randint(-1, 1), sign)
    if not 2 <= int(sides) <= limits.DIE_SIDES:
        raise Invalid(f"A die has from 2 to {limits.DIE_SIDES:,} sides.")
    return Die(int(sides), dice.randint(1, int(sides)), sign)
