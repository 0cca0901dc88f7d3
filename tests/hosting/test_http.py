"""HTTP as monitors, proxies and long-used browsers speak it."""

import pytest
from websockets.sync.client import connect

from app.campaigns import tokens
from tests.api import Campaign


@pytest.mark.parametrize("path", ["/healthz", "/", "/join/{invite}", "/c/{id}", "/api/campaigns/{id}", "/no"])
def test_head_is_answered_as_get_is_with_no_body(http, path):
    campaign = Campaign(http)
    address, headers = path.format(**vars(campaign)), campaign.headers() | {"Accept-Encoding": "identity"}

    head, get = http.head(address, headers=headers), http.get(address, headers=headers)

    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["Content-Length"] == get.headers["Content-Length"] != "0"


def test_a_socket_opens_with_as_many_cookies_as_a_browser_keeps(server, http):
    campaign = Campaign(http)
    others = [f"concede-{tokens.new_id()}={'.'.join([tokens.new_secret()] * 4)}" for _ in range(179)]
    cookies = "; ".join([*others, f"concede-{campaign.id}={campaign.tokens['GM']}"])
    url = f"ws://127.0.0.1:{server.port}/api/campaigns/{campaign.id}/ws"

    with connect(url, additional_headers={"Cookie": cookies}, proxy=None) as socket:
        assert "seq" in socket.recv(60)


def test_the_oldest_examples_make_room_and_a_real_campaign_keeps_its_seats(client):
    campaign = Campaign(client)
    campaign.join("Ana")
    for token in campaign.tokens.values():
        client.post(f"/seat/{token}").raise_for_status()

    tables = []
    for _ in range(56):
        started = client.post("/examples/pilgrims", follow_redirects=False)
        tables.append(started.headers["Location"].removesuffix("/together"))
        if len(tables) == 1:
            client.get(tables[0]).raise_for_status()  # which renews its cookie

    assert len(client.get("/healthz").request.headers["Cookie"]) < 6100
    assert client.get(tables[0]).status_code == 401
    assert client.get(tables[-20]).status_code == client.get(tables[-1]).status_code == 200
    assert client.cookies[f"concede-{campaign.id}"] == ".".join(campaign.tokens.values())
