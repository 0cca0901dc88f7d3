"""Deadlines in a running server."""

import json
import time
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from app.campaigns import timekeeper, upkeep
from app.campaigns.notifying import notifier
from app.store import alarms, engine
from tests.api import Campaign, blockade
from tests.apps import serving
from tests.campaign_files import events_in, exported, forged, imported, upload
from tests.servers import eventually

HOUR = 3600


def events(campaign, type, by="GM"):
    return [one for one in campaign.get("/events", by).json()["events"] if one["type"] == type]


def overdue(campaign):
    return [wait["for"] for wait in campaign.view()["waiting"] if wait["deadline"]["overdue"]]


def call_for_a_roll(campaign, seconds=1):
    """One wait, and none after it."""
    campaign.do("campaign.update", settings={"deadline_seconds": seconds})
    campaign.do("call.roll", characters=campaign.ids(["El"]), text="Keep calm")


def sql(database_url, statement):
    database = engine.connect(engine.parse_url(database_url))
    with database.begin() as connection:
        result = connection.execute(text(statement))
        rows = result.all() if result.returns_rows else None
    database.dispose()
    return rows


@pytest.mark.parametrize("ruleset", ["pilgrims", "fate"])
def test_the_setting_is_given_at_founding_and_later(client, ruleset):
    assert "deadline_seconds" not in Campaign(client, ruleset, deadline_seconds=None).view()["settings"]
    campaign = Campaign(client, ruleset, deadline_seconds=77)
    campaign.do("campaign.update", settings={"real_dice": True})
    assert campaign.view()["settings"]["deadline_seconds"] == 77

    for given, kept in [(None, 0), (2_592_000, 2_592_000), (0, 0)]:
        campaign.do("campaign.update", settings={"deadline_seconds": given})
        assert campaign.view()["settings"]["deadline_seconds"] == kept
    for bad in (-1, 2_592_001, 0.5, True, {}):
        refused = campaign.send("campaign.update", settings={"deadline_seconds": bad})
        assert (refused.status_code, refused.json()["detail"][:24]) == (422, "Deadline seconds must be")
    assert campaign.send("campaign.update", settings={"real_dice": 1}).status_code == 422


def test_it_travels_in_a_house_rules_file(client):
    one, other = Campaign(client, deadline_seconds=77), Campaign(client)

    file = {"file": ("rules.json", one.get("/house-rules").content)}
    client.post(
        f"/api/campaigns/{other.id}/house-rules", files=file, headers=other.headers()
    ).raise_for_status()

    assert other.view()["settings"]["deadline_seconds"] == 77


def test_the_view_says_when_a_wait_is_due_and_what_is_then_done(client):
    campaign = blockade(client, deadline_seconds=HOUR)

    (wait,) = campaign.view("El")["waiting"]

    began = events(campaign, "turn.began")[0]["at"]
    assert wait["deadline"] == {"due": began + HOUR, "then": "turn.pass", "overdue": False}


def test_a_move_is_made_marked_and_undone_and_the_log_checks_blanks_and_imports(client_on_both, database_url):
    campaign = blockade(client_on_both, start=False)
    call_for_a_roll(campaign)

    (declined,) = eventually(lambda: events(campaign, "call.answer_dropped", by="El"))

    assert declined["text"].endswith("(Time ran out.)")
    assert declined["at"] >= events(campaign, "call.made")[0]["at"] + 1
    assert len(events(campaign, "deadline.reminded")) == 1
    campaign.do("campaign.update", settings={"deadline_seconds": HOUR})
    campaign.do("undo")
    waiting = campaign.view()["waiting"]
    assert [wait["for"] for wait in waiting] == ["call"]

    blank = {"seq": events(campaign, "call.task_set")[0]["seq"]}
    address = f"/api/campaigns/{campaign.id}/blank"
    client_on_both.post(address, json=blank, headers=campaign.headers()).raise_for_status()
    assert campaign.view()["waiting"] == waiting
    assert upkeep.check(engine.parse_url(database_url), campaign.id).complaints == []

    before = time.time()
    copy = imported(client_on_both, exported(campaign))
    assert copy.view()["waiting"][0]["deadline"]["due"] >= before + HOUR
    assert "deadlines start again" in copy.warnings[0]
    assert upkeep.check(engine.parse_url(database_url), copy.id).complaints == []


def test_a_file_that_reminds_a_stranger_is_refused(client):
    campaign = blockade(client, start=False)
    call_for_a_roll(campaign)
    eventually(lambda: events(campaign, "deadline.expired"))
    file = json.loads(exported(campaign))
    reminder = events_in(file, "deadline.reminded")[0]

    reminder.get("data", reminder)["seat"] = "stranger"

    assert "a seat that does not exist" in upload(client, forged(file)).json()["detail"]


def test_a_file_that_ends_on_the_mark_of_an_automatic_move_is_refused(client):
    file = json.loads(exported(blockade(client, start=False)))

    file["commands"][-1]["events"].append(
        {"type": "move.automatic", "data": {"character": None, "reason": "deadline"}}
    )

    assert "no move follows" in upload(client, forged(file)).json()["detail"]


def test_a_table_without_a_deadline_has_no_alarm_and_a_deleted_one_loses_it(client_on_both, database_url):
    blockade(client_on_both)
    timed = blockade(client_on_both, deadline_seconds=HOUR)
    assert sql(database_url, "SELECT campaign_id FROM alarm") == [(timed.id,)]

    client_on_both.delete(f"/api/campaigns/{timed.id}", headers=timed.headers()).raise_for_status()

    assert sql(database_url, "SELECT campaign_id FROM alarm") == []


def test_a_broken_campaign_stops_no_other_and_a_wrong_alarm_is_corrected(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(timekeeper, "AT_ONCE", 1)
    url = f"sqlite:///{tmp_path}/concede.db"
    with serving(url) as client:
        broken, sound = (blockade(client, deadline_seconds=HOUR) for _ in range(2))
    right = sql(url, f"SELECT at FROM alarm WHERE campaign_id = '{sound.id}'")
    sql(url, f"UPDATE event SET data = '?' WHERE campaign_id = '{broken.id}'")
    sql(url, f"UPDATE alarm SET at = CASE campaign_id WHEN '{broken.id}' THEN 1 ELSE 2 END")

    with serving(url) as sound.client:
        eventually(lambda: sql(url, f"SELECT at FROM alarm WHERE campaign_id = '{sound.id}'") == right)
        call_for_a_roll(sound)
        eventually(lambda: events(sound, "deadline.expired"))

    assert caplog.text.count(f"The deadlines of campaign {broken.id} could not be kept.") == 1


def test_a_failure_to_read_the_alarms_is_logged_and_outlived(client, caplog, monkeypatch):
    campaign = blockade(client, start=False)
    with monkeypatch.context() as patch:
        patch.setattr(alarms, "soonest", Mock(side_effect=RuntimeError))
        call_for_a_roll(campaign, HOUR)
        eventually(lambda: "The alarms could not be read." in caplog.text)

    campaign.do("campaign.update", settings={"deadline_seconds": 1})

    eventually(lambda: events(campaign, "deadline.expired"))


def test_discord_pings_whoever_is_reminded_and_then_the_gm(client, discord, monkeypatch):
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.01)
    campaign, channel, users = blockade(client), discord.channel(), {"GM": "1" * 18, "El": "2" * 18}
    campaign.do("concession.offer", character="Follower 1", to="El", terms="We let you by.")
    address = f"/api/campaigns/{campaign.id}/discord"
    client.put(f"{address}/webhook", json={"url": channel.address}, headers=campaign.headers())
    for name, user in users.items():
        client.put(f"{address}/user", json={"user_id": user}, headers=campaign.headers(name))

    campaign.do("campaign.update", settings={"deadline_seconds": 1})

    assert users["El"] in channel.hears("Reminder: time is running out for El")["allowed_mentions"]["users"]
    assert users["GM"] in channel.hears("It is left to the GM")["allowed_mentions"]["users"]
    assert overdue(campaign) == ["answer"]
