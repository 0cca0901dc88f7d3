"""Which subscriptions are taken, and when they end. No test here gives a command after naming a real host."""

import pytest
from pydantic import ValidationError

from app.campaigns.pushing import endpoints
from app.config import Config
from app.rules import limits
from tests.push_service import Device, encoded
from tests.pushing import rows

KEYS = Device("", "").subscription["keys"]


def put(table, by="El", **subscription):
    return table.client.put(f"/api/campaigns/{table.id}/push", json=subscription, headers=table.headers(by))


def browser(table, service, cookies=None):
    """Subscribes as a page does, and returns its cookies."""
    table.client.cookies = cookies or {f"concede-{table.id}": table.tokens["El"]}
    reply = table.client.put(f"/api/campaigns/{table.id}/push", json=service.device("").subscription)
    assert reply.json()["subscribed"]
    return {cookie.name: cookie.value for cookie in table.client.cookies.jar}


def is_subscribed(table, cookies):
    table.client.cookies = cookies
    return table.client.get(f"/api/campaigns/{table.id}/push").json()["subscribed"]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/d61c:APA91b-_",
        "https://fcm.googleapis.com/wp/d61c:APA91b",
        "https://jmt17.google.com/fcm/send/d61c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA=",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d",
    ],
)
def test_each_browsers_service_is_allowed(endpoint):
    assert endpoints.is_allowed(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org/https://fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcmXgoogleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://jmt17.google.com/url?q=a",
        "https://web.push.аpple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        "https://127.0.0.1/a",
        "http://127.0.0.1:8001/a",
        "http://127.0.0.1:80000/a",
        "http://127.0.0.1:8000@example.org/a",
        "https://[::1]/a",
        "file:///a",
    ],
)
def test_no_other_address_is(endpoint):
    assert not endpoints.is_allowed(endpoint, ["http://127.0.0.1:8000"])


def test_a_refused_subscription_says_why_and_leaves_the_last_one(table, service):
    kept = service.subscribe(table, "El").subscription
    good = kept["endpoint"]
    off_the_curve = encoded(b"\4" + bytes(64))
    for endpoint, keys, words in [
        (good.replace("http:", "https:"), KEYS, "ask the host to allow it"),
        (good + "a" * 2000, KEYS, "the limit is 2,000 characters"),
        (good, None, "needed"),
        *((good, KEYS | {"p256dh": bad}, "P-256") for bad in ("", "é", "A", KEYS["auth"], off_the_curve)),
        *((good, KEYS | {"auth": bad}, "16 bytes") for bad in ("", "\0", "A" * 21, "A" * 100_000)),
    ]:
        reply = put(table, endpoint=endpoint, keys=keys)
        assert (reply.status_code, words in reply.json()["detail"]) == (422, True), reply.text

    assert [(row.endpoint, row.auth) for row in rows(table.client, table)] == [(good, kept["keys"]["auth"])]


@pytest.mark.parametrize(
    "site", ["http://localhost:8000", "https://192.168.1.4", "https://nas.local", "http://[::1]"]
)
def test_a_site_that_is_not_on_the_internet_is_not_given_as_the_contact(site):
    assert endpoints.contact(site) == "https://example.com"


def test_the_hosts_extra_services_are_origins():
    listed = Config(push_services=" https://Push.example.org/, http://127.0.0.1:9 ").push_services

    assert listed == "https://push.example.org,http://127.0.0.1:9"
    with pytest.raises(ValidationError, match="no path"):
        Config(push_services="push.example.org")


def test_browsers_that_share_a_link_subscribe_and_stop_each_for_itself(table, service):
    phone, laptop, tablet = (browser(table, service) for _ in range(3))
    assert browser(table, service, phone) == phone
    assert len(rows(table.client, table)) == 3

    table.client.delete(f"/api/campaigns/{table.id}/push").raise_for_status()
    table.client.cookies = tablet
    table.client.post(f"/c/{table.id}/forget")

    assert [is_subscribed(table, one) for one in (phone, laptop, tablet)] == [False, True, False]


def test_past_the_limit_a_seats_oldest_subscription_ends(table, service):
    service.subscribe(table, "Frank")
    browsers = [browser(table, service) for _ in range(limits.SUBSCRIPTIONS + 1)]

    assert [is_subscribed(table, one) for one in browsers] == [False] + [True] * limits.SUBSCRIPTIONS
    assert table.get("/push", "Frank").json()["subscribed"]


def test_a_browser_that_has_lost_its_cookies_is_not_subscribed_twice(table, service):
    phone = service.subscribe(table, "El")
    table.client.cookies = {f"concede-{table.id}": table.tokens["El"]}
    table.client.put(f"/api/campaigns/{table.id}/push", json=phone.subscription).raise_for_status()

    assert len(rows(table.client, table)) == 1


def test_nothing_of_it_is_exported(table, service):
    subscription = service.subscribe(table, "GM").subscription

    exported = table.get("/export").text

    assert "Shallowford" in exported
    assert not any(part in exported for part in (subscription["endpoint"], *subscription["keys"].values()))
