import pytest

from tests.blockade import FOLLOWERS, PILGRIMS, Blockade


@pytest.fixture
def beaten(blockade):
    """The Pilgrims have lost the violent Roll by 5, and have 8, 7 and 4 Stamina before its harm."""
    blockade.build_the_roll(violent=True)
    blockade.throw(2, 2, 4, 4)
    return blockade


def fumble(table, *items):
    table.declare("Donna", contested=False)
    table.join("Frank")
    for owner, item in items:
        table.justify(owner, item=item)
    table.justify("Donna", label="Sheer ice", modifier=-9)
    table.throw(1, 1)


def test_a_roll_that_is_not_violent_does_no_harm(blockade):
    blockade.build_the_roll()
    blockade.throw(1, 1, 6, 6)

    assert (blockade.stamina(*PILGRIMS), blockade.round) == ((8, 7, 4), 1)


def test_losers_with_a_free_slot_are_asked_and_the_turn_waits_for_them_all(beaten):
    assert beaten.waiting == [(name, "harm") for name in PILGRIMS]
    with beaten.refused("dice_thrown"):
        beaten.do("roll.cancel", character="Donna")
    beaten.take_harm("Frank")
    with beaten.refused("no_harm"):
        beaten.take_harm("Frank")
    beaten.take_harm("Donna")
    assert beaten.round == 0

    beaten.take_harm("El")

    assert (beaten.stamina(*PILGRIMS), beaten.taken_out, beaten.round) == ((3, 2, 0), ["El"], 1)


@pytest.mark.parametrize(
    ("taken", "left"),
    [
        ({"mild": "Bruised"}, 5),
        ({"moderate": "Cut"}, 7),
        ({"severe": "Maimed"}, 8),
        ({"mild": "A", "moderate": "B"}, 8),
    ],
)
def test_each_consequence_absorbs_its_size_and_the_rest_comes_off_stamina(beaten, taken, left):
    beaten.take_harm("Donna", **taken)

    assert beaten.stamina("Donna") == (left,)
    assert {held.severity: held.name for held in beaten.character("Donna").consequences} == taken


def test_a_slot_holds_one_consequence(beaten):
    beaten.wound("Donna", "Old bruise")

    with beaten.refused("no_slot"):
        beaten.take_harm("Donna", mild="New bruise")
    with beaten.refused("no_slot"):
        beaten.do("harm.take", character="Frank", consequences=[{"name": "Cut", "severity": "mild"}] * 2)


def test_a_loser_with_no_free_slot_is_not_asked(blockade):
    for severity in ("mild", "moderate", "severe"):
        blockade.wound("Frank", severity.title(), severity)
    blockade.build_the_roll(violent=True)
    blockade.throw(2, 2, 4, 4)

    assert (blockade.waiting, blockade.stamina("Frank")) == ([("Donna", "harm"), ("El", "harm")], (2,))


def test_the_gm_can_give_its_character_slots(blockade):
    blockade.do("character.update", character="Follower 2", slots=["mild"])
    blockade.build_the_roll(violent=True)
    blockade.throw(6, 4, 3, 3)

    assert blockade.waiting == [("Follower 2", "harm")]


@pytest.mark.parametrize(("taken", "out"), [({"mild": "Bruised"}, []), ({}, ["Donna"])])
def test_at_no_stamina_only_unabsorbed_harm_takes_one_out(blockade, taken, out):
    blockade.set_stamina("Donna", 1)
    blockade.declare("Donna", violent=True)
    blockade.oppose("Follower 1")
    blockade.throw(3, 3, 4, 4)
    blockade.take_harm("Donna", **taken)

    assert (blockade.stamina("Donna"), blockade.taken_out) == ((0,), out)


@pytest.mark.parametrize(("faces", "left"), [((6, 5, 3, 3), (3, 4, 4)), ((4, 4, 3, 3), (4, 5, 5))])
def test_shared_harm_is_dealt_out_a_point_at_a_time_the_roller_first(faces, left):
    table = Blockade(harm="shared")
    table.build_the_roll(violent=True)
    table.throw(*faces)

    assert table.stamina(*FOLLOWERS) == left


@pytest.mark.parametrize(("faces", "left"), [((2, 2), 2), ((3, 4), 5), ((6, 6), 5)])
def test_a_failed_violent_uncontested_roll_harms_by_its_distance_from_seven(camp, faces, left):
    camp.declare("Follower 1", contested=False, violent=True)
    camp.throw(*faces)

    assert camp.stamina("Follower 1") == (left,)


def test_the_roller_picks_which_of_several_items_loses_a_grade(blockade):
    fumble(blockade, ("Donna", "Knife"), ("Frank", "Armor"))
    assert (blockade.waiting, blockade.round) == ([("Donna", "degrade")], 0)
    with blockade.refused("not_asked"):
        blockade.do("roll.degrade", character="Frank", item="Armor")
    with blockade.refused("not_used"):
        blockade.do("roll.degrade", character="Donna", item="Rope")

    blockade.do("roll.degrade", character="Donna", item="Armor")

    assert (blockade.item("Donna", "Knife").grade, blockade.item("Frank", "Armor").grade) == (0, -1)
    assert blockade.round == 1


def test_no_item_goes_below_minus_five(camp):
    camp.do("character.update", character="Donna", items=[{"name": "Knife", "grade": -5}])
    fumble(camp, ("Donna", "Knife"))

    assert (camp.item("Donna", "Knife").grade, camp.roll) == (-5, None)


def test_an_item_lost_meanwhile_is_no_longer_a_choice(camp):
    fumble(camp, ("Donna", "Knife"), ("Frank", "Armor"))
    camp.do("character.update", character="Frank", items=[])

    assert (camp.item("Donna", "Knife").grade, camp.roll) == (-1, None)


def test_no_item_suffers_in_a_contested_roll(blockade):
    blockade.declare("Donna")
    blockade.justify("Donna", item="Knife")
    blockade.justify("Donna", label="Sheer ice", modifier=-9)
    blockade.oppose("Follower 1")
    blockade.throw(1, 1, 1, 1)

    assert blockade.item("Donna", "Knife").grade == 0


def test_rolled_harm_is_asked_for_after_the_narration_and_the_terms_stand(beaten):
    beaten.offer("El", to="Follower 1")
    with beaten.refused("concession_open"):
        beaten.take_harm("El")
    beaten.accept("Follower 1")
    beaten.narrate("El")
    assert ("El", "harm") in beaten.waiting

    beaten.take_harm("El")

    assert (beaten.stamina("El"), beaten.conflict.left[beaten.id("El")]) == ((0,), "conceded")


def test_harm_not_yet_taken_lapses_when_the_gm_ends_the_conflict(beaten):
    beaten.do("conflict.end")

    assert (beaten.stamina(*PILGRIMS), beaten.waiting) == ((8, 7, 4), [])


def test_who_was_given_a_scar_is_remembered_until_the_next_conflict(blockade):
    blockade.do("turn.help", character="Donna", helps="Frank", trait="Brawling")
    blockade.do("scar.give", character="El", name="Limp", grade=-1)
    blockade.do("conflict.end")
    assert blockade.names(blockade.state.own.scarred) == ["El"]

    blockade.start()

    assert blockade.state.own.scarred == ()
