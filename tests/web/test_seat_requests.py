"""Asking for a seat back from the invite, and a seat that is held on several devices."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from app.cli import cli
from app.config import Config
from app.main import create_app
from app.rules import limits
from tests.api import Campaign
from tests.apps import serving
from tests.asking import answer, ask, let_in, opens, status, waiting
from tests.campaign_files import imported
from tests.pushing import settle

HTML = {"Accept": "text/html"}


def seated(client, *names):
    campaign = Campaign(client)
    for name in names or ("Ann", "Bo"):
        campaign.join(name)
    return campaign


@pytest.fixture
def table(client):
    return seated(client)


def coming_from(app):
    """The app, with each request's address taken from a header."""

    async def moved(scope, receive, send):
        address = dict(scope.get("headers", ())).get(b"from", b"10.0.0.1").decode()
        await app(scope | {"client": (address, 1)}, receive, send)

    return moved


@pytest.fixture
def public(tmp_path):
    """With rate limits."""
    with TestClient(coming_from(create_app(Config(database_url=f"sqlite:///{tmp_path}/db")))) as client:
        yield client


def ask_on_the_page(table, name):
    return table.client.post(f"/join/{table.invite}/ask", data={"seat": table.seats[name]})


def test_a_player_who_is_let_in_has_their_seat_and_so_has_their_other_device(client_on_both):
    table = seated(client_on_both)
    asked = ask(table, "Ann")
    assert (status(table, asked), opens(table, asked["token"])) == ("waiting", None)
    assert waiting(table) == [{"id": asked["id"], "seat": table.seats["Ann"], "code": asked["code"]}]

    assert answer(table, asked).status_code == 204

    assert (status(table, asked), waiting(table)) == ("let_in", [])
    assert opens(table, asked["token"]) == opens(table, table.tokens["Ann"]) == table.seats["Ann"]


def test_neither_the_id_nor_the_code_opens_anything(table):
    asked = let_in(table, "Ann")

    for known in (asked["id"], asked["code"]):
        assert (opens(table, known), status(table, {"token": known})) == (None, "expired")


def test_two_who_ask_for_one_seat_are_told_apart(table):
    stranger, ann = ask(table, "Ann"), ask(table, "Ann")
    assert stranger["code"] != ann["code"]
    assert answer(table, stranger, code=ann["code"]).json()["code"] == "wrong_code"

    answer(table, ann)
    answer(table, stranger, let_in=False)

    assert [status(table, one) for one in (stranger, ann)] == ["refused", "let_in"]
    assert opens(table, stranger["token"]) is None


def test_only_a_gm_sees_or_answers_requests(table):
    asked = ask(table, "Ann")

    assert table.get("/seat-requests", "Ann").status_code == answer(table, asked, by="Ann").status_code == 403
    shown = [asked["id"] in table.page(*at).text for at in (("", "GM"), ("", "Ann"), ("/stream", "GM"))]
    assert shown == [True, False, False]


def test_an_answer_can_be_repeated_but_not_changed(client_on_both):
    table = seated(client_on_both)
    yes, no = ask(table, "Ann"), ask(table, "Bo")
    seq = table.view()["seq"]

    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda _: answer(table, yes).status_code, range(4)))
    replies += [answer(table, no, let_in=False).status_code for _ in range(2)]

    assert (replies, table.view()["seq"]) == ([204] * 6, seq + 1)
    assert (
        answer(table, yes, let_in=False).json()["code"] == answer(table, no).json()["code"] == "request_ended"
    )


def test_a_gms_seat_needs_the_code_which_only_the_asker_has(table):
    stranger, gm = ask(table, "GM"), ask(table, "GM")
    assert [one["code"] for one in waiting(table)] == [None, None]
    assert f">{gm['code']}<" not in table.page().text
    assert [answer(table, gm, **given).json()["code"] for given in ({}, {"code": "0"})] == ["wrong_code"] * 2

    answer(table, stranger, code=gm["code"])

    assert [opens(table, one["token"]) for one in (stranger, gm)] == [None, table.seats["GM"]]


def test_so_does_a_seat_that_became_a_gms_after_it_was_asked_for(table):
    asked = ask(table, "Ann")
    table.do("seat.update", seat=table.seats["Ann"], role="gm")

    assert answer(table, asked).json()["code"] == "wrong_code"


@pytest.mark.parametrize("ending", ["a day", "a new invite", "no seat"])
def test_a_request_ends(table, ending, monkeypatch):
    asked = ask(table, "Ann")
    if ending == "a day":
        tomorrow = time.time() + 24 * 3600
        monkeypatch.setattr(time, "time", lambda: tomorrow)
    elif ending == "a new invite":
        table.client.post(f"/api/campaigns/{table.id}/invite", headers=table.headers())
    else:
        table.do("seat.remove", seat=table.seats["Ann"])

    assert (status(table, asked), waiting(table)) == ("expired", [])
    assert (answer(table, asked).json()["code"], opens(table, asked["token"])) == ("request_ended", None)


def test_a_new_invite_is_kept_from_askers_and_leaves_those_who_were_let_in(table):
    ann = let_in(table, "Ann")
    ask_on_the_page(table, "Bo")
    answer(table, waiting(table)[0], let_in=False)

    new = table.client.post(f"/api/campaigns/{table.id}/invite", headers=table.headers()).json()["invite"]

    page = table.client.get(f"/c/{table.id}/waiting").text
    assert ("has expired" in page, new in page, status(table, ann)) == (True, False, "let_in")


def test_a_stranger_neither_buries_the_gm_nor_pushes_a_player_out(public):
    table = seated(public, *"ABCDEFGHIJ")
    early = ask(table, "A", address="10.0.0.2")

    for name in "AAA" + "BCDEFGHIJ" * 3:
        ask(table, name, address="10.0.0.9")
    late = ask(table, "J", address="10.0.0.3")
    more = public.post(
        f"/api/invites/{table.invite}/seat-requests",
        json={"seat": table.seats["A"]},
        headers={"From": "10.0.0.9"},
    )

    seats = [one["seat"] for one in waiting(table)]
    assert (len(seats), max(map(seats.count, seats))) == (20, 3)
    assert (status(table, early), status(table, late), more.status_code) == ("waiting", "waiting", 429)


def test_requests_made_at_once_keep_to_the_limit(client_on_both):
    table = seated(client_on_both)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: ask(table, "Ann"), range(8)))

    assert len(waiting(table)) == 3


def test_a_request_outlasts_a_restart(database_url):
    with serving(database_url) as client:
        table = seated(client)
        ann, bo = let_in(table, "Ann"), ask(table, "Bo")

    with serving(database_url) as table.client:
        assert bo["id"] in table.page().text
        answer(table, bo)
        assert [opens(table, one["token"]) for one in (ann, bo)] == [table.seats["Ann"], table.seats["Bo"]]


def test_a_request_leaves_nothing_in_the_log_or_an_export(table):
    seq = table.view()["seq"]
    refused, asked = ask(table, "Bo"), ask(table, "Ann")
    answer(table, refused, let_in=False)
    assert table.view()["seq"] == seq

    answer(table, asked)

    export = table.get("/export")
    assert [one[key] for one in (refused, asked) for key in ("id", "token") if one[key] in export.text] == []
    assert "Ann is let in on another device." in imported(table.client, export.content).page().text


def test_the_invite_shows_seats_and_nothing_of_characters(table):
    table.do("character.create", "Ann", name="Donna", stamina=9)

    found = table.client.get(f"/api/invites/{table.invite}").json()

    assert found["seats"][1] == {"id": table.seats["Ann"], "name": "Ann", "role": "player"}
    assert "Donna" not in table.client.get(f"/join/{table.invite}").text + str(found)


@pytest.mark.parametrize(("body", "code"), [({"seat": "nobody"}, 404), ({}, 422), ({"seat": ["a"]}, 422)])
def test_a_request_for_no_seat_is_refused(table, body, code):
    assert table.client.post(f"/api/invites/{table.invite}/seat-requests", json=body).status_code == code


def test_a_browser_has_one_request_until_it_takes_another_seat(table):
    ask_on_the_page(table, "Ann")
    first = waiting(table)
    ask_on_the_page(table, "Ann")
    assert waiting(table) == first

    ask_on_the_page(table, "Bo")
    assert [one["seat"] for one in waiting(table)] == [table.seats["Bo"]]

    table.client.post(f"/join/{table.invite}", data={"name": "Cy"})
    assert waiting(table) == []


def test_the_campaigns_address_says_how_to_get_back(table):
    def opened():
        return table.client.get(f"/c/{table.id}", headers=HTML)

    assert (opened().status_code, "Open the invite" in opened().text) == (401, True)
    ask_on_the_page(table, "Ann")
    assert f">{waiting(table)[0]['code']}<" in opened().text
    answer(table, waiting(table)[0])
    assert f'data-seat="{table.seats["Ann"]}"' in opened().text


def test_someone_who_joined_twice_by_mistake_gets_their_first_seat_too(table):
    table.client.post(f"/join/{table.invite}", data={"name": "Annie"})
    ask_on_the_page(table, "Ann")

    answer(table, waiting(table)[0])

    assert f'data-seat="{table.seats["Ann"]}"' in table.client.get(f"/c/{table.id}/waiting").text
    assert table.client.get(f"/join/{table.invite}").text.count("Carry on as") == 2


def test_a_browser_with_two_tokens_for_a_seat_lists_it_once(table):
    phone = let_in(table, "Ann")["token"]
    table.client.cookies.set(f"concede-{table.id}", f"{phone}.{table.tokens['Ann']}")

    assert table.client.get(f"/join/{table.invite}").text.count("Carry on as Ann") == 1
    assert table.client.get("/").text.count("Ann") == 1
    assert f"/seat/{phone}" in table.client.get(f"/c/{table.id}/device").text


def test_past_the_limit_a_seat_loses_its_oldest_device_but_never_its_first_link(database_url):
    with serving(database_url) as one, serving(database_url) as other:
        table = seated(one)
        held = [table.tokens["Ann"]]
        for table.client in [one, other] * 6:
            held.append(let_in(table, "Ann")["token"])

        for table.client in (one, other):
            assert [token for token in held if not opens(table, token)] == held[1:4]
    assert len(held) - 3 == limits.DEVICES


@pytest.mark.parametrize("ending", ["link", "removal", "recover"])
def test_all_of_a_seats_tokens_end_together(tmp_path, ending):
    url = f"sqlite:///{tmp_path}/db"
    with serving(url) as client:
        table, name = seated(client), "GM" if ending == "recover" else "Ann"
        phone, seat = let_in(table, name), table.seats[name]
        headers = {"Authorization": f"Bearer {phone['token']}"}
        with client.websocket_connect(f"/c/{table.id}/ws", headers=headers) as socket:
            if ending == "link":
                client.post(f"/api/campaigns/{table.id}/seats/{seat}/token", headers=table.headers())
            elif ending == "removal":
                table.do("seat.remove", seat=seat)
            else:
                CliRunner().invoke(cli, ["recover", table.id, "--database-url", url])

            assert [opens(table, token) for token in (table.tokens[name], phone["token"])] == [None, None]
            with pytest.raises(WebSocketDisconnect):
                list(iter(socket.receive_text, None))
        assert (status(table, phone), opens(table, table.tokens["Bo"])) == ("expired", table.seats["Bo"])


def test_a_backup_keeps_devices_and_requests(database_url, tmp_path):
    with serving(database_url) as client:
        table = seated(client)
        ann, bo = let_in(table, "Ann"), ask(table, "Bo")
    assert CliRunner().invoke(cli, ["check", "--database-url", database_url]).exit_code == 0

    CliRunner().invoke(cli, ["backup", str(tmp_path / "backup"), "--database-url", database_url])

    with serving(f"sqlite:///{tmp_path}/backup") as table.client:
        assert opens(table, ann["token"]) == opens(table, table.tokens["Ann"]) == table.seats["Ann"]
        assert status(table, bo) == "waiting"


def test_a_gm_who_is_away_is_notified_once_of_a_run_of_requests(table, push_service, monkeypatch):
    monkeypatch.setattr("app.campaigns.pushing.notifier.GATHER_SECONDS", 0.01)
    pocket = push_service.subscribe(table, "GM")
    ask(table, "Ann")
    pocket.hears("Ann asks for their seat")

    for one in [*waiting(table), ask(table, "Ann"), ask(table, "Ann")]:
        answer(table, one, let_in=False)
    settle(table.client, push_service)  # or a second push for Ann would be gathered into Bo's
    ask(table, "Bo")

    pocket.hears("Bo asks for their seat")
    assert pocket.titles == ["Ann asks for their seat", "Bo asks for their seat"]
