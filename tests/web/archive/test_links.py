import pytest
from starlette.websockets import WebSocketDisconnect

from tests.api import blockade
from tests.archive import parsed, read


def browser_of(table, *names):
    return {"Cookie": f"concede-{table.id}={'.'.join(table.tokens[name] for name in names)}"}


@pytest.mark.parametrize("path", ["", "/archive", "/archive/search", "/archive/ledger", "/archive/replay/3"])
def test_a_link_that_names_someone_elses_seat_opens_as_ones_own(client, path):
    table = blockade(client)

    reply = client.get(f"/c/{table.id}{path}?seat={table.seats['GM']}", headers=browser_of(table, "El"))

    assert parsed(reply.text).all("body")[0].attributes["data-seat"] == table.seats["El"]
    assert f"seat={table.seats['GM']}" not in reply.text


def test_an_open_page_never_acts_or_listens_as_another_seat(client):
    table = blockade(client)
    gms, as_el = browser_of(table, "GM") | {"Origin": "http://testserver"}, f"?seat={table.seats['El']}"

    posted = client.post(f"/c/{table.id}/blank/1{as_el}", headers=gms)
    fetched = client.get(f"/c/{table.id}/archive/last-time{as_el}", headers=gms | {"HX-Request": "true"})

    assert (posted.status_code, fetched.status_code) == (401, 401)
    with (
        pytest.raises(WebSocketDisconnect),
        client.websocket_connect(f"/c/{table.id}/ws{as_el}", headers=gms) as socket,
    ):
        socket.receive_text()


@pytest.mark.parametrize("path", ["/rulings", "/ledger"])
def test_a_search_or_filter_names_a_seat_only_if_the_address_did(client, path):
    table = blockade(client)

    def seats_in(page):
        return [one.attributes["value"] for one in page.all("input") if one.attributes["name"] == "seat"]

    assert seats_in(read(table, path, "El")) == []
    assert seats_in(read(table, path, "El", seat=table.seats["El"])) == [table.seats["El"]] * 2
