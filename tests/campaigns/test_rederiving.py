"""Rows that another version derived are brought up to date, whatever the table does meanwhile."""

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from app.campaigns import rederiving, upkeep
from app.cli import cli
from app.store import engine
from tests.api import blockade
from tests.apps import serving
from tests.campaign_files import all_that_is_seen, bot_file, imported, seated
from tests.freezing import FROZEN, read, thaw
from tests.leftovers import REGRET, delete, stored

OLDER = (
    "UPDATE line SET gm_text = 'Of old', gm_folded = 'of old'",
    "DELETE FROM transfer",
    "UPDATE character SET name = 'Of old'",
    "UPDATE derived_version SET version = 'older'",
)


def as_an_older_version_left_it(database_url):
    database = engine.connect(engine.parse_url(database_url))
    with database.begin() as connection:
        for statement in OLDER:
            connection.execute(text(statement))
    database.dispose()


def finish(client):
    client.portal.call(client.app.state.library.outdated.join)


def differences(database_url, game):
    found = upkeep.check(engine.parse_url(database_url), game.id).differences
    return [one for one in found if one.table != "snapshot"]


@pytest.fixture
def outdated(database_url):
    with serving(database_url) as client:
        game = blockade(client)
        game.regret = game.do("chat.say", text=REGRET)["seq"]
        game.do("session.start")
    as_an_older_version_left_it(database_url)
    return game


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something once, between the first comparison of rows and their writing."""

    def meanwhile(action):
        compare, actions = rederiving._compare, [action]

        def compare_then_act(*arguments):
            stretch = compare(*arguments)
            if actions:
                actions.pop()()
            return stretch

        monkeypatch.setattr(rederiving, "_compare", compare_then_act)

    return meanwhile


@pytest.mark.parametrize("in_a_process", [False, True])
def test_two_servers_that_open_a_campaign_bring_its_rows_up_to_date(database_url, monkeypatch, in_a_process):
    if in_a_process:
        monkeypatch.setattr(rederiving, "LONG_LOG", 0)
    else:
        monkeypatch.setattr(rederiving, "STRETCH", 70)
    with serving(database_url) as client:
        game = imported(client, bot_file("pilgrims", 1, 120))
        seen, page = all_that_is_seen(game), game.page().text
    as_an_older_version_left_it(database_url)

    with serving(database_url) as one, serving(database_url) as other:
        for game.client in (one, other):
            game.view()
        for game.client in (one, other):
            finish(game.client)

            assert all_that_is_seen(game) == seen
            assert game.page().text == page
    assert not upkeep.check(engine.parse_url(database_url), game.id).outdated


def test_an_undo_meanwhile_stands(outdated, database_url, meanwhile):
    with serving(database_url) as outdated.client:
        meanwhile(lambda: outdated.do("undo"))
        outdated.view()
        finish(outdated.client)

        events = outdated.get("/events").json()["events"]
    assert [one["undone"] for one in events if one["type"] == "session.started"] == [True]
    assert differences(database_url, outdated) == []


def test_words_that_are_blanked_meanwhile_do_not_come_back(outdated, database_url, meanwhile):
    with serving(database_url) as outdated.client:
        path = f"/api/campaigns/{outdated.id}/blank"
        meanwhile(
            lambda: outdated.client.post(path, json={"seq": outdated.regret}, headers=outdated.headers())
        )
        outdated.view()
        finish(outdated.client)

    assert REGRET.lower().encode() not in stored(database_url)
    assert differences(database_url, outdated) == []


def test_a_campaign_that_is_deleted_meanwhile_stays_gone(outdated, database_url, meanwhile):
    with serving(database_url) as outdated.client:
        meanwhile(lambda: delete(outdated))
        outdated.get()
        finish(outdated.client)

    assert REGRET.lower().encode() not in stored(database_url)


def test_check_finds_no_fault_in_rows_that_are_still_to_be_rewritten(outdated, database_url):
    result = CliRunner().invoke(cli, ["check", "--database-url", database_url])

    assert (result.exit_code, "a server rewrites them" in result.output) == (0, True)


@pytest.mark.parametrize("ruleset", ["pilgrims", "fate"])
def test_a_database_of_the_first_release_is_brought_up_to_date(ruleset, tmp_path):
    url = f"sqlite:///{thaw(FROZEN / '1.0.0' / f'{ruleset}.sqlite.gz', tmp_path / 'concede.db')}"
    then = read(FROZEN / "1.0.0" / f"{ruleset}.views.json.gz")

    with serving(url) as client:
        seated(client, then["campaign"], then["tokens"]).view()
        finish(client)

    finding = upkeep.check(engine.parse_url(url), then["campaign"])
    assert (finding.outdated, finding.differences) == (False, ())
