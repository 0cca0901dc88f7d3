"""Where the installed app opens, and the links that can be pasted there."""

import pytest

from tests.api import Campaign


def opens(client):
    return client.get("/start", follow_redirects=False).headers.get("location")


def test_it_opens_the_only_table_or_the_last_one_or_else_the_list(client):
    one, other, foreign = Campaign(client), Campaign(client), Campaign(client)
    client.cookies.set("concede-gone", "0" * 32)
    assert "Find your table" in client.get("/start").text

    client.post(f"/seat/{one.tokens['GM']}")
    assert opens(client) == f"/c/{one.id}"
    client.post(f"/seat/{other.tokens['GM']}")
    assert opens(client) == "/"
    client.cookies.set("concede_table", other.id)
    assert opens(client) == f"/c/{other.id}"
    client.cookies.set("concede_table", foreign.id)
    assert opens(client) == "/"


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        ("https://old-address.example/join/abc123", "/join/abc123"),
        ("  Here you go: https://table.example/concede/seat/abc123?from=chat.\n", "/seat/abc123"),
        ("table.example/join/seat/join/abc123", "/join/abc123"),
        ("https://table.example/owner/abc123", "/owner/abc123"),
    ],
)
def test_a_pasted_link_is_opened_on_this_server(client, pasted, path):
    assert client.post("/start", data={"link": pasted}, follow_redirects=False).headers["location"] == path


@pytest.mark.parametrize("pasted", ["", "https://table.example/c/abc", "/join/", "<b>bold</b>"])
def test_anything_else_is_refused_and_stays_in_the_field(client, pasted):
    reply = client.post("/start", data={"link": pasted})

    assert (reply.status_code, "not an invite" in reply.text) == (422, True)
    assert f'value="{pasted.replace("<", "&lt;").replace(">", "&gt;")}"' in reply.text
