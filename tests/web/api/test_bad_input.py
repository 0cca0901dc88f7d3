"""Whatever is sent, the answer is a sentence, never a 500, and alike on both databases."""

import json

import pytest

from app.rules.rulesets import RULESETS
from app.views.rulesets import VIEWS
from tests import api, roads
from tests.bots import Bots, OverHttp
from tests.problems import problem

BODIES = {
    "empty": b"",
    "cut short": b'{"type": "chat.say", "te',
    "not an object": b'["chat.say"]',
    "a form": b"type=chat.say&text=Hi",
    "no type": b'{"text": "Hi"}',
    "a list for a type": b'{"type": ["chat.say"]}',
    "a field too many": b'{"type": "chat.say", "text": "Hi", "colour": "red"}',
    "not UTF-8": b'{"type": "chat.say", "text": "caf\xe9"}',
    "UTF-16": '{"type": "chat.say", "text": "Hi"}'.encode("utf-16"),
    "NUL": rb'{"type": "chat.say", "text": "a\u0000", "name": "a\u0000"}',
    "a lone surrogate": rb'{"type": "chat.say", "text": "\ud800"}',
    "a lone surrogate for a field": rb'{"type": "chat.say", "\udc00": 1}',
    "deep": b'{"type": "chat.say", "text": ' + b"[" * 100_000 + b"]" * 100_000 + b"}",
    "a number of 100,000 digits": b'{"type": "undo", "step": ' + b"9" * 100_000 + b"}",
    "NaN": b'{"type": "undo", "step": NaN}',
    "true for a number": b'{"type": "undo", "step": true}',
    "thousands of fields": json.dumps({"type": "undo"} | {f"f{n}": n for n in range(20_000)}).encode(),
}
ODD_VALUES = [None, True, -1, 2**31, 10**40, 1.5, "", "a\x00", "\ud800", "x" * 121, [], [None], {"": {}}]


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_malformed_body_is_refused_on_every_route_of_play(client, body):
    campaign = api.Campaign(client)
    before = campaign.view()

    for address in (
        f"/api/campaigns/{campaign.id}/commands",
        "/api/campaigns",
        f"/api/invites/{campaign.invite}",
    ):
        assert problem(client.post(address, content=body, headers=campaign.headers()))[0] == 422
    assert campaign.view() == before


def test_a_body_with_no_stated_length_is_cut_off_at_the_limit(client):
    chunks = (b" " * 2**16 for _ in range(20))

    assert problem(client.post("/api/campaigns", content=chunks)) == (413, "too_large")


def test_both_databases_keep_awkward_text_whole_and_refuse_the_same(client_on_both):
    campaign = api.Campaign(client_on_both)
    awkward = "🐺 זאב 100% _a_ \\ '; -- <b> \x01\uffff\r\n end"
    said = campaign.do("chat.say", text=awkward, key="100% 'quoted' \\")

    assert campaign.get("/events", after=said["seq"] - 1).json()["events"][0]["text"] == f"GM: {awkward}"
    assert problem(campaign.send("chat.say", text="a\x00")) == (422, "invalid")
    assert problem(campaign.send("undo", seq=2**31)) == (422, "invalid")


@pytest.mark.parametrize("ruleset", VIEWS)
def test_an_odd_value_in_any_field_of_any_command_is_refused_or_leaves_a_game_that_loads(client, ruleset):
    """Each command starts from a real one, where bots gave it, so that an odd value gets past the door."""
    bots = Bots(OverHttp(client, ruleset))
    table, real = bots.table, {given.command["type"]: given.command for given in bots.play(40)}
    anyone = table.view()["characters"][0]["id"]
    for type, command in RULESETS[ruleset].commands.items():
        needed = {name: "x" for name, field in command.model_fields.items() if field.is_required()}
        base = needed | real.get(type, {}) | ({"character": anyone} if "character" in needed else {})
        base.pop("step", None)
        for field in sorted(command.model_fields.keys() - {"type", "step"}):
            for value in bots.chance.sample(ODD_VALUES, 3):
                body = json.dumps(base | {"type": type, field: value})
                reply = client.post(
                    f"/api/campaigns/{table.id}/commands", content=body, headers=table.headers()
                )
                assert reply.status_code == 200 or problem(reply)[0] in (403, 404, 409, 422), body

    assert table.view(at=table.view()["seq"]) == table.view()


@pytest.mark.parametrize(
    "odd", ["%00", "%ED%A0%80", "%FF", "9" * 30, "-1", "x" * 300], ids=lambda odd: odd[:9]
)
def test_an_odd_part_of_any_address_is_never_a_500(client_on_both, odd):
    campaign = api.blockade(client_on_both)
    signposts = {name: options[:1] for name, options in roads.signposts(campaign, "GM", ["the"]).items()}
    for road in roads.roads(client_on_both.app):
        names = [name for name in [*road.in_path, *road.query] if road.method != "WS"]
        for name in names:
            for address in roads.addresses(road, signposts | {name: ["ODD"]}):
                if "ODD" in address:
                    reply = client_on_both.request(
                        road.method, address.replace("ODD", odd), headers=campaign.headers()
                    )
                    assert reply.status_code < 500, address
