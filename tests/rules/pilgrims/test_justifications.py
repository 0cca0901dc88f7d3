import pytest

from app.rules.refusal import Forbidden, Invalid, Unknown
from tests.blockade import FOLLOWERS


@pytest.fixture
def rolling(blockade):
    """Donna against Follower 1, with nothing added yet."""
    blockade.declare("Donna")
    blockade.oppose("Follower 1")
    return blockade


def test_nothing_counts_until_it_is_added(blockade):
    blockade.wound("Donna", "Limping")
    blockade.do("effect.add", name="Smoke", rounds=1, modifier=-2)
    blockade.declare("Donna")
    blockade.join("El")

    assert blockade.modifiers == (0,)


@pytest.mark.parametrize(
    ("grade", "load", "worth"), [(2, 2, 4), (0, 2, 2), (0, 0, 1), (-2, 2, 1), (-3, 1, -2)]
)
def test_an_item_is_worth_its_grade_plus_its_load_and_never_nothing(rolling, grade, load, worth):
    rolling.do("character.update", character="Donna", items=[{"name": "Axe", "grade": grade, "load": load}])
    rolling.justify("Donna", item="Axe")

    assert rolling.modifiers == (worth, 0)


def test_only_ones_own_things_at_hand_count_and_only_from_inside_the_roll(rolling):
    with rolling.refused("stowed"):
        rolling.justify("Donna", item="Rope")
    with rolling.refused("not_found", Unknown):
        rolling.justify("Donna", trait="Lore")
    with rolling.refused("not_in_roll"):
        rolling.justify("El", trait="Lore")


def test_an_ammunition_weapon_is_empty_afterwards_until_an_action_loads_it(camp):
    camp.start(initiator="Frank")
    camp.declare("Frank", contested=False)
    camp.justify("Frank", item="Bow")
    camp.throw(3, 3)
    camp.declare("Donna", contested=False)
    camp.join("Frank")
    with camp.refused("empty"):
        camp.justify("Frank", item="Bow")
    camp.throw(3, 3)

    camp.do("turn.unpack", character="Frank", item="Bow")

    assert not camp.item("Frank", "Bow").empty


@pytest.mark.parametrize(
    "source",
    [{}, {"label": "Mud"}, {"label": "Mud", "modifier": 0}, {"trait": "Brawling", "item": "Knife"}],
)
def test_a_justification_is_one_thing_worth_at_least_one(rolling, source):
    with rolling.refused("invalid", Invalid):
        rolling.justify("Donna", **source)


@pytest.mark.parametrize("source", [{"trait": "Brawling"}, {"item": "Knife"}, {"effect": "Smoke"}])
def test_a_thing_counts_once_for_a_character(rolling, source):
    rolling.do("effect.add", name="Smoke", rounds=1, modifier=-2)
    rolling.justify("Donna", **source)

    with rolling.refused("counted"):
        rolling.justify("Donna", **source)


def test_an_effect_counts_for_each_character_who_adds_it(rolling):
    rolling.do("effect.add", name="Smoke", rounds=1, modifier=-2)
    rolling.join("Frank")
    for name in ("Donna", "Frank", "Follower 1"):
        rolling.justify(name, effect="Smoke")

    assert rolling.modifiers == (-4, -2)


def test_an_effect_without_a_modifier_is_worth_nothing(rolling):
    rolling.do("effect.add", name="Dusk", rounds=1)

    with rolling.refused("no_modifier"):
        rolling.justify("Donna", effect="Dusk")


def test_a_consequence_is_minus_one_once_for_its_bearers_side(rolling):
    rolling.wound("Frank", "Broken leg", "severe")
    rolling.join("Frank")
    with rolling.refused("other_side"):
        rolling.justify("Follower 1", consequence="Broken leg")
    rolling.justify("Donna", consequence="Broken leg")
    with rolling.refused("counted"):
        rolling.justify("Frank", consequence="Broken leg")
    assert rolling.modifiers == (-1, 0)

    rolling.do("roll.leave", character="Frank")

    assert rolling.modifiers == (0, 0)


def test_whoever_added_an_allys_consequence_can_strike_it(rolling):
    rolling.wound("Frank", "Broken leg")
    rolling.join("Frank")
    rolling.do("roll.strike", by="Donna", justification=rolling.justify("Donna", consequence="Broken leg"))

    assert rolling.modifiers == (0, 0)


def test_a_player_strikes_their_own_and_the_gm_any(rolling):
    own, other = rolling.justify("Donna", trait="Brawling"), rolling.justify("Donna", item="Knife")
    with rolling.refused("not_yours", Forbidden):
        rolling.do("roll.strike", by="Frank", justification=own)

    rolling.do("roll.strike", by="Donna", justification=own)
    rolling.do("roll.strike", by="GM", justification=other)

    assert rolling.modifiers == (0, 0)
    with rolling.refused("not_found", Unknown):
        rolling.do("roll.strike", justification=own)


def test_pushes_and_fate_points_are_paid_when_the_dice_are_thrown(rolling):
    rolling.do("roll.push", character="Donna", times=3)
    rolling.do("roll.invoke", character="Donna", label="Fury")
    rolling.do("roll.strike", justification=rolling.do("roll.push", character="Donna"))
    assert (rolling.modifiers, rolling.stamina("Donna"), rolling.fate_points("Donna")) == ((5, 0), (9,), (3,))

    rolling.throw(3, 3, 3, 3)

    assert (rolling.stamina("Donna"), rolling.fate_points("Donna")) == ((2,), (2,))
    assert [(paid.target, paid.reason) for paid in rolling.happened("points.transferred")] == [
        ("bank", "drawing on Fury")
    ]


def test_nobody_promises_a_fate_point_twice(rolling):
    rolling.do("roll.invoke", character="Follower 1", label="Rooted")

    with rolling.refused("no_fate_point"):
        rolling.do("roll.invoke", character="Follower 1", label="Thorny")


def test_nothing_is_spent_out_of_debt(rolling):
    rolling.set_fate_points("Donna", -1)

    with rolling.refused("no_fate_point"):
        rolling.do("roll.invoke", character="Donna", label="Fury")


def test_help_costs_one_stamina_and_the_turn_still_to_come_and_shares_no_harm(blockade):
    blockade.pass_turn()
    blockade.declare("Donna", violent=True)
    blockade.oppose("Follower 1")
    blockade.do("roll.help", character="Frank", helps="Donna", trait="Tracker")
    blockade.throw(1, 1, 3, 3)
    assert blockade.waiting == [("Donna", "harm")]
    blockade.take_harm("Donna")

    assert blockade.stamina("Donna", "Frank") == (6, 7)
    assert blockade.finish_round() == [*FOLLOWERS, "El"]
    assert blockade.turn == "Frank"


def test_a_helper_who_has_acted_owes_next_rounds_turn_and_cannot_help_meanwhile(camp):
    camp.start(parties={"Pilgrims": ["Donna", "Frank", "El"]}, situation="The cliff")
    camp.pass_until("Frank")
    camp.declare("Frank", contested=False)
    camp.do("roll.help", character="Donna", helps="Frank", trait="Brawling")
    camp.throw(3, 3)
    camp.declare("El", contested=False)
    with camp.refused("owes_turn"):
        camp.do("roll.help", character="Donna", helps="El", trait="Brawling")
    camp.throw(3, 3)

    assert (camp.finish_round(), camp.finish_round()) == (["Frank", "El"], ["Donna", "Frank", "El"])


def test_help_comes_once_from_outside_the_roll_to_someone_in_it(rolling):
    rolling.join("Frank")
    with rolling.refused("in_roll"):
        rolling.do("roll.help", character="Frank", helps="Donna", trait="Tracker")
    with rolling.refused("not_in_roll"):
        rolling.do("roll.help", character="El", helps="Follower 2", trait="Lore")
    with rolling.refused("not_a_skill"):
        rolling.do("roll.help", character="El", helps="Donna", trait="Frail")

    rolling.do("roll.help", character="El", helps="Donna", trait="Lore")

    with rolling.refused("helping"):
        rolling.do("roll.help", character="El", helps="Frank", trait="Lore")
    with rolling.refused("helping"):
        rolling.join("El")


def test_allies_add_their_own_item_of_the_same_name_at_once(rolling):
    rolling.join(*FOLLOWERS[1:])
    rolling.justify("Follower 1", item="Quarterstaff", allies=FOLLOWERS[1:])

    assert rolling.modifiers == (0, 6)
