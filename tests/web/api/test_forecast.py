"""The forecast over HTTP: who gets it, and the process that works it out."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.api import blockade
from tests.archive import parsed
from tests.campaign_files import exported, imported
from tests.ferry import crossing
from tests.servers import Server, eventually


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr("app.rules.forecast.runs.RUNS", 20)


def report(campaign, **query):
    """What the GM's dialog holds once it has stopped asking."""

    def finished():
        reply = campaign.client.post(f"/c/{campaign.id}/forecast", params=query, headers=campaign.headers())
        return "<progress" not in reply.raise_for_status().text and reply.text

    return parsed(eventually(finished)).text()


def test_the_gm_alone_gets_it_and_it_leaves_no_trace(client):
    campaign = blockade(client)
    before = campaign.view()

    found = campaign.get("/forecast").raise_for_status().json()

    assert (found["runs"], found["margin"], found["outdated"]) == (300, 0.06, False)
    assert [party["name"] for party in found["parties"]] == ["Pilgrims", "Followers"]
    assert sum(party["wins"] for party in found["parties"]) + found["nobody_wins"] == pytest.approx(1)
    assert [one["name"] for one in found["characters"]] == list(campaign.characters)
    assert sum(one["ends"] for one in found["length"]["rounds"]) == pytest.approx(1)
    assert campaign.view() == before
    assert campaign.get("/forecast", by="Donna").status_code == 403
    assert campaign.page("/forecast", by="Donna").status_code == 403
    assert client.post(f"/c/{campaign.id}/forecast", headers=campaign.headers("Donna")).status_code == 403


@pytest.mark.parametrize("table", [blockade, crossing])
def test_the_table_sees_what_the_gm_shows_and_an_export_keeps_it(client, few_runs, table):
    campaign = table(client)
    player = list(campaign.seats)[1]
    found = campaign.get("/forecast").json()
    assert campaign.view(player)["forecast"] is None

    campaign.do(**found.pop("show"))

    assert campaign.view(player)["forecast"] | {"outdated": False} == found
    assert "Chance to be Taken Out" in campaign.page(by=player).text
    assert imported(client, exported(campaign)).view()["forecast"] == campaign.view()["forecast"]


def test_a_prepared_conflict_is_never_shown(client, few_runs):
    campaign = blockade(client)
    campaign.do("character.create", name="Warden", stamina=9, visibility="hidden")
    parties = [{"name": name, "characters": campaign.ids([name])} for name in ("El", "Warden")]
    prepared = campaign.do("conflict.prepare", objective="Run", initiator="El", parties=parties)["id"]

    found = campaign.get("/forecast", prepared=prepared).json()

    assert ([one["name"] for one in found["characters"]], found["show"]) == (["El", "Warden"], None)
    assert "Show the table" not in report(campaign, prepared=prepared)
    assert campaign.get("/forecast", prepared="nothing").status_code == 404


def test_it_is_kept_until_play_moves_on_and_then_says_that_it_is_outdated(client, few_runs):
    campaign, forecaster = blockade(client), client.app.state.forecaster
    assert "Show the table" in report(campaign, new=True)
    worker = forecaster.worker

    campaign.do("chat.say", text="Hm.")
    campaign.get("/forecast").raise_for_status()
    assert forecaster.worker is worker

    campaign.do("turn.pass", character="Donna")
    outdated = report(campaign)
    assert ("out of date" in outdated, "Show the table" in outdated) == (True, False)
    assert "out of date" not in report(campaign, new=True)
    assert forecaster.worker is not worker


def test_a_stalemate_is_refused_with_its_reason(client):
    campaign = blockade(client)
    for name in campaign.characters:
        campaign.do("character.update", character=name, stamina=9_999, max_stamina=9_999)

    reply = campaign.get("/forecast")

    assert (reply.status_code, reply.json()["code"]) == (409, "limit")
    assert "too long to forecast" in report(campaign)


def test_a_worker_that_is_killed_is_replaced_once(client, few_runs):
    campaign, forecaster = blockade(client), client.app.state.forecaster

    def killing(times):
        with ThreadPoolExecutor(1) as asker:
            last, reply = forecaster.worker, asker.submit(campaign.get, "/forecast")
            for _ in range(times):
                last = eventually(lambda last=last: forecaster.worker is not last and forecaster.worker)
                last.kill()
            return reply.result()

    failed = killing(2)
    assert (failed.status_code, failed.json()["code"]) == (503, "forecast_failed")
    assert killing(1).json()["runs"] == 20


def test_a_worker_that_cannot_start_fails_only_that_forecast(client, few_runs, monkeypatch, tmp_path):
    campaign = blockade(client)
    with monkeypatch.context() as broken:
        broken.setattr("sys.executable", str(tmp_path / "gone"))
        failed = campaign.get("/forecast")

    assert (failed.status_code, failed.json()["code"]) == (503, "forecast_failed")
    assert campaign.get("/forecast").json()["runs"] == 20


def test_a_worker_with_much_to_complain_of_still_answers(client, few_runs, monkeypatch):
    monkeypatch.setenv("PYTHONVERBOSE", "1")  # more than a pipe holds
    monkeypatch.setattr("app.campaigns.forecasts.forecaster.SECONDS", 30)

    assert blockade(client).get("/forecast").json()["runs"] == 20


def test_a_full_queue_refuses_and_one_worker_runs_at_a_time(client, few_runs, monkeypatch):
    monkeypatch.setattr("app.campaigns.forecasts.forecaster.QUEUED", 2)
    monkeypatch.setattr("app.web.pages.forecast._PATIENCE", 0)
    first, second, third = (blockade(client) for _ in range(3))

    asked = [client.post(f"/c/{one.id}/forecast", headers=one.headers()) for one in (first, second)]
    refused = third.get("/forecast")

    assert "Waiting for another forecast" in asked[1].text
    assert (refused.status_code, refused.json()["code"]) == (503, "forecast_busy")
    assert [one.get("/forecast").status_code for one in (first, second, third)] == [200] * 3


@pytest.mark.parametrize("end", [Server.stop, Server.kill])
def test_the_worker_ends_with_the_server(tmp_path, end):
    def has_ended(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    with (
        Server(f"sqlite:///{tmp_path}/concede.db") as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        campaign = crossing(http)
        http.post(f"/c/{campaign.id}/forecast", headers=campaign.headers())
        [worker] = psutil.Process(server.process.pid).children()
        campaign.do("chat.say", text="Play goes on meanwhile.")
        assert not has_ended(worker)

        end(server)

        eventually(lambda: has_ended(worker))
