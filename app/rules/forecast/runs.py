"""Playing a conflict to its end, again and again, and counting what happens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from app.rules import limits
from app.rules.core.forecast_state import Forecast
from app.rules.engine import activities
from app.rules.engine.game import Game
from app.rules.forecast.starting import plain_play
from app.rules.refusal import AgainstRules, Refusal
from app.rules.rulesets import ruleset_of
from app.rules.state import Conflict, State
from app.rules.values import Id, Value

RUNS = 300
_FEWEST_RUNS = 100  # that `limits.FORECAST_MOVES` must stretch to
_SAMPLE = 5  # runs whose moves are allowed before their average is judged
# Called rolls hold nothing up, and a run has no concessions.
_UNDER_WAY = (activities.Rolls(), activities.Conflict())


class Run(Value):
    conflict: Conflict  # as it ended
    moves: int


def play_runs(start: State, runs: int = RUNS, seed: int = 0) -> Iterator[Run]:
    """So many, or fewer of a long conflict. One that is too long is refused as soon as that shows."""
    dice, spent = Random(f"forecast {seed}"), 0
    for number in range(1, runs + 1):
        allowed = limits.FORECAST_MOVES * max(number, _SAMPLE) // _FEWEST_RUNS
        run = _play_out(start, dice, allowed - spent)
        yield run
        spent += run.moves
        if spent >= limits.FORECAST_MOVES:
            return


def count(start: State, present: Sequence[Id], runs: Sequence[Run]) -> Forecast:
    """`present` were in the conflict when it was asked for. An accepted offer has since taken some out."""
    ended, first = [run.conflict for run in runs], start.conflict.round
    wins, rounds = Counter(one.winner for one in ended), Counter(one.round for one in ended)
    taken_out = Counter(who for one in ended for who in one.taken_out)
    return Forecast(
        len(runs),
        tuple(wins[party] for party in start.conflict.parties),
        {who: taken_out[who] for who in present},
        first,
        tuple(rounds[number] for number in range(first, max(rounds) + 1)),
    )


def _play_out(start: State, dice: Random, most_moves: int) -> Run:
    """The GM gives every command, and nothing is logged."""
    game = Game(start, ruleset_of(start), start.gm, dice)
    player = plain_play(start)(game)
    moves, too_late = 0, start.conflict.round + limits.FORECAST_ROUNDS
    while conflict := game.state.running:
        if conflict.round >= too_late:
            raise _too_long(f"a run was a stalemate, still undecided after {limits.FORECAST_ROUNDS} rounds")
        if moves > most_moves:
            raise _too_long(f"a run takes more than {limits.FORECAST_MOVES // _FEWEST_RUNS:,} moves")
        try:
            for command in player.moves(*_awaited(game.state)):
                command.run(game)
                moves += 1
        except Refusal as refusal:  # one of the campaign's limits, say
            raise AgainstRules("no_forecast", f"This conflict cannot be played out. {refusal}") from None
        for activity in _UNDER_WAY:
            activity.carry_on(game)
    return Run(game.state.conflict, moves)


def _awaited(state: State) -> tuple[Id, str]:
    for activity in _UNDER_WAY:
        for who, owes in activity.waiting(state):
            if isinstance(who, str):
                return who, owes
    raise LookupError("The conflict is waiting on nobody.")


def _too_long(why: str) -> Refusal:
    return AgainstRules("limit", f"This conflict is too long to forecast: {why}.")
