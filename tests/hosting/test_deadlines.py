"""Deadlines in real processes: killed, copied, and side by side."""

import copy
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
from sqlalchemy import func, select

from app.store import engine, upkeep
from app.store.tables import EVENT
from tests.api import blockade
from tests.campaigns.test_timekeeper import HOUR, sql
from tests.hosting.forked import Forked
from tests.servers import eventually


def stored(database_url, type):
    """How many there are, read without opening any campaign."""
    with upkeep.consistent_read(engine.parse_url(database_url)) as connection:
        return connection.scalar(select(func.count()).select_from(EVENT).where(EVENT.c.type == type))


def age(database_url, seconds):
    """Make all that is stored this much older, as if that long had gone by."""
    for table in ("command", "alarm"):
        sql(database_url, f"UPDATE {table} SET at = at - {seconds}")
    sql(database_url, "DELETE FROM snapshot")


def happened(campaign):
    return Counter(event["type"] for event in campaign.get("/events").json()["events"])


def call_for_rolls(campaign, names, seconds):
    """Returns when they are due."""
    campaign.do("campaign.update", settings={"deadline_seconds": seconds})
    campaign.do("call.roll", characters=campaign.ids(names), text="Keep calm")
    return seconds + next(
        one["at"] for one in campaign.get("/events").json()["events"] if one["type"] == "call.made"
    )


def test_a_deadline_outlasts_a_kill_and_a_copy(database_url, tmp_path):
    with Forked(database_url) as server, httpx.Client(base_url=server.url, timeout=60) as client:
        campaign = blockade(client, start=False)
        call_for_rolls(campaign, ["El"], seconds=HOUR)
        server.kill()
        age(database_url, HOUR)
        assert stored(database_url, "deadline.expired") == 0
        upkeep.back_up(engine.parse_url(database_url), tmp_path / "backup.db")

        server.start()

        eventually(lambda: stored(database_url, "deadline.expired"))
        server.kill()
        server.start()
        assert campaign.view()["waiting"] == []
        assert [happened(campaign)[type] for type in ("deadline.reminded", "call.answer_dropped")] == [1, 1]
    with Forked(f"sqlite:///{tmp_path}/backup.db") as restored:
        eventually(lambda: stored(restored.database_url, "deadline.expired"))


def test_two_servers_act_once_and_a_player_at_that_instant_wins_or_loses(postgres):
    url = postgres.new_database()
    with (
        Forked(url) as one,
        Forked(url) as other,
        httpx.Client(base_url=one.url, timeout=60) as first,
        httpx.Client(base_url=other.url, timeout=60) as second,
    ):
        campaigns = [blockade(first, start=False) for _ in range(6)]

        def race(place):
            here, there = campaigns[place], copy.copy(campaigns[place])
            there.client = second
            due = call_for_rolls(here, ["El", "Frank"], seconds=2)
            # So that each server has set an alarm, and both are awake for the first.
            there.do("call.roll", characters=here.ids(["Donna"]), text="Keep watch")
            time.sleep(max(0, due + (place - 3) * 0.01 - time.time()))
            return there.send("call.answer", by="El", character="El").status_code

        with ThreadPoolExecutor(len(campaigns)) as threads:
            replies = list(threads.map(race, range(len(campaigns))))

        for campaign, reply in zip(campaigns, replies, strict=True):
            eventually(lambda: not campaign.view()["waiting"])  # noqa: B023
            count = happened(campaign)
            assert (reply, count["pilgrims.call_answered"], count["deadline.expired"]) in [
                (200, 1, 2),
                (409, 0, 3),
            ]
            assert count["call.answer_dropped"] == count["deadline.expired"]
            assert count["deadline.expired"] <= count["deadline.reminded"] <= 3


def test_a_server_keeps_the_deadline_of_one_that_has_died(postgres):
    url = postgres.new_database()
    with Forked(url) as one, Forked(url), httpx.Client(base_url=one.url, timeout=60) as client:
        call_for_rolls(blockade(client, start=False), ["El"], seconds=2)

        one.kill()

        assert eventually(lambda: stored(url, "deadline.expired")) == 1
