"""Press each button of a Pilgrim's Passages page on a copy of the table, and hold it to its own words."""

import copy
import json
import re
from collections import Counter
from itertools import takewhile

from app.rules.values import Value
from app.views import stage
from app.views.part import Choice
from app.views.pilgrims.aftermath import HarmPrompt
from app.views.words import listed, signed

_OF_ALLIES = ("join", "justify")


def check(bots, name):
    """Yields the type of each command that was checked."""
    table = bots.table
    for choice in choices_in(stage.controls(table.viewer(name))):
        command = json.loads(choice.move.command)
        if command["type"] in CHECKS and not choice.move.reason:
            pressed = copy.copy(table)
            pressed.passages, pressed.dice = [], copy.copy(table.dice)
            pressed.give(name, bots.filled_in({"command": command, "needs": choice.move.needs}))
            CHECKS[command["type"]](choice, command, table, pressed)
            yield command["type"]


def choices_in(value):
    if isinstance(value, Choice):
        yield value
    elif isinstance(value, HarmPrompt):
        yield Choice("Take the harm", value.take, value.cost)
    elif isinstance(value, Value | tuple):
        for inner in value if isinstance(value, tuple) else vars(value).values():
            yield from choices_in(inner)


def _added(after):
    """By the move itself. What standing orders then add is a secret until they do."""
    own = takewhile(lambda event: event.type != "move.automatic", after.passages[0].entry.events)
    return [event.justification for event in own if event.type == "pilgrims.justified"]


def _steps_in(choice, command, before, after):
    added = Counter(f"{given.label} {signed(given.modifier)}" for given in _added(after))
    said = re.search(r"with (.*?)(\.|$)", choice.note)
    named = re.split(", | and ", said[1]) if said else []
    truly = [f"{name} ×{count}" if count > 1 else name for name, count in added.items()]
    assert named == (truly if len(truly) <= 3 else [*truly[:2], f"{len(truly) - 2} more"]), choice


def _adds(choice, command, before, after):
    modifier, times = re.search(r"([+−]\d+)(?: ×(\d+))?$", choice.label).groups()
    assert [signed(given.modifier) for given in _added(after)] == [modifier] * int(times or 1), choice


def _is_ready(choice, command, before, after):
    """Thrown at once, with the harm left aside."""
    if after.state.own.roll and not after.state.own.roll.aftermath:
        if after.state.own.roll.attempt.contested and len(after.state.own.roll.sides) < 2:
            return
        after.give("GM", {"type": "roll.throw"})
    state, roller = before.state, command["character"]
    side = state.own.roll.side_of(roller).characters
    payers = [who for who in side if state.controller(who) == state.controller(roller)]
    if after.passages[0].entry.seat != state.controller(roller).id:  # away, with the GM standing in
        payers = [who for who in side if state.owner(who) == state.owner(roller)]
    _pays(choice.note, payers, state, after)


def _answers(choice, command, before, after):
    _pays(choice.note.partition(" · ")[0], [command["character"]], before.state, after)


def _pays(note, payers, state, after):
    effort = points = 0
    emptied = set()
    for event in (event for passage in after.passages for event in passage.entry.events):
        if event.type == "pilgrims.stamina_spent":
            effort += sum(event.costs[who] for who in payers)
        elif event.type == "points.transferred" and event.source in payers:
            points += event.amount
        elif event.type == "pilgrims.emptied" and event.character in payers:
            emptied.add(state.own.sheets[event.character].item(event.item).name)
    said = re.fullmatch(
        r"costs (\d+) Stamina(?: and (\d+) fate points?)?(?: in all)?(?:, and empties (.+))?", note
    )
    assert (int(said[1]), int(said[2] or 0), {said[3]} - {None}) == (effort, points, emptied), note


def _declines(choice, command, before, after):
    ends = [event for event in after.passages[0].entry.events if event.type == "conflict.ended"]
    walkovers = [event.winner for event in ends if event.why == "nobody_will_oppose"]
    assert re.findall("victory to (.+)", choice.note) == walkovers, choice
    unopposed = any(event.type == "pilgrims.unopposed" for event in after.passages[0].entry.events)
    assert choice.note.endswith("gets the Stakes") == (unopposed and not walkovers), choice


def _goes_on(choice, command, before, after):
    """Of those who were waited for, only a rival roller's allies still are."""
    side = before.state.own.roll.side_of(command["character"])
    left = [name for name, owes in before.waiting if owes in _OF_ALLIES and before.id(name) in side.asked]
    assert choice.label == f"Stop waiting for {listed(left, most=3)}"
    roll = after.state.own.roll
    others = {who for one in (roll.sides if roll else ()) if one.roller != side.roller for who in one.asked}
    assert {name for name, owes in after.waiting if owes in _OF_ALLIES} <= set(after.names(others)), choice


def _takes_harm(choice, command, before, after):
    who, conflict = command["character"], after.state.play.conflict
    fell = conflict and who in conflict.taken_out and who not in before.state.conflict.taken_out
    left = after.state.own.sheets[who].stamina
    assert choice.note == ("and be Taken Out" if fell else f"leaves {left} Stamina"), choice


def _ends(choice, command, before, after):
    winner = after.state.conflict.winner
    assert choice.note.endswith(f"victory to {winner}" if winner else "nobody wins"), choice


CHECKS = {
    "roll.declare": _steps_in,
    "roll.oppose": _steps_in,
    "roll.join": _steps_in,
    "roll.justify": _adds,
    "roll.push": _adds,
    "roll.invoke": _adds,
    "roll.help": _adds,
    "roll.ready": _is_ready,
    "call.answer": _answers,
    "roll.decline": _declines,
    "roll.go_on": _goes_on,
    "harm.take": _takes_harm,
    "conflict.end": _ends,
}
