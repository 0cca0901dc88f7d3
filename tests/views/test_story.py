"""The log reads as a story with the sums on show, and tells the table only what it may know."""

import re

import pytest


def says(lines, *words):
    """Whether one line has all these words, in this order."""
    return any(re.search(".*".join(map(re.escape, words)), line) for line in lines)


def test_a_throw_shows_its_sums_its_winner_and_its_harm(blockade):
    blockade.build_the_roll(violent=True)
    blockade.throw(6, 4, 3, 3)

    assert says(blockade.told(), "15", "6 + 4", "+5", "12", "3 + 3", "+6", "Pilgrims", "Effectiveness 3")
    assert says(blockade.told(), "Follower 1 takes 3 harm")
    assert says(blockade.told(gm=True), "Follower 1", "leaving 2 Stamina")
    assert not says(blockade.told(), "leaving")


def test_real_dice_are_marked_so(blockade):
    blockade.do("campaign.update", settings={"real_dice": True})
    blockade.declare("Donna", contested=False)
    blockade.do("roll.ready", character="Donna", dice=[6, 4])

    assert says(blockade.told(), "6 + 4, real dice")


def test_the_log_says_when_the_gm_moves_for_a_player(blockade):
    blockade.do("turn.pass", by="GM", character="Donna")
    assert says(blockade.told(), "Donna passes", "GM")

    blockade.pass_turn()

    assert not says(blockade.told(), "GM")


@pytest.mark.parametrize("change", [{"stamina": 2}, {"name": "Dee"}, {"notes": "Tired."}, {"retired": True}])
@pytest.mark.parametrize("by", ["GM", "Donna"])
def test_the_log_says_when_the_gm_edits_a_players_sheet(blockade, by, change):
    blockade.do("conflict.end")
    blockade.do("character.update", by=by, character="Donna", **change)

    assert says(blockade.told(), "Donna", "Edited by the GM") == (by == "GM")


def test_a_second_gm_is_credited_with_their_own_edit(blockade):
    blockade.do("seat.update", by="GM", seat="frank", role="gm")

    blockade.do("character.update", by="Frank", character="Donna", stamina=2)

    assert says(blockade.told(), "Edited by the GM, Frank.")


def test_the_table_hears_who_edited_a_sheet_when_the_gms_notes_change_too(blockade):
    blockade.do("character.update", by="GM", character="Donna", gm_notes="Cursed.", stamina=2)

    assert blockade.told() == ["Donna's sheet: Stamina 9/9 → 2/9. (Edited by the GM.)"]


@pytest.mark.parametrize(("name", "change"), [("Follower 1", {"stamina": 2}), ("Donna", {"fate_points": 9})])
def test_what_only_the_gm_could_have_changed_needs_no_credit(blockade, name, change):
    blockade.do("character.update", by="GM", character=name, **change)

    assert not says(blockade.told(gm=True), "Edited by")


def test_a_sheet_changed_as_it_is_given_to_a_player_is_named_once(blockade):
    blockade.do("character.update", by="GM", character="Follower 1", seat="donna", stamina=2)

    assert " ".join(blockade.told(gm=True)).count("Follower 1's sheet:") == 1
    assert "Follower 1's consequence slots: mild, moderate and severe." in blockade.told(gm=True)


def test_the_close_of_a_vote_names_each_ballot_who_had_not_voted_and_the_gms_ruling(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.cast("Donna", "fair")
    assert blockade.told(gm=True) == ["Donna has voted."]
    blockade.cast("Frank", "unfair")

    blockade.do("vote.close", verdict="fair")

    assert says(blockade.told(), "level", "Donna: fair", "Frank: unfair", "without GM and El")
    assert says(blockade.told(), "The GM rules the offer fair")
    assert says(blockade.told(), "1 fate point from Follower 1 to El")


def test_a_later_offer_is_told_with_its_consequence(blockade):
    blockade.wound("Donna", "Broken arm")
    blockade.offer("El", to="Follower 1", terms="We yield.", consequence="Broken arm")

    assert says(blockade.told(), "El offers Follower 1", "Broken arm", "We yield.")


def test_an_effect_is_announced_when_it_runs_out_and_an_encounter_to_the_gm_alone(blockade):
    blockade.pass_turn()
    blockade.do("effect.add", name="Smoke", rounds=1)
    blockade.do("encounter.set", every=1)
    blockade.finish_round()

    assert says(blockade.told(), "Smoke runs out")
    assert says(blockade.told(gm=True), "Encounter") and not says(blockade.told(), "Encounter")


def test_a_veiled_characters_items_are_not_named_outside_a_roll(blockade):
    blockade.pass_until("Follower 1")
    blockade.do("turn.use", character="Follower 1", item="Quarterstaff", text="It bars the way.")

    assert says(blockade.told(), "Follower 1 uses an item", "It bars the way.")


def test_an_undo_names_what_it_takes_back(blockade):
    blockade.declare("Donna")
    blockade.do("roll.push", character="Donna")
    assert blockade.view("GM")["undo"]["text"] == "Donna's push"

    blockade.undo()

    assert says(blockade.told(), "takes back Donna's push")


def test_the_table_does_not_hear_of_a_secret_being_undone(blockade):
    blockade.create("Warden", visibility="hidden")
    blockade.undo()

    assert (blockade.told(), says(blockade.told(gm=True), "Warden")) == ([], True)


def test_a_name_given_while_hiding_someone_is_not_told_even_when_undone(blockade):
    blockade.create("Carter")
    blockade.do("character.update", character="Carter", visibility="hidden", name="The Prince")
    assert not says(blockade.told(), "Prince")

    blockade.undo()

    assert says(blockade.told(), "Carter") and not says(blockade.told(), "Prince")


def test_loose_dice_show_their_working(blockade):
    blockade.dice.faces = [3, 5]
    blockade.do("chat.say", by="Watcher", text="/roll 2d6-1")

    assert says(blockade.told(), "Watcher rolls 2d6-1", "3", "5", "−1", "= 7")


def test_loose_dice_show_what_was_dropped_and_multiplied(blockade):
    blockade.dice.faces = [3, 5]
    blockade.do("chat.say", by="Watcher", text="/roll 2d6kh1 x 10 + 2")

    assert says(blockade.told(), "5×10 +2 (dropping 3) = 52")
