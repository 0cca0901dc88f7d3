import pytest

from app.rules import limits
from app.rules.refusal import Refusal
from tests.calling import answer_of, call, heard, latest, results, view
from tests.ferry import Ferry, dice


def roll(table, name, thrown, **fields):
    table.dice.faces = dice(thrown)
    table.do("call.answer", character=name, **fields)


def refusal(table, type, **fields):
    before = table.state
    with pytest.raises(Refusal) as refused:
        table.do(type, **fields)
    assert table.state is before
    return refused.value.code


def test_everyone_answers_in_any_order_and_invokes_in_their_own_roll(quay):
    call(quay, skill="Notice", difficulty=3)
    step = quay.state.step
    assert quay.waiting == [("Mara", "call"), ("Oswin", "call")]

    roll(quay, "Oswin", -1)
    roll(quay, "Mara", -1)
    quay.invoke("Oswin", "Disgraced scholar")
    quay.do("roll.ready", character="Mara")
    assert quay.waiting == [("Oswin", "ready")]
    quay.do("roll.ready", character="Oswin")

    assert results(quay) == [("Mara", 3, "tie"), ("Oswin", 4, "succeed")]
    assert (quay.fate_points("Mara", "Oswin"), quay.waiting, quay.state.step) == ((3, 2), [], step)
    assert heard(quay)[-1] == "Notice against Good (+3) — Mara: a tie; Oswin: success."


def test_zirds_challenge_from_the_book(quay):
    """Core, "Challenges": a tie, a failure bought at a cost, and a success against a raised difficulty."""
    quay.create("Zird", "ana", ["Wizard for hire"], 1, Lore=4, Crafts=3, Rapport=3)
    tasks = [
        {"skill": skill, "difficulty": 3, "characters": quay.id(["Zird"])} for skill in ("Lore", "Crafts")
    ]
    quay.do("call.challenge", title="Hold the inn", tasks=[*tasks, tasks[0] | {"skill": None}])
    lore, crafts, calming = (one.id for one in latest(quay).answers)

    roll(quay, "Zird", 0, roll=crafts)
    quay.do("roll.ready", character="Zird")
    quay.do("roll.name_cost", roll=crafts, text="Hasty Work")
    assert refusal(quay, "call.answer", character="Zird", roll=calming) == "invalid"
    roll(quay, "Zird", -3, roll=calming, skill="Rapport")
    quay.do("roll.ready", character="Zird", cost=True)
    roll(quay, "Zird", 2)
    quay.do("roll.modify", roll=lore, side="opposition", label="Hasty Work", modifier=2)
    quay.do("roll.ready", character="Zird")

    came_to = [(one.result.total, one.result.against, one.result.outcome) for one in latest(quay).answers]
    assert came_to == [(6, 5, "succeed"), (3, 3, "tie"), (0, 3, "fail")]
    assert answer_of(quay, "Zird", 1).result.cost == "Hasty Work"
    assert heard(quay)[-1] == (
        "The challenge “Hold the inn” is over. Lore against Good (+3) — Zird: success. "
        "Crafts against Good (+3) — Zird: a tie. A roll against Good (+3) — Zird: success at a cost."
    )


def test_a_boost_from_one_task_is_spent_on_one_that_is_added_later(quay):
    made = call(quay, "Mara", skill="Notice", difficulty=1)
    roll(quay, "Mara", 0)
    quay.do("roll.ready", character="Mara")
    call(quay, "Mara", skill="Fight", difficulty=4, call=made)
    roll(quay, "Mara", 0)
    quay.invoke("Mara", "Momentum")
    quay.do("call.close", call=made)

    assert results(quay) == [("Mara", 4, "style"), ("Mara", 5, "succeed")]
    assert (quay.fate_points("Mara"), quay.placed) == ((3,), [])


def test_it_takes_no_turn_and_holds_none_up(ferry):
    call(ferry, skill="Will", difficulty=2)
    roll(ferry, "Mara", 0)
    ferry.roll("attack", 0)
    assert set(ferry.waiting) == {("Mara", "ready"), ("Captain", "ready"), ("Oswin", "call")}
    ferry.do("roll.ready", character="Mara")
    ferry.do("roll.ready", character="Captain")
    assert ferry.turn == "Oswin"

    roll(ferry, "Oswin", 0)
    ferry.settle()

    assert (ferry.turn, ferry.names(ferry.state.conflict.acted)) == ("Oswin", ["Mara"])
    assert results(ferry) == [("Mara", 0, "fail"), ("Oswin", 3, "succeed")]
    assert ferry.state.own.last_roll.attempt.action == "attack"


def test_it_outlasts_the_start_and_the_end_of_a_conflict_but_for_those_left_out(quay):
    call(quay, skill="Notice", difficulty=3)
    quay.start(passengers=["Mara"])
    roll(quay, "Mara", 0)
    quay.do("conflict.end")
    quay.do("roll.ready", character="Mara")

    assert results(quay) == [("Mara", 4, "succeed"), ("Oswin", "excused")]


def test_declining_excusing_answering_for_someone_and_closing(quay):
    made = call(quay, "Mara", "Oswin", "Captain", "Deckhand", skill="Fight", difficulty=2)
    quay.do("call.decline", character="Oswin")
    quay.do("call.excuse", character="Captain")
    roll(quay, "Mara", -3, by="GM")
    assert heard(quay)[0].endswith("(Played by the GM.)")
    quay.do("call.close", call=made)

    assert results(quay) == [
        ("Mara", 0, "fail"),
        ("Oswin", "declined"),
        ("Captain", "excused"),
        ("Deckhand", "excused"),
    ]
    quay.do("call.cost", character="Mara", roll=answer_of(quay, "Mara").id)
    assert answer_of(quay, "Mara").result.at_a_cost
    assert refusal(quay, "call.cost", character="Mara", roll=answer_of(quay, "Mara").id) == "no_choice"
    quay.do("call.dismiss", call=made)
    assert view(quay, "ana")["calls"] == []


def test_a_new_difficulty_asks_open_rolls_again_and_leaves_settled_ones(quay):
    call(quay, skill="Notice", difficulty=3)
    roll(quay, "Mara", 0)
    roll(quay, "Oswin", 1)
    quay.do("roll.ready", character="Mara")
    quay.do("call.difficulty", task=latest(quay).tasks[0].id, difficulty=4)

    assert refusal(quay, "roll.ready", character="Oswin", changes=0) == "stale"
    quay.do("roll.ready", character="Oswin")
    assert results(quay) == [("Mara", 4, "succeed"), ("Oswin", 4, "tie")]


def test_a_secret_difficulty_decides_nothing_until_the_last_roll_is_in(quay):
    call(quay, skill="Notice", difficulty=1, secret=True)
    roll(quay, "Mara", 0)
    assert refusal(quay, "roll.name_cost", roll=answer_of(quay, "Mara").id, text="Ouch") == "no_cost"
    quay.do("roll.ready", character="Mara")
    assert (quay.placed, quay.waiting) == ([], [("Oswin", "call")])
    assert view(quay, "gm")["calls"][0]["tasks"][0]["answers"][0]["result"]["outcome"] == "style"

    roll(quay, "Oswin", -3)
    quay.do("roll.ready", character="Oswin")

    assert results(quay) == [("Mara", 4, "style"), ("Oswin", 0, "fail")]
    assert "The secret difficulty is shown, and is Average (+1)." in heard(quay)
    assert [one[1] for one in quay.placed] == ["Momentum"]
    assert answer_of(quay, "Oswin").result.cost_on_offer


def test_showing_a_secret_difficulty_lets_those_who_stood_think_again(quay):
    call(quay, skill="Notice", difficulty=5, secret=True)
    roll(quay, "Mara", 0)
    quay.do("roll.ready", character="Mara")
    quay.do("call.show", task=latest(quay).tasks[0].id)

    assert quay.waiting == [("Mara", "ready"), ("Oswin", "call")]
    assert view(quay, "ben")["calls"][0]["tasks"][0]["difficulty"] == 5


def test_a_secret_that_nobody_rolled_against_is_kept(quay):
    quay.do("call.close", call=call(quay, skill="Notice", difficulty=5, secret=True))

    (ended,) = view(quay, "ana")["calls"]
    assert (ended["status"], ended["tasks"][0]["difficulty"]) == ("ended", None)


def test_an_undo_gives_the_roll_back(quay):
    call(quay, "Mara", skill="Notice")
    before = quay.state.play
    roll(quay, "Mara", 1)
    quay.do("undo")

    assert quay.state.play == before


def test_what_is_refused(ferry):
    ferry.create("Stowaway", None)
    made = call(ferry, "Mara", skill="Notice")

    assert refusal(ferry, "call.roll", by="Ana") == "gm_only"
    assert refusal(ferry, "call.roll", characters=[]) == "not_asked"
    assert refusal(ferry, "call.roll", characters=ferry.id(["Stowaway"])) == "not_in_conflict"
    assert refusal(ferry, "call.roll", violent=True) == "invalid"
    assert refusal(ferry, "call.roll", call="none") == "not_found"
    assert refusal(ferry, "call.answer", character="Mara", by="Ben") == "not_yours"
    assert refusal(ferry, "call.answer", character="Oswin") == "not_asked"
    assert refusal(ferry, "call.answer", character="Mara", dice=dice(4)) == "no_real_dice"
    assert refusal(ferry, "call.dismiss", call=made) == "roll_open"
    roll(ferry, "Mara", 0)
    assert refusal(ferry, "call.answer", character="Mara") == "not_asked"
    assert refusal(ferry, "call.decline", character="Mara") == "not_asked"
    assert refusal(ferry, "roll.difficulty", difficulty=1) == "no_difficulty"


def test_someone_who_is_asked_cannot_be_hidden(quay):
    call(quay, "Captain")

    assert refusal(quay, "character.update", character="Captain", visibility="hidden") == "in_play"


def test_the_limits():
    table = Ferry(started=False)
    four = {"characters": table.id(["Mara", "Oswin", "Captain", "Deckhand"])}
    assert refusal(table, "call.challenge", title="All", tasks=[four] * (limits.CALLED // 4 + 1)) == "limit"
    made = table.do("call.challenge", title="All", tasks=[{}] * limits.TASKS)
    assert refusal(table, "call.roll", call=made) == "limit"
    for _ in range(limits.CALLS - 1):
        call(table)
    assert refusal(table, "call.roll") == "limit"


def test_a_contest_puts_finished_results_away_and_leaves_an_open_call(quay):
    still_open = call(quay, "Oswin")
    quay.do("call.close", call=call(quay, "Mara"))
    assert len(view(quay, "ana")["calls"]) == 2

    parties = [{"name": name, "characters": quay.id([name])} for name in ("Mara", "Captain")]
    quay.do("contest.start", objective="Reach the boat", parties=parties)

    assert [one["id"] for one in view(quay, "ana")["calls"]] == [still_open]
