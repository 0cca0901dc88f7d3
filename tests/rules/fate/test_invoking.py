import pytest

from app.rules.refusal import AgainstRules, Unknown
from tests.ferry import dice


def test_an_invoke_adds_two_for_a_fate_point(ferry):
    ferry.roll("attack", -1)
    ferry.invoke("Mara", "Smuggler")

    assert (ferry.shifts, ferry.fate_points("Mara")) == (1, (2,))


def test_a_reroll_replaces_the_dice_and_keeps_the_bonuses(ferry):
    ferry.roll("attack", -3)
    ferry.invoke("Mara", "Smuggler")
    ferry.dice.faces = dice(2)
    ferry.invoke("Mara", "Owes everyone", benefit="reroll")

    assert ferry.shifts == (2 + 3 + 2) - 2


def test_invoking_comes_after_the_dice(ferry):
    ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain")
    with pytest.raises(AgainstRules, match="not fallen"):
        ferry.invoke("Mara", "Smuggler")


def test_an_ally_invokes_with_their_own_point(ferry):
    ferry.roll("attack", 0)
    ferry.invoke("Oswin", "Disgraced scholar")
    assert ferry.shifts == 2
    ferry.invoke("Deckhand", "Iron hand")

    assert (ferry.shifts, ferry.fate_points("Mara", "Oswin", "Captain")) == (0, (3, 2, 1))


def test_nobody_invokes_for_an_opponent(ferry):
    ferry.roll("attack", 0)
    with pytest.raises(AgainstRules, match="oneself or an ally"):
        ferry.invoke("Oswin", "Disgraced scholar", side="opposition")


@pytest.mark.parametrize("invoker", ["Captain", None])
def test_a_difficulty_can_be_raised_but_is_not_waited_on(ferry, invoker):
    ferry.do("aspect.add", name="Thick fog")
    ferry.attempt("overcome", 1)
    assert ferry.waiting == [("Mara", "ready")]
    with pytest.raises(AgainstRules, match="nothing to reroll"):
        ferry.invoke(invoker, "Thick fog", benefit="reroll")
    ferry.invoke(invoker, "Thick fog")

    assert (ferry.shifts, ferry.fate_points("Captain"), ferry.waiting) == (-1, (1,), [("Mara", "ready")])


def test_one_paid_invoke_for_each_aspect_and_free_ones_stack_on_it(ferry):
    ferry.do("aspect.add", name="Thick fog", free_invokes=2, holder="Mara")
    ferry.roll("attack", 0)
    ferry.invoke("Mara", "Thick fog")
    for payer in ("Mara", "Oswin"):
        with pytest.raises(AgainstRules, match="one paid invoke"):
            ferry.invoke(payer, "Thick fog")
    ferry.invoke("Mara", "Thick fog", free=True)
    ferry.invoke("Mara", "Thick fog", free=True)

    assert (ferry.shifts, ferry.fate_points("Mara"), ferry.holders("Thick fog")) == (6, (2,), [])
    with pytest.raises(AgainstRules, match="no free invoke"):
        ferry.invoke("Mara", "Thick fog", free=True)


def test_a_free_invoke_is_its_holders_until_it_is_handed_over(ferry):
    fog = ferry.do("aspect.add", name="Thick fog", free_invokes=1, holder="Oswin")
    ferry.roll("attack", 0)
    with pytest.raises(AgainstRules, match="no free invoke"):
        ferry.invoke("Mara", "Thick fog", free=True)
    ferry.do("aspect.hand_over", character="Oswin", aspect=fog, to="Mara")
    ferry.invoke("Mara", "Thick fog", free=True)

    assert ferry.shifts == 2


def test_a_boost_is_one_free_invoke_and_then_gone(ferry):
    ferry.do("aspect.add", name="Off balance", character="Mara", boost=True)
    ferry.roll("attack", 0)
    with pytest.raises(AgainstRules, match="is a boost"):
        ferry.invoke("Mara", "Off balance", free=False)
    ferry.invoke("Mara", "Off balance")

    assert (ferry.shifts, ferry.placed, ferry.fate_points("Mara")) == (2, [], (3,))


def test_a_boost_that_is_handed_over_sits_on_its_new_holder(ferry):
    boost = ferry.do("aspect.add", name="Off balance", character="Mara", boost=True)
    ferry.do("aspect.hand_over", character="Mara", aspect=boost, to="Oswin")

    assert ferry.placed == [("boost", "Off balance", "Oswin", ["Oswin"])]


def test_each_invoke_has_both_sides_look_again(ferry):
    ferry.roll("attack", 3)
    ferry.do("roll.ready", character="Mara", boost=True)
    assert ferry.waiting == [("Captain", "ready")]
    step = ferry.state.step
    ferry.invoke("Captain", "Iron hand")

    assert ferry.waiting == [("Mara", "ready"), ("Captain", "ready")]
    with pytest.raises(AgainstRules, match="moved on"):
        ferry.do("roll.ready", character="Mara", step=step)
    ferry.settle()
    assert (ferry.state.own.roll.hit, ferry.placed) == (1, [])


def test_defending_and_readying_do_not_move_the_step(ferry):
    ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain")
    step = ferry.state.step
    ferry.do("roll.oppose", character="Captain", skill="Fight")
    ferry.do("roll.ready", character="Mara")

    assert ferry.state.step == step


def test_a_side_is_asked_only_if_someone_in_its_party_can_invoke(broke):
    broke.do("character.adjust", character="Oswin", fate_points=1)
    broke.roll("attack", -1)
    assert broke.waiting == [("Mara", "ready")]
    broke.invoke("Oswin", "Disgraced scholar")

    assert broke.waiting == [("Captain", "harm")]


def test_a_free_invoke_is_reason_enough_to_be_asked(broke):
    broke.do("aspect.add", name="Thick fog", free_invokes=1)
    broke.roll("attack", 1)

    assert broke.waiting == [("Captain", "ready")]


def test_only_an_attack_with_style_has_a_shift_to_trade(ferry):
    ferry.roll("attack", 2)
    with pytest.raises(AgainstRules, match="with style"):
        ferry.do("roll.ready", character="Mara", boost=True)


def test_a_point_paid_on_an_opponents_aspect_reaches_them_when_the_conflict_ends(ferry):
    ferry.roll("attack", 0)
    ferry.invoke("Captain", "Owes everyone")
    ferry.invoke("Captain", "Iron hand")
    ferry.settle()
    assert ferry.fate_points("Mara", "Captain") == (3, 0)
    ferry.do("conflict.end")

    assert ferry.fate_points("Mara", "Captain") == (4, 0)


def test_neither_a_free_invoke_nor_an_allys_aspect_earns_anyone_a_point(ferry):
    ferry.do("aspect.grant", aspect=ferry.aspect("Owes everyone"), to="Captain")
    ferry.roll("attack", -1)
    ferry.invoke("Captain", "Owes everyone", free=True)
    ferry.invoke("Mara", "Disgraced scholar")
    ferry.do("conflict.end")

    assert ferry.fate_points("Mara", "Oswin") == (2, 3)


def test_outside_a_conflict_the_point_is_paid_after_the_roll(quay):
    quay.roll("overcome", 0, "Mara", "Oswin")
    quay.invoke("Mara", "Disgraced scholar")
    quay.settle()

    assert quay.fate_points("Mara", "Oswin") == (2, 4)


def test_a_veiled_characters_aspect_is_unknown_until_it_comes_into_play(ferry):
    ferry.roll("attack", 0)
    with pytest.raises(Unknown):
        ferry.invoke("Mara", "Iron hand")
    ferry.invoke("Captain", "Iron hand")
    ferry.invoke("Mara", "Iron hand")

    assert ferry.shifts == 0


def test_guessing_a_veiled_aspects_name_gives_nothing_away(broke):
    broke.roll("advantage", 1, aspect="Iron hand")

    assert [name for _, name, _, _ in broke.placed] == ["Iron hand"]
    assert not broke.sheet("Captain").aspects[0].public


def test_a_hidden_characters_ids_answer_as_unknown(ferry):
    ferry.do("character.create", name="Stowaway", aspects=["Armed"], visibility="hidden")
    with pytest.raises(Unknown):
        ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Stowaway")
    ferry.roll("attack", 0)
    with pytest.raises(Unknown):
        ferry.invoke("Mara", "Armed")
    with pytest.raises(AgainstRules, match="revealed first"):
        ferry.invoke("Captain", "Armed")
