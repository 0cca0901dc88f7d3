"""How far a seat has read, and the account of what it missed."""

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event

from app.campaigns import looking
from app.config import Config
from app.main import create_app
from app.views.since import ACCOUNT, COUNTED
from tests import api
from tests.archive import parsed
from tests.campaigns.test_timekeeper import call_for_a_roll
from tests.ferry import crossing, dice
from tests.servers import eventually
from tests.web.test_looking import connect, lookers, say


@pytest.fixture(autouse=True)
def no_page_falls_silent(monkeypatch):
    monkeypatch.setattr(looking, "SILENCE_SECONDS", 3600)
    monkeypatch.setattr(looking, "SAVE_SECONDS", 3600)


@pytest.fixture
def table(client):
    table = api.blockade(client, real_dice=True)
    leave(table, *table.seats)
    return table


def set_mark(table, by, seq):
    address = f"/api/campaigns/{table.id}/read-mark"
    return table.client.put(address, json={"seq": seq}, headers=table.headers(by))


def leave(table, *names):
    for name in names:
        set_mark(table, name, table.view()["seq"]).raise_for_status()


def unread(table, by):
    return table.get("/unread", by).raise_for_status().json()


def account(table, by):
    return [line["text"] for line in unread(table, by)["account"]]


def come_back(table, by, away=True):
    """The lines on the card, or None if there is none."""
    reply = table.client.put(f"/c/{table.id}/since", params={"away": away}, headers=table.headers(by))
    return parsed(reply.text).texts("li") if reply.raise_for_status().status_code == 200 else None


def wound(table, name, what):
    table.do("consequence.record", character=name, name=what, severity="mild")


def test_nothing_is_unread_before_a_first_visit(client):
    table = api.blockade(client)

    assert unread(table, "El") == {"count": 0, "first": None, "account": []}
    assert come_back(table, "El") is None
    said = table.do("chat.say", text="Welcome")
    assert unread(table, "El") == {"count": 1, "first": said["seq"], "account": []}


def test_an_account_tells_a_seat_of_its_own_harm_and_not_of_anothers(table):
    table.do("roll.declare", "Donna", character="Donna", stakes="Pass", contested=True, violent=True)
    table.do("roll.oppose", character="Follower 1", stakes="Hold the road")
    table.do("roll.ready", "Donna", character="Donna", dice=[1, 2])
    table.do("roll.ready", character="Follower 1", dice=[3, 3])
    table.do("harm.take", character="Donna", consequences=[{"name": "Split lip", "severity": "mild"}])

    types = {line["type"] for line in unread(table, "Donna")["account"]}
    assert {"pilgrims.dice_fell", "pilgrims.harmed", "consequence.taken"} <= types
    assert (account(table, "El"), unread(table, "El")["count"] > 0) == ([], True)
    assert "Split lip" in " ".join(account(table, "GM"))


def test_a_compel_and_its_fate_point_are_told(client):
    ferry = crossing(client)
    leave(ferry, "Mara", "Oswin")
    aspect = ferry.character("Mara")["aspects"][0]["id"]
    compel = ferry.do("compel.offer", target="Mara", aspect=aspect, text="They call in the debt.")
    ferry.do("compel.accept", compel=compel["id"])

    assert [line["type"] for line in unread(ferry, "Mara")["account"]] == [
        "fate.compel_offered",
        "fate.compel_closed",
        "points.transferred",
    ]
    assert account(ferry, "Oswin") == []


def test_moves_made_by_standing_orders_are_told_to_their_seat(client):
    ferry = crossing(client)
    ferry.do("orders.set", "Mara", character="Mara", let_stand=True)
    leave(ferry, "Mara", "Oswin")
    ferry.do("roll.declare", character="Mara", action="overcome", skill="Fight", difficulty=-2, dice=dice(4))

    assert any("standing order" in line for line in account(ferry, "Mara"))
    assert account(ferry, "Oswin") == []


def test_an_order_is_told_with_the_move_that_it_answered(client, table):
    ferry = crossing(client)
    ferry.do("orders.set", defend_best=True)
    table.do("orders.set", character="Follower 1", oppose=True)
    for campaign in (ferry, table):
        leave(campaign, "GM")
    ferry.do("roll.declare", "Mara", character="Mara", action="attack", skill="Fight", target="Captain Rusk")
    table.do("roll.declare", "Donna", character="Donna", stakes="Pass", contested=True)

    assert account(ferry, "GM")[0] == "Mara attacks Captain Rusk with Fight."
    assert [line["type"] for line in unread(table, "GM")["account"]] == [
        "pilgrims.roll_declared",
        "pilgrims.opposed",
    ]


def test_a_move_made_by_a_deadline_is_told_to_its_seat_and_to_the_gm(client):
    table = api.blockade(client, start=False)
    leave(table, *table.seats)
    call_for_a_roll(table)
    eventually(lambda: not table.view()["waiting"])

    told = {name: "(Time ran out.)" in " ".join(account(table, name)) for name in ("El", "GM", "Donna")}
    assert told == {"El": True, "GM": True, "Donna": False}


def test_what_is_undone_is_left_out(table):
    wound(table, "El", "Sprain")
    assert len(account(table, "El")) == 1
    table.do("undo")

    assert (account(table, "El"), unread(table, "El")["count"]) == ([], 1)  # the undo's own line


def test_secrets_and_other_peoples_whispers_do_not_count(table):
    table.do("character.create", name="Warden", stamina=5, visibility="hidden")
    table.do("chat.say", text="/w Donna The bridge is out")
    table.do("chat.say", "Frank", text="/w GM I have the key")
    table.do("chat.say", text="/gmroll 2d6")

    assert unread(table, "El") == {"count": 0, "first": None, "account": []}
    assert come_back(table, "El") is None
    assert "New" not in home(table, "El")
    assert ["The bridge is out" in line for line in account(table, "Donna")] == [True]
    assert ["I have the key" in line for line in account(table, "GM") if "Warden" not in line] == [True]
    assert account(table, "Frank") == []


def test_a_long_absence_has_a_short_account_that_keeps_the_gravest(table):
    wound(table, "El", "Sprain")
    for number in range(COUNTED + 5):
        table.do("chat.say", text=f"/w El Psst {number}")

    told = account(table, "El")
    assert (len(told), unread(table, "El")["count"]) == (ACCOUNT, COUNTED)
    assert ("Sprain" in told[0], f"Psst {COUNTED + 4}" in told[-1]) == (True, True)


def test_a_reload_neither_makes_an_account_nor_ends_one(table):
    wound(table, "El", "Sprain")
    assert come_back(table, "El", away=False) is None

    (told,) = come_back(table, "El")
    assert come_back(table, "El", away=False) == [told]

    table.client.delete(f"/c/{table.id}/since/{table.view()['seq']}", headers=table.headers("El"))
    assert (come_back(table, "El", away=False), come_back(table, "El")) == (None, None)


def test_an_account_is_carried_over_until_the_seat_plays_on(table):
    wound(table, "Donna", "Sprain")
    come_back(table, "Donna")
    table.do("chat.say", text="/w Donna Look out")
    assert len(come_back(table, "Donna")) == 2

    with connect(table) as page:
        say(page, "looking")
        table.do("turn.pass", "Donna", character="Donna")
        say(page, "ping")
    assert come_back(table, "Donna") is None


def test_what_a_page_in_sight_is_shown_is_read_and_a_hidden_ones_is_not(table):
    with connect(table, "El") as page:
        say(page, "looking")
        wound(table, "El", "Sprain")
        assert come_back(table, "El") is None  # on a second device
        say(page, "ping")
        missed = table.do("chat.say", text="Still there?")
        say(page, "ping")

    assert unread(table, "El") == {"count": 1, "first": missed["seq"], "account": []}


def test_what_is_sent_to_a_dead_socket_is_not_read(table, monkeypatch):
    monkeypatch.setattr(looking, "SILENCE_SECONDS", 0.3)
    with connect(table, "El") as page:
        say(page, "looking")
        wound(table, "El", "Sprain")
        eventually(lambda: not lookers(table))

    assert len(account(table, "El")) == 1


def test_a_mark_is_written_on_leaving_and_outlasts_a_restart(database_url):
    config, writes = Config(database_url=database_url, rate_limits=False), []

    def note(connection, cursor, statement, *_):
        writes.extend([statement] if statement.startswith("UPDATE read_mark") else [])

    with TestClient(create_app(config)) as client:
        table = api.blockade(client)
        come_back(table, "El")
        event.listen(client.app.state.library.database.engine, "after_cursor_execute", note)
        with connect(table, "El") as page:
            for number in range(10):
                say(page, "looking")
                table.do("chat.say", text=f"Seen {number}")
            say(page, "ping")
            eventually(lambda: writes)
        wound(table, "El", "Sprain")
    with TestClient(create_app(config)) as table.client:
        assert (len(writes), unread(table, "El")["count"], len(come_back(table, "El"))) == (1, 1, 1)


@pytest.mark.parametrize("seq", [-1, 10**6, 10**30, "soon", None])
def test_a_mark_must_be_in_the_log(table, seq):
    wound(table, "El", "Sprain")

    assert set_mark(table, "El", seq).status_code == 422
    assert unread(table, "El")["count"] == 1


def test_a_mark_never_goes_back(table):
    assert set_mark(table, "El", 0).json()["count"] == 0


def home(table, by):
    reply = table.client.get("/", headers={"Cookie": f"concede-{table.id}={table.tokens[by]}"})
    return parsed(reply.text).texts(".shelf .tag")


def test_the_home_page_marks_news_and_your_move(table):
    assert (home(table, "Donna"), home(table, "El")) == (["Your move"], [])
    table.do("chat.say", text="Anyone?")
    assert (home(table, "Donna"), home(table, "El")) == (["Your move", "New"], ["New"])

    come_back(table, "El")
    assert home(table, "El") == []
