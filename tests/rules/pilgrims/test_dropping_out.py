import pytest

from tests.blockade import FOLLOWERS, PILGRIMS


def concede(table, name):
    opponent = "Follower 3" if name in PILGRIMS else "Frank"
    table.offer(name, to=opponent)
    table.accept(opponent)
    table.narrate(name)


def remove(table, name):
    table.remove(name)


@pytest.fixture(params=[concede, remove])
def leave(request, blockade):
    return lambda name: request.param(blockade, name)


def test_the_roll_lapses_when_its_initiator_leaves(blockade, leave):
    blockade.build_the_roll()
    leave("Donna")

    assert (blockade.roll, blockade.waiting) == (None, [("Frank", "turn")])
    assert blockade.stamina(*PILGRIMS, *FOLLOWERS) == (9, 8, 5, 6, 6, 6)


def test_a_joiners_part_drops_out_and_the_other_side_looks_again(blockade, leave):
    blockade.build_the_roll()
    blockade.ready("Follower 1")
    leave("El")

    assert (blockade.modifiers, blockade.waiting) == ((2, 6), [("Donna", "ready"), ("Follower 1", "ready")])


def test_a_party_that_lost_its_roller_is_asked_again_even_those_who_declined(blockade, leave):
    blockade.declare("Donna")
    blockade.decline("Follower 2")
    blockade.oppose("Follower 1")
    blockade.join("Follower 3")
    leave("Follower 1")

    assert blockade.waiting == [("Follower 2", "oppose"), ("Follower 3", "oppose"), ("Donna", "ready")]


@pytest.mark.parametrize("leaver", ["El", "Frank"])
def test_help_drops_out_with_the_helper_or_the_helped(blockade, leave, leaver):
    blockade.declare("Donna", contested=False)
    blockade.join("Frank")
    blockade.do("roll.help", character="El", helps="Frank", trait="Lore")
    leave(leaver)
    blockade.throw(3, 3)

    assert (blockade.result.casts[0].total, blockade.stamina("El")) == (6, (5,))


def test_the_rest_of_the_party_answers_when_the_target_leaves(blockade, leave):
    blockade.declare("Donna", target="Follower 1")
    leave("Follower 1")

    assert blockade.waiting[:2] == [("Follower 2", "oppose"), ("Follower 3", "oppose")]


def test_an_initiator_who_leaves_after_the_throw_holds_up_nobody_elses_turn(blockade, leave):
    blockade.pass_turn()
    blockade.declare("Donna", violent=True)
    blockade.oppose("Follower 1")
    blockade.throw(1, 1, 2, 2)
    leave("Donna")
    blockade.take_harm("Donna")

    assert (blockade.stamina("Donna"), blockade.finish_round()) == ((6,), ["Frank", *FOLLOWERS, "El"])


def test_the_latest_push_is_struck_when_the_gm_takes_the_stamina_promised(blockade):
    blockade.declare("Donna")
    blockade.do("roll.push", character="Donna")
    blockade.do("roll.push", character="Donna", times=2)
    blockade.set_stamina("Donna", 4)

    assert blockade.modifiers == (1,)


def test_a_joiner_brought_to_no_stamina_drops_out(blockade):
    blockade.build_the_roll()
    blockade.set_stamina("El", 0)

    assert blockade.modifiers == (2, 6)


def test_a_promised_fate_point_is_struck_when_a_verdict_takes_it(blockade):
    blockade.build_the_roll()
    blockade.do("roll.invoke", character="Follower 1", label="Rooted")
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.vote(fair=4)
    blockade.narrate("El")
    blockade.throw(3, 3, 3, 3)

    assert (blockade.result.casts[1].total, blockade.fate_points("Follower 1")) == (12, (0,))
