"""From every moment of the bots' games, everyone walks away, and deadlines play on as far as they may."""

from collections import Counter
from functools import cache

import pytest

from app.rules.checks import entries, invariants
from app.rules.core.deadline_events import Expired, LeftToGm, Reminded
from app.rules.engine.deadlines import mild_move
from app.rules.engine.deciding import objection
from app.rules.engine.waiting import Wait, waiting
from app.views.document import document
from app.views.rulesets import VIEWS
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from tests.blockade import Blockade
from tests.bots import Bots, InMemory
from tests.calling_bots import CallingBots
from tests.ferry import Ferry, dice
from tests.playing import Playing
from tests.racing_bots import RacingBots

TIME = 60
GAMES = {
    "pilgrims": [
        (Bots, 1, {"wait_for_allies": True, "contested_anytime": True}),
        (Bots, 2, {"wait_for_allies": True, "ballots": "anonymous"}),
        (CallingBots, 6, {}),
    ],
    "fate": [
        (Bots, 1, {}),
        (CallingBots, 6, {"concessions": "book"}),
        (RacingBots, 9, {"preset": "condensed"}),
    ],
}
ALWAYS_THE_GMS = {"answer", "ruling", "degrade", "compel", "split"}
COMMON_WAITS = {"turn", "answer", "vote", "ruling", "narration", "call", "oppose", "ready", "harm"}
CORE_MOVES = {"turn.pass", "vote.cast", "concession.narrate", "call.decline"}
# What no mild move does itself, though the dice or the vote that it sets off may.
GRAVE = ("consequence.", "fate.condition", "fate.invoked", "fate.overwhelmed", "fate.compel_closed")


def a_fumble():
    road = Blockade(deadline_seconds=TIME)
    road.pass_until("Frank")
    road.declare("Frank", contested=False)
    road.justify("Frank", item="Armor")
    road.justify("Frank", item="Bow")
    road.justify("Frank", label="Sheer ice", modifier=-9)
    road.throw(1, 1)
    yield road


def a_gift_a_split_and_a_pick():
    ferry = Ferry(deadline_seconds=TIME)
    ferry.do("roll.declare", character="Mara", action="advantage", skill="Fight", target="Oswin")
    yield ferry
    ferry = Ferry(deadline_seconds=TIME, preset="condensed")
    ferry.dice.faces = dice(0)
    ferry.do("roll.spread", character="Mara", skill="Fight")
    ferry.settle()
    yield ferry
    ferry.do(
        "roll.split",
        character="Mara",
        shares=dict(zip(ferry.id(["Captain", "Deckhand"]), (2, 1), strict=True)),
    )
    yield ferry
    ferry = Ferry(deadline_seconds=TIME, preset="condensed")
    ferry.do("turn.pass", character="Mara")
    yield ferry


SELDOM_MET = {"pilgrims": a_fumble, "fate": a_gift_a_split_and_a_pick}


@cache
def moments(ruleset):
    """Every state, and whether it is among the first few of its game to have those kinds of wait."""
    found = []
    for kind, seed, settings in GAMES[ruleset]:
        table = kind(InMemory(ruleset, seed, deadline_seconds=TIME, **settings), seed).play_out(200)
        seen = Counter()
        for passage in table.passages:
            owed = frozenset(wait.owes for wait in waiting(passage.after))
            seen[owed] += 1
            found.append((passage.after, bool(owed) and seen[owed] <= 3))
    return found + [(table.state, True) for table in SELDOM_MET[ruleset]()]


def abandoned(ruleset, state):
    table = Playing(ruleset)
    table.state, table.passages = state, []
    for _ in range(200):
        if table.state.table.deadlines.next_alarm is None:
            return table
        table.wait(TIME)
    raise AssertionError("Deadlines play on for ever.")


@pytest.mark.parametrize("ruleset", VIEWS)
def test_every_wait_has_a_clock_and_its_mild_move_is_legal(ruleset):
    met, mild, made = set(), set(), set()
    for state, _ in moments(ruleset):
        clocks = state.table.deadlines.clocks if state.table.deadlines else ()
        assert {Wait(one.seat, one.question.character, one.question.owes) for one in clocks} == set(
            waiting(state)
        )
        for clock in clocks:
            met.add(clock.question.owes)
            asked = state.play.characters.get(clock.question.character)
            assert not (asked and asked.hidden)  # or its clock and its reminder would give it away
            if move := mild_move(state, clock.question):
                mild.add(clock.question.owes)
                made.add(move.type)
                assert objection(state, state.table.seats[clock.seat], move) is None

    every = {*COMMON_WAITS, *VIEWS[ruleset].wait_words, *(["next"] if ruleset == "fate" else [])}
    assert met == every
    assert mild == every - ALWAYS_THE_GMS
    assert made - CORE_MOVES == set(VIEWS[ruleset].mild_words)


@pytest.mark.parametrize("ruleset", VIEWS)
def test_an_abandoned_table_comes_to_rest_with_nothing_grave_done_for_anyone(ruleset):
    for state in (state for state, picked in moments(ruleset) if picked):
        table, reminded, left = abandoned(ruleset, state), set(), Counter()
        for passage in table.passages:
            assert [
                *entries.objections(passage.before, passage.entry),
                *invariants.faults(passage.after),
            ] == []
            texts = [line.gm for line in lines_of(passage)]
            for place, event in enumerate(passage.entry.events):
                if isinstance(event, Reminded):
                    reminded.update(event.waits)
                elif isinstance(event, LeftToGm):
                    left.update((event.seat, wait) for wait in event.waits)
                elif isinstance(event, Expired):
                    assert event.wait in reminded
                    assert any(text.endswith("(Time ran out.)") for text in texts)
                    assert not any(one.type.startswith(GRAVE) for one in passage.entry.events[:place])
        view = document(Viewer(Audience(table.state, gm=True), table.state.gm))
        assert all(wait["deadline"]["overdue"] for wait in view["waiting"])
        assert set(left.values()) <= {1}
