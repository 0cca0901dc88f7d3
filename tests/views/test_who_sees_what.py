import json

import pytest


def test_an_open_sheet_is_everyones_to_read_but_for_the_gms_notes(blockade):
    blockade.do("character.update", by="GM", character="El", notes="Afraid of bees", gm_notes="Cursed")

    el = blockade.shown("El")
    assert (el["stamina"], el["items"][0]["name"], el["notes"]) == (5, "Walking stick", "Afraid of bees")
    assert "gm_notes" not in blockade.shown("El", by="El")
    assert blockade.shown("El", by="GM")["gm_notes"] == "Cursed"


def test_a_veil_leaves_the_name_consequences_fate_points_and_a_rough_state(blockade):
    blockade.wound("Follower 1", "Split bark")

    seen = blockade.shown("Follower 1", by="Donna")
    assert (seen["fate_points"], seen["consequences"][0]["name"]) == (1, "Split bark")
    assert seen.keys().isdisjoint({"stamina", "max_stamina", "traits", "items", "slots", "notes", "gm_notes"})
    assert blockade.shown("Follower 1", by="GM")["stamina"] == 6


@pytest.mark.parametrize(("stamina", "condition"), [(4, "fresh"), (3, "worn"), (1, "worn"), (0, "spent")])
def test_the_rough_state(blockade, stamina, condition):
    blockade.set_stamina("Follower 1", stamina)

    assert blockade.shown("Follower 1")["condition"] == condition


def test_what_a_veiled_character_uses_in_a_roll_is_seen(blockade):
    assert "Quarterstaff" not in blockade.page()

    blockade.build_the_roll()

    assert "Quarterstaff" in blockade.page()


def test_a_hidden_character_is_not_there_until_it_enters(blockade):
    before = blockade.view(), blockade.page()
    blockade.create("Warden", visibility="hidden")
    assert (blockade.view() | {"seq": before[0]["seq"]}, blockade.page(), blockade.told()) == (*before, [])

    blockade.add("Warden", "Followers")

    assert blockade.shown("Warden")["visibility"] == "veiled"


def test_someone_who_leaves_and_is_hidden_leaves_no_trace_in_the_roll(blockade):
    blockade.create("Warden", stamina=20, traits=[{"name": "Roots", "grade": 2}])
    blockade.add("Warden", "Followers")
    blockade.pass_turn()
    blockade.do("turn.help", character="Warden", helps="Follower 1", trait="Roots")
    blockade.declare("Donna", target="Warden")
    blockade.decline("Warden")
    blockade.oppose("Follower 1")
    blockade.remove("Warden")
    blockade.do("character.update", character="Warden", visibility="hidden", name="The Prince")

    for _ in ("before the throw", "after it"):
        seen = json.dumps(blockade.view("Donna")) + blockade.page("Donna")
        assert "Roots" in seen
        assert blockade.id("The Prince") not in seen and "The Prince" not in seen
        if blockade.roll:
            blockade.throw(3, 3, 3, 3)


def test_everyone_sees_who_has_voted_and_only_the_voter_how_until_it_closes(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.cast("Donna", "frivolous")

    assert blockade.view("GM")["concession"]["voted"] == ["donna"]
    assert "frivolous" not in json.dumps(blockade.view("GM")["concession"])
    assert blockade.view("Donna")["concession"]["own_ballot"] == "frivolous"

    blockade.vote(fair=3)

    assert {"seat": "donna", "name": "Donna", "verdict": "frivolous"} in blockade.view()["concession"][
        "ballots"
    ]


def test_a_concession_hides_other_waits(blockade):
    blockade.declare("Donna")
    blockade.offer("El", to="Follower 2")

    assert blockade.view()["waiting"] == [
        {"seat": "gm", "character": blockade.id("Follower 2"), "for": "answer"}
    ]


def test_a_spectator_has_no_moves_and_a_player_none_for_anothers_character(blockade):
    blockade.build_the_roll()

    assert blockade.view("Watcher")["moves"] == []
    assert {move["command"].get("character") for move in blockade.view("Frank")["moves"]} <= {
        blockade.id("Frank"),
        None,
    }


def test_a_move_that_is_not_allowed_yet_stays_with_its_reason(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.vote(unfair=4)
    blockade.narrate("El")

    (offer,) = (
        move for move in blockade.view("El")["moves"] if move["command"]["type"] == "concession.offer"
    )
    assert offer["reason"] == "Someone must take a consequence before El can offer again."


def test_the_page_warns_of_the_last_stamina_before_the_throw(blockade):
    blockade.set_stamina("Donna", 1)
    blockade.declare("Donna")

    assert "last Stamina" in blockade.page("Donna")


def test_the_gm_is_offered_the_scars_that_nobody_added_then_an_ending_and_a_scar_to_give(blockade):
    def offered():
        return [move["command"] for move in blockade.view("GM")["moves"] if not move["reason"]]

    blockade.declare("Donna", violent=True)
    blockade.join("El")
    blockade.oppose("Follower 1")
    frail = blockade.sheet("El").traits[1].id
    assert {"type": "roll.justify", "character": blockade.id("El"), "trait": frail} in offered()

    blockade.throw(6, 6, 1, 1)

    assert {"type": "conflict.end", "winner": "Pilgrims"} in offered()
    assert {"type": "scar.give", "character": blockade.id("Follower 1")} in offered()
