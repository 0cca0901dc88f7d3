import pytest

from app.rules.refusal import Invalid
from tests.blockade import FOLLOWERS, PILGRIMS, Blockade


@pytest.fixture
def three_ways(camp):
    camp.start(parties={"Pilgrims": PILGRIMS, "Followers": FOLLOWERS[:2], "Wolves": FOLLOWERS[2:]})
    camp.declare("Donna", violent=True)
    camp.oppose("Follower 1")
    return camp


def unready(table):
    return [name for name, owes in table.waiting if owes == "ready"]


def test_the_dice_wait_for_every_party_and_every_roller(three_ways):
    three_ways.ready("Donna", "Follower 1")
    assert three_ways.waiting == [("Follower 3", "oppose")]

    three_ways.decline("Follower 3")

    assert len(three_ways.result.casts) == 2


def test_only_a_roller_is_ready_and_may_take_it_back(blockade):
    blockade.build_the_roll()
    with blockade.refused("not_roller"):
        blockade.ready("Frank")
    with blockade.refused("not_ready"):
        blockade.do("roll.unready", character="Donna")
    blockade.ready("Donna")
    blockade.do("roll.unready", character="Donna")
    blockade.ready("Follower 1")

    assert unready(blockade) == ["Donna"]


def test_ready_is_lost_when_another_side_enters(three_ways):
    three_ways.ready("Donna", "Follower 1")
    three_ways.oppose("Follower 3")

    assert unready(three_ways) == ["Donna", "Follower 1", "Follower 3"]


def test_ready_is_lost_when_another_side_changes_its_modifier(three_ways):
    three_ways.ready("Donna", "Follower 1")
    staff = three_ways.justify("Follower 1", item="Quarterstaff")
    assert unready(three_ways) == ["Donna"]

    three_ways.ready("Donna")
    three_ways.do("roll.strike", justification=staff)

    assert unready(three_ways) == ["Donna"]


def test_ready_is_kept_when_someone_only_joins(three_ways):
    three_ways.ready("Donna")
    three_ways.join("Follower 2")

    assert unready(three_ways) == ["Follower 1"]


def test_the_gm_throws_at_once_and_the_silent_stay_out(three_ways):
    three_ways.throw(3, 3, 3, 3)

    assert (three_ways.stamina("Follower 3"), three_ways.round) == ((6,), 1)


def test_the_gm_cannot_throw_a_contested_roll_with_one_side(blockade):
    blockade.declare("Donna")

    with blockade.refused("one_side"):
        blockade.throw()


def test_each_losing_side_has_its_own_margin(three_ways):
    three_ways.oppose("Follower 3")
    three_ways.throw(4, 4, 3, 4, 2, 2)

    assert (three_ways.result.effectiveness, three_ways.stamina("Follower 1", "Follower 3")) == (1, (4, 1))


def test_a_tie_for_highest_has_no_winner_and_no_harm_but_is_paid_for(three_ways):
    three_ways.oppose("Follower 3")
    three_ways.throw(4, 4, 5, 3, 1, 1)

    assert (three_ways.result.winner, three_ways.result.effectiveness, three_ways.round) == (None, 0, 1)
    assert three_ways.stamina("Donna", "Follower 1", "Follower 3") == (8, 5, 5)


@pytest.mark.parametrize(
    ("faces", "outcome", "effectiveness", "grade"),
    [
        ((6, 6), "success", 5, 0),
        ((5, 5), "success", 3, 0),
        ((5, 4), "mixed", 2, 0),
        ((3, 4), "mixed", 0, 0),
        ((3, 3), "failure", 1, 0),
        ((1, 2), "failure", 4, 0),
        ((1, 1), "failure", 5, -1),
    ],
)
def test_the_uncontested_table(camp, faces, outcome, effectiveness, grade):
    camp.declare("Donna", contested=False)
    camp.justify("Donna", item="Knife")
    camp.justify("Donna", label="Rain", modifier=-1)
    camp.throw(*faces)

    assert (camp.result.outcome, camp.result.effectiveness) == (outcome, effectiveness)
    assert camp.result.winner == (None if outcome == "failure" else camp.id("Donna"))
    assert (camp.item("Donna", "Knife").grade, camp.stamina("Donna"), camp.roll) == (grade, (8,), None)


def test_real_dice_are_used_as_typed_and_marked_so():
    table = Blockade(real_dice=True)
    table.build_the_roll()
    with table.refused("invalid", Invalid):
        table.do("roll.ready", character="Donna", dice=[7, 1])
    table.do("roll.ready", character="Donna", dice=[6, 4])
    table.dice.faces = [3, 3]
    table.ready("Follower 1")

    assert [(cast.dice, cast.real) for cast in table.result.casts] == [((6, 4), True), ((3, 3), False)]


def test_real_dice_need_the_campaigns_leave(blockade):
    blockade.build_the_roll()

    with blockade.refused("no_real_dice"):
        blockade.do("roll.ready", character="Donna", dice=[6, 6])
