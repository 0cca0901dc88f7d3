"""Before a character is in a Roll: opposing it, declining, joining, or helping from outside."""

from collections.abc import Iterator, Sequence
from itertools import chain

from app.rules import limits
from app.rules.engine.deciding import Trial
from app.rules.pilgrims import roll as building
from app.rules.pilgrims.allies import StayOut, awaited_by
from app.rules.pilgrims.justifications import Help, Strike, habit_of
from app.rules.pilgrims.stakes import Decline, Join, Oppose
from app.rules.pilgrims.state import Own, Roll, Side, Source, open_roll, stamina
from app.rules.values import Id
from app.views.part import Choice, Move, Piece
from app.views.pilgrims import previews
from app.views.pilgrims.turn import LAST_STAMINA
from app.views.viewer import WORDS, Audience, Viewer, shared
from app.views.words import listed, signed

_MOST_HELPS = 5
_SMALL_GROUP = 8


class OpposePrompt(Piece):
    template = "pilgrims/_oppose.html"

    who: str
    stakes: str
    oppose: Choice
    decline: Choice
    singly: tuple[Choice, ...] | None  # None while they are folded away
    orders_for: Id | None = None  # None: all of the GM's


class JoinPrompt(Piece):
    template = "pilgrims/_join.html"

    title: str
    choices: tuple[Choice, ...]
    more: tuple[Choice, ...] | None
    urgent: bool = False
    orders_for: Id | None = None


def oppose_prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[OpposePrompt]:
    """One for each Party that is asked, so that the GM answers for all of it at once, or for each rival."""
    state, mine = viewer.state, set(characters)
    asked = [who for who in _asked(viewer.audience) if who in mine]
    unanswered = building.unanswered(state) if asked else []
    parties = state.running.members if state.running else {who: who for who in roll.rivals}
    for party in dict.fromkeys(parties[who] for who in asked):
        rollers = [who for who in asked if parties[who] == party]
        members = [who for who in unanswered if who in mine and parties[who] == party]
        helpers = roll.helpers
        lead = next((who for who in rollers if who not in helpers), rollers[0])
        rest = [who for who in members if who != lead]
        habit = habit_of(state, lead, opposing=True)
        joining = [who for who in rest if who not in helpers]
        id = f"oppose-{roll.id}-{viewer.audience.colour(party)}-{lead}"
        yield OpposePrompt(
            id,
            listed(map(state.name, [lead, *rest]), most=4),
            habit.stakes if habit else "",
            _oppose(viewer, lead, joining, "All oppose" if joining else "Oppose").but(
                style="primary", key="o"
            ),
            _decline(viewer, lead, rest, "All decline" if rest else "Decline"),
            () if not rest else None if viewer.audience.folded(id) else _singly(viewer, rollers),
            None if rest and not state.play.characters[lead].is_players else lead,
        )


def join_prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[JoinPrompt]:
    conflict, inside = viewer.state.running, {who for side in roll.sides for who in side.characters}
    if roll.rivals:  # they are asked whether they oppose first
        inside.update(_asked(viewer.audience))
    outside = [who for who in characters if who not in inside and (conflict is None or conflict.has(who))]
    for side in roll.sides if outside else ():
        allies = [who for who in outside if conflict is None or conflict.members[who] == side.party]
        if allies and (prompt := _join_prompt(viewer, roll, side, allies)).choices:
            yield _with_staying_out(viewer, side, allies, prompt)


@shared
def _asked(audience: Audience[Own]) -> list[Id]:
    return building.asked(audience.state)


def _singly(viewer: Viewer[Own], rollers: list[Id]) -> tuple[Choice, ...]:
    name = viewer.state.name
    return (
        *(_oppose(viewer, who, [], f"{name(who)} opposes alone") for who in rollers),
        *(_decline(viewer, who, [], f"{name(who)} declines") for who in rollers),
    )


def _join_prompt(viewer: Viewer[Own], roll: Roll, side: Side, allies: list[Id]) -> JoinPrompt:
    state, helpers, audience = viewer.state, roll.helpers, viewer.audience
    id, title = f"join-{roll.id}-{side.roller}-{allies[0]}", f"Stand with {state.name(side.roller)}?"
    free = [who for who in allies if who not in helpers]
    able = [who for who in free if stamina(state, who)]
    each = chain(
        (_join(viewer, roll, side, [who]) for who in free),
        (choice for who in allies for choice in helps(viewer, roll, side, who)),
    )
    if len(able) > 1:
        return JoinPrompt(
            id, title, (_join(viewer, roll, side, able),), None if audience.folded(id) else tuple(each)
        )
    return JoinPrompt(id, title, *audience.screenful(id, each, _MOST_HELPS))


def _with_staying_out(viewer: Viewer[Own], side: Side, allies: list[Id], prompt: JoinPrompt) -> JoinPrompt:
    undecided = [who for who in awaited_by(viewer.state, side) if who in allies]  # none of whom has joined
    if not undecided:
        return prompt
    lead, *rest = undecided[: limits.IN_CONFLICT]
    label = f"All {len(rest) + 1} stay out" if rest else f"{viewer.state.name(lead)} stays out"
    stay_out = Choice(label, viewer.may(StayOut(character=lead, allies=tuple(rest))), "costs nothing")
    return prompt.but(
        choices=(prompt.choices[0], stay_out, *prompt.choices[1:]), urgent=True, orders_for=lead
    )


def _tried(
    viewer: Viewer[Own], command: Oppose | Join, needs: Sequence[str] = ()
) -> tuple[Move, Trial | None]:
    """A crowd's button does not list what each would bring, since finding out means playing every one in."""
    if len(command.allies) > _SMALL_GROUP:
        return viewer.may(command, needs), None
    return viewer.tries(command, needs)


def _cost(viewer: Viewer[Own], characters: Sequence[Id], trial: Trial | None) -> str:
    state = viewer.state
    used = previews.additions(trial)
    last = [state.name(who) for who in characters if stamina(state, who) == 1]
    cost = f"1 Stamina{' each' if characters[1:] else ''}{f', {used}' if used else ''}."
    return f"{cost} {LAST_STAMINA.format(listed(last, most=3))}" if last else cost


def _oppose(viewer: Viewer[Own], who: Id, allies: list[Id], label: str) -> Choice:
    move, trial = _tried(
        viewer, Oppose(character=who, allies=tuple(allies), repeat=True, stakes=WORDS), ["stakes"]
    )
    return Choice(label, move, _cost(viewer, [who, *allies], trial))


def _decline(viewer: Viewer[Own], who: Id, allies: list[Id], label: str) -> Choice:
    move, trial = viewer.tries(Decline(character=who, allies=tuple(allies)))
    if winner := previews.walkover(trial):
        return Choice(label, move, f"Ends the conflict: victory to {winner}", "grave")
    if previews.unopposed(trial):
        return Choice(label, move, f"{viewer.state.name(open_roll(viewer.state).initiator)} gets the Stakes")
    return Choice(label, move, "Stay out of this Roll")


def _join(viewer: Viewer[Own], roll: Roll, side: Side, characters: list[Id]) -> Choice:
    lead, *allies = characters
    join = Join(character=lead, allies=tuple(allies), repeat=True)
    move, trial = _tried(viewer, join.model_copy(update={"roller": side.roller}) if roll.rivals else join)
    cost = _cost(viewer, characters, trial)
    label = f"All {len(characters)} join" if allies else f"{viewer.state.name(lead)} joins"
    return Choice(label, move, f"{cost} Shares any harm." if roll.attempt.violent else cost)


def helps(viewer: Viewer[Own], roll: Roll, side: Side, who: Id) -> Iterator[Choice]:
    state = viewer.state
    name = state.name(who)
    for given in side.justifications:
        if given.source is Source.HELP and given.character == who:
            strike = viewer.may(Strike(justification=given.id))
            yield Choice(
                f"{name} lends {given.label} {signed(given.modifier)}", strike, "Take it back", pressed=True
            )
    cost = "1 Stamina and the next Turn. No harm." if state.running else "1 Stamina."
    for trait in state.own.sheets[who].traits:
        if trait.grade > 0 and who not in roll.helpers:
            move = viewer.may(Help(character=who, helps=side.roller, trait=trait.id))
            yield Choice(f"{name} lends {trait.name} {signed(trait.grade)}", move, cost)
