import pytest

from tests.blockade import FOLLOWERS, PILGRIMS


def test_the_blockade_is_plus_five_against_plus_six(blockade):
    blockade.build_the_roll()

    assert blockade.modifiers == (5, 6)


def test_each_of_the_six_pays_one_stamina(blockade):
    blockade.build_the_roll()
    blockade.throw(6, 4, 3, 3)

    assert blockade.stamina(*PILGRIMS, *FOLLOWERS) == (8, 7, 4, 5, 5, 5)


def test_fifteen_against_twelve_costs_each_follower_three_more(blockade):
    blockade.build_the_roll(violent=True)
    blockade.throw(6, 4, 3, 3)

    assert [cast.total for cast in blockade.result.casts] == [15, 12]
    assert (blockade.result.winner, blockade.result.effectiveness) == (blockade.id("Donna"), 3)
    assert blockade.stamina(*PILGRIMS, *FOLLOWERS) == (8, 7, 4, 2, 2, 2)


@pytest.mark.parametrize(("stamina", "pushes"), [(5, 2), (4, 1)])
def test_a_roller_pushes_as_often_as_stamina_lasts(blockade, stamina, pushes):
    blockade.set_stamina("Donna", stamina)
    blockade.declare("Donna")
    for _ in range(pushes):
        blockade.do("roll.push", character="Donna")

    with blockade.refused("no_stamina"):
        blockade.do("roll.push", character="Donna")
    assert blockade.modifiers == (pushes,)


def test_two_ones_with_plus_five_are_mixed_and_no_item_suffers(camp):
    camp.declare("El", contested=False)
    camp.justify("El", item="Walking stick")
    camp.justify("El", label="Dry ground", modifier=1)
    camp.throw(1, 1)

    assert (camp.result.casts[0].total, camp.result.outcome) == (7, "mixed")
    assert camp.item("El", "Walking stick").grade == 2


def test_a_total_of_one_costs_an_item_a_grade(camp):
    camp.declare("El", contested=False)
    camp.justify("El", item="Walking stick")
    camp.justify("El", label="Sheer ice", modifier=-6)
    camp.throw(1, 2)

    assert (camp.result.casts[0].total, camp.result.outcome) == (1, "failure")
    assert camp.item("El", "Walking stick").grade == 1


@pytest.mark.parametrize(
    ("ballots", "stage", "verdict"),
    [
        ({"fair": 2, "unfair": 2, "frivolous": 1}, "narrating", "unfair"),
        ({"fair": 1, "frivolous": 2}, "narrating", "frivolous"),
        ({"fair": 2, "unfair": 1, "frivolous": 1}, "tied", None),
    ],
)
def test_the_three_counts(blockade, ballots, stage, verdict):
    blockade.seat("Gil")
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    blockade.vote(**ballots, abstain=5 - sum(ballots.values()))

    assert (blockade.concession.stage, getattr(blockade.concession, "verdict", None)) == (stage, verdict)


def test_winning_the_stakes_with_the_last_stamina_loses_the_duel(camp):
    camp.set_stamina("Donna", 1)
    camp.start(parties={"Pilgrims": ["Donna"], "Followers": ["Follower 1"]})
    camp.declare("Donna")
    camp.oppose("Follower 1")
    camp.throw(6, 6, 1, 1)

    assert camp.result.winner == camp.id("Donna")
    assert (camp.conflict.running, camp.conflict.winner, camp.taken_out) == (False, "Followers", [])
