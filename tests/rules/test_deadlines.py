"""Deadlines: each wait's clock, and what is done when it runs out."""

import pytest

from app.rules.refusal import Invalid
from app.views.deeds import deed_name
from app.views.document import document
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from tests.blockade import FOLLOWERS, Blockade
from tests.ferry import Ferry, dice

TIME = 100


@pytest.fixture
def road():
    return Blockade(deadline_seconds=TIME)


@pytest.fixture
def ferry():
    return Ferry(deadline_seconds=TIME)


def told(table, since=0, gm=False):
    lines = (
        line for passage in table.passages[since:] for line in lines_of(passage) if line.tone != "silent"
    )
    return [text for line in lines if (text := line.gm if gm else line.table)]


def after(table, seconds, gm=False):
    """What the table hears as this much time goes by."""
    since = len(table.passages)
    table.wait(seconds)
    return told(table, since, gm)


def deadlines(table, by="gm"):
    seat, names = table.state.table.seats[by], table.state.table.seats
    return {
        table.state.name(wait["character"]) if wait["character"] else names[wait["seat"]].name: wait.get(
            "deadline"
        )
        for wait in document(Viewer(Audience(table.state, seat.is_gm), seat))["waiting"]
    }


def due(table):
    return {name: deadline and deadline["due"] for name, deadline in deadlines(table).items()}


def overdue(table):
    return [name for name, deadline in deadlines(table).items() if deadline["overdue"]]


def ever(table, type):
    return [event for passage in table.passages for event in passage.entry.events if event.type == type]


def voting(**settings):
    road = Blockade(deadline_seconds=TIME, **settings)
    road.offer("El", to="Follower 1")
    road.reject("Follower 1")
    return road


# The clock


def test_without_a_deadline_nothing_is_timed():
    road = Blockade()

    assert after(road, 10**9) == []
    assert (road.state.table.deadlines, due(road)) == (None, {"Donna": None})


def test_a_reminder_comes_once_at_half_time_and_then_the_turn_is_passed(road):
    assert after(road, 49) == []
    assert after(road, 1) == ["Reminder: time is running out for Donna to act."]
    assert after(road, 49) == []
    assert after(road, 1)[0] == "Donna passes. (Time ran out.)"
    assert due(road) == {road.turn: 200}


def test_a_reminder_makes_no_move_stale_and_is_not_what_undo_takes_back(road):
    before = road.state

    road.wait(50)

    assert road.state.seq > before.seq
    assert (road.state.step, road.state.play) == (before.step, before.play)


def test_a_reminder_does_not_set_off_what_an_undo_left_open():
    road = voting()
    road.vote(fair=4)
    for seat in road.state.table.seats:
        road.do("seat.update", seat=seat, away=True)
    road.undo()

    road.wait(TIME)

    assert road.waiting == [("GM", "ruling")]
    assert road.concession.stage == "voting"


def test_talk_and_sheets_do_not_restart_a_clock(road):
    road.wait(40)
    road.do("chat.say", by="Donna", text="Thinking.")
    road.do("character.update", character="Donna", notes="Thinking.")
    road.do("campaign.update", settings={"deadline_seconds": TIME, "real_dice": True})

    assert due(road) == {"Donna": 100}


def test_each_wait_has_a_clock_of_its_own(road):
    road.wait(10)
    road.do("call.roll", characters=road.id(["El", "Frank"]), text="Keep calm")
    road.wait(10)
    road.do("call.roll", characters=road.id(["El"]), text="Spot the ford")
    road.do("call.decline", character="Frank")

    assert due(road) == {"El": 110, "Donna": 100}
    road.wait(90)
    assert due(road)["El"] == 120


def test_a_new_wait_of_the_same_seat_has_a_new_clock(road):
    road.pass_until("Follower 1")
    road.wait(70)
    road.pass_turn()

    assert due(road) == {"Follower 2": 170}


def test_a_move_by_deadline_is_undone_and_its_wait_has_a_fresh_clock(road):
    road.wait(TIME)
    assert deed_name(road.state, road.state.play.last_deed) == "the move made for Donna when time ran out"
    road.wait(30)

    road.undo()

    assert due(road) == {"Donna": 230}


def test_undoing_a_secret_is_not_told_though_the_clocks_start_again(road):
    road.create("Lurker", visibility="hidden")
    road.wait(30)

    road.undo()

    assert (due(road), told(road, -1)) == ({"Donna": 130}, [])


def test_a_pause_holds_every_clock(road):
    road.wait(30)
    road.do("pause.call")
    assert after(road, 500) == []
    road.do("call.roll", characters=road.id(["El"]), text="Keep calm")
    assert due(road) == {"El": None, "Donna": None}
    road.wait(500)

    road.do("pause.lift")

    assert due(road) == {"El": 1130, "Donna": 1100}


def test_switching_on_starts_from_then_and_off_cancels():
    road = Blockade()
    road.wait(1000)
    road.do("campaign.update", settings={"deadline_seconds": 90})
    assert (due(road), told(road, -1)) == (
        {"Donna": 1090},
        ["From now, each move has a deadline of 1 minute and 30 seconds."],
    )

    road.do("campaign.update", settings={"deadline_seconds": None})

    assert (after(road, 1000), due(road)) == ([], {"Donna": None})


@pytest.mark.parametrize("bad", [-1, 2_592_001, 1.5, True, "soon", [60], 10**30])
def test_a_bad_deadline_is_refused(road, bad):
    with pytest.raises(Invalid, match=r"^Deadline seconds must be"):
        road.do("campaign.update", settings={"deadline_seconds": bad})


def test_the_gm_has_a_fresh_clock_for_a_player_who_is_marked_away(road):
    road.wait(90)
    road.do("seat.update", seat="donna", away=True)

    assert due(road) == {"Donna": 190}


def test_after_a_long_outage_only_what_was_overdue_is_done(road):
    road.wait(1000 * TIME)

    assert len(ever(road, "turn.passed")) == len(ever(road, "deadline.reminded")) == 1


def test_an_abandoned_table_stops_once_everyone_has_been_passed_for(road):
    for _ in range(20):
        road.wait(TIME)

    assert sorted(road.names(one.character for one in ever(road, "turn.passed"))) == sorted(
        ["Donna", *road.order]
    )
    assert told(road)[-1].endswith("Nobody is playing, so it is left to the GM.")
    assert len(ever(road, "deadline.left_to_gm")) == 1

    road.pass_turn()
    assert "(Time ran out.)" in after(road, TIME)[1]


# Concessions


def test_an_offer_is_left_to_the_gm_once(road):
    road.offer("Follower 1", to="El")

    assert after(road, TIME)[1:] == ["Time has run out for El to answer. It is left to the GM."]
    assert (after(road, 10 * TIME), overdue(road)) == ([], ["El"])


def test_a_decided_concession_goes_without_its_narration(road):
    road.offer("El", to="Follower 1")
    road.accept("Follower 1")

    assert "El concedes. (Time ran out.)" in after(road, TIME)


def test_an_abstention_can_be_replaced_while_the_vote_is_open():
    road = voting()
    road.do("seat.update", seat="frank", away=True)
    road.wait(60)
    road.do("seat.update", seat="frank", away=False)
    assert "El abstains. (Time ran out.)" in after(road, 40)

    road.cast("El", "unfair")
    road.cast("Frank", "abstain")

    assert road.concession.verdict == "unfair"


def test_a_vote_that_an_abstention_closed_is_undone_and_taken_again():
    road = voting()
    points = road.fate_points("El")
    road.cast("Donna", "frivolous")
    road.wait(TIME)
    assert road.fate_points("El") != points

    road.undo()

    assert due(road) == dict.fromkeys(["GM", "Donna", "Frank", "El"], 200)
    assert road.fate_points("El") == points


def test_an_anonymous_vote_names_nobody_who_abstained():
    road = voting(ballots="anonymous")
    road.cast("Donna", "fair")
    road.wait(50)

    heard = " ".join(after(road, 50, gm=True))

    assert "The tally: 1 fair, 3 abstain." in heard
    assert not any(name in heard for name in ("Donna", "Frank"))
    assert road.concession.ballots == ()


def test_a_level_vote_waits_for_the_gm():
    road = voting()
    for _ in range(3):
        road.wait(TIME)

    assert (road.waiting, overdue(road)) == ([("GM", "ruling")], ["GM"])


# Pilgrim's Passages


def test_a_target_declines_but_its_party_does_not_give_up_the_conflict(road):
    road.declare("Donna", target="Follower 1")

    road.wait(TIME)
    road.wait(TIME)

    assert road.names(road.roll.declined) == ["Follower 1"]
    assert overdue(road) == list(FOLLOWERS[1:])


def test_allies_stay_out_and_rollers_are_ready():
    road = Blockade(deadline_seconds=TIME, wait_for_allies=True)
    road.declare("Donna")
    road.oppose("Follower 1")
    road.join("Frank")

    heard = after(road, TIME)

    assert {"Donna is ready. (Time ran out.)", "Frank has no more to add. (Time ran out.)"} <= set(heard)
    assert road.result is not None
    assert road.stamina("Donna", "Frank", "El") == (8, 7, 5)


@pytest.mark.parametrize(("faces", "left", "waiting"), [((1, 4), 6, False), ((1, 1), 3, True)])
def test_harm_comes_off_stamina_unless_it_would_take_the_last(road, faces, left, waiting):
    if waiting:
        road.set_stamina("Donna", 4)
    road.declare("Donna", contested=False, violent=True)
    road.throw(*faces)

    road.wait(TIME)

    assert (road.stamina("Donna"), ("Donna", "harm") in road.waiting) == ((left,), waiting)
    assert road.character("Donna").consequences == ()


# Fate


def test_an_attack_is_defended_with_the_best_skill_let_stand_and_taken_as_stress(ferry):
    ferry.pass_to("Captain")
    ferry.do("roll.declare", character="Captain", action="attack", skill="Fight", target="Mara")
    points, ferry.dice.faces = dict(ferry.state.play.points), dice(2) + dice(0)

    for _ in range(3):
        ferry.wait(TIME)

    assert ferry.state.own.last_roll.sides[1].skill == "Fight"
    assert [tick.box for tick in ferry.sheet("Mara").ticks] == [1]
    assert (ferry.turn, ferry.state.play.points) == ("Deckhand", points)


def test_nobody_is_made_to_defend_against_an_allys_advantage(ferry):
    ferry.do("roll.declare", character="Mara", action="advantage", skill="Fight", target="Oswin")
    assert deadlines(ferry)["Oswin"]["then"] == "roll.decline"

    ferry.wait(TIME)

    assert (ferry.state.own.last_roll.thrown, ferry.state.own.last_roll.sides[1].skill) == (True, None)


def test_a_hit_that_needs_a_consequence_is_left_to_the_gm(ferry):
    ferry.pass_to("Captain")
    ferry.hit(4, "Captain", "Mara")
    assert deadlines(ferry)["Mara"] == {"due": 100, "then": "gm", "overdue": False}

    ferry.wait(TIME)

    assert (ferry.waiting, overdue(ferry)) == ([("Mara", "harm")], ["Mara"])


def test_nobody_lets_stand_a_roll_that_takes_them_out(ferry):
    ferry.roll("attack", 6, "Mara", "Deckhand")

    ferry.wait(TIME)

    assert (ferry.waiting, overdue(ferry)) == ([("Deckhand", "ready")], ["Deckhand"])


def test_what_is_to_be_done_tells_nothing_of_a_veiled_sheet(ferry):
    ferry.hit(1)

    assert deadlines(ferry)["Captain"]["then"] == "harm.take"
    assert deadlines(ferry, by="ana")["Captain"] == {"due": 100, "then": None, "overdue": False}


def test_letting_it_stand_leaves_the_other_clock_and_an_invoke_restarts_it(ferry):
    ferry.roll("attack", 0)
    ferry.wait(20)
    ferry.do("roll.ready", character="Captain")
    assert due(ferry) == {"Mara": 100}

    ferry.invoke("Mara", "Smuggler")

    assert due(ferry) == {"Mara": 120, "Captain": 120}


def test_a_failure_that_is_let_stand_can_still_succeed_at_a_cost(ferry):
    ferry.attempt("overcome", -1)

    ferry.wait(TIME)

    assert (ferry.turn, ferry.state.own.cost_on_offer) == ("Oswin", True)


def test_standing_orders_do_not_keep_an_abandoned_table_going(ferry):
    ferry.do("orders.set", character="Mara", let_stand=True, take_stress=True, defend_with="Athletics")
    ferry.pass_to("Captain")
    ferry.dice.faces = dice(1) + dice(0)
    ferry.do("roll.declare", character="Captain", action="attack", skill="Fight", target="Mara")

    for _ in range(20):
        ferry.wait(TIME)

    assert (len(ever(ferry, "deadline.left_to_gm")), overdue(ferry)) == (1, [ferry.turn])


def test_a_compel_is_left_to_the_gm(ferry):
    ferry.do("compel.offer", target="Oswin", aspect=ferry.aspect("Disgraced scholar"), text="He is known.")

    ferry.wait(TIME)

    assert (overdue(ferry), ferry.fate_points("Oswin")) == (["Oswin"], (3,))


def test_the_next_in_order_is_picked():
    ferry = Ferry(deadline_seconds=TIME, preset="condensed")
    ferry.do("turn.pass", character="Mara")

    ferry.wait(TIME)

    assert ferry.turn == "Oswin"


def test_an_abandoned_contest_stops_after_one_exchange():
    ferry = Ferry(started=False, deadline_seconds=TIME)
    sides = {"Passengers": ["Mara", "Oswin"], "Crew": ["Captain"]}
    parties = [{"name": name, "characters": ferry.id(who)} for name, who in sides.items()]
    ferry.do("contest.start", objective="Reach the wheel", parties=parties)

    for _ in range(5):
        ferry.wait(TIME)

    assert (ferry.state.own.contest.exchange, overdue(ferry)) == (2, ["Mara", "Oswin", "Captain"])
