"""Where two things are under way at once: calls, contests, attacks on several, mobs and scenes."""

import pytest

from app.rules import limits
from app.rules.refusal import Refusal
from app.store import snapshots
from tests.calling import call
from tests.ferry import Ferry, dice


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


def race(ferry, hound):
    sides = {"Hares": ["Mara"], "Hounds": [hound]}
    parties = [{"name": name, "characters": ferry.id(members)} for name, members in sides.items()]
    ferry.do("contest.start", objective="Get away", parties=parties)


def test_the_first_turn_is_not_given_away_in_the_middle_of_an_attack_on_several():
    ferry = Ferry(preset="condensed")
    ferry.do("roll.spread", character="Mara", skill="Fight")
    with refused("not_asked"):
        ferry.do("turn.first", character="Oswin")


def test_by_the_book_nobody_concedes_between_the_dice_of_a_zone_attack_and_their_defense():
    ferry = Ferry(concessions="book")
    deck = ferry.do("zone.add", name="The deck")
    ferry.do("token.move", characters=ferry.id(["Captain", "Deckhand"]), zone=deck)
    ferry.dice.faces = dice(0) + dice(2)  # 3 against the Captain's 4
    ferry.do("roll.spread", character="Mara", skill="Fight", zone=deck)
    offer = {"character": "Captain", "to": "Mara", "terms": "The wheel is yours."}
    assert ferry.waiting == [("Mara", "ready")]
    with refused("dice_thrown"):
        ferry.do("concession.offer", **offer)

    ferry.settle()
    ferry.do("roll.oppose", character="Captain", skill="Fight")
    ferry.settle()
    ferry.do("concession.offer", **offer)
    assert ferry.waiting == [("Captain", "narration")]


@pytest.fixture
def guards():
    ferry = Ferry(started=False)
    return ferry, ferry.do("mob.add", kind="guards"), ferry.do("mob.add", kind="guards")


def test_a_mob_in_a_contest_neither_merges_nor_splits(guards):
    ferry, one, other = guards
    race(ferry, one)
    with refused("roll_open"):
        ferry.do("mob.merge", character=one, into=other)
    with refused("roll_open"):
        ferry.do("mob.split", character=one)

    ferry.do("contest.end")
    ferry.do("mob.merge", character=one, into=other)
    assert ferry.state.own.mobs[other].count == 8


def test_a_mob_is_not_merged_away_from_a_called_roll(guards):
    ferry, one, other = guards
    call(ferry, one, skill="Notice")
    ferry.do("call.answer", character=one)
    with refused("roll_open"):
        ferry.do("mob.merge", character=one, into=other)


def test_a_mob_is_refused_a_place_in_a_full_cast():
    ferry = Ferry(started=False)
    cast = [ferry.do("character.create", name=f"Extra {number}") for number in range(limits.IN_CONFLICT)]
    ferry.do("scene.start", name="The market", cast=cast)
    with refused("limit"):
        ferry.do("mob.add", kind="guards")


def test_a_roll_on_an_aspect_does_not_reveal_the_entry_that_the_gm_has_hidden_meanwhile():
    ferry = Ferry(started=False)
    entry = ferry.do("world.add", kind="issue", name="The flood")
    ferry.attempt("advantage", 1, aspect="The flood")
    ferry.do("world.hide", entry=entry)
    ferry.settle()
    assert (ferry.state.play.world[entry].hidden, ferry.holders("The flood")) == (True, [])


def test_a_point_owed_in_a_called_roll_is_not_paid_in_time_to_be_spent_on_it():
    ferry = Ferry(started=False)
    call(ferry, "Mara", "Oswin", skill="Fight", difficulty=2)
    ferry.dice.faces = dice(0) + dice(0)
    maras = ferry.do("call.answer", character="Mara")
    ferry.do("call.answer", character="Oswin")
    ferry.invoke("Captain", "Owes everyone", roll=maras)

    ferry.do("roll.ready", character="Oswin")
    assert ferry.fate_points("Mara") == (3,)
    ferry.do("roll.ready", character="Mara")
    assert ferry.fate_points("Mara") == (4,)


def test_a_new_game_session_leaves_the_pool_alone_in_a_contest_as_in_a_conflict():
    ferry = Ferry(started=False)
    race(ferry, "Captain")
    ferry.do("character.update", character="Captain", fate_points=0)
    ferry.do("session.start")
    assert ferry.fate_points("Captain") == (0,)


def test_a_contest_with_a_total_past_the_largest_rating_survives_a_snapshot():
    ferry = Ferry(started=False)
    race(ferry, "Captain")
    ferry.do("character.update", character="Mara", skills={"Fight": limits.NUMBER})
    ferry.dice.faces = dice(4)
    for name in ("Mara", "Captain"):
        ferry.do("contest.roll", character=name, skill="Fight")
    assert snapshots.read("fate", snapshots.dump(ferry.state)) == ferry.state
