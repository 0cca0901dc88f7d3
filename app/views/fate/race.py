"""A contest as everyone sees it: a lane for each side, with its victories and its roll."""

from app.rules.fate import contest_exchanges, contest_risks
from app.rules.fate.contest_exchanges import ExchangeDecided
from app.rules.fate.contest_state import Contest
from app.rules.fate.state import ACTING, FateState, Own, Roll, contest_of
from app.rules.values import Id, Value
from app.views.fate import umpire
from app.views.part import Piece
from app.views.viewer import Audience, as_gm
from app.views.words import signed


class Lane(Value):
    name: str
    colour: int
    victories: int
    runner: str  # whose face moves along it
    portrait: Id | None
    doing: str
    dice: tuple[int, ...] = ()
    total: int | None = None
    ahead: bool = False
    past: bool = False  # the roll is the last exchange's


class Race(Piece):
    template = "fate/_race.html"

    objective: str
    exchange: int | None  # None once it has ended
    needed: int
    lanes: tuple[Lane, ...]
    news: str
    controls: tuple[Piece, ...]  # the GM's


def race(audience: Audience[Own]) -> Race | None:
    state, contest = audience.state, audience.state.own.contest
    if contest is None or not (contest.ended_at is None or _is_fresh(state, contest)):
        return None
    rolls = contest_risks.legs(state)
    standing = contest_exchanges.result(state, rolls) if any(one.thrown for one in rolls.values()) else None
    if contest.ended_at:
        ahead = contest.winner
        news = "Nobody wins" if ahead is None else f"Victory to {contest.sides[ahead].name}"
    elif standing:
        ahead, news = standing.lane, f"So far: {scoring(contest, standing)}"
    else:
        ahead, news = contest.scored and contest.scored[0], _last_exchange(contest)
    lanes = (
        _lane(audience, contest, lane, rolls.get(lane)).but(ahead=lane == ahead)
        for lane in range(len(contest.sides))
    )
    exchange = None if contest.ended_at else contest.exchange
    controls = umpire.controls(as_gm(audience), contest) if exchange and audience.commands else ()
    return Race(
        f"race-{contest.id}", contest.objective, exchange, contest.needed, tuple(lanes), news, controls
    )


def keys(audience: Audience[Own]) -> dict[str, object] | None:
    """The running contest, or else the latest."""
    contest = audience.state.own.contest
    if contest is None:
        return None
    names = [side.name for side in contest.sides]
    return {
        "id": contest.id,
        "status": "ended" if contest.ended_at else "running",
        "objective": contest.objective,
        "parties": [
            {**vars(side), "characters": list(filter(audience.knows, side.characters))}
            for side in contest.sides
        ],
        "needed": contest.needed,
        "victories": dict(zip(names, contest.victories, strict=True)),
        "winner": None if contest.winner is None else names[contest.winner],
        "exchange": contest.exchange,
        "forfeited": list(filter(audience.knows, contest.forfeited)),
        "twist": contest.twist,
    }


def scoring(contest: Contest, decided: ExchangeDecided) -> str:
    if decided.lane is None:
        return "a tie, and a twist" if decided.twist else "no victory"
    return f"{victories(decided.victories)} for {contest.sides[decided.lane].name}"


def victories(count: int) -> str:
    return {0: "no victories", 1: "a victory", 2: "two victories"}.get(count, f"{count} victories")


def meaning(state: FateState, roll: Roll) -> str:
    """What the exchange would come to, if this side's roll were as given."""
    contest = contest_of(state)
    rolls = contest_risks.legs(state) | {contest.lanes[roll.initiator]: roll}
    return scoring(contest, contest_exchanges.result(state, rolls))


def _is_fresh(state: FateState, contest: Contest) -> bool:
    """Whether nothing has happened since it ended."""
    last = state.own.last_roll
    moved_on = contest.put_away or state.open_rolls or (last and last.id) != contest.final_roll
    return not moved_on and (contest.ended_at or 0) > state.play.session_seq


def _last_exchange(contest: Contest) -> str:
    if contest.twist:
        return "A tie: something unexpected happens"
    if contest.scored:
        lane, count = contest.scored
        return f"Last: {victories(count)} for {contest.sides[lane].name}"
    return ""


def _lane(audience: Audience[Own], contest: Contest, lane: int, roll: Roll | None) -> Lane:
    state, side = audience.state, contest.sides[lane]
    last = contest.efforts[lane] if contest.efforts else None
    leads = (roll and roll.initiator, last and last.roller, *side.characters)
    runner = next((who for who in leads if who and audience.knows(who)), None)
    shown = Lane(
        side.name,
        lane % 6 + 1,
        min(contest.victories[lane], contest.needed),
        state.name(runner) if runner else side.name,
        state.play.portraits.get(runner or ""),
        _doing(audience, contest, lane, roll),
    )
    if not side.characters:
        return shown.but(total=side.difficulty)
    if roll and roll.thrown:
        return shown.but(dice=roll.sides[ACTING].dice or (), total=roll.sides[ACTING].total)
    if last and runner == last.roller and not roll:
        return shown.but(dice=last.dice, total=last.total, past=not contest.ended_at)
    return shown


def _doing(audience: Audience[Own], contest: Contest, lane: int, roll: Roll | None) -> str:
    side = contest.sides[lane]
    if contest.ended_at:
        return ""
    if not side.characters:
        return "never rolls"
    against = "" if side.difficulty is None else f" against {signed(side.difficulty)}"
    if roll is None:
        return f"to roll{against}" if contest.able(lane) else "forfeits"
    own, opposing = roll.sides
    against = against and f" against {signed(opposing.total)}"
    return f"{own.skill} {signed(own.modifier)}{against}{', stands' if own.ready else ''}"
