import pytest

from app.rules.refusal import Unknown


def test_a_move_is_at_most_five_feet_for_each_point_of_current_stamina(blockade):
    blockade.set_stamina("Donna", 7)
    with blockade.refused("too_far"):
        blockade.do("turn.move", character="Donna", feet=36)

    blockade.do("turn.move", character="Donna", feet=35)

    assert (blockade.round, blockade.stamina("Donna")) == (1, (7,))


def test_a_stowed_item_takes_an_action_to_unpack_before_it_is_used(blockade):
    with blockade.refused("stowed"):
        blockade.do("turn.use", character="Donna", item="Rope")
    blockade.do("turn.unpack", character="Donna", item="Rope")
    with blockade.refused("at_hand"):
        blockade.do("turn.unpack", character="Donna", item="Rope")

    blockade.do("turn.use", character="Donna", item="Rope", text="A tripwire.")

    assert (blockade.happened("pilgrims.item_used")[0].text, blockade.turn) == ("A tripwire.", "Frank")


def test_nobody_uses_anothers_item(blockade):
    with blockade.refused("not_found", Unknown):
        blockade.do("turn.use", character="Donna", item="Bow")


def test_there_is_one_action_a_turn_so_none_while_a_roll_is_open(blockade):
    blockade.declare("Donna")

    with blockade.refused("roll_open"):
        blockade.do("turn.move", character="Donna", feet=5)
    with blockade.refused("roll_open"):
        blockade.declare("Donna")


def test_a_prayer_is_an_uncontested_roll(blockade):
    with blockade.refused("prayer_contested"):
        blockade.declare("Donna", prayer=True)

    blockade.declare("Donna", prayer=True, contested=False)
    blockade.throw(5, 5)

    assert (blockade.result.outcome, blockade.round) == ("success", 1)


@pytest.fixture
def helped(blockade):
    """Donna has spent her opening Turn helping Frank with her Brawling, and it is her Turn again."""
    blockade.do("turn.help", character="Donna", helps="Frank", trait="Brawling")
    return blockade


def test_help_costs_this_turn_and_one_stamina(helped):
    assert (helped.stamina("Donna"), helped.round, helped.turn) == ((8,), 1, "Donna")


def test_the_lent_skill_is_added_by_itself_to_the_next_roll_only(helped):
    helped.pass_until("Frank")
    helped.declare("Frank", contested=False)
    assert helped.modifiers == (1,)
    helped.throw(3, 3)
    assert helped.stamina("Donna") == (8,)

    helped.pass_until("Frank")
    helped.declare("Frank", contested=False)

    assert helped.modifiers == (0,)


def test_it_comes_along_when_they_join_even_beside_the_helpers_own_use_of_it(helped):
    helped.declare("Donna")
    helped.justify("Donna", trait="Brawling")
    helped.join("Frank")

    assert helped.modifiers == (2,)


def test_it_outlasts_a_cancelled_roll(helped):
    helped.pass_until("Frank")
    helped.declare("Frank")
    helped.do("roll.cancel", character="Frank")
    helped.declare("Frank")

    assert helped.modifiers == (1,)


def test_it_does_not_outlast_being_struck_from_a_thrown_roll(helped):
    helped.pass_until("Frank")
    helped.declare("Frank", contested=False)
    helped.do("roll.strike", justification=next(helped.roll.justifications).id)
    helped.throw(3, 3)
    helped.pass_until("Frank")
    helped.declare("Frank")

    assert helped.modifiers == (0,)


def test_it_does_not_outlast_the_conflict(helped):
    helped.do("conflict.end")
    helped.declare("Frank", contested=False)

    assert helped.modifiers == (0,)


def test_no_turn_is_wasted_on_lending_the_same_skill_twice(helped):
    with helped.refused("counted"):
        helped.do("turn.help", character="Donna", helps="Frank", trait="Brawling")


def test_help_lends_a_skill_to_another_and_takes_stamina(camp):
    camp.start(initiator="El")
    with camp.refused("not_a_skill"):
        camp.do("turn.help", character="El", helps="Frank", trait="Frail")
    with camp.refused("helps_self"):
        camp.do("turn.help", character="El", helps="El", trait="Lore")
    camp.set_stamina("El", 0)
    with camp.refused("no_stamina"):
        camp.do("turn.help", character="El", helps="Frank", trait="Lore")
