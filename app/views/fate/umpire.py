"""The GM's controls for a contest, which lie on its card."""

from app.rules.fate import contest_exchanges, contest_risks, contests
from app.rules.fate.contest_exchanges import Forfeit
from app.rules.fate.contest_state import Contest
from app.rules.fate.limits import VICTORIES
from app.rules.fate.state import Own
from app.rules.values import Value
from app.views.fate import hand
from app.views.part import Choice, Move, Piece
from app.views.viewer import WORDS, Viewer


class Twist(Piece):
    template = "fate/_twist.html"

    add: Move
    skip: Move


class Score(Value):
    name: str
    victories: int
    fewer: Move | None
    more: Move
    wins: Choice
    forfeits: Choice | None


class Umpire(Piece):
    template = "fate/_umpire.html"

    conflict: Move
    scores: tuple[Score, ...] | None  # None while they are folded away
    endings: tuple[Choice, ...] = ()
    hands: tuple[hand.HandTools, ...] = ()


def controls(gm: Viewer[Own], contest: Contest) -> tuple[Piece, ...]:
    if not contest.twist:
        return (_umpire(gm, contest),)
    add, skip = gm.may(contests.AddTwist(name=WORDS), ["name"]), gm.may(contests.AddTwist())
    return Twist(f"twist-{contest.id}-{contest.exchange}", add, skip), _umpire(gm, contest)


def _umpire(gm: Viewer[Own], contest: Contest) -> Umpire:
    conflict = gm.may(contests.Escalate())
    if gm.audience.folded("umpire"):
        return Umpire("umpire", conflict, None)
    endings = (
        Choice("End with no winner", gm.may(contests.EndContest())),
        Choice("Into a mental conflict", gm.may(contests.Escalate(kind="mental"))),
    )
    scores = tuple(_score(gm, contest, lane) for lane in range(len(contest.sides)))
    hands = tuple(hand.tools(gm.audience, roll) for roll in contest_risks.legs(gm.state).values())
    return Umpire("umpire", conflict, scores, endings, hands)


def _score(gm: Viewer[Own], contest: Contest, lane: int) -> Score:
    name, had = contest.sides[lane].name, contest.victories[lane]
    forfeits = None
    if lane in contest_exchanges.yet_to_roll(gm.state):
        sits_out = Forfeit(character=contest.able(lane)[0], exchange=contest.exchange)
        forfeits = Choice("Sits this exchange out", gm.may(sits_out))
    return Score(
        name,
        had,
        gm.may(contests.SetVictories(party=name, victories=had - 1)) if had else None,
        gm.may(contests.SetVictories(party=name, victories=min(had + 1, VICTORIES))),
        Choice("Wins now", gm.may(contests.EndContest(winner=name))),
        forfeits,
    )
