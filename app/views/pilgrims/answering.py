"""Before a character is in a Roll: opposing it, declining, joining, or helping from outside."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.rules.engine.deciding import Trial
from app.rules.pilgrims import roll as building
from app.rules.pilgrims.justifications import habit_of
from app.rules.pilgrims.state import Own, Roll, Side, Source, stamina
from app.rules.values import Id
from app.views.part import Choice, Piece
from app.views.pilgrims import previews
from app.views.pilgrims.turn import LAST_STAMINA
from app.views.viewer import WORDS, Audience, Viewer, shared
from app.views.words import listed, signed


class OpposePrompt(Piece):
    template = "pilgrims/_oppose.html"

    who: str
    stakes: str
    oppose: Choice
    decline: Choice
    singly: tuple[Choice, ...]


class JoinPrompt(Piece):
    template = "pilgrims/_join.html"

    title: str
    choices: tuple[Choice, ...]
    more: tuple[Choice, ...]


def oppose_prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[OpposePrompt]:
    """One for each Party that is asked, so that the GM answers for all of it at once."""
    state = viewer.state
    asked = [who for who in _asked(viewer.audience) if who in characters]
    unanswered = building.unanswered(state) if asked else []
    for party in dict.fromkeys(state.conflict.members[who] for who in asked):
        rollers = [who for who in asked if state.conflict.members[who] == party]
        members = [who for who in unanswered if who in characters and state.conflict.members[who] == party]
        lead = next((who for who in rollers if who not in roll.helpers), rollers[0])
        rest = [who for who in members if who != lead]
        habit = habit_of(state, lead, opposing=True)
        singly = [_oppose(viewer, who, [], f"{state.name(who)} opposes alone") for who in rollers if rest]
        singly += [_decline(viewer, who, [], f"{state.name(who)} declines") for who in rollers if rest]
        joining = [who for who in rest if who not in roll.helpers]
        yield OpposePrompt(
            f"oppose-{roll.id}-{viewer.audience.colour(party)}-{lead}",
            listed(map(state.name, [lead, *rest]), most=4),
            habit.stakes if habit else "",
            _oppose(viewer, lead, joining, "All oppose" if joining else "Oppose").but(
                style="primary", key="o"
            ),
            _decline(viewer, lead, rest, "All decline" if rest else "Decline"),
            tuple(singly),
        )


def join_prompts(viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[JoinPrompt]:
    state = viewer.state
    conflict = state.running
    outside = [who for who in characters if not roll.side_of(who) and (conflict is None or conflict.has(who))]
    if not outside:
        return
    lent = [given for given in roll.justifications if given.helps]
    for place, side in enumerate(roll.sides):
        if allies := [who for who in outside if conflict is None or conflict.members[who] == side.party]:
            inputs = roll.id, roll.full, side.roller, allies, lent
            build = partial(_join_prompt, viewer, roll, side, allies)
            if prompt := viewer.recall(("join", place), inputs, build):
                yield prompt


@shared
def _asked(audience: Audience[Own]) -> list[Id]:
    return building.asked(audience.state)


def _join_prompt(viewer: Viewer[Own], roll: Roll, side: Side, allies: list[Id]) -> JoinPrompt | None:
    state, helpers = viewer.state, roll.helpers
    free = [who for who in allies if who not in helpers]
    able = [who for who in free if stamina(state, who)]
    joins = [_join(viewer, roll, [who]) for who in free]
    helps = [choice for who in allies for choice in _helps(viewer, roll, side, who)]
    if len(able) > 1:
        choices, more = [_join(viewer, roll, able)], joins + helps
    else:
        choices, more = joins + helps, []
    if not choices:
        return None
    title = f"Stand with {state.name(side.roller)}?"
    return JoinPrompt(f"join-{roll.id}-{side.roller}-{allies[0]}", title, tuple(choices), tuple(more))


def _cost(viewer: Viewer[Own], characters: Sequence[Id], trial: Trial | None) -> str:
    state = viewer.state
    used = previews.additions(trial)
    last = [state.name(who) for who in characters if stamina(state, who) == 1]
    cost = f"1 Stamina{' each' if characters[1:] else ''}{f', {used}' if used else ''}."
    return f"{cost} {LAST_STAMINA.format(listed(last, most=3))}" if last else cost


def _oppose(viewer: Viewer[Own], who: Id, allies: list[Id], label: str) -> Choice:
    move, trial = viewer.tries("roll.oppose", {"stakes": WORDS}, character=who, allies=allies, repeat=True)
    return Choice(label, move, _cost(viewer, [who, *allies], trial))


def _decline(viewer: Viewer[Own], who: Id, allies: list[Id], label: str) -> Choice:
    move, trial = viewer.tries("roll.decline", character=who, allies=allies)
    if winner := previews.walkover(trial):
        return Choice(label, move, f"Ends the conflict: victory to {winner}", "grave")
    return Choice(label, move, "Stay out of this Roll")


def _join(viewer: Viewer[Own], roll: Roll, characters: list[Id]) -> Choice:
    lead, *allies = characters
    move, trial = viewer.tries("roll.join", character=lead, allies=allies, repeat=True)
    cost = _cost(viewer, characters, trial)
    label = f"All {len(characters)} join" if allies else f"{viewer.state.name(lead)} joins"
    return Choice(label, move, f"{cost} Shares any harm." if roll.attempt.violent else cost)


def _helps(viewer: Viewer[Own], roll: Roll, side: Side, who: Id) -> Iterator[Choice]:
    state = viewer.state
    name = state.name(who)
    for given in side.justifications:
        if given.source is Source.HELP and given.character == who:
            strike = viewer.may("roll.strike", justification=given.id)
            yield Choice(
                f"{name} lends {given.label} {signed(given.modifier)}", strike, "Take it back", pressed=True
            )
    cost = "1 Stamina and the next Turn. No harm." if state.running else "1 Stamina."
    for trait in state.own.sheets[who].traits:
        if trait.grade > 0 and who not in roll.helpers:
            move = viewer.may("roll.help", character=who, helps=side.roller, trait=trait.id)
            yield Choice(f"{name} lends {trait.name} {signed(trait.grade)}", move, cost)
