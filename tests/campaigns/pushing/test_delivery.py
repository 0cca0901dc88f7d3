"""What is done with each answer of a push service."""

import pytest

from app.campaigns.pushing import push_client
from tests.pushing import rows, settle, weighed
from tests.servers import eventually


@pytest.fixture
def phone(table, service):
    return service.subscribe(table, "El")


def whisper(table):
    table.do("chat.say", text="Psst", to=table.seats["El"])


@pytest.mark.parametrize(
    ("replies", "tries", "arrives", "kept"),
    [
        ([404], 1, False, False),
        ([410], 1, False, False),
        ([429, 503], 3, True, True),
        ([500] * 4, 3, False, True),
        ([400], 1, False, True),
        ([403], 1, False, True),
        ([None], 1, False, True),  # it may have been taken
    ],
)
def test_each_answer(table, service, phone, replies, tries, arrives, kept):
    phone.replies = [status and (status, {}) for status in replies]
    whisper(table)
    settle(table.client, service)

    assert (len(phone.requests), len(phone.messages)) == (tries, arrives)
    assert table.get("/push", "El").json()["subscribed"] is kept


def test_a_redirect_is_not_followed(table, service, phone, caplog):
    elsewhere = service.device("")
    phone.replies = [(307, {"Location": elsewhere.subscription["endpoint"]})]
    whisper(table)
    settle(table.client, service)

    assert (len(phone.requests), elsewhere.requests) == (1, [])
    assert f"{service.url} answered 307" in caplog.text
    assert phone.subscription["endpoint"] not in "".join(
        record.getMessage() for record in caplog.records if record.levelname == "WARNING"
    )


def test_a_service_that_asks_for_a_long_wait_is_left_alone(table, service, phone):
    phone.replies = [(429, {"Retry-After": "86400"})]
    whisper(table)
    settle(table.client, service)

    assert len(phone.requests) == 1


def test_a_service_that_hangs_holds_up_nobody_and_a_move_made_meanwhile_is_not_tried_again(table, service):
    phone = service.subscribe(table, "Frank")
    phone.open.clear()
    phone.replies = [(503, {})]
    table.do("call.roll", text="Climb", characters=table.ids(["Frank"]))
    eventually(lambda: phone.requests)

    table.do("call.decline", by="Frank", character="Frank")
    weighed(table.client, service)
    phone.open.set()
    settle(table.client, service)

    assert (len(phone.requests), phone.messages) == (1, [])


def test_a_service_that_never_answers_is_given_up(table, phone, monkeypatch, caplog):
    monkeypatch.setattr(push_client, "TIMEOUT_SECONDS", 0.2)
    phone.open.clear()
    whisper(table)

    eventually(lambda: "did not answer" in caplog.text)
    phone.open.set()
    assert len(rows(table.client, table)) == 1


def test_the_signature_names_the_site_and_is_reused(table, service):
    phone = service.device(table.get("/push").json()["public_key"])
    proxied = table.headers("El") | {"X-Forwarded-Host": "games.example.org:8443"}
    table.client.put(f"/api/campaigns/{table.id}/push", json=phone.subscription, headers=proxied)
    for times in (1, 2):
        whisper(table)
        phone.hears("A whisper for you", times)

    assert phone.claims["sub"] == "https://games.example.org"
    assert len({request["Authorization"] for request in phone.requests}) == 1
