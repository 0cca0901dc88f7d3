import pytest


@pytest.fixture
def rebuffed(blockade):
    """El has made one offer, and it failed."""
    fail(blockade)
    return blockade


def fail(table, **fields):
    table.offer("El", to="Follower 1", **fields)
    table.reject("Follower 1")
    table.vote(unfair=4)
    table.narrate("El")


def test_a_second_offer_needs_a_consequence(rebuffed):
    with rebuffed.refused("needs_consequence"):
        rebuffed.offer("El", to="Follower 2")


def test_each_character_has_their_own_first_offer(rebuffed):
    rebuffed.offer("Frank", to="Follower 1")

    assert rebuffed.concession.offer.consequence is None


@pytest.mark.parametrize("bearer", ["El", "Donna", "Follower 3"])
def test_anyones_consequence_opens_the_way_and_is_shown_with_the_offer(rebuffed, bearer):
    rebuffed.wound(bearer, "Broken arm")
    rebuffed.offer("El", to="Follower 1", consequence="Broken arm")

    assert rebuffed.concession.offer.consequence == "Broken arm"


def test_the_offer_must_refer_to_it(rebuffed):
    rebuffed.wound("Donna", "Broken arm")

    with rebuffed.refused("needs_reference") as refusal:
        rebuffed.offer("El", to="Follower 1", terms="We give up.")
    assert "Broken arm" in refusal.value.detail


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Broken arm", "With Donna's BROKEN ARM, we give up."),
        ("Broken arm", "Her broken\narm decides it."),
        ("Épaule démise", "Avec son epaule demise, on part."),
        ("Gebrochener Fuß", "Gebrochener FUSS: wir gehen."),
        ("Cut (deep)", "That cut (deep) is enough."),
        ("骨折", "Donna骨折了，我们走。"),
    ],
)
def test_its_name_in_the_terms_is_enough_case_and_accents_aside(rebuffed, name, terms):
    rebuffed.wound("Donna", name)
    rebuffed.offer("El", to="Follower 1", terms=terms)

    assert rebuffed.concession.offer.consequence == name


def test_a_name_inside_another_word_is_no_reference(rebuffed):
    rebuffed.wound("Donna", "Cut")

    with rebuffed.refused("needs_reference"):
        rebuffed.offer("El", to="Follower 1", terms="Do not execute us.")


def test_a_consequence_from_before_the_last_offer_does_not_qualify(blockade):
    blockade.wound("Donna", "Old bruise")
    fail(blockade)
    with blockade.refused("needs_consequence"):
        blockade.offer("El", to="Follower 1", consequence="Old bruise")

    blockade.wound("Frank", "Fresh cut")

    with blockade.refused("needs_reference"):
        blockade.offer("El", to="Follower 1", consequence="Old bruise")


def test_one_taken_during_the_last_negotiation_qualifies(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.wound("El", "Shaken")
    blockade.reject("Follower 1")
    blockade.vote(unfair=4)
    blockade.narrate("El")
    blockade.offer("El", to="Follower 1", consequence="Shaken")

    assert blockade.concession.offer.consequence == "Shaken"


def test_one_consequence_opens_the_way_once(rebuffed):
    rebuffed.wound("Donna", "Broken arm")
    fail(rebuffed, consequence="Broken arm")

    with rebuffed.refused("needs_consequence"):
        rebuffed.offer("El", to="Follower 1", consequence="Broken arm")


def test_an_undone_consequence_does_not_qualify(rebuffed):
    undone = rebuffed.wound("Donna", "Broken arm")
    rebuffed.undo()

    with rebuffed.refused("needs_consequence"):
        rebuffed.offer("El", to="Follower 1", consequence=undone)


def test_a_cleared_consequence_was_still_taken(rebuffed):
    rebuffed.wound("Donna", "Winded")
    rebuffed.do("consequence.clear", character="Donna", consequence="Winded")
    rebuffed.offer("El", to="Follower 1", consequence="Winded")

    assert rebuffed.concession.offer.consequence == "Winded"


def test_a_consequence_on_someone_outside_the_conflict_does_not_qualify(rebuffed):
    rebuffed.create("Carter")
    rebuffed.wound("Carter", "Hungover")

    with rebuffed.refused("needs_consequence"):
        rebuffed.offer("El", to="Follower 1", consequence="Hungover")


def test_the_scar_of_someone_taken_out_counts_as_a_consequence(rebuffed):
    rebuffed.declare("Donna", violent=True)
    rebuffed.oppose("Follower 3")
    rebuffed.throw(6, 6, 1, 1)
    rebuffed.do("scar.give", character="Follower 3", name="Split bark", grade=-1)
    rebuffed.offer("El", to="Follower 1", consequence="Split bark")

    assert (rebuffed.taken_out, rebuffed.concession.offer.consequence) == (["Follower 3"], "Split bark")


def test_only_someone_who_could_offer_may_sign(rebuffed):
    rebuffed.offer("Frank", to="Follower 1")

    with rebuffed.refused("needs_consequence"):
        rebuffed.do("concession.sign", character="El")


def test_a_new_conflict_brings_a_new_first_offer(rebuffed):
    rebuffed.do("conflict.end")
    rebuffed.start()
    rebuffed.offer("El", to="Follower 1")

    assert rebuffed.waiting == [("Follower 1", "answer")]
