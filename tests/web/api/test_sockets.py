import pytest
from starlette.testclient import WebSocketDenialResponse

from app.web import render
from tests import api

BOTH = pytest.mark.parametrize("address", ["/api/campaigns/{}/ws", "/c/{}/ws"])


def connect(campaign, address, by="Donna", **headers):
    return campaign.client.websocket_connect(
        address.format(campaign.id), headers=campaign.headers(by) | headers
    )


def test_the_apis_socket_gives_the_seq_on_connecting_and_after_a_change(blockade):
    with connect(blockade, "/api/campaigns/{}/ws") as socket:
        assert socket.receive_json()["seq"] == blockade.view()["seq"]
        passed = blockade.do("turn.pass", "Donna", character="Donna")

        assert socket.receive_json()["seq"] == passed["seq"]


def test_the_pages_socket_starts_from_the_present_and_each_push_has_its_seq(blockade):
    blockade.do("chat.say", text="Said before")
    with connect(blockade, "/c/{}/ws") as socket:
        first = socket.receive_text()
        said = blockade.do("chat.say", text="Said after")
        second = socket.receive_text()

    assert (f'data-seq="{said["seq"] - 1}"' in first, "Said before" in first) == (True, False)
    assert (f'data-seq="{said["seq"]}"' in second, "Said after" in second) == (True, True)


def test_a_push_that_cannot_be_made_closes_the_socket_and_is_logged(blockade, monkeypatch, caplog):
    with connect(blockade, "/c/{}/ws") as socket:
        socket.receive_text()
        monkeypatch.setattr(render, "push", lambda news: 1 / 0)
        blockade.do("chat.say", text="Never shown")
        socket.send_text("ping")

        assert socket.receive().get("code") == 1011
    assert "ZeroDivisionError" in caplog.text


def test_a_socket_hears_nothing_of_another_campaign(blockade, client):
    elsewhere = api.blockade(client)
    with connect(blockade, "/c/{}/ws") as socket:
        socket.receive_text()
        elsewhere.do("chat.say", text="Said elsewhere")
        blockade.do("chat.say", text="Said here")

        assert "Said here" in socket.receive_text()


@BOTH
def test_a_socket_needs_a_seat(blockade, address):
    with (
        pytest.raises(WebSocketDenialResponse) as refusal,
        connect(blockade, address, Authorization="Bearer nope"),
    ):
        pass

    assert (refusal.value.status_code, "no seat" in refusal.value.text) == (401, True)


@BOTH
@pytest.mark.parametrize("ending", ["new link", "removal"])
def test_a_socket_closes_when_its_token_ends(blockade, client, address, ending):
    seat = blockade.seats["Donna"]
    with connect(blockade, address) as socket:
        socket.receive_text()
        if ending == "removal":
            blockade.do("seat.remove", seat=seat)
        else:
            client.post(f"/api/campaigns/{blockade.id}/seats/{seat}/token", headers=blockade.headers())

        assert (socket.receive()["code"]) == 4401
