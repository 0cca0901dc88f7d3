import pytest

from tests.blockade import FOLLOWERS, Blockade


def order(table, name=None, **fields):
    table.do("orders.set", **({"character": name} if name else {}), **fields)


def sides(table):
    return [(table.names(side.characters), side.modifier, side.ready) for side in table.state.own.roll.sides]


def throw(table):
    table.dice.faces = [3, 3, 3, 3]
    table.do("roll.throw")


@pytest.fixture
def seasoned(blockade):
    """Follower 1 has opposed once, with a Quarterstaff +2. It is Donna's Turn again."""
    blockade.declare("Donna")
    blockade.oppose("Follower 1")
    blockade.justify("Follower 1", item="Quarterstaff")
    throw(blockade)
    blockade.pass_until("Donna")
    return blockade


def test_opposing_as_last_time_leaves_only_the_initiator_to_answer(seasoned):
    order(seasoned, oppose=True, let_stand=True)
    seasoned.declare("Donna", target="Follower 1")

    assert sides(seasoned) == [(["Donna"], 0, False), (["Follower 1"], 2, True)]
    assert seasoned.state.own.roll.sides[1].stakes == "Hold the road"
    assert seasoned.waiting == [("Donna", "ready")]


def test_a_roller_stays_ready_until_they_are_behind(seasoned):
    order(seasoned, oppose=True, let_stand=True)
    seasoned.declare("Donna", target="Follower 1")
    seasoned.justify("Donna", trait="Brawling")
    seasoned.justify("Donna", item="Knife")
    assert seasoned.waiting == [("Donna", "ready")]

    seasoned.do("roll.push", character="Donna")
    assert seasoned.waiting == [("Donna", "ready"), ("Follower 1", "ready")]


def test_someone_who_has_never_opposed_is_asked_what_they_bring(blockade):
    order(blockade, oppose=True, let_stand=True)
    blockade.declare("Donna")

    assert blockade.waiting == [("Donna", "ready"), ("Follower 1", "ready")]


def test_no_order_throws_the_dice_before_the_initiator_has_had_their_say(seasoned):
    order(seasoned, "Donna", let_stand=True)
    seasoned.declare("Donna")
    seasoned.oppose("Follower 2")

    assert ("Donna", "ready") in seasoned.waiting


def test_taking_back_ready_and_stepping_out_both_hold(seasoned):
    order(seasoned, oppose=True, join=True, let_stand=True)
    seasoned.declare("Donna", target="Follower 1")
    assert sides(seasoned)[1] == (list(FOLLOWERS), 2, True)

    seasoned.do("roll.leave", character="Follower 2")
    seasoned.do("roll.unready", character="Follower 1")
    assert sides(seasoned)[1] == (["Follower 1", "Follower 3"], 2, False)


def test_real_dice_that_were_outbid_are_asked_for_again():
    table = Blockade(real_dice=True)
    order(table, "Donna", let_stand=True)
    table.declare("Donna")
    table.do("roll.ready", character="Donna", dice=[6, 6])
    table.oppose("Follower 1")

    assert ("Donna", "ready") in table.waiting


def test_the_last_who_could_oppose_is_asked(blockade):
    order(blockade, oppose=False)
    blockade.declare("Donna")

    assert blockade.waiting == [("Follower 3", "oppose"), ("Donna", "ready")]


def test_no_order_spends_the_last_stamina(blockade):
    for name in ("Frank", "Follower 1"):
        blockade.set_stamina(name, 1)
        order(blockade, name, oppose=True, join=True)
    blockade.declare("Donna", target="Follower 1")

    assert sides(blockade) == [(["Donna"], 0, False)]


def test_no_order_spends_ammunition(blockade):
    blockade.declare("Donna")
    blockade.join("Frank")
    blockade.justify("Frank", item="Bow")
    blockade.oppose("Follower 1")
    throw(blockade)
    blockade.pass_until("Frank")
    blockade.do("turn.unpack", character="Frank", item="Bow")
    blockade.pass_until("Donna")
    order(blockade, "Frank", join=True)
    blockade.declare("Donna")

    assert sides(blockade) == [(["Donna", "Frank"], 0, False)]


@pytest.mark.parametrize(("violent", "ready"), [(False, True), (True, False)])
def test_someone_worn_down_is_asked_before_violent_dice(seasoned, violent, ready):
    seasoned.set_stamina("Follower 1", 3)
    order(seasoned, oppose=True, let_stand=True)
    seasoned.declare("Donna", target="Follower 1", violent=violent)

    assert sides(seasoned)[1] == (["Follower 1"], 2, ready)


def test_the_dice_do_not_wait_for_allies_with_orders():
    table = Blockade(wait_for_allies=True)
    order(table, "Frank", join=True)
    order(table, "El", join=False)
    table.declare("Donna", contested=False)
    assert table.waiting == [("Donna", "ready"), ("Frank", "justify")]

    throw(table)
    table.pass_until("Donna")
    table.declare("Donna", contested=False)
    assert (sides(table), table.waiting) == ([(["Donna", "Frank"], 0, False)], [("Donna", "ready")])


def test_an_order_given_while_waited_on_acts_at_once_and_one_undo_takes_its_move_back(blockade):
    blockade.declare("Donna", target="Follower 2")
    order(blockade, "Follower 2", oppose=True)
    assert len(sides(blockade)) == 2

    blockade.undo()
    assert ("Follower 2", "oppose") in blockade.waiting
