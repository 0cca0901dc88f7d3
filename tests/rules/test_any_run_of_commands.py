"""Commands picked blindly, most of them against the rules: those that get through must leave a sound game."""

from collections import Counter
from copy import copy
from random import Random

import pytest

from app.rules.engine.event import read_event
from app.rules.engine.log import replay
from app.rules.refusal import Refusal
from tests.blockade import Blockade

SEEDS = range(16)
AWAITED = {
    "turn": ["roll.declare"] * 6 + ["turn.pass", "turn.help", "turn.move", "turn.unpack", "turn.use"],
    "oppose": ["roll.oppose", "roll.oppose", "roll.decline"],
    "ready": ["roll.ready", "roll.ready", "roll.justify", "roll.justify", "roll.push", "roll.invoke"],
    "harm": ["harm.take"],
    "degrade": ["roll.degrade"],
    "answer": [
        *("concession.accept", "concession.reject", "concession.modify"),
        *("modification.accept", "modification.reject"),
    ],
    "vote": ["vote.cast"],
    "ruling": ["vote.close"],
    "narration": ["concession.narrate"],
}
AT_ANY_TIME = [
    *["concession.offer", "concession.sign", "roll.join", "roll.help", "conflict.add"] * 3,
    *("concession.withdraw", "vote.close", "roll.declare", "roll.leave", "roll.cancel", "roll.throw"),
    *("roll.strike", "roll.unready", "conflict.remove", "effect.add", "consequence.record", "scar.give"),
    *("character.adjust", "character.update", "character.copy", "seat.update", "session.start", "rest"),
    *("chat.say", "undo", "undo"),
]


def blind_command(table, chance):
    """Half the time someone whom play waits on has a go, and otherwise anyone tries anything."""
    pick, state = chance.choice, table.state
    everyone = [character.name for character in state.play.characters.values()]
    by, character, type = "GM", pick(everyone), pick(AT_ANY_TIME)
    if table.waiting and chance.random() < 0.5:
        name, owes = pick(table.waiting)
        type = pick(AWAITED[owes])
        by, character = (name, character) if owes in ("vote", "ruling") else (by, name)
    elif table.concession and chance.random() < 0.3:
        type = pick(["concession.sign", "concession.withdraw"])
    elif table.roll and chance.random() < 0.5:
        type = pick(["roll.join", "roll.join", "roll.help", "roll.leave", "roll.unready", "roll.strike"])
    sheet = table.sheet(character)
    in_roll = [given.id for given in table.roll.justifications] if table.roll else []
    wounds = [wound.id for wound in table.conflict.wounds]
    guesses = {
        "character": character,
        **dict.fromkeys(("to", "helps"), pick(everyone)),
        **dict.fromkeys(("name", "text", "terms", "stakes", "label"), f"Words {state.seq}"),
        "trait": pick([trait.id for trait in sheet.traits] or ["none"]),
        "item": pick([item.id for item in sheet.items] or ["none"]),
        "justification": pick(in_roll or ["none"]),
        "consequence": wounds[-1] if wounds else None,
        "consequences": [{"name": "Hurt", "severity": "mild"}] * pick([0, 1]),
        "party": pick(["Pilgrims", "Followers"]),
        "verdict": pick(["fair", "unfair", "frivolous", "abstain"]),
        "seat": pick(list(state.table.seats)),
        "away": chance.random() < 0.3,
        "contested": chance.random() < 0.7,
        "violent": chance.random() < 0.7,
        "feet": 10,
        "rounds": 2,
        "severity": "mild",
        "grade": -1,
        "stamina": pick([-3, 0, 2, 5]),
        "fate_points": pick([-1, 1]),
        "modifier": pick([-8, 2]),
    }
    wanted = table.ruleset.commands[type].model_fields.keys()
    if type == "roll.justify":
        wanted = {"character", *pick([["trait"], ["item"], ["consequence"], ["label", "modifier"]])}
    if type in ("character.update", "seat.update"):
        wanted -= {"name"}
    if type == "chat.say":
        wanted -= {"to"}  # a seat, where the guess is a character
    return type, by, {key: guess for key, guess in guesses.items() if key in wanted}


def play_blindly(seed):
    chance = Random(seed)
    table = Blockade(seed=seed, harm=chance.choice(["each", "shared"]), negotiators_vote=seed % 3 > 0)
    table.plays = [table.state.play]  # after each command that stands
    for _ in range(500):
        try:
            if not table.state.running and chance.random() < 0.2:
                table.start()
            else:
                type, by, fields = blind_command(table, chance)
                if type == "undo" and len(table.plays) == 1:
                    continue
                table.do(type, by, **fields)
        except Refusal:
            continue
        passage = table.passages[-1]
        if passage.entry.undoes:
            table.plays.pop()
        elif passage.after.play != passage.before.play:
            table.plays.append(table.state.play)
        assert table.state.play == table.plays[-1]
    return table


@pytest.fixture(scope="module")
def runs():
    return [play_blindly(seed) for seed in SEEDS]


def test_the_runs_reach_far_into_the_rules(runs):
    given = Counter(passage.entry.type for table in runs for passage in table.passages)

    assert given.keys() >= {*AT_ANY_TIME, *(type for types in AWAITED.values() for type in types)} - {
        "roll.degrade"
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_any_run_of_commands_undone_gives_back_the_exact_state(runs, seed):
    table = copy(runs[seed])
    table.passages = list(table.passages)
    seats = table.state.table.seats
    for earlier in reversed(table.plays[:-1]):
        table.undo()

        assert (table.state.play, table.state.table.seats) == (earlier, seats)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stored_log_folds_to_every_state_that_play_went_through(runs, seed):
    table = runs[seed]
    entries = [
        entry.but(events=tuple(read_event(event.type, event.to_json()) for event in entry.events))
        for entry in (passage.entry for passage in table.passages)
    ]
    folded = replay(table.ruleset.blank(), entries, {entry.undoes for entry in entries})

    assert [passage.after for passage in folded] == [passage.after for passage in table.passages]
