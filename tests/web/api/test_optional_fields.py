"""What a client may leave out, or send where it has no bearing."""

import pytest

from tests.api import Campaign
from tests.problems import problem


def test_null_is_an_optional_field_left_out(blockade):
    roll = {"character": "Donna", "stakes": "Climb", "contested": False}
    blockade.do("roll.declare", **roll, violent=None, prayer=None, target=None)
    blockade.do("roll.push", character="Donna", times=None)
    blockade.do(
        "character.create", name="Mule", stamina=4, items=[{"name": "Pack", "load": 2, "stowed": None}]
    )

    assert [side["modifier"] for side in blockade.view()["roll"]["sides"]] == [1]
    assert blockade.character("Mule")["items"][0]["stowed"] is False


def test_a_campaign_takes_null_for_its_defaults(client):
    body = {"name": "The Road", "gm_name": "Gil", "ruleset": None, "settings": None}

    assert client.post("/api/campaigns", json=body).status_code == 201
    assert Campaign(client, harm=None).view()["settings"]["harm"] == "each"


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({"stamina": None}, "Stamina is needed."),
        ({"stamina": 4, "traits": [None]}, "The first Trait must be an object."),
        ({"stamina": "4", "items": [{"name": "Pack", "stowed": None}]}, "Stamina must be a whole number."),
    ],
)
def test_null_excuses_nothing_else(blockade, fields, detail):
    reply = blockade.send("character.create", name="Mule", **fields)

    assert (problem(reply), reply.json()["detail"]) == ((422, "invalid"), detail)


def test_a_fate_campaign_accepts_the_harm_setting_and_does_not_keep_it(client):
    assert (
        Campaign(client, "fate", harm="shared").view()["settings"]
        == Campaign(client, "fate").view()["settings"]
    )
