from collections import Counter

import pytest

from app.rules.refusal import AgainstRules, Forbidden, Invalid, Unknown
from tests.ferry import Ferry, dice

ATTACK = {"character": "Mara", "action": "attack", "skill": "Fight", "target": "Captain"}


def test_both_sides_dice_fall_when_the_defender_answers(ferry):
    ferry.dice.faces = [1, 1, 0, -1, -1, 0, 0, 0]
    ferry.do("roll.declare", **ATTACK)
    assert (ferry.state.own.last_roll, ferry.waiting) == (None, [("Captain", "oppose")])
    ferry.do("roll.oppose", character="Captain", skill="fight")

    assert [side.total for side in ferry.state.own.last_roll.sides] == [4, 1]
    assert ferry.shifts == 3


def test_a_skill_that_is_not_on_the_sheet_is_mediocre(ferry):
    ferry.dice.faces = dice(1)
    ferry.do("roll.declare", character="Mara", action="overcome", skill="Lore", difficulty=2)

    assert ferry.shifts == -1


def test_not_defending_counts_as_nothing_and_ends_no_conflict(broke):
    broke.dice.faces = dice(-1)
    broke.do("roll.declare", **ATTACK)
    broke.do("roll.decline", character="Captain")

    assert (broke.shifts, broke.waiting) == (2, [("Captain", "harm")])


def test_defending_is_free_and_unlimited(broke):
    broke.hit(-1, "Mara")
    broke.hit(-1, "Oswin")

    assert broke.waiting == [("Captain", "turn")]


@pytest.mark.parametrize("shifts", [-3, 0, 2])
def test_an_attack_against_a_difficulty_takes_the_turn_and_its_hit_lands_on_nobody(broke, shifts):
    broke.attempt("attack", shifts)

    assert (broke.shifts, broke.state.own.roll, broke.waiting) == (shifts, None, [("Oswin", "turn")])


def test_a_roll_outside_a_conflict(quay):
    quay.attempt("overcome", -1)
    quay.invoke("Mara", "Smuggler")
    quay.settle()

    assert (quay.shifts, quay.fate_points("Mara"), quay.state.own.roll) == (1, (2,), None)


def test_a_stunts_bonus_counts_when_it_is_ticked(quay):
    quay.do("character.update", character="Mara", stunts=[{"name": "Boathook", "bonus": 2}])
    quay.attempt("overcome", 0)
    assert quay.shifts == 0
    quay.settle()
    quay.attempt("overcome", 0, stunts=[quay.sheet("Mara").stunts[0].id] * 2)

    assert quay.shifts == 2


def test_an_effects_modifier_counts_for_its_owner(ferry):
    ferry.do("effect.add", name="Seasick", rounds=2, character="Mara", modifier=-1)
    ferry.roll("attack", 2)

    assert ferry.shifts == 1


def test_a_cancelled_roll_keeps_the_turn(ferry):
    ferry.do("roll.declare", **ATTACK)
    ferry.do("roll.cancel", character="Mara")

    assert ferry.waiting == [("Mara", "turn")]


def test_thrown_dice_cannot_be_cancelled(ferry):
    ferry.roll("attack", -2)
    with pytest.raises(AgainstRules, match="already thrown"):
        ferry.do("roll.cancel", character="Mara")


def test_the_roll_lapses_when_its_target_is_removed(ferry):
    ferry.do("roll.declare", **ATTACK)
    ferry.do("conflict.remove", character="Captain")

    assert ferry.waiting == [("Mara", "turn")]


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"difficulty": 2}, Invalid),
        ({"target": None}, Invalid),
        ({"target": "Oswin"}, AgainstRules),
        ({"target": "Mara", "action": "advantage"}, AgainstRules),
        ({"character": "Oswin"}, AgainstRules),
        ({"by": "Ben"}, Forbidden),
        ({"stunts": ["none"]}, Unknown),
        ({"dice": [1, 1, 1, 1]}, AgainstRules),
        ({"dice": [2, 1, 1, 1]}, Invalid),
        ({"track": "wealth"}, Invalid),
    ],
)
def test_a_roll_that_cannot_be_declared(ferry, fields, refusal):
    with pytest.raises(refusal):
        ferry.do("roll.declare", **ATTACK | fields)


def test_only_the_target_defends(ferry):
    ferry.do("roll.declare", **ATTACK)
    with pytest.raises(AgainstRules, match="not the target"):
        ferry.do("roll.oppose", character="Deckhand", skill="Fight")


def test_real_dice_are_used_and_stay_sealed_until_the_throw():
    ferry = Ferry(real_dice=True)
    ferry.do("roll.declare", **ATTACK, dice=[1, 1, 1, 0])
    assert ferry.passages[-1].entry.events[0].sealed().sides[0].dice is None
    ferry.do("roll.oppose", character="Captain", skill="Fight", dice=[-1, 0, 0, 0])
    assert ferry.shifts == 5
    ferry.invoke("Captain", "Iron hand", benefit="reroll", dice=[1, 1, 1, 1])

    assert ferry.shifts == 0


def test_the_servers_dice_show_each_face_about_equally():
    quay, faces = Ferry(started=False, points=0), Counter()
    for _ in range(150):
        quay.do("roll.declare", character="Mara", action="overcome", skill="Lore", difficulty=9)
        faces.update(quay.state.own.last_roll.sides[0].dice)

    assert faces.keys() == {-1, 0, 1}
    assert all(160 < count < 240 for count in faces.values())
