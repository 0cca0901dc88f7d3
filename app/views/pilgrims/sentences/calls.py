"""A Roll that the GM called for."""

from app.rules.core.called_rolls import asked_for
from app.rules.pilgrims import calls, side_rolls
from app.rules.pilgrims.state import PilgrimsState as State
from app.rules.pilgrims.state import open_roll
from app.views.line import Face, Line, public, tells
from app.views.words import figure, signed


@tells(calls.RollOpened)
def _opened(event: calls.RollOpened, before: State, after: State) -> Line:
    return public("A called Roll is open.", "silent")


@tells(calls.RollWithdrawn)
def _withdrawn(event: calls.RollWithdrawn, before: State, after: State) -> Line:
    return public("A called Roll lapses.", "silent")


@tells(side_rolls.RollTakenUp)
def _taken_up(event: side_rolls.RollTakenUp, before: State, after: State) -> Line:
    return public("Play turns to another Roll.", "silent")


@tells(calls.CallAnswered)
def _answered(event: calls.CallAnswered, before: State, after: State) -> Line:
    roll, cast = open_roll(after), event.cast
    name = after.name(roll.initiator)
    if not asked_for(after, roll.id).task.secret:
        return public(f"{name} answers the call.", "aside")
    dice = f"{cast.dice[0]} + {cast.dice[1]}{', real dice' if cast.real else ''}"
    sums = f"{figure(cast.total)} (dice {dice}, modifier {signed(roll.sides[0].modifier)})"
    line = public(f"{name} rolls {sums}, before the secret difficulty.", "result")
    return line.but(dice=(tuple(Face(6, face) for face in cast.dice),))


@tells(calls.DifficultyCounted)
def _counted(event: calls.DifficultyCounted, before: State, after: State) -> Line:
    name = after.name(open_roll(after).initiator)
    return public(f"The difficulty counts {signed(-event.difficulty)} for {name}.", "aside")
