import json

import pytest
from fastapi.testclient import TestClient

from app.campaigns.files.reading import CampaignFile
from app.config import Config
from app.main import create_app
from app.rules.engine.event import EVENTS
from app.rules.engine.log import Entry
from app.views.rulesets import VIEWS
from tests.api import Campaign, blockade
from tests.campaign_files import all_that_is_seen, bot_game, events_in, exported, imported, written
from tests.samples import sample_of


@pytest.fixture(scope="module")
def on_postgres(postgres):
    with TestClient(create_app(Config(database_url=postgres.new_database(), rate_limits=False))) as client:
        yield client


@pytest.mark.parametrize("ruleset", VIEWS)
@pytest.mark.parametrize("direction", [1, -1], ids=["sqlite to postgres", "postgres to sqlite"])
def test_a_game_looks_the_same_to_every_seat_after_export_and_import(client, on_postgres, ruleset, direction):
    here, there = (client, on_postgres)[::direction]
    game = bot_game(here, ruleset, seed=2 + direction, commands=110, real_dice=direction == 1)

    copy = imported(there, exported(game))

    assert all_that_is_seen(copy) == all_that_is_seen(game)
    assert copy.warnings == []
    assert exported(copy) == exported(game)


def test_every_field_of_every_event_is_carried(tmp_path):
    events = [sample_of(kind) for kind in EVENTS.values()]
    entry = Entry(1, "every.event", "gm", "donna", 1_700_000_000.123456, tuple(events))
    (tmp_path / "file").write_bytes(written("pilgrims", [entry]))

    (read,) = CampaignFile(tmp_path / "file").entries()

    assert read == entry.but(events=tuple(event.sealed() for event in events))
    assert [event.to_json() for event in read.events] == [event.sealed().to_json() for event in events]
    assert {event.type for event in events if event.sealed() != event} == {
        "vote.cast",
        "pilgrims.readied",
        "fate.roll_declared",
        "fate.roll_opened",
    }


def test_an_imported_campaign_is_played_on_and_undone_past_its_import(client):
    game = blockade(client)
    game.do("turn.pass", by="Donna", character="Donna")
    copy = imported(client, exported(game))

    copy.do("undo")
    copy.do("turn.interact", by="Donna", character="Donna", text="She knocks.")
    copy.join("Latecomer")

    assert "She knocks." in copy.get("/events", limit=1000).text
    assert "She knocks." not in game.get("/events", limit=1000).text


def test_one_file_comes_in_twice_and_no_old_token_opens_either(client):
    game = blockade(client)
    first, second = (imported(client, exported(game)) for _ in range(2))

    assert len({game.id, first.id, second.id}) == 3
    assert client.get(f"/api/campaigns/{first.id}", headers=game.headers("Donna")).status_code == 401


def test_a_file_holds_no_token_invite_or_key(client):
    game = blockade(client)
    game.do("chat.say", text="Hello", key="a-key-of-mine")

    file = exported(game).decode()

    assert "Hello" in file
    assert not [secret for secret in (*game.tokens.values(), game.invite, "a-key-of-mine") if secret in file]


def test_only_the_gm_exports(client):
    assert blockade(client).get("/export", by="Donna").status_code == 403


def test_open_and_changed_ballots_stay_behind_and_the_vote_starts_again(client):
    game = blockade(client)
    game.do("concession.offer", by="El", character="El", to="Follower 1", terms="We turn back.")
    game.do("concession.reject", character="Follower 1")
    game.do("vote.cast", by="Frank", verdict="frivolous")
    game.do("vote.cast", by="Frank", verdict="unfair")

    file = exported(game)
    copy = imported(client, file)

    assert b"frivolous" not in file and b"unfair" not in file
    assert copy.view()["concession"]["voted"] == []
    assert "starts again" in copy.warnings[0]
    for name in ("GM", "Donna", "Frank", "El"):
        copy.do("vote.cast", by=name, verdict="fair")
    assert copy.view()["concession"]["verdict"] == "fair"


def test_real_dice_that_wait_for_the_throw_stay_behind(client):
    game = blockade(client, real_dice=True)
    game.do("roll.declare", by="Donna", character="Donna", stakes="Force past", contested=True)
    game.do("roll.oppose", character="Follower 1", stakes="Hold the road")
    game.do("roll.ready", by="Donna", character="Donna", dice=[6, 5])

    (readied,) = events_in(json.loads(exported(game)), "pilgrims.readied")

    assert readied["data"]["real_dice"] is None
    (warning,) = imported(client, exported(game)).warnings
    assert "real dice" in warning


@pytest.mark.parametrize("real_dice", [True, False])
def test_an_import_warns_of_real_fate_dice_only_if_some_may_wait(client, real_dice):
    game = Campaign(client, "fate", real_dice=real_dice)
    thug, guard = (game.do("character.create", name=name)["id"] for name in ("Thug", "Guard"))
    assert imported(client, exported(game)).warnings == []
    dice = {"dice": [1, 1, 0, -1]} if real_dice else {}
    game.do("roll.declare", character=thug, action="overcome", skill="Fight", target=guard, **dice)

    assert len(imported(client, exported(game)).warnings) == real_dice


def test_a_campaigns_name_is_safe_in_the_download_header(client):
    reply = Campaign(client, name='Été "x"; ../道 \u202e').get("/export")

    assert reply.headers["content-disposition"] == (
        "attachment; filename=\"ete-x.concede.json\"; filename*=UTF-8''%C3%89t%C3%A9-x-%E9%81%93.concede.json"
    )
