"""The home page's list, and the cookies behind it."""

import pytest

from app.web.pages import home
from tests.api import Campaign


@pytest.fixture
def campaign(client):
    campaign = Campaign(client)
    campaign.join("Ana")
    return campaign


def sit(campaign, *names):
    for name in names:
        campaign.client.post(f"/seat/{campaign.tokens[name]}").raise_for_status()


def test_a_forgotten_campaign_leaves_this_browser_and_its_link_leads_back(client, campaign):
    other = Campaign(client, name="The Other Road")
    sit(campaign, "GM")
    sit(other, "GM")

    listed = client.post(f"/c/{campaign.id}/forget")

    assert ("Shallowford" in listed.text, list(client.cookies)) == (False, [f"concede-{other.id}"])
    sit(campaign, "GM")
    assert "Shallowford" in client.get("/").text


@pytest.mark.parametrize(("name", "other"), [("GM", "Ana"), ("Ana", "GM")])
def test_before_forgetting_each_is_shown_their_own_link_and_a_gm_is_warned(client, campaign, name, other):
    sit(campaign, name)

    page = client.get(f"/c/{campaign.id}/forget").text

    assert (campaign.tokens[name] in page, campaign.tokens[other] in page) == (True, False)
    assert ("you need your link to return" in page) == (name == "GM")


def test_another_site_cannot_make_a_browser_forget(client, campaign):
    sit(campaign, "GM")

    reply = client.post(f"/c/{campaign.id}/forget", headers={"Origin": "https://elsewhere.example"})

    assert (reply.status_code, len(client.cookies)) == (403, 1)


def test_a_server_on_another_database_leaves_a_browser_its_seats(client, campaign):
    sit(campaign, "GM")
    client.delete(f"/api/campaigns/{campaign.id}", headers=campaign.headers()).raise_for_status()

    client.get("/")

    assert list(client.cookies.values()) == [campaign.tokens["GM"]]


def test_cookies_that_open_nothing_make_room_once_there_are_too_many(client, campaign, monkeypatch):
    monkeypatch.setattr(home, "ROOM", 2)
    gone = [Campaign(client), Campaign(client)]
    for one in (campaign, *gone):
        sit(one, "GM")
    for one in gone:
        client.delete(f"/api/campaigns/{one.id}", headers=one.headers()).raise_for_status()

    client.get("/")

    assert (len(client.cookies), f"concede-{campaign.id}" in client.cookies) == (2, True)


def test_a_cookie_that_names_no_campaign_is_passed_over(client):
    assert client.get("/", headers={"Cookie": "concede-a b=c; concede-=d; concede-(=e"}).status_code == 200
