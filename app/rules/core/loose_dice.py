"""Dice thrown in chat, such as `2d6+1` or `4d6kh3`. Arithmetic is counted or refused, never ignored."""

import re
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.refusal import Invalid
from app.rules.values import Count, Number, Value

# Not NFKC, which would read 2d6² as 2d62.
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MINUS = re.compile(r"−|[–—‐‑‒ー](?= ?[d(]?\d)")  # a phone may turn a hyphen into a dash
_DEEPEST = 10  # brackets within brackets

_ENDS = r"(?=x ?[\d(]|\W|$)"
_SIDES = r"[0-9]{1,6}|%|f(?:ate|udge)?"
_KEEP = (
    r"(?: ?(?P<short>[kd][hl]|k(?=\d))|(?P<bare>[kd])"
    r"| (?P<verb>keep|drop) (?:the )?(?P<end>high|low)(?:est)?(?: (?=\d))?)(?P<some>[0-9]{0,3})"
)
_DICE = re.compile(rf" ?(?P<count>[0-9]{{0,6}})d(?P<sides>{_SIDES})(?:{_KEEP})?{_ENDS}")
_NUMBER = re.compile(rf" ?([0-9]{{1,6}}){_ENDS}")
_SIGN = re.compile(r" ?([-+])")
_TIMES = re.compile(r" ?(?:[*×✕✖]|x(?= ?[-+(]?d?\d))")
_OPEN, _CLOSE = re.compile(r" ?\("), re.compile(r" ?\)")
_LABELS = re.compile(r"(?: ?\[[^\[\]]*\])+")

_LOOKS_LIKE_A_SUM = re.compile(
    r"""
    ^[-+*/÷^%<>=≤≥!·⋅]
    | ^[\d ]+$ | ^0\d
    | ^(?:[kd][hl]|r[ro]?|c[sf]|min|max|mi|ma|e|x|keep|drop|reroll)\ ?[<>=]?\d
    | ^(?:reroll\ (?:ones|1s)|explod(?:e|ing)$|(?:keep|drop)\ (?:the\ )?(?:best|worst|\w+\ (?:high|low)est))
    | (?:[+*×÷]|(?<!\w)[-/x]|\b(?:plus|minus|times|divided\ by))\ ?\d+\b
    | (?<!\w)\d*d(?:\d+|%|f)(?:\b|[kx]|$)
    """,
    re.VERBOSE,
)
_ADVANTAGE = re.compile(r"\(?(?:with |at )?(?:dis|(?:dis)?adv(?:antage)?)\b")
_HOW = "Write dice like /roll 2d6+1, /roll 4dF or /roll 4d6kh3."
_NOT_COUNTED = f"Part of that could not be counted. {_HOW} If it is only a remark, put # before it."


class Die(Value):
    sides: Annotated[int, Field(ge=2, le=limits.DIE_SIDES)] | Literal["F"]
    face: Number
    sign: Literal[1, -1] = 1
    times: Count = 1
    dropped: bool = False

    @property
    def worth(self) -> int:
        return 0 if self.dropped else self.sign * self.times * self.face


class _Sum(Value):
    dice: tuple[Die, ...] = ()
    modifier: int = 0

    def times(self, factor: int) -> "_Sum":
        if self.dice and not all(1 <= abs(factor) * die.times <= limits.NUMBER for die in self.dice):
            raise Invalid(f"Multiply dice by a number from 1 to {limits.NUMBER:,}.")
        sign = -1 if factor < 0 else 1
        dice = (
            die.but(sign=1 if die.sign == sign else -1, times=abs(factor) * die.times) for die in self.dice
        )
        return _Sum(tuple(dice), factor * self.modifier)


def throw(formula: str, dice: Random) -> tuple[tuple[Die, ...], int]:
    """The dice as they fell, and the modifier. Words after the formula are only a remark."""
    reader = _Reader(_MINUS.sub("-", " ".join(formula.translate(FULL_WIDTH).lower().split())), dice)
    thrown = reader.sum()
    if not thrown.dice:
        raise Invalid(_HOW)
    _require_only_words(reader.rest, thrown.dice)
    if abs(thrown.modifier) > limits.NUMBER:
        raise Invalid(f"Keep the modifier within ±{limits.NUMBER:,}.")
    return thrown.dice, thrown.modifier


def _require_only_words(rest: str, dice: tuple[Die, ...]) -> None:
    remark = rest.partition("#")[0]
    if remark[:1].strip() or _LOOKS_LIKE_A_SUM.search(remark.strip()):
        raise Invalid(_NOT_COUNTED)
    if [die.sides for die in dice].count(20) == 1 and _ADVANTAGE.match(remark.strip()):
        raise Invalid("Write advantage as /roll 2d20kh1, and disadvantage as /roll 2d20kl1.")


class _Reader:
    """Parses a formula, and throws each group of dice as it is read."""

    def __init__(self, formula: str, dice: Random) -> None:
        self.rest = formula
        self._dice = dice
        self._left = limits.LOOSE_DICE

    def sum(self, depth: int = 0) -> _Sum:
        total = self._product(depth)
        while _SIGN.match(self.rest):
            term = self._product(depth)
            total = _Sum(total.dice + term.dice, total.modifier + term.modifier)
        return total

    def _product(self, depth: int) -> _Sum:
        product = self._factor(depth)
        while self._take(_TIMES):
            factor = self._factor(depth)
            if product.dice and factor.dice:
                raise Invalid("Dice can be multiplied by a number, but not by other dice.")
            product = factor.times(product.modifier) if factor.dice else product.times(factor.modifier)
        return product

    def _factor(self, depth: int) -> _Sum:
        signs = [sign[1] for sign in (self._take(_SIGN), self._take(_SIGN)) if sign]  # as in 4dF+-1
        if handful := self._take(_DICE):
            factor = _Sum(_kept(self._thrown(int(handful["count"] or 1), handful["sides"]), handful))
        elif number := self._take(_NUMBER):
            factor = _Sum(modifier=int(number[1]))
        elif depth < _DEEPEST and self._take(_OPEN):
            factor = self.sum(depth + 1)
            if not self._take(_CLOSE):
                raise Invalid(_HOW)
        else:
            raise Invalid(_HOW)
        self._take(_LABELS)
        return factor.times((-1) ** signs.count("-"))

    def _thrown(self, count: int, written: str) -> list[Die]:
        if not 1 <= count <= self._left:
            raise Invalid(f"Throw from 1 to {limits.LOOSE_DICE} dice at once.")
        self._left -= count
        if written.startswith("f"):
            return [Die("F", self._dice.randint(-1, 1)) for _ in range(count)]
        sides = 100 if written == "%" else int(written)
        if not 2 <= sides <= limits.DIE_SIDES:
            raise Invalid(f"A die has from 2 to {limits.DIE_SIDES:,} sides.")
        return [Die(sides, self._dice.randint(1, sides)) for _ in range(count)]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found


def _kept(dice: list[Die], written: re.Match[str]) -> tuple[Die, ...]:
    """A bare `k` keeps the highest and a bare `d` drops the lowest, as in Roll20 and Foundry."""
    rule = written["short"] or written["bare"] or (written["verb"] and written["verb"][0] + written["end"][0])
    if not rule:
        return tuple(dice)
    some = int(written["some"] or 1)
    keep = some if rule[0] == "k" else len(dice) - some
    if not 1 <= keep <= len(dice):
        raise Invalid("Keep at least one of the dice, and no more than are thrown.")
    best = sorted(range(len(dice)), key=lambda at: dice[at].face, reverse=rule not in ("kl", "dh"))
    return tuple(die.but(dropped=at not in best[:keep]) for at, die in enumerate(dice))
