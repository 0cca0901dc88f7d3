import re

import pytest

from tests.api import Campaign


@pytest.fixture
def campaign(client):
    return Campaign(client)


def names(campaign):
    return [seat["name"] for seat in campaign.view()["seats"]]


def test_opening_an_invite_or_a_seats_link_changes_nothing(client, campaign):
    for link in (f"/join/{campaign.invite}", f"/seat/{campaign.tokens['GM']}"):
        assert "The Road to Shallowford" in client.get(link).text

    assert (names(campaign), dict(client.cookies)) == (["GM"], {})


def test_joining_twice_gives_the_same_seat_back(client, campaign):
    for name in ("Ana", "Ana again"):
        table = client.post(f"/join/{campaign.invite}", data={"name": name})

    assert (table.url.path, names(campaign)) == (f"/c/{campaign.id}", ["GM", "Ana"])


def test_a_form_sent_again_before_its_cookie_came_makes_one_seat(client, campaign):
    link = f"/join/{campaign.invite}"
    anas, bens = (re.search(r'name="key" value="(\w+)"', client.get(link).text)[1] for _ in range(2))

    seated = []
    for name, key in (("Ana", anas), ("Ana", anas), ("Ben", bens)):
        client.cookies.clear()
        table = client.post(link, data={"name": name, "key": key})
        seated.append(re.search(r'data-seat="([^"]+)"', table.text)[1])

    _, ana, ben = (seat["id"] for seat in campaign.view()["seats"])
    assert seated == [ana, ana, ben]


@pytest.mark.parametrize("host", ["[", "a" * 4000, "a b/<i>"], ids=["bracket", "long", "words"])
def test_a_forwarded_host_that_is_no_host_is_left_out_of_links(client, campaign, host):
    reply = client.get(f"/c/{campaign.id}/invite", headers=campaign.headers() | {"X-Forwarded-Host": host})

    assert f"http://testserver/join/{campaign.invite}" in reply.text


def test_someone_sharing_the_device_gets_a_seat_of_their_own(client, campaign):
    client.post(f"/join/{campaign.invite}", data={"name": "Ana"})
    table = client.post(f"/join/{campaign.invite}", data={"name": "Ben", "another": "true"})

    _, ana, ben = (seat["id"] for seat in campaign.view()["seats"])
    assert f'data-seat="{ben}"' in table.text
    assert f'data-seat="{ana}"' in client.get(f"/c/{campaign.id}").text


@pytest.mark.parametrize("form", [{"name": " "}, {"name": "A" * 500}, {"name": "Ana", "role": "gm"}])
def test_a_refused_newcomer_keeps_what_they_typed(client, campaign, form):
    reply = client.post(f"/join/{campaign.invite}", data=form)

    assert (reply.status_code, names(campaign)) == (422, ["GM"])
    assert f'value="{form["name"]}"' in reply.text


def test_a_seats_cookie_is_kept_from_scripts_and_other_sites(client, campaign):
    link = f"/seat/{campaign.tokens['GM']}"
    cookie = client.post(link, follow_redirects=False).headers["set-cookie"].lower()
    forged = client.post(
        f"/c/{campaign.id}/commands",
        data={"command": '{"type": "chat.say", "text": "Hi"}'},
        headers={"Origin": "https://elsewhere.example"},
    )

    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    assert forged.status_code == 403


def test_a_new_link_ends_the_old_one(client, campaign):
    seat, old = campaign.join("Ana"), campaign.tokens["Ana"]
    client.post(f"/seat/{old}")

    client.post(f"/c/{campaign.id}/seats/{seat}/link", headers=campaign.headers()).raise_for_status()

    assert client.get(f"/c/{campaign.id}").status_code == 401
    assert client.get(f"/seat/{old}").is_client_error
    assert "The Road to Shallowford" not in client.get("/").text


def test_a_gm_who_replaces_their_own_link_stays_seated(client, campaign):
    client.post(f"/seat/{campaign.tokens['GM']}")

    client.post(f"/c/{campaign.id}/seats/{campaign.seats['GM']}/link").raise_for_status()

    assert (client.get(f"/c/{campaign.id}/gm").status_code, campaign.get().status_code) == (200, 401)


@pytest.mark.parametrize("cookie", ["", "....", "not-a-token", "0" * 64])
def test_a_spoilt_cookie_is_no_seat(client, campaign, cookie):
    client.cookies.set(f"concede-{campaign.id}", cookie)

    assert [client.get(path).status_code for path in (f"/c/{campaign.id}", "/")] == [401, 200]


def test_a_second_ann_is_warned_and_may_join_all_the_same(client, campaign):
    ann, link = campaign.join("Ann"), f"/join/{campaign.invite}"

    warning = client.post(link, data={"name": " ann "})
    assert ("is at this table already" in warning.text, names(campaign)) == (True, ["GM", "Ann"])
    assert f'name="namesake" value="{ann}"' in warning.text

    client.post(link, data={"name": "ann", "namesake": ann})
    campaign.join("Ann")  # the API asks nothing
    assert names(campaign) == ["GM", "Ann", "ann", "Ann"]
