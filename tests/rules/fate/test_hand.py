import pytest

from app.rules.refusal import Refusal
from app.views.archive.highlights import highlights_of
from app.views.story import lines_of
from tests.calling import heard, view
from tests.ferry import dice


def refusal(table, type, **fields):
    with pytest.raises(Refusal) as refused:
        table.do(type, **fields)
    return refused.value.code


def test_a_modifier_changes_the_result_and_asks_both_sides_again(ferry):
    ferry.roll("attack", 1)
    ferry.do("roll.ready", character="Mara")
    step = ferry.state.step
    ferry.do("roll.modify", label="High ground", modifier=2)
    ferry.do("roll.modify", side="opposition", label="Rain", modifier=-1)

    assert (ferry.shifts, ferry.waiting) == (4, [("Mara", "ready"), ("Captain", "ready")])
    assert ferry.state.step > step
    assert heard(ferry) == ["The GM adds Rain −1 to Captain. Now +5 against +1."]


@pytest.mark.parametrize(
    ("answer", "total"), [({"type": "roll.oppose", "skill": "Fight"}, 4), ({"type": "roll.decline"}, 2)]
)
def test_one_on_the_defender_is_kept_until_they_answer(ferry, answer, total):
    ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain")
    ferry.do("roll.modify", side="opposition", label="Cover", modifier=2)
    ferry.dice.faces = dice(0) + dice(0)
    ferry.do(character="Captain", **answer)

    assert [side.total for side in ferry.state.own.last_roll.sides] == [3, total]


def test_a_new_difficulty_keeps_what_was_added_to_the_old(ferry):
    ferry.attempt("overcome", 1)
    ferry.do("roll.modify", side="opposition", label="Rust", modifier=1)
    ferry.do("roll.difficulty", difficulty=4)

    assert (view(ferry, "ana")["roll"]["difficulty"], ferry.shifts) == (5, -2)


@pytest.mark.parametrize("shifts", [0, -1])
@pytest.mark.parametrize("settled", [False, True])
def test_a_cost_is_told_in_the_log_and_the_archive(ferry, shifts, settled):
    ferry.attempt("overcome", shifts)
    if settled:
        ferry.settle()
    ferry.do("roll.name_cost", text="The rope is lost")
    passage = ferry.passages[-1]

    assert heard(ferry) == ["The cost to Mara: “The rope is lost”"]
    assert [one.text for one in highlights_of(passage, lines_of(passage))] == heard(ferry)
    assert view(ferry, "ben")["last_roll"]["cost"] == "The rope is lost"


def test_what_is_refused(ferry):
    assert refusal(ferry, "roll.modify", label="Rain", modifier=1) == "no_roll"
    assert refusal(ferry, "roll.name_cost", text="Ouch") == "no_roll"
    ferry.roll("attack", 2)
    assert refusal(ferry, "roll.modify", by="Ana", label="Luck", modifier=9) == "gm_only"
    assert refusal(ferry, "roll.modify", label="Nothing", modifier=0) == "invalid"
    assert refusal(ferry, "roll.difficulty", difficulty=1) == "no_difficulty"
    assert refusal(ferry, "roll.name_cost", text="Ouch") == "no_cost"
    ferry.settle()
    assert refusal(ferry, "roll.modify", label="Late", modifier=1) == "dice_thrown"
