"""A program reads a sheet in the view, changes it, and sends it back."""

from unittest.mock import ANY

import pytest

from tests.api import blockade
from tests.ferry import crossing

NOT_THE_SHEET = {"id", "consequences", "condition", "full_defense", "fate_points", "visibility", "claimable"}


@pytest.fixture
def ferry(client):
    return crossing(client)


def read(campaign, name):
    return {
        key: value for key, value in campaign.character(name, by=name).items() if key not in NOT_THE_SHEET
    }


def send_back(campaign, name, sheet, by=None):
    return campaign.send("character.update", by or name, character=name, **sheet)


@pytest.mark.parametrize(("table", "name"), [(blockade, "El"), (crossing, "Mara")])
@pytest.mark.parametrize("by", ["GM", None], ids=["gm", "player"])
def test_a_sheet_sent_back_as_it_was_read_changes_nothing(client, table, name, by):
    campaign = table(client)

    seq = send_back(campaign, name, read(campaign, name), by).raise_for_status().json()["seq"]

    assert [one["type"] for one in campaign.get("/events", after=seq - 1).json()["events"]] == [
        "nothing_changed"
    ]


def test_an_aspect_and_a_stunt_renamed_by_id_stay_themselves(ferry):
    ferry.do("aspect.grant", aspect=read(ferry, "Mara")["aspects"][0]["id"], to="Mara")
    sheet = read(ferry, "Mara")
    sheet["aspects"][0]["name"], sheet["stunts"][0]["name"] = "Retired smuggler", "Old tricks"

    send_back(ferry, "Mara", sheet).raise_for_status()

    assert read(ferry, "Mara") == sheet
    assert sheet["aspects"][0]["free_invokes"] == 1


def test_an_advantage_on_a_character_does_not_become_part_of_the_sheet(ferry):
    ferry.do("aspect.add", name="Soaked", character="Mara")
    sheet = read(ferry, "Mara")

    send_back(ferry, "Mara", sheet | {"aspects": [*sheet["aspects"], "Owes Oswin"]}).raise_for_status()

    last = [(one["name"], one["kind"]) for one in read(ferry, "Mara")["aspects"][-2:]]
    assert last == [("Owes Oswin", "character"), ("Soaked", "situation")]
    assert len(read(ferry, "Mara")["aspects"]) == len(sheet["aspects"]) + 1


def test_tracks_that_were_sent_back_still_grow_with_their_skill(ferry):
    sheet = read(ferry, "Mara")
    sheet["skills"]["Will"] = 3

    send_back(ferry, "Mara", sheet).raise_for_status()

    assert read(ferry, "Mara")["tracks"][1] == {
        "name": "mental",
        "boxes": [1, 2, 3, 4],
        "lasting": False,
        "stamp": ANY,
    }


@pytest.mark.parametrize("field", ["tracks", "slots"])
def test_a_player_cannot_change_tracks_or_slots(ferry, field):
    assert send_back(ferry, "Mara", {field: read(ferry, "Mara")[field][1:]}).status_code == 403


def test_the_id_of_someone_elses_aspect_makes_a_new_one(ferry):
    theirs = read(ferry, "Oswin")["aspects"][0]

    send_back(ferry, "Mara", {"aspects": [theirs]}).raise_for_status()

    assert read(ferry, "Mara")["aspects"][0]["id"] != theirs["id"]


def test_a_spectators_character_sent_back_by_the_gm_is_still_theirs_on_their_return(client):
    campaign = blockade(client, start=False)
    campaign.do("seat.update", seat=campaign.seats["El"], role="spectator")

    campaign.do("character.update", character="El", seat=campaign.character("El")["seat"])
    campaign.do("seat.update", seat=campaign.seats["El"], role="player")

    assert campaign.character("El")["seat"] == campaign.seats["El"]


@pytest.mark.parametrize("table", [blockade, crossing])
def test_a_prepared_conflict_can_be_sent_back_as_it_was_read(client, table):
    campaign = table(client)
    first = campaign.view()["characters"][0]["id"]
    opening = {"initiator": first} if table is blockade else {"kind": "mental"}
    parties = [{"name": "Us", "characters": [first]}]
    campaign.do("conflict.prepare", objective="Cross", parties=parties, situation="The river", **opening)
    (prepared,) = campaign.view()["prepared"]

    fields = {key: value for key, value in prepared.items() if key != "id"}
    campaign.do("conflict.prepare", prepared=prepared["id"], **fields)

    assert campaign.view()["prepared"] == [prepared | opening]
