"""What the archive keeps of a Fate roll."""

from collections.abc import Iterator

import icepool

from app.rules.engine.event import Event
from app.rules.fate.compels import CompelClosed, CompelOffered
from app.rules.fate.contest_exchanges import ExchangeThrown
from app.rules.fate.contests import ContestEnded
from app.rules.fate.hand import CostNamed
from app.rules.fate.harm import HitAbsorbed
from app.rules.fate.invoking import Invoked
from app.rules.fate.outcomes import RollDecided
from app.rules.fate.roll import DiceFell
from app.rules.fate.state import FateState, contest_of, open_roll
from app.rules.values import Id
from app.views.fate.ladder import verdict_in
from app.views.fate.sentences.calls import cost_told
from app.views.fate.sentences.contests import ending
from app.views.roll_stats import Clash, RollStats, spread_of
from app.views.words import signed

_CONTEST = 20  # as a margin: a recap keeps a contest before any roll
_COST = 3  # as a margin: to a recap, a cost that the GM put into words is worth a success with style


class FateRollStats(RollStats):
    level_name = "Room for harm"
    dice_name = "4dF"
    spread = spread_of(4 @ icepool.Die([-1, 0, 1]))
    harm_events = (HitAbsorbed.type,)

    def clash(self, event: Event, before: FateState) -> Clash | None:
        if isinstance(event, CostNamed):
            return Clash(cost_told(event, before), _COST, (event.character,))
        if isinstance(event, ContestEnded):
            return Clash(ending(event, before), _CONTEST, tuple(contest_of(before).lanes))
        if not isinstance(event, RollDecided):
            return None
        roll = open_roll(before)
        (acting, opposing), words = roll.sides, roll.attempt.text.strip()
        rival = before.name(roll.target) if roll.target else "the difficulty"
        sums = (
            f"{before.name(roll.initiator)} {signed(acting.total)} against {rival} {signed(opposing.total)}"
        )
        text = f"{sums}. {verdict_in(before, roll)}." + (f" “{words}”" if words else "")
        return Clash(text, abs(roll.shifts), tuple(roll.rollers))

    def concerns(self, event: Event, before: FateState) -> Iterator[Id]:
        if isinstance(event, CompelOffered):
            yield event.compel.character
        elif isinstance(event, CompelClosed):
            yield from (one.character for one in before.own.compels if one.id == event.compel)

    def throws(self, event: Event, before: FateState) -> Iterator[tuple[Id, int]]:
        if isinstance(event, DiceFell | ExchangeThrown):
            yield from ((side.roller, sum(side.dice)) for side in event.sides if side.roller and side.dice)
        elif isinstance(event, Invoked) and event.dice:
            roller = open_roll(before).sides[event.place].roller
            yield from [(roller, sum(event.dice))] if roller else []
