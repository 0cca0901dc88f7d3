"""What a server open to strangers refuses, and how."""

from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from starlette.testclient import WebSocketDenialResponse
from starlette.websockets import WebSocketDisconnect

from app.config import Config
from app.main import create_app
from tests.api import Campaign

NEW = {"name": "The Road", "gm_name": "Sam"}


@pytest.fixture
def configured(tmp_path):
    with ExitStack() as stack:

        def configured(**settings):
            app = create_app(Config(database_url=f"sqlite:///{tmp_path}/concede.db", **settings))
            return stack.enter_context(TestClient(app, follow_redirects=False))

        yield configured


@pytest.fixture
def limited(configured, monkeypatch):
    """With rate limits, and their clock stopped, so that a slow machine cannot outlast a window."""

    class Clock:
        now = 2e9

        def time(self):
            return self.now

    clock = Clock()
    monkeypatch.setattr("limits.storage.memory.time", clock)
    monkeypatch.setattr("app.web.throttle.time", clock)
    client = configured()
    client.clock = clock
    return client


@pytest.fixture
def export(client):
    return Campaign(client).get("/export").content


def ways_to_found(client, export, passphrase=None):
    form = {"passphrase": passphrase} if passphrase else {}
    headers = {"Concede-Passphrase": passphrase.encode()} if passphrase else {}
    file = {"file": export}
    return [
        client.post("/api/campaigns", json=NEW, headers=headers),
        client.post("/", data=NEW | form),
        client.post("/examples/pilgrims", data=form),
        client.post("/api/campaigns/import", files=file, headers=headers),
        client.post("/import", files=file, data=form),
    ]


def waits(replies):
    return {(reply.status_code, reply.headers.get("Retry-After")) for reply in replies}


def test_an_address_makes_sixty_campaigns_an_hour(limited, export):
    for _ in range(60):
        Campaign(limited)

    assert waits(ways_to_found(limited, export)) == {(429, "3600")}
    assert limited.post("/api/campaigns", json=NEW).json()["detail"].endswith("Try again in 60 minutes.")
    limited.clock.now += 3600
    Campaign(limited)


def test_an_ipv6_household_is_one_address(limited):
    def founding_from(address):
        return TestClient(limited.app, client=(address, 1)).post("/api/campaigns", json={}).status_code

    assert {founding_from(f"2001:db8::{number}") for number in range(60)} == {422}

    assert founding_from("2001:db8::ffff") == 429
    assert founding_from("2001:db8:0:1::1") == 422


def test_an_address_tries_to_join_120_times_a_minute(limited):
    table, name = Campaign(limited), {"name": "El"}
    assert {limited.post("/api/invites/wrong", json=name).status_code for _ in range(120)} == {404}

    tries = [
        limited.post(f"/api/invites/{table.invite}", json=name),
        limited.post(f"/join/{table.invite}", data=name),
        limited.post(f"/seat/{table.tokens['GM']}"),
    ]

    assert waits(tries) == {(429, "60")}


def test_a_seat_that_floods_the_table_holds_up_only_itself(limited):
    table = Campaign(limited)
    table.join("El")
    assert {table.send("chat.say", by="El").status_code for _ in range(600)} == {422}
    seq = table.view()["seq"]

    reply = table.send("chat.say", by="El", text="Again")

    assert waits([reply, limited.post(f"/c/{table.id}/commands", headers=table.headers("El"))]) == {
        (429, "60")
    }
    assert reply.json()["code"] == "too_fast"
    assert table.view("El")["seq"] == seq
    table.do("chat.say", text="Enough")


def open_socket(table, path="/api/campaigns/{}/ws"):
    return table.client.websocket_connect(path.format(table.id), headers=table.headers())


@pytest.mark.parametrize("path", ["/api/campaigns/{}/ws", "/c/{}/ws"])
def test_a_seat_connects_120_times_a_minute(limited, path):
    table = Campaign(limited)
    for _ in range(120):
        with open_socket(table) as socket:
            socket.receive_json()

    with pytest.raises(WebSocketDenialResponse) as refusal, open_socket(table, path):
        pass

    assert waits([refusal.value]) == {(429, "60")}


def test_a_seat_has_fifty_sockets_at_once(limited):
    table = Campaign(limited)
    with ExitStack() as sockets:
        for _ in range(50):
            sockets.enter_context(open_socket(table))
        with pytest.raises(WebSocketDenialResponse) as refusal, open_socket(table):
            pass
        assert refusal.value.status_code == 429

    with open_socket(table) as socket:
        assert socket.receive_json()["seq"]


def test_rate_limits_can_be_lifted(configured, monkeypatch):
    monkeypatch.setenv("CONCEDE_RATE_LIMITS", "off")
    client = configured()

    assert {client.post("/api/campaigns", json={}).status_code for _ in range(61)} == {422}


def test_making_a_campaign_needs_the_passphrase_and_joining_does_not(configured, export):
    client = configured(passphrase="Sésame, ouvre-toi")

    for guess, why in ((None, "needs its passphrase"), ("Open sesame", "That is not this server")):
        for reply in ways_to_found(client, export, guess):
            assert reply.status_code == 403
            assert why in reply.text
    assert 'value="The Road"' in client.post("/", data=NEW).text
    assert 'name="passphrase"' in client.get("/").text
    assert 'name="passphrase"' in client.get("/import").text

    made = ways_to_found(client, export, "Sésame, ouvre-toi")
    assert all(reply.status_code < 400 for reply in made)
    assert client.post(f"/api/invites/{made[0].json()['invite']}", json={"name": "El"}).status_code == 201


def test_a_server_without_a_passphrase_asks_for_none(client):
    assert "passphrase" not in client.get("/").text


@pytest.mark.parametrize(
    "origin", ["https://elsewhere.example", "null", "http://testserver:81", "https://play.exam", "https:"]
)
def test_another_site_cannot_use_a_cookie(configured, origin):
    client = configured(public_url="https://play.example")
    table = Campaign(client)
    client.post(f"/seat/{table.tokens['GM']}", headers={"Origin": "http://testserver"})
    seq, headers, say = table.view()["seq"], {"Origin": origin}, {"type": "chat.say", "text": "Boo"}

    replies = [
        client.post(f"/api/campaigns/{table.id}/commands", json=say, headers=headers),
        client.post(f"/c/{table.id}/invite", headers=headers),
        client.post(f"/join/{table.invite}", data={"name": "Mole", "another": "true"}, headers=headers),
        client.post(f"/seat/{table.tokens['GM']}", headers=headers),
        client.post("/", data=NEW, headers=headers),
    ]
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(f"/c/{table.id}/ws", headers=headers):
        pass

    assert {reply.status_code for reply in replies} == {403}
    assert table.view()["seq"] == seq
    for own in ("http://testserver", "https://play.example"):
        assert client.post(
            f"/api/campaigns/{table.id}/commands", json=say, headers={"Origin": own}
        ).is_success


def test_a_tunnel_that_names_its_host_needs_no_setting(client):
    table, tunnel = Campaign(client), {"X-Forwarded-Host": "abc.tunnel.example", "X-Forwarded-Proto": "https"}

    seated = client.post(
        f"/seat/{table.tokens['GM']}",
        headers=tunnel | {"Origin": "https://abc.tunnel.example"},
        follow_redirects=False,
    )

    assert "Secure" in seated.headers["Set-Cookie"]
    invite = client.get(f"/c/{table.id}/invite", headers=tunnel | table.headers())
    assert f"https://abc.tunnel.example/join/{table.invite}" in invite.text


@pytest.mark.parametrize(
    "given",
    [
        {"public_url": "HTTPS://Play.Example:443/games/"},
        {"public_url": "https://play.example", "root_path": "games"},
    ],
)
def test_the_public_url_and_the_sub_path_fill_each_other_in(given):
    config = Config(database_url="sqlite:///unused.db", **given)

    assert (config.public_url, config.root_path) == ("https://play.example/games", "/games")


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/campaigns/none", "/static/1/css/all.css"])
def test_every_kind_of_reply_has_the_security_headers(client, path):
    headers = client.get(path).headers

    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "strict-origin"
    assert headers["X-Frame-Options"] == "SAMEORIGIN"
