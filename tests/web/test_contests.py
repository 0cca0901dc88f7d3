"""A contest and an attack on several, through the log: in files, the archive, the stream and blanking."""

import json

import pytest

from tests.campaign_files import all_that_is_seen, exported, imported
from tests.ferry import crossing, dice


@pytest.fixture
def chase(client):
    """Mara, with Fight +4, has rolled +6. Captain Rusk, with +3, has yet to roll."""
    ferry = crossing(client)
    ferry.do("conflict.end")
    ferry.do("session.start")
    parties = [{"name": "Hares", "characters": ferry.ids(["Mara"])}]
    parties += [{"name": "Hounds", "characters": ferry.ids(["Captain Rusk"])}]
    ferry.do("contest.start", objective="Reach the <b>bridge</b>", parties=parties, victories=2)
    ferry.do("contest.roll", "Mara", character="Mara", skill="Fight", dice=dice(2))
    return ferry


def finish(chase):
    chase.do("contest.roll", character="Captain Rusk", skill="Fight", dice=dice(0))
    for name in ("Mara", "Captain Rusk"):
        chase.do("roll.ready", character=name)


def seq_of(game, type):
    return [one["seq"] for one in game.get("/events", limit=1000).json()["events"] if one["type"] == type][-1]


def test_real_dice_are_their_rollers_secret_until_every_side_has_rolled(chase):
    own, gms = (chase.view(name)["roll"]["sides"][0].get("dice") for name in ("Mara", "GM"))
    events = [event for command in json.loads(exported(chase))["commands"] for event in command["events"]]
    (opened,) = (event["data"] for event in events if event["type"] == "fate.roll_opened")

    assert (own, gms, opened["sides"][0]["dice"]) == ([1, 1, 0, 0], None, None)
    assert (
        "#die-plus"
        not in chase.page("/stream").text.partition('class="card race"')[2].partition("</article>")[0]
    )


def test_a_file_brings_back_a_contest_in_mid_exchange_and_an_attack_in_mid_defense(client, chase):
    chase.do("contest.roll", character="Captain Rusk", skill="Fight", dice=dice(0))
    assert all_that_is_seen(imported(client, exported(chase))) == all_that_is_seen(chase)

    chase.do("contest.escalate")
    chase.do("roll.spread", character="Mara", skill="Fight", dice=dice(1))
    chase.do("roll.split", character="Mara", shares={chase.ids("Captain Rusk"): 5})
    assert all_that_is_seen(imported(client, exported(chase))) == all_that_is_seen(chase)


def test_the_stream_the_replay_and_the_recap_tell_it(chase):
    finish(chase)

    replay = chase.page(f"/archive/replay/{seq_of(chase, 'fate.exchange_thrown')}", "Oswin").text
    recap = chase.page(f"/archive/sessions/{seq_of(chase, 'session.started')}", "Oswin").text
    assert "So far: two victories for Hares" in replay
    assert "Turn it into a conflict" not in replay
    assert 'aria-label="2 of 2 victories"' in chase.page("/stream").text
    assert "goes to Hares: Hares 2, Hounds 0." in recap
    assert "<b>bridge" not in replay + recap


def test_its_objective_and_a_sides_name_can_be_blanked(client, chase):
    finish(chase)

    body = {"seq": seq_of(chase, "fate.contest_started"), "texts": ["Reach the <b>bridge</b>", "Hares"]}
    client.post(f"/api/campaigns/{chase.id}/blank", json=body, headers=chase.headers()).raise_for_status()

    seen = json.dumps(all_that_is_seen(chase))
    assert ("bridge" in seen, "Hares" in seen) == (False, False)
    assert sorted(chase.view()["contest"]["victories"].values()) == [0, 2]


def test_the_form_gives_each_party_its_own_difficulty(client, chase):
    chase.do("contest.end")
    form = {"command": '{"type": "contest.start"}', "objective": "Climb", "difficulty": "2", "situation": ""}
    form |= {f"side-{who}": str(place) for place, who in enumerate(chase.ids(["Mara", "Oswin"]))}
    form |= {
        "party-0": "North face",
        "party-0.difficulty": "4",
        "party-1": "Stairs",
        "party-1.difficulty": "",
    }

    client.post(f"/c/{chase.id}/setup", data=form, headers=chase.headers()).raise_for_status()

    assert [party["difficulty"] for party in chase.view()["contest"]["parties"]] == [4, 2]
