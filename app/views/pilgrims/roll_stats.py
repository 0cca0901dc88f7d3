"""What the archive keeps of a Roll."""

from collections.abc import Iterator

import icepool

from app.rules.engine.event import Event
from app.rules.pilgrims.aftermath import Harmed
from app.rules.pilgrims.dice import DiceFell
from app.rules.pilgrims.settling import Unopposed
from app.rules.pilgrims.state import PilgrimsState, Result, Roll, open_roll
from app.rules.values import Id
from app.views.roll_stats import Clash, RollStats, spread_of
from app.views.words import figure, listed, saying

_OUTCOMES = {"success": "succeeds", "mixed": "has a mixed result", "failure": "fails"}


class PilgrimsRollStats(RollStats):
    level_name = "Stamina"
    dice_name = "2D6"
    spread = spread_of(2 @ icepool.d6)
    harm_events = (Harmed.type,)

    def clash(self, event: Event, before: PilgrimsState) -> Clash | None:
        if isinstance(event, Unopposed):
            side = open_roll(before).sides[0]
            return Clash(saying(f"Nobody opposes {before.name(side.roller)}", side.stakes), 0, (side.roller,))
        if isinstance(event, DiceFell):
            roll = open_roll(before)
            rollers = tuple(side.roller for side in roll.sides)
            return Clash(_told(before, roll, event.result), event.result.effectiveness, rollers)
        return None

    def throws(self, event: Event, before: PilgrimsState) -> Iterator[tuple[Id, int]]:
        if isinstance(event, DiceFell):
            for side, cast in zip(open_roll(before).sides, event.result.casts, strict=True):
                yield side.roller, sum(cast.dice)


def _told(state: PilgrimsState, roll: Roll, result: Result) -> str:
    totals = sorted((cast.total for cast in result.casts), reverse=True)
    first = roll.sides[0]
    if result.outcome:
        outcome = f"{state.name(first.roller)} {_OUTCOMES[result.outcome]}, on {figure(totals[0])}"
        return saying(outcome, first.stakes)
    rivals = listed(state.name(side.roller) for side in roll.sides if side.roller != result.winner)
    winner = next((side for side in roll.sides if side.roller == result.winner), None)
    if winner is None:
        return saying(f"Nobody wins between {rivals}", first.stakes)
    score = " to ".join(map(figure, totals))
    return saying(f"{state.name(winner.roller)} beats {rivals}, {score}", winner.stakes)
