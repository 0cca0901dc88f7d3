"""The owner's link: who gets in by it, and what it opens."""

import os
import pty
import re
import subprocess

import httpx
import pytest
from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app
from tests.api import Campaign
from tests.servers import CONCEDE, ROOT

KEY = "5e" * 16
NEW = {"name": "The Road", "gm_name": "Sam"}


@pytest.fixture
def hosted(tmp_path):
    config = Config(database_url=f"sqlite:///{tmp_path}/concede.db", passphrase="mellon")
    with TestClient(create_app(config, owner_key=KEY), client=("127.0.0.1", 50000)) as client:
        yield client


def found(client, name="The Road"):
    client.headers["Concede-Passphrase"] = "mellon"
    campaign = Campaign(client, name=name)
    del client.headers["Concede-Passphrase"]
    return campaign


def take(client, campaign, **options):
    return client.post("/owner", data={"campaign": campaign}, **options)


def test_the_link_leaves_the_address_bar_and_stands_for_the_passphrase(hosted):
    assert 'name="passphrase"' in hosted.get("/").text

    home = hosted.get(f"/owner/{KEY}")

    assert home.url.path == "/"
    assert KEY not in home.text
    assert 'name="passphrase"' not in home.text
    assert hosted.post("/", data=NEW).url.path.endswith("/gm")
    assert hosted.post("/examples/fate").url.path.endswith("/together")


def test_the_owner_takes_a_gms_seat_and_the_gm_keeps_it_too(hosted):
    road, ford = found(hosted), found(hosted, "<b>The Ford</b>")
    road.do("chat.say", text="Where were we?")

    listed = hosted.get(f"/owner/{KEY}").text
    assert re.findall(r'name="campaign" value="(\w+)"', listed) == [road.id, ford.id]
    assert "<b>The Ford" not in listed
    dashboard = take(hosted, ford.id)

    assert (dashboard.status_code, dashboard.url.path) == (200, f"/c/{ford.id}/gm")
    assert ford.get().status_code == 200
    assert hosted.get(f"/c/{road.id}").status_code == 401


def test_taking_a_seat_that_the_browser_holds_changes_nothing(hosted):
    road = found(hosted)
    hosted.get(f"/owner/{KEY}")
    take(hosted, road.id)
    seq = road.view()["seq"]

    assert take(hosted, road.id).status_code == 200
    assert road.view()["seq"] == seq


def test_an_owner_who_also_plays_keeps_both_seats(hosted):
    road = found(hosted)
    hosted.post(f"/join/{road.invite}", data={"name": "El"})
    hosted.get(f"/owner/{KEY}")

    assert take(hosted, road.id).status_code == 200
    assert hosted.get(f"/api/campaigns/{road.id}").json()["seat"] != road.seats["GM"]


@pytest.mark.parametrize("key", ["mellon", "5e" * 15, "ü"])
def test_neither_the_passphrase_nor_this_machine_makes_an_owner(hosted, key):
    road = found(hosted)
    headers = {"Concede-Passphrase": "mellon", "Cookie": f"concede_owner={key}".encode()}

    replies = [hosted.get(path, headers=headers) for path in (f"/owner/{key}", "/owner")]

    for reply in (*replies, take(hosted, road.id, headers=headers)):
        assert reply.status_code == 403
        assert "The Road" not in reply.text
        assert "set-cookie" not in reply.headers


def test_a_server_with_no_key_has_no_owner(client):
    assert client.get("/owner", headers={"Cookie": "concede_owner="}).status_code == 403
    assert client.get("/owner/None").status_code == 403


def test_another_sites_page_cannot_use_the_owners_cookie(hosted):
    road, foreign = found(hosted), {"Origin": "http://testserver:3000"}
    hosted.get(f"/owner/{KEY}")

    assert take(hosted, road.id, headers=foreign).status_code == 403
    assert hosted.post("/api/campaigns", json=NEW, headers=foreign).json()["code"] == "bad_origin"


@pytest.mark.parametrize("campaign", ["", "x0123456789a", "../\0"])
def test_a_campaign_that_is_not_there(hosted, campaign):
    hosted.get(f"/owner/{KEY}")

    assert take(hosted, campaign).status_code == 404


def test_it_is_printed_at_a_terminal_and_not_to_a_log(tmp_path, server):
    ours, theirs = pty.openpty()
    command = [*CONCEDE, "serve", "--port", "0", "--database-url", f"sqlite:///{tmp_path}/concede.db"]
    with subprocess.Popen(command, cwd=ROOT, stdout=theirs) as process, os.fdopen(ours) as screen:
        os.close(theirs)
        try:
            link = next(line for line in screen if "Your own link" in line).split()[-1]
            assert httpx.get(link, timeout=60).status_code == 303
        finally:
            process.terminate()

    assert "Open http://" in server.output
    assert "/owner" not in server.output
