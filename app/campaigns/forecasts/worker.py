"""The program that plays a forecast's runs, in a process of its own.

It reads one pickled `Order`, and writes pickles: the number of each run as it ends, and last a `Forecast` or
a `Refused`. Once the server has gone, the next of those writes ends it.
"""

import gc
import pickle
import sys

from app.rules.forecast import runs
from app.rules.refusal import Refusal
from app.rules.ruleset import Ruleset
from app.rules.rulesets import register
from app.rules.state import State
from app.rules.values import Id, Value


class Order(Value):
    ruleset: Ruleset  # since a program may have registered its own
    start: State
    present: tuple[Id, ...]
    runs: int


class Refused(Value):
    code: str
    detail: str


def main() -> None:
    order: Order = pickle.load(sys.stdin.buffer)
    register(order.ruleset)
    gc.freeze()
    gc.set_threshold(20_000)
    played = []
    try:
        for run in runs.play_runs(order.start, order.runs):
            played.append(run)
            _send(len(played))
    except Refusal as refusal:
        _send(Refused(refusal.code, refusal.detail))
    else:
        _send(runs.count(order.start, order.present, played))


def _send(news: object) -> None:
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()
