import time
from datetime import datetime

import pytest

from tests.api import Campaign, blockade
from tests.archive import follow, read, seqs, start, the_blockade_is_forced
from tests.bots import Bots, OverHttp


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(time, "time", datetime.fromisoformat(moment).timestamp)


def test_a_recap_has_who_the_stakes_who_was_taken_out_and_the_result(client_on_both):
    page = read(the_blockade_is_forced(client_on_both), by="Frank")

    assert page.texts(".recap h2") == ["Get past the blockade"]
    assert page.texts(".lineup li") == [
        "Pilgrims Donna, Frank, El",
        "Followers Follower 1, Follower 2, Follower 3",
    ]
    assert page.texts(".beats .told") == [
        "Donna beats Follower 1, 11 to 2: “Force past”",
        "Follower 1, by harm",
        "El conceded: “I turn back.” As modified: “Without the mule.”",
    ]
    assert page.texts(".narration") == ["El limps away."]
    assert page.texts(".result") == ["Victory went to Pilgrims in Round 1"]


def test_a_fate_recap_tells_of_its_rolls_stress_and_dice(client):
    table = Bots(OverHttp(client, "fate", real_dice=True)).table
    table.characters = {one["name"]: one["id"] for one in table.view()["characters"]}
    table.do(
        "roll.declare", character="Mara", action="attack", skill="Fight", target="Deckhand", dice=[1, 1, 0, 0]
    )
    table.do("roll.oppose", character="Deckhand", skill="Fight", dice=[0, 0, 0, -1])
    while waiting := [wait for wait in table.view()["waiting"] if wait["for"] == "ready"]:
        table.do("roll.ready", character=waiting[0]["character"])
    page = read(table, f"/conflicts/{seqs(table, 'conflict.started')[0]}", "Watcher")
    dice = {row[0]: row[2:] for row in read(table, "/dice").table()}

    assert page.texts(".beats .told") == [
        "Mara +6 against Deckhand +0. Success with style: a 6-shift hit.",
        "Deckhand, by harm",
    ]
    assert page.table()[0][1:] == ["Mara", "Oswin", "Tamsin"]
    assert (dice["−1"], dice["2"]) == (["1 (0.2)", "0 (0.2)"], ["0 (0.1)", "1 (0.1)"])


def test_what_is_undone_leaves_the_recap_the_dice_and_the_history(client):
    table = the_blockade_is_forced(client)
    for _ in range(6):
        table.do("undo")

    assert read(table).texts(".beats .told") == []
    assert read(table).texts(".result") == ["Still being played"]
    assert read(table, "/dice").all(".plot") == []
    assert "harm" not in read(table, f"/characters/{table.ids('Follower 1')}").texts(".beats")[0]


def test_with_no_game_session_play_is_grouped_by_the_readers_days(client, set_clock):
    set_clock("2026-05-02T22:30Z")
    table = blockade(client)
    table.do("conflict.end")
    set_clock("2026-05-03T01:15Z")
    start(table, "The ford")

    def days_and_times(zone):
        client.cookies.set("zone", zone)
        page = read(table)
        return page.texts(".contents .chapter"), page.texts(".recap time")

    assert days_and_times("UTC") == (["3 May 2026", "2 May 2026"], ["3 May 2026, 01:15"])
    assert days_and_times("America/New_York") == (["2 May 2026"], ["2 May 2026, 18:30", "2 May 2026, 21:15"])
    assert days_and_times("Asia/Calcutta") == (["3 May 2026"], ["3 May 2026, 04:00", "3 May 2026, 06:45"])
    assert days_and_times("Middle/Earth") == days_and_times("UTC")


def test_a_days_play_read_in_full_runs_from_its_first_line_to_its_last(client, set_clock):
    set_clock("2026-05-02T19:00Z")
    table = blockade(client, start=False)
    for day, objective in ((2, "The gate"), (3, "The ford")):
        set_clock(f"2026-05-0{day}T20:00Z")
        table.do("chat.say", text=f"Hello on day {day}")
        start(table, objective)
        table.do("conflict.end")
        table.do("chat.say", text=f"Goodbye on day {day}")

    for day in (2, 3):
        full = follow(table, follow(table, read(table), f"{day} May 2026"), "Read it in full")
        assert full.texts(".tone-chat") == [f"GM: Hello on day {day}", f"GM: Goodbye on day {day}"]


def test_every_session_and_conflict_of_a_long_campaign_can_be_reached(client):
    table = blockade(client, start=False)
    table.do("session.start", title="The long one")
    for number in range(1, 6):
        start(table, f"Fight {number}")
        table.do("conflict.end")
    for _ in range(9):
        table.do("session.start")
    first = follow(table, follow(table, read(table), "Earlier sessions"), "Back to the latest")
    long_one = read(table, f"/sessions/{seqs(table, 'session.started')[0]}")

    assert first.texts(".chapter b") == [f"Session {number}" for number in range(10, 2, -1)]
    assert follow(table, first, "Earlier sessions").texts(".chapter b") == [
        "Session 2",
        "Session 1: The long one",
    ]
    assert long_one.texts(".recap h2") == ["Fight 3", "Fight 4", "Fight 5"]
    assert follow(table, long_one, "Earlier conflicts").texts(".recap h2") == ["Fight 1", "Fight 2"]


def test_a_conflict_that_runs_into_the_next_session_is_in_both(client):
    table = blockade(client)
    table.do("session.start")

    assert read(table).texts("h1") == ["Session 1"]
    assert read(table).texts(".recap .eyebrow")[0].startswith("Carried on from")


def test_last_time_greets_after_a_break_and_until_play_begins_again(client, set_clock):
    set_clock("2026-05-02T20:00Z")
    table = the_blockade_is_forced(client)
    assert table.page("/archive/last-time", "El").status_code == 204

    set_clock("2026-05-09T20:00Z")
    table.do("chat.say", text="Welcome back")
    assert read(table, "/last-time", "El").texts("li")[1:] == [
        "Follower 1 is Taken Out.",
        "El concedes: “I turn back.” As modified: “Without the mule.”",
    ]

    start(table, "The ford")
    assert table.page("/archive/last-time", "El").status_code == 204


def test_the_gm_posts_a_recap_to_discord(client, discord):
    table, channel = the_blockade_is_forced(client), discord.channel()
    (seq,) = seqs(table, "conflict.started")

    def post(what, by="GM"):
        return client.post(
            f"/c/{table.id}/archive/{what}/{seq}/discord", headers=table.headers(by), data={"key": what}
        )

    def offered(by="GM"):
        return {"Post to Discord" in read(table, path, by).text() for path in ("", f"/conflicts/{seq}")}

    assert (post("conflicts").status_code, offered()) == (409, {False})
    client.put(
        f"/api/campaigns/{table.id}/discord/webhook", json={"url": channel.address}, headers=table.headers()
    )
    assert (offered(), offered("El")) == ({True}, {False})
    assert (post("conflicts", "El").status_code, post("sessions", "El").status_code) == (403, 403)
    assert [post(what).status_code for what in ("conflicts", "conflicts", "sessions")] == [204] * 3
    assert "Donna beats Follower 1" in channel.hears(f"/c/{table.id}/archive/conflicts/{seq}")["content"]
    assert "El concedes" in channel.hears(f"/c/{table.id}/archive/sessions/1>")["content"]
    assert "".join(one["content"] for one in channel.messages).count(f"/archive/conflicts/{seq}") == 1


@pytest.mark.parametrize("path", ["", "/conflicts", "/rulings", "/ledger", "/characters", "/dice", "/search"])
def test_an_empty_page_says_what_to_do_next(client, path):
    assert len(read(Campaign(client), path).all(".empty")) == 1


def test_an_address_that_names_nothing_is_refused(client_on_both):
    table = blockade(client_on_both)
    paths = [
        "sessions/0",
        "conflicts/1",
        "replay/0",
        f"replay/{2**31 - 1}",
        "replay/1/cards/x",
        "characters/%00",
    ]

    assert {table.page(f"/archive/{path}").status_code for path in paths} == {404}
    assert table.page(f"/archive/replay/{2**31}").status_code == 422
    assert table.page(f"/archive/sessions/{2**31 - 1}").status_code == 200


def test_last_time_is_brief_and_counts_the_fallen_that_it_does_not_name(client):
    table = blockade(client)
    for name in ("El", "Frank"):
        table.do("concession.offer", name, character=name, to="Follower 1", terms="I turn back.")
        table.do("concession.accept", character="Follower 1")
        table.do("concession.narrate", name, character=name)
    for name in ("Follower 2", "Follower 3"):
        table.do("concession.offer", character=name, to="Donna", terms="I run.")
        table.do("concession.accept", "Donna", character="Donna")
        table.do("concession.narrate", character=name)
    table.do("conflict.end", winner="Pilgrims")
    table.do("session.start")

    assert read(table, "/last-time", "El").texts("li") == [
        "“Get past the blockade”: Pilgrims against Followers. Victory went to Pilgrims in the opening Turn.",
        "El concedes: “I turn back.”",
        "Frank concedes: “I turn back.”",
        "2 more are Taken Out.",
    ]
