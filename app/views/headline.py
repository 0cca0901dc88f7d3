"""The top of the page: where play stands, and whom it is waiting on."""

from collections.abc import Mapping

from app.rules.engine.waiting import Wait
from app.rules.rulesets import DEFAULT_RULESET
from app.rules.state import Character, Conflict, Role
from app.rules.values import Id, Value
from app.views import deadlines
from app.views.caches import cached
from app.views.cast import around_the_turn
from app.views.part import Part, Piece
from app.views.rulesets import VIEWS, views_of
from app.views.viewer import Audience, Viewer, colour, shared
from app.views.words import listed

_OWES = {
    "turn": "to act",
    "answer": "to answer",
    "vote": "to vote",
    "ruling": "to rule",
    "narration": "to narrate",
    "next": "to pick who is next",
    "call": "to roll",
}
_CALLS = {
    "turn": "Your Turn",
    "call": "Your roll",
    "vote": "Your ballot",
    "ruling": "Your ruling",
    "narration": "Your story",
}


class Awaited(Value):
    who: str
    what: str
    offline: bool
    act_for: Id | None  # for the GM's "act for" button
    timer: deadlines.Timer | None = None


class Place(Value):
    name: str
    colour: int
    turn: bool
    acted: bool


class Strip(Piece):
    template = "table/_strip.html"

    places: tuple[Place, ...]


class Waiting(Piece):
    template = "table/_waiting.html"

    awaited: tuple[Awaited, ...]


class Headline(Part):
    template = "table/_headline.html"

    campaign: str
    objective: str | None
    round: str | None
    order: Strip | None
    waiting: Waiting | None


class Sync(Part):
    """What the page's scripts need to know. It goes with every push."""

    template = "table/_sync.html"

    seq: int
    step: int
    role: Role
    call: str | None  # for the tab's title, when play is waiting on this seat
    blanked: int = 0  # when this changes, what the page fetched for itself may hold blanked words


@shared
def headline(audience: Audience) -> Headline:
    state = audience.state
    conflict = state.running
    if conflict is None:
        return Headline(state.table.name, None, None, None, _waiting(audience))
    order = _strip(conflict, state.play.characters)
    round_name = views_of(state).round_title(conflict.round)
    return Headline(state.table.name, conflict.objective, round_name, order, _waiting(audience))


def sync(viewer: Viewer) -> Sync:
    owes = next((wait.owes for wait in viewer.audience.waits if wait.seat == viewer.seat.id), None)
    state, call = viewer.state, owes and call_to(owes)
    if not call and viewer.seat.is_gm and any(deadlines.left_to_gm(viewer.audience)):
        call = "Your decision"
    return Sync(state.seq, state.step, viewer.seat.role, call, state.table.blanked_at)


def call_to(owes: str) -> str:
    return _CALLS.get(owes, "Your move")


def owed(owes: str, ruleset: str = DEFAULT_RULESET) -> str:
    return VIEWS[ruleset].wait_words.get(owes) or _OWES.get(owes, "to decide")


@cached
def _strip(conflict: Conflict, everyone: Mapping[Id, Character]) -> Strip | None:
    places = tuple(
        Place(
            everyone[who].name,
            colour(conflict, conflict.members[who]),
            who == conflict.turn,
            who in conflict.acted,
        )
        for who in around_the_turn(conflict.order, conflict.turn)
    )
    return Strip("strip", places) if places else None


def _waiting(audience: Audience) -> Waiting | None:
    grouped: dict[tuple[Id, str, deadlines.Timer | None], list[Wait]] = {}
    for wait in audience.waits:
        grouped.setdefault((wait.seat, wait.owes, deadlines.timer(audience, wait)), []).append(wait)
    state, awaited = audience.state, list[Awaited]()
    for (seat_id, owes, timer), waits in grouped.items():
        seat = state.table.seats[seat_id]
        who = listed((state.name(wait.character) if wait.character else seat.name for wait in waits), most=3)
        act_for = waits[0].character if audience.commands and not seat.is_gm else None
        if owes == "call" or any(one.act_for == act_for for one in awaited):  # a call's card has its own
            act_for = None
        offline = audience.live and timer is None and seat_id not in audience.online
        awaited.append(Awaited(who, owed(owes, state.table.ruleset), offline, act_for, timer))
    return Waiting("waiting", tuple(awaited)) if awaited else None
