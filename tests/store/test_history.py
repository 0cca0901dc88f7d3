"""A bots' game, stored, must read back as the very states that it went through."""

from functools import cache

import pytest
from sqlalchemy import delete, func, select, update

from app.campaigns.commands import store
from app.campaigns.deriving import derive
from app.store import access, engine, history, log, migrations, snapshots
from app.views.rulesets import VIEWS
from tests.bots import Bots, InMemory

EVERY = 25  # events between snapshots, so that a short game crosses many


@cache
def passages_of(ruleset):
    """It ends with undos that go back past several snapshots, and more play after them."""
    bots = Bots(InMemory(ruleset, seed=5), seed=5)
    table = bots.play_out(80)
    for _ in range(30):
        table.do("undo")
    return bots.play_out(10).passages


@pytest.fixture(params=VIEWS)
def ruleset(request):
    return request.param


@pytest.fixture
def connection(database_url, ruleset, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", EVERY)
    database = engine.connect(engine.parse_url(database_url))
    migrations.migrate(database)
    with database.begin() as connection:
        access.create_campaign(connection, "road", ruleset, "The Road", "invite")
        for passage in passages_of(ruleset):
            store(connection, "road", passage, derive(passage), log.Receipt())
        yield connection
    database.dispose()


def test_the_state_at_any_seq_is_that_after_the_last_whole_command(connection, ruleset):
    for passage in passages_of(ruleset)[1:]:
        assert history.state_at(connection, "road", ruleset, passage.entry.last_seq) == passage.after
        assert history.state_at(connection, "road", ruleset, passage.entry.last_seq - 1) == passage.before


def test_a_server_that_is_behind_catches_up_from_any_state_that_it_knew(connection, ruleset):
    *earlier, last = passages_of(ruleset)

    for passage in earlier[::3]:
        assert history.state_at(connection, "road", ruleset, last.after.seq, passage.after) == last.after


def test_any_stretch_reads_back_as_it_was_played(connection, ruleset):
    played = passages_of(ruleset)

    for start in range(1, len(played) - 20, 11):
        stretch = played[start : start + 20]
        found = history.passages(connection, "road", ruleset, stretch[0].before.seq, stretch[-1].after.seq)
        assert list(found) == stretch


def test_the_present_is_loaded_without_the_early_log(connection, ruleset):
    last = passages_of(ruleset)[-1].after
    connection.execute(update(log.EVENT).where(log.EVENT.c.seq <= EVERY).values(data="unreadable"))

    assert history.state_at(connection, "road", ruleset, last.seq) == last


@pytest.mark.parametrize(
    "loss",
    [delete(snapshots.SNAPSHOT), update(snapshots.SNAPSHOT).values(version="older", state="unreadable")],
    ids=["deleted", "from-other-code"],
)
def test_snapshots_are_disposable_and_are_made_again(connection, ruleset, loss):
    last = passages_of(ruleset)[-1].after
    kept = connection.scalar(select(func.count()).select_from(snapshots.SNAPSHOT))
    assert history.lost_snapshots(connection, "road", ruleset) == []

    connection.execute(loss)

    assert history.state_at(connection, "road", ruleset, last.seq) == last
    lost = history.lost_snapshots(connection, "road", ruleset)
    assert len(lost) == kept > 5
    snapshots.save(connection, "road", *lost)
    assert history.lost_snapshots(connection, "road", ruleset) == []
