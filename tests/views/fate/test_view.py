import json

import pytest

from tests.archive import parsed, read
from tests.ferry import crossing, dice

ATTACK = {"character": "Mara", "action": "attack", "skill": "Fight", "target": "Captain Rusk"}


@pytest.fixture
def ferry(client):
    return crossing(client)


def aspect(ferry, owner, name):
    return next(one["id"] for one in ferry.character(owner)["aspects"] if one["name"] == name)


def test_a_sheet_in_the_view(ferry):
    mara = ferry.character("Mara", by="Oswin")

    assert (mara["refresh"], mara["fate_points"], mara["skills"]["Fight"]) == (3, 3, 4)
    assert mara["stress"] == {"physical": [False] * 3, "mental": [False] * 2}
    assert (mara["aspects"][0]["name"], mara["aspects"][0]["free_invokes"]) == (
        "Best smuggler on the Sound",
        0,
    )
    assert [one["name"] for one in ferry.view()["scene"]["aspects"]] == [
        "Fog like wet wool",
        "Cargo, badly lashed",
    ]


def test_accelerated_has_one_track(client):
    assert crossing(client, preset="accelerated").character("Mara")["stress"] == {"stress": [False] * 3}


def test_the_last_roll_is_set_when_the_dice_fall_and_follows_invokes(ferry):
    ferry.do("roll.declare", "Mara", **ATTACK, dice=dice(-2))
    assert ferry.view()["last_roll"] is None
    ferry.do("roll.oppose", character="Captain Rusk", skill="Fight", dice=dice(0))
    assert ferry.view("Oswin")["last_roll"]["shifts"] == -1
    knife = aspect(ferry, "Mara", "Never without a knife")
    ferry.do("roll.invoke", "Mara", character="Mara", aspect=knife, benefit="bonus")

    last = ferry.view("Oswin")["last_roll"]
    assert [(side["dice"], side["modifier"], side["total"]) for side in last["sides"]] == [
        (dice(-2), 6, 4),
        (dice(0), 3, 3),
    ]
    assert (last["shifts"], last["winner"]) == (1, ferry.ids("Mara"))


def test_real_dice_are_their_rollers_own_until_the_throw(ferry):
    ferry.do("roll.declare", "Mara", **ATTACK, dice=dice(3))

    assert [ferry.view(by)["roll"]["sides"][0].get("dice") for by in ("Mara", "Oswin", "GM")] == [
        dice(3),
        None,
        None,
    ]


def test_real_dice_stay_with_the_seat_that_typed_them_when_it_is_marked_away(ferry):
    ferry.do("roll.declare", "Mara", **ATTACK, dice=dice(3))

    ferry.do("seat.update", seat=ferry.seats["Mara"], away=True)

    assert [ferry.view(by)["roll"]["sides"][0].get("dice") for by in ("Mara", "GM")] == [dice(3), None]


def test_the_log_gives_an_invokers_own_total_first(ferry):
    ferry.do("roll.declare", "Mara", **ATTACK, dice=dice(3))
    ferry.do("roll.oppose", character="Captain Rusk", skill="Fight", dice=dice(-4))

    seq = ferry.do(
        "roll.invoke", character="Captain Rusk", aspect=aspect(ferry, "Captain Rusk", "The ferry is mine")
    )["seq"]

    mara, rusk = (side["total"] for side in ferry.view()["roll"]["sides"])
    assert mara > rusk >= 0
    assert f"Now +{rusk} against +{mara}." in ferry.get("/events", after=seq - 5).text


def test_a_veil_lets_through_only_what_has_come_into_play(ferry):
    ferry.do("roll.declare", "Mara", **ATTACK, dice=dice(3))
    ferry.do("roll.oppose", character="Captain Rusk", skill="Fight", dice=dice(0))
    ferry.do(
        "roll.invoke", character="Captain Rusk", aspect=aspect(ferry, "Captain Rusk", "The ferry is mine")
    )
    ferry.do("roll.ready", "Mara", character="Mara")
    ferry.do("roll.ready", character="Captain Rusk")
    ferry.do("harm.take", character="Captain Rusk", boxes=[2])

    captain = ferry.character("Captain Rusk", by="Mara")
    assert ([one["name"] for one in captain["aspects"]], captain["condition"]) == (
        ["The ferry is mine"],
        "worn",
    )
    assert not captain.keys() & {"skills", "stress", "stunts", "refresh", "tracks", "slots"}
    pages = ["", "/tools/scene", f"/cards/{captain['id']}"]
    seen = "".join(ferry.page(path, by="Mara").raise_for_status().text for path in pages)
    seen += ferry.get("/events", by="Mara", limit=1000).text + json.dumps(ferry.view("Mara"))
    assert "The ferry is mine" in seen
    assert "Paid twice" not in seen and "physical box 2" not in seen
    assert "physical box 2" in ferry.get("/events", limit=1000).text


def test_a_compel_on_someone_who_is_hidden_during_a_concession_goes_out_of_sight(ferry):
    pilot = ferry.do("character.create", name="Pilot")["id"]
    ferry.do("compel.offer", target=pilot, aspect=ferry.view()["scene"]["aspects"][0]["id"], text="Lost.")
    ferry.do("concession.offer", "Mara", character="Mara", to="Deckhand", terms="We go below.")
    assert len(ferry.view("Mara")["compels"]) == 1
    ferry.do("character.update", character=pilot, visibility="hidden")

    assert pilot not in json.dumps(ferry.view("Mara"))


def test_a_refusal_does_not_name_the_slots_of_a_hidden_character(ferry):
    slots = [{"severity": "unhatched", "absorbs": 4}]
    egg = ferry.do("character.create", name="Egg", visibility="hidden", slots=slots)["id"]
    hurt = [{"name": "Bruised", "severity": "slight"}]

    replies = [
        ferry.send("character.create", "Mara", name="Stray", consequences=hurt),
        ferry.client.post(
            f"/api/campaigns/{ferry.id}/characters/import",
            files={"file": b"Name,Aspects,Consequences\nStray,Lost,Bruised (slight)"},
            headers=ferry.headers("Mara"),
        ),
    ]

    for reply in replies:
        assert reply.status_code == 422
        assert reply.json()["detail"].count("one of: mild, moderate, severe.") == 1
    ferry.do("consequence.record", character=egg, name="Cracked", severity="unhatched")


def test_the_table_does_not_hear_of_stress_that_only_a_hidden_character_had(ferry):
    ferry.do("conflict.end")
    lurker = ferry.do("character.create", name="Lurker", visibility="hidden", stress={"mental": [True]})["id"]
    before = ferry.view()["seq"]

    ferry.do("rest", characters=[lurker])

    assert ferry.get("/events", by="Mara", after=before).json()["events"] == []
    assert "Stress clears for Lurker." in ferry.get("/events", after=before).text


def test_the_ledger_names_the_pool(ferry):
    ferry.do("character.adjust", character="Deckhand", fate_points=3)
    last = ferry.get("/ledger").json()["transfers"][-1]

    assert (last["from"], last["to"], last["amount"]) == ("bank", "pool", 3)


@pytest.mark.parametrize(("by", "reason"), [("GM", "the lurker's bribe"), ("Mara", "the GM's call")])
def test_only_the_gms_ledger_says_why_a_hidden_character_drew_on_the_pool(ferry, by, reason):
    ferry.do("character.create", name="Lurker", visibility="hidden")
    ferry.do("character.adjust", character="Lurker", fate_points=-1, reason="the lurker's bribe")

    assert ferry.get("/ledger", by).json()["transfers"][-1]["reason"] == reason
    assert reason in read(ferry, "/ledger", by).text()
    assert reason in ferry.page("/archive/ledger.csv", by).text


def barred(ferry, by):
    """Why each of the Turn's buttons cannot be pressed."""
    buttons = parsed(ferry.page(by=by).text).all(".other-turns button")
    return {one.text(): one.attributes["title"] for one in buttons if "aria-disabled" in one.attributes}


def test_move_says_what_is_lacking_and_who_can_mend_it(ferry):
    first, *others = ferry.view()["scene"]["zones"]
    ferry.do("zone.place", character="Mara", zone=first["id"])
    for zone in others:
        ferry.do("zone.remove", zone=zone["id"])
    assert barred(ferry, "Mara") == {
        "Move": f"Mara is in {first['name']}, the only zone. Ask the GM to add one."
    }

    ferry.do("zone.remove", zone=first["id"])
    ferry.do("turn.pass", character="Mara")

    assert barred(ferry, "GM")["Move"] == "The scene has no zones. Add one under Board."


def test_teamwork_says_whether_a_skill_or_an_ally_is_lacking(ferry):
    ferry.do("character.update", character="Mara", skills={})
    assert barred(ferry, "Mara") == {"Teamwork": "Mara has no skill at +1 or more to help with."}

    for ally in ("Oswin", "Tamsin"):
        ferry.do("conflict.remove", character=ally)

    assert barred(ferry, "Mara") == {"Teamwork": "Mara has no ally here to help."}


def test_only_an_advantage_needs_a_name(ferry):
    moves = ferry.view("Mara")["moves"]

    assert {move["command"]["action"] for move in moves if "aspect" in move["needs"]} == {"advantage"}


def test_the_lists_are_for_the_gm(ferry):
    replies = [ferry.page("/tools/lists"), ferry.page("/tools/lists", by="Mara"), ferry.page("/tools/other")]

    assert [reply.status_code for reply in replies] == [200, 403, 404]


def test_the_home_page_credits_evil_hat(client):
    assert "Evil Hat Productions" in client.get("/").text
