"""The Roll as everyone sees it being built, and as it fell."""

from functools import lru_cache

from app.rules.pilgrims import roll as building
from app.rules.pilgrims.justifications import Strike
from app.rules.pilgrims.state import Attempt, Cast, Justification, Own, Roll, Side, Source, ThrownRoll
from app.rules.values import Value
from app.views.part import Move, Piece
from app.views.pilgrims import odds
from app.views.viewer import Audience, Viewer, as_gm
from app.views.words import listed, percent

_KINDS = {Source.FATE_POINT: "fate point", Source.HELP: "help", Source.EARLIER_HELP: "help"}


class Reason(Value):
    """Like Justifications, counted together."""

    label: str
    modifier: int
    count: int
    whose: str
    lent: bool
    strike: Move | None


class Chances(Piece):
    template = "pilgrims/_chances.html"

    words: tuple[str, str, str]
    widths: tuple[float, float, float]


class SideView(Piece):
    template = "pilgrims/_side.html"

    title: str
    colour: int
    roller: str
    joiners: str
    stakes: str
    modifier: int
    reasons: tuple[Reason, ...]
    ready: bool
    chances: Chances | None = None
    cast: Cast | None = None
    won: bool = False


class RollBoard(Piece):
    template = "pilgrims/_roll.html"

    attempt: Attempt
    target: str | None
    sides: tuple[SideView, ...]
    unanswered: tuple[str, ...]  # Parties, or outside a conflict, rivals
    verdict: str | None  # None until the dice are thrown


def chances(roll: Roll, side: Side, bonus: int = 0) -> odds.Odds | None:
    """None while a Contested Roll has only one side."""
    return _odds(side.modifier + bonus, _rivals(roll, side))


def board(audience: Audience[Own]) -> RollBoard | None:
    state = audience.state
    roll = state.own.roll and _as_seen(audience, state.own.roll)
    if roll and not roll.aftermath:
        sides = tuple(_open_side(audience, roll, place) for place in range(len(roll.sides)))
        asked = building.unanswered(state)
        parties = (
            map(state.name, asked)
            if roll.rivals
            else dict.fromkeys(state.conflict.members[who] for who in asked)
        )
        target = roll.attempt.target
        return RollBoard(roll.id, roll.attempt, target and state.name(target), sides, tuple(parties), None)
    thrown = _last(audience)
    if thrown is None or (state.running and thrown.conflict != state.running.id):
        return None
    if thrown.conflict and thrown.conflict != state.conflict.id:  # a later one ended without dice
        return None
    sides = tuple(
        _side(audience, place, side, strikable=False).but(cast=cast, won=side.roller == thrown.result.winner)
        for place, (side, cast) in enumerate(zip(thrown.roll.sides, thrown.result.casts, strict=True))
    )
    return RollBoard(thrown.roll.id, thrown.roll.attempt, None, sides, (), _verdict(thrown, sides))


def keys(viewer: Viewer[Own]) -> dict[str, object]:
    roll, thrown = viewer.state.own.roll, _last(viewer.audience)
    return {"roll": roll and roll_keys(viewer, roll), "last_roll": thrown and _thrown_keys(thrown)}


def _last(audience: Audience[Own]) -> ThrownRoll | None:
    """The latest thrown, unless someone in it has been hidden since."""
    thrown = audience.state.own.last_roll
    if thrown is None:
        return None
    named = [*(who for side in thrown.roll.sides for who in side.characters), *thrown.roll.helpers]
    return thrown.but(roll=_as_seen(audience, thrown.roll)) if all(map(audience.knows, named)) else None


def _as_seen(audience: Audience[Own], roll: Roll) -> Roll:
    """Without a target, a decliner or an earlier helper who has since left the conflict and been hidden."""
    knows, target = audience.knows, roll.attempt.target
    if all(map(knows, filter(None, [target, *roll.declined, *(j.character for j in roll.justifications)]))):
        return roll

    def unsigned(side: Side) -> Side:
        given = (j if knows(j.character) else j.but(character=j.counts_for) for j in side.justifications)
        return side.but(justifications=tuple(given))

    return roll.but(
        attempt=roll.attempt.but(target=target if target and knows(target) else None),
        declined=tuple(filter(knows, roll.declined)),
        sides=tuple(map(unsigned, roll.sides)),
    )


def _open_side(audience: Audience[Own], roll: Roll, place: int) -> SideView:
    side = roll.sides[place]
    view = _side(audience, place, side, audience.commands)
    return view.but(chances=_chances(place, view.modifier, _rivals(roll, side)))


def _side(audience: Audience[Own], place: int, side: Side, strikable: bool) -> SideView:
    state = audience.state
    alike: dict[tuple[str, int, Source], list[Justification]] = {}
    for given in side.justifications:
        alike.setdefault((given.label, given.modifier, given.source), []).append(given)
    reasons = []
    for (label, modifier, source), group in alike.items():
        names = listed(
            dict.fromkeys(state.name(j.character) for j in group if audience.knows(j.character)), most=3
        )
        whose = f"{names}'s {_KINDS[source]}" if source in _KINDS else names
        strike = as_gm(audience).may(Strike(justification=group[-1].id)) if strikable else None
        lent = source in (Source.HELP, Source.EARLIER_HELP)
        reasons.append(Reason(label, modifier, len(group), whose, lent, strike))
    roller = state.name(side.roller)
    return SideView(
        id=f"side-{place}",
        title=side.party or roller,
        colour=audience.colour(side.party),
        roller=roller,
        joiners=listed(map(state.name, side.joiners), most=6),
        stakes=side.stakes,
        modifier=side.modifier,
        reasons=tuple(reasons),
        ready=side.ready,
    )


def _rivals(roll: Roll, side: Side) -> tuple[int, ...] | None:
    """The other sides' modifiers, or None in an Uncontested Roll."""
    return tuple(one.modifier for one in roll.sides if one is not side) if roll.attempt.contested else None


def _odds(modifier: int, rivals: tuple[int, ...] | None) -> odds.Odds | None:
    if rivals is None:
        return odds.uncontested(modifier)
    return odds.contested(modifier, rivals) if rivals else None


@lru_cache(maxsize=1024)
def _chances(place: int, modifier: int, rivals: tuple[int, ...] | None) -> Chances | None:
    found = _odds(modifier, rivals)
    if found is None:
        return None
    good, middling, bad = ("win", "tie", "lose") if rivals else ("success", "mixed", "failure")
    return Chances(
        f"chances-{place}",
        (
            f"{good} {percent(found.good)}",
            f"{middling} {percent(found.middling)}",
            f"{bad} {percent(found.bad)}",
        ),
        (
            round(100 * float(found.good), 1),
            round(100 * float(found.middling), 1),
            round(100 * float(found.bad), 1),
        ),
    )


def _verdict(thrown: ThrownRoll, sides: tuple[SideView, ...]) -> str:
    result = thrown.result
    if result.outcome:
        return f"{result.outcome.title()}, with Effectiveness {result.effectiveness}"
    winner = next((side.title for side in sides if side.won), None)
    return (
        f"The Stakes go to {winner}, by {result.effectiveness}"
        if winner
        else "A tie: nobody gets their Stakes"
    )


def _side_keys(side: Side) -> dict[str, object]:
    return {
        "roller": side.roller,
        "party": side.party,
        "stakes": side.stakes,
        "joiners": side.joiners,
        "modifier": side.modifier,
        "justifications": side.justifications,
    }


def roll_keys(viewer: Viewer[Own], roll: Roll, bonus: int | None = 0) -> dict[str, object]:
    """The odds count in a `bonus` that the Roll does not yet hold. If it is not known, there are none."""
    roll, sides = _as_seen(viewer.audience, roll), []
    for side in roll.sides:
        found = None if bonus is None else chances(roll, side, bonus)
        side_keys = _side_keys(side) | {"ready": side.ready, "odds": found and _odds_keys(roll, found)}
        if dice := side.dice_known_to(viewer.seat.id):
            side_keys["dice"] = dice
        sides.append(side_keys)
    harm = roll.aftermath.harm if roll.aftermath else {}
    return {
        "id": roll.id,
        **vars(roll.attempt),
        "sides": sides,
        "declined": roll.declined,
        "rivals": list(filter(viewer.audience.knows, roll.rivals)),
        "thrown": roll.thrown,
        "harm": harm,
    }


def _odds_keys(roll: Roll, found: odds.Odds) -> dict[str, str]:
    names = ("win", "tie", "lose") if roll.attempt.contested else ("success", "mixed", "failure")
    return dict(zip(names, map(str, (found.good, found.middling, found.bad)), strict=True))


def _thrown_keys(thrown: ThrownRoll) -> dict[str, object]:
    roll, result = thrown.roll, thrown.result
    return {
        "id": roll.id,
        "contested": roll.attempt.contested,
        "violent": roll.attempt.violent,
        "sides": [_side_keys(side) | vars(cast) for side, cast in zip(roll.sides, result.casts, strict=True)],
        "winner": result.winner,
        "outcome": result.outcome,
        "effectiveness": result.effectiveness,
    }
