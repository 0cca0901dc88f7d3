"""Who is sent what, and how often."""

import json
import time

import pytest

from app.campaigns import commands
from app.campaigns.pushing import notifier
from app.rules.engine import deadlines
from tests.api import Campaign, blockade
from tests.pushing import looking, rows, settle
from tests.servers import eventually

TURN, WHISPER = "Your Turn", "A whisper for you"


@pytest.fixture
def heard(client, service):
    def titles(device):
        settle(client, service)
        return device.titles

    return titles


def turn(table):
    return next(name for name, id in table.characters.items() if id == table.view()["conflict"]["turn"])


def pass_to(table, name):
    table.do("turn.pass", character=turn(table))
    while turn(table) != name:
        table.do("turn.pass", character=turn(table))


def let_time_run_out(table):
    """Do the next thing that the deadline brings."""
    live = table.client.app.state.library.in_memory[table.id]
    command = deadlines.due(live.state, time.time() + 10**6)
    table.client.portal.call(commands.run, live, commands.CommandRequest(command, lambda: live.state.gm))


def offer(table, terms="We turn back."):
    table.do("concession.offer", by="El", character="El", to="Follower 1", terms=terms)


def test_a_turn_is_pushed_to_each_device_of_its_seat_and_no_other(table, service, heard):
    phone, laptop = (service.device(table.get("/push").json()["public_key"]) for _ in "12")
    service.subscribe(table, "Frank", phone)
    table.client.cookies.set(f"concede-{table.id}", table.tokens["Frank"])
    table.client.put(f"/api/campaigns/{table.id}/push", json=laptop.subscription).raise_for_status()
    table.client.cookies.clear()
    table.join("Ann")
    anns = service.subscribe(table, "Ann")

    pass_to(table, "Frank")

    seat = table.seats["Frank"]
    expected = {
        "title": TURN,
        "body": "The Road to Shallowford",
        "tag": f"{table.id}:{seat}:move",
        "url": f"c/{table.id}?seat={seat}",
    }
    assert heard(anns) == []
    assert phone.messages == laptop.messages == [expected]
    assert (phone.requests[0]["Urgency"], phone.requests[0]["TTL"]) == ("high", "259200")


def test_a_wait_that_lasts_through_other_commands_is_pushed_once(table, service, heard):
    phone = service.subscribe(table, "Frank")
    pass_to(table, "Frank")
    phone.hears(TURN)

    table.do("chat.say", text="Frank?")
    table.do("character.adjust", character="Frank", stamina=-1)
    table.do("undo")
    table.do("pause.call")
    table.do("pause.lift")
    service.subscribe(table, "Frank", phone)

    assert heard(phone) == [TURN]


def test_a_new_turn_straight_after_the_seats_own_is_pushed(table, service, heard):
    phone = service.subscribe(table, "GM")
    pass_to(table, "Follower 1")
    before = len(heard(phone))

    table.do("turn.pass", character="Follower 1")

    assert turn(table) == "Follower 2"
    assert heard(phone)[before:] == [TURN]
    assert len({request["Topic"] for request in phone.requests}) == 1


def test_a_move_that_an_undo_gives_back_is_pushed(table, service, heard):
    phone = service.subscribe(table, "Frank")
    pass_to(table, "Frank")
    phone.hears(TURN)
    table.do("turn.pass", by="Frank", character="Frank")
    table.do("undo")

    assert heard(phone) == [TURN, TURN]


def test_the_initiators_first_turn_in_the_order_is_a_new_one(table, service, heard):
    phone = service.subscribe(table, "Donna")
    table.do("turn.pass", character="Donna")

    assert (turn(table), heard(phone)) == ("Donna", [TURN])


def test_a_reminder_is_pushed_and_then_the_gm_is_told_what_is_left_to_them(table, service, heard):
    phone, gms = service.subscribe(table, "El"), service.subscribe(table, "GM")
    table.do("campaign.update", settings={"deadline_seconds": 86_400})
    table.do("concession.offer", character="Follower 1", to="El", terms="Go on, then.")
    phone.hears("Your move")

    let_time_run_out(table)
    assert (heard(phone), gms.titles) == (["Your move", "Reminder: Your move"], [])

    let_time_run_out(table)
    assert heard(gms) == ["Time is up: a move is left to you"]
    assert len(phone.titles) == 2


def test_a_fate_attack_is_pushed_to_the_defender(client, service, heard):
    table = Campaign(client, "fate")
    table.join("El")
    table.do("character.create", by="El", name="El")
    table.do("character.create", name="Thug", skills={"Notice": 3})
    phone = service.subscribe(table, "El")
    parties = [{"name": name, "characters": table.ids([name])} for name in ("Thug", "El")]
    table.do("conflict.start", objective="Get out", kind="physical", parties=parties)

    table.do("roll.declare", character="Thug", action="attack", skill="Fight", target="El")

    assert heard(phone) == ["Your move"]


def test_a_ballot_is_pushed_once_while_others_vote(table, service, heard):
    phone = service.subscribe(table, "Frank")
    offer(table)
    table.do("concession.reject", character="Follower 1")
    phone.hears("Your ballot")
    table.do("vote.cast", by="Donna", verdict="fair")

    assert heard(phone) == ["Your ballot"]


def test_a_whisper_is_pushed_to_whom_it_is_for(table, service, heard):
    phones = {name: service.subscribe(table, name) for name in ("GM", "El", "Frank")}

    table.do("chat.say", text="Psst", to=table.seats["El"])
    table.do("chat.say", text="/gmroll 2d6")
    table.do("chat.say", text="For everyone")
    assert {name: heard(phone) for name, phone in phones.items()} == {"GM": [], "El": [WHISPER], "Frank": []}

    table.do("chat.say", by="El", text="What?", to="gm")
    assert (heard(phones["GM"]), phones["El"].titles) == ([WHISPER], [WHISPER])
    assert phones["GM"].messages[0]["tag"].endswith(":whisper")


def test_someone_who_is_looking_is_pushed_their_move_only_if_they_leave_it(table, service, heard):
    phone = service.subscribe(table, "Frank")
    with looking(table, "Frank"):
        pass_to(table, "Frank")
        table.do("chat.say", text="Psst", to=table.seats["Frank"])
        assert heard(phone) == []

    phone.hears(TURN)
    with looking(table, "Frank"):
        pass
    assert heard(phone) == [TURN]


def test_a_move_that_has_been_made_is_not_pushed(table, service, heard):
    phone = service.subscribe(table, "Frank")
    with looking(table, "Frank"):
        pass_to(table, "Frank")
        eventually(lambda: rows(table.client, table)[0].unsent)
        table.do("turn.pass", by="Frank", character="Frank")

    eventually(lambda: not rows(table.client, table)[0].unsent)
    assert heard(phone) == []


def test_a_pause_holds_back_a_move_until_it_is_lifted_but_not_a_whisper(table, service, heard):
    phone = service.subscribe(table, "Frank")
    with looking(table, "Frank"):
        pass_to(table, "Frank")
        table.do("pause.call", by="Frank")
    table.do("chat.say", text="Are you all right?", to=table.seats["Frank"])
    assert heard(phone) == [WHISPER]

    table.do("pause.lift")

    assert heard(phone) == [WHISPER, TURN]


def test_the_gm_is_told_that_someone_asks_for_their_seat(table, service, heard):
    gms, els = service.subscribe(table, "GM"), service.subscribe(table, "El")
    live = table.client.app.state.library.in_memory[table.id]

    table.client.portal.call(live.pushes.seat_asked, live, "El")

    assert (heard(gms), els.titles) == (["El asks for their seat"], [])


def test_one_browser_follows_several_campaigns(table, client, service, heard):
    other = blockade(client, start=False)
    phone = service.subscribe(other, "El", service.subscribe(table, "El"))
    for campaign in (table, other):
        campaign.do("chat.say", text="Psst", to=campaign.seats["El"])
    assert heard(phone) == [WHISPER] * 2
    assert len({request["Topic"] for request in phone.requests}) == 2

    client.delete(f"/api/campaigns/{table.id}/push", headers=table.headers("El")).raise_for_status()
    for campaign in (table, other):
        campaign.do("chat.say", text="Psst", to=campaign.seats["El"])

    assert len(heard(phone)) == 3
    assert other.id in phone.messages[2]["url"]


def test_no_secret_arrives(client, service, heard):
    table = blockade(client, start=False)
    phones = [service.subscribe(table, name) for name in table.seats]
    table.do("character.create", name="SECRET warden", stamina=9, visibility="hidden", gm_notes="SECRET")
    table.do("campaign.update", gm_notes="SECRET plan")
    table.do("chat.say", text="SECRET words", to=table.seats["El"])
    table.do("chat.say", by="El", text="/gmroll 1d2+7777 SECRET")
    table.do("call.roll", text="SECRET task", difficulty=7777, secret=True, characters=table.ids(["Frank"]))
    settle(client, service)
    parties = [
        {"name": "SECRET ones", "characters": table.ids(["Follower 1"])},
        {"name": "Pilgrims", "characters": table.ids(["El"])},
    ]
    table.do("conflict.start", objective="SECRET aim", initiator="Follower 1", parties=parties)
    offer(table, "SECRET terms")

    assert {title for phone in phones for title in heard(phone)} >= {WHISPER, "Your roll", "Your move"}
    arrived = json.dumps([phone.messages for phone in phones])
    for id in (table.id, *table.seats.values()):
        arrived = arrived.replace(id, "")
    secrets = ["SECRET", "7777", "7778", "7779", "Follower", *table.tokens.values(), table.invite]
    assert [secret for secret in secrets if secret in arrived] == []


def test_the_longest_name_fits_in_a_message(client, service):
    table = Campaign(client, name="🎲" * 120)
    seat = table.join("El")
    phone = service.subscribe(table, "El")
    table.do("chat.say", text="Psst", to=seat)

    assert phone.hears(WHISPER)["body"] == "🎲" * 120


def test_a_table_with_no_subscription_is_not_examined(client, service, monkeypatch):
    examined, begun_by = [], notifier.notices.begun_by
    monkeypatch.setattr(notifier.notices, "begun_by", lambda one: examined.append(one) or begun_by(one))
    table = Campaign(client, name="Unheard")
    table.do("chat.say", text="Hello")
    settle(client, service)

    assert examined
    assert "Unheard" not in {passage.after.table.name for passage in examined}
