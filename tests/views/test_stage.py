"""What the stage, the Undo button and the example's hint say of how play stands."""

import re

import pytest

from app.views import gm, hints, stage
from app.views.rulesets import VIEWS
from app.web import render
from tests.bots import Bots, InMemory


def staged(table):
    return str(render.part(stage.board(table.viewer("Watcher").audience)))


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_new_game_session_clears_the_stage_and_leaves_the_api_its_keys(ruleset):
    table = InMemory(ruleset)
    for _ in Bots(table, mischief=0).play(300):
        if table.state.running and table.state.own.last_roll and not table.state.own.roll:
            break
    table.do("conflict.end")
    last_week, keys = staged(table), table.view()
    roll = keys["last_roll"]["id"]

    table.do("session.start")

    assert ("Nobody wins" in last_week, roll in last_week) == (True, True)
    assert ("Nobody wins" in staged(table), roll in staged(table)) == (False, False)
    assert [table.view()[key] for key in ("conflict", "last_roll")] == [keys["conflict"], keys["last_roll"]]
    table.do("undo")
    assert staged(table) == last_week


def test_a_roll_that_is_still_being_settled_stays_into_the_new_session(blockade):
    blockade.build_the_roll(violent=True)
    blockade.throw(1, 1, 2, 2)
    blockade.do("session.start")
    for name in ("Donna", "Frank", "El"):
        blockade.take_harm(name)

    assert "The Stakes go to Followers" in blockade.page()


def test_undo_says_when_it_takes_the_vote_again(blockade):
    def label():
        return gm.undo_button(blockade.viewer("GM").audience).deed

    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.vote(fair=2, unfair=2)
    closed = label()
    blockade.do("vote.close", verdict="fair")

    assert closed == "the close of the vote, and vote again"
    assert "vote again" not in label()  # undoing a ruling leaves the vote level


def test_a_veiled_character_does_not_look_fresh_beside_a_consequence_or_a_defeat(blockade):
    blockade.wound("Follower 2", "Bruised")
    blockade.offer("Follower 1", to="Donna")
    blockade.accept("Donna")
    blockade.narrate("Follower 1")

    assert [blockade.page().count(f"Looks {word}") for word in ("beaten", "hurt", "fresh")] == [1, 1, 1]


def test_the_hint_asks_only_for_what_can_be_done(blockade):
    rested = hints.next_step(blockade.viewer("GM")).text
    blockade.set_stamina("Donna", 0)
    spent = hints.next_step(blockade.viewer("GM")).text

    assert rested.endswith("make a violent Contested Roll, or offer a concession.")
    assert spent == "It is Donna's Turn. With no Stamina left to roll, press Pass, or offer a concession."


def test_the_hint_says_that_a_conflict_is_over_only_when_one_has_just_ended(blockade):
    new = hints.next_step(InMemory().viewer()).text
    blockade.do("conflict.end")
    ended = hints.next_step(blockade.viewer("GM")).text
    blockade.do("session.start")

    assert new.startswith("Nobody has a character yet.")
    assert ended.startswith("The conflict is over.")
    assert hints.next_step(blockade.viewer("GM")).text.startswith("No conflict is running.")


def test_the_encounter_dialog_shows_the_check_that_is_set(blockade):
    blockade.do("encounter.set", every=3, chance=2, sides=8)

    dialog = render.part(gm.conflict_tools(blockade.viewer("GM")))

    assert re.findall(r'id="check-\w+"[^>]* value="(\d)"', dialog) == ["3", "2", "8"]


def test_a_spectator_is_told_how_to_play(blockade):
    assert ["to make you a player" in blockade.page(by) for by in ("Watcher", "El")] == [True, False]
