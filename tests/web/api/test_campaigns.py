import pytest

from tests.api import Campaign
from tests.problems import problem

NEW = {"name": "The Road", "gm_name": "Gil"}


def test_the_server_is_healthy_once_its_database_answers(client_on_both):
    assert client_on_both.get("/healthz").status_code == 200


def test_a_new_campaign_seats_its_gm_with_the_default_settings(client):
    reply = client.post("/api/campaigns", json=NEW)
    founded = reply.json()
    headers = {"Authorization": f"Bearer {founded['token']}"}
    view = client.get(f"/api/campaigns/{founded['campaign']}", headers=headers).json()

    assert (reply.status_code, founded.keys()) == (201, {"campaign", "seat", "token", "invite"})
    assert view["seats"] == [{"id": founded["seat"], "name": "Gil", "role": "gm", "away": False}]
    assert view["ruleset"] == "pilgrims"
    assert view["settings"] == {
        "real_dice": False,
        "harm": "each",
        "negotiators_vote": True,
        "fair_needs": "majority",
        "ballots": "named",
        "consequences": True,
        "fate_point_bonus": True,
        "automatic_load": False,
        "contested_anytime": False,
        "wait_for_allies": False,
    }
    assert [view[key] for key in ("conflict", "roll", "last_roll", "concession")] == [None] * 4
    assert view["characters"] == view["waiting"] == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"name": " "}, "Name"),
        ({"gm_name": None}, "name"),
        ({"ruleset": "chess"}, "pilgrims"),
        ({"settings": {"harm": "none"}}, "shared"),
        ({"settings": {"harm": 3}}, "The setting “harm” must be true, false or"),
        ({"settings": {"preset": "core"}}, "“preset”"),
    ],
)
def test_a_campaign_that_makes_no_sense_is_refused_with_the_reason(client, change, named):
    reply = client.post("/api/campaigns", json=NEW | change)

    assert (problem(reply), named in reply.json()["detail"]) == ((422, "invalid"), True)


def test_an_invite_seats_a_player_or_a_spectator_but_never_a_gm(client):
    campaign = Campaign(client)
    invite = f"/api/invites/{campaign.invite}"
    reply = client.post(invite, json={"name": "Donna"})
    campaign.join("Watcher", "spectator")

    assert (reply.status_code, reply.json().keys()) == (201, {"campaign", "seat", "token"})
    assert [seat["role"] for seat in campaign.view()["seats"]] == ["gm", "player", "spectator"]
    assert problem(client.post(invite, json={"name": "Usurper", "role": "gm"})) == (422, "invalid")
    assert problem(client.post("/api/invites/unknown", json={"name": "Lost"})) == (404, "not_found")


def test_a_replaced_invite_ends_and_its_guests_stay(blockade):
    address = f"/api/campaigns/{blockade.id}/invite"
    assert problem(blockade.client.post(address, headers=blockade.headers("Donna"))) == (403, "gm_only")
    old, blockade.invite = (
        blockade.invite,
        blockade.client.post(address, headers=blockade.headers()).json()["invite"],
    )
    blockade.join("Gil")

    assert problem(blockade.client.post(f"/api/invites/{old}", json={"name": "Late"})) == (404, "not_found")
    assert len(blockade.view("Donna")["seats"]) == 5


@pytest.mark.parametrize("path", ["", "/events", "/ledger", "/rulings"])
def test_nothing_is_read_without_a_seat_in_this_campaign(blockade, client, path):
    elsewhere = Campaign(client)
    address = f"/api/campaigns/{blockade.id}{path}"

    for headers in ({}, {"Authorization": "Bearer"}, {"Authorization": "Bearer nope"}, elsewhere.headers()):
        assert problem(client.get(address, headers=headers)) == (401, "no_seat")
    assert problem(client.get(f"/api/campaigns/unknown{path}", headers=blockade.headers())) == (
        401,
        "no_seat",
    )


def test_a_seats_cookie_serves_as_well_as_its_token(blockade, client):
    client.post(f"/seat/{blockade.tokens['Donna']}")

    assert client.get(f"/api/campaigns/{blockade.id}").json() == blockade.view("Donna")


def test_a_new_token_ends_the_old_one_and_keeps_the_seat(blockade, client):
    def replace(seat, by):
        return client.post(f"/api/campaigns/{blockade.id}/seats/{seat}/token", headers=blockade.headers(by))

    assert problem(replace(blockade.seats["Donna"], "Donna")) == (403, "gm_only")
    assert problem(replace("unknown", "GM")) == (404, "not_found")
    reply = replace(blockade.seats["Donna"], "GM")
    assert reply.status_code == 201
    assert (
        problem(blockade.get(by="Donna"))
        == problem(blockade.send("chat.say", "Donna", text="Hi"))
        == (401, "no_seat")
    )

    blockade.tokens["Donna"] = reply.json()["token"]

    assert blockade.do("turn.pass", "Donna", character="Donna")


def test_a_removed_seat_is_shut_out(blockade):
    blockade.do("seat.remove", seat=blockade.seats["El"])

    assert problem(blockade.get(by="El")) == (401, "no_seat")


def test_a_past_view_is_the_last_whole_command_at_or_before_it(blockade):
    opening = blockade.view("Donna")
    passed = blockade.do("turn.pass", "Donna", character="Donna")["seq"]
    round_one = blockade.view("Donna")
    blockade.do("undo")

    assert passed > opening["seq"] + 1
    assert [blockade.view("Donna", at=seq) for seq in (opening["seq"], passed - 1)] == [opening] * 2
    assert blockade.view("Donna", at=passed) == round_one
    assert blockade.view("Donna", at=10**30) == blockade.view("Donna")


def test_the_past_is_shown_with_todays_right_to_secrets(blockade):
    then = blockade.do("character.create", name="Warden", stamina=9, visibility="hidden")["seq"]
    blockade.do("seat.hand_over", seat=blockade.seats["Frank"])
    blockade.join("Late")

    assert ["Warden" in blockade.get(by=by, at=then).text for by in ("GM", "Late", "Frank")] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("at", [-1, 0, "soon", "1.5"])
def test_there_is_no_view_of_a_time_that_never_was(blockade, at):
    assert problem(blockade.get(at=at)) == (422, "invalid")


def test_the_openapi_document_describes_every_command(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    described = [schemas[choice["$ref"].rpartition("/")[2]] for choice in schemas["Command"]["anyOf"]]

    assert {"roll.declare", "vote.cast", "undo"} <= {one["properties"]["type"]["const"] for one in described}
    assert [one["title"] for one in described if not one.get("description")] == []
