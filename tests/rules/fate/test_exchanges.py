import pytest

from app.rules.refusal import AgainstRules
from tests.ferry import Ferry


def test_there_is_no_opening_turn(ferry):
    assert (ferry.state.conflict.round, ferry.turn) == (1, "Mara")


@pytest.mark.parametrize("preset", ["core", "condensed"])
@pytest.mark.parametrize(
    ("kind", "skills"),
    [("physical", ("Notice", "Athletics", "Physique")), ("mental", ("Empathy", "Rapport", "Will"))],
)
def test_the_order_goes_by_three_skills_then_players_first_then_as_listed(preset, kind, skills):
    quay = Ferry(started=False, preset=preset)
    ratings = {"A": (2, 0, 0), "B": (1, 2, 0), "C": (1, 1, 2), "D": (1, 1, 1), "E": (1, 1, 1), "F": (1, 1, 1)}
    for name, rated in ratings.items():
        quay.create(name, "ana" if name == "D" else None, **dict(zip(skills, rated, strict=True)))
    quay.start(kind, ["E", "F", "C"], ["B", "D", "A"])

    assert quay.order == list("ABCDEF")


@pytest.mark.parametrize(("kind", "order"), [("physical", ["Hare", "Owl"]), ("mental", ["Owl", "Hare"])])
def test_accelerated_goes_by_quick_or_careful(kind, order):
    quay = Ferry(started=False, preset="accelerated")
    quay.create("Owl", None, Careful=3, Quick=1, Notice=4)
    quay.create("Hare", None, Careful=1, Quick=3, Empathy=4)
    quay.start(kind, ["Owl"], ["Hare"])

    assert quay.order == order


@pytest.fixture
def condensed():
    return Ferry(preset="condensed")


def act_and_pick(ferry, *names):
    for name in names:
        actor = ferry.turn
        ferry.do("turn.pass", character=actor)
        assert ferry.waiting == [(actor, "next")]
        ferry.do("turn.next", character=actor, next=name)


def test_in_condensed_whoever_has_acted_picks_who_is_next(condensed):
    act_and_pick(condensed, "Deckhand", "Captain")

    assert (condensed.turn, condensed.order) == ("Captain", ["Mara", "Deckhand", "Captain", "Oswin"])


def test_nobody_is_picked_twice_in_an_exchange(condensed):
    act_and_pick(condensed, "Deckhand")
    with pytest.raises(AgainstRules, match="no Turn left"):
        act_and_pick(condensed, "Mara")


def test_the_last_in_an_exchange_may_open_the_next(condensed):
    act_and_pick(condensed, "Deckhand", "Captain", "Oswin", "Oswin")

    assert (condensed.state.conflict.round, condensed.turn) == (2, "Oswin")


def test_cores_order_stands_in_for_a_picker_who_has_left(condensed):
    act_and_pick(condensed, "Deckhand")
    condensed.do("turn.pass", character="Deckhand")
    condensed.do("conflict.remove", character="Deckhand")

    assert condensed.waiting == [("Oswin", "turn")]


def test_nobody_picks_before_acting_nor_in_core(condensed, ferry):
    for table in (condensed, ferry):
        with pytest.raises(AgainstRules, match="not for Mara"):
            table.do("turn.next", character="Mara", next="Captain")


def test_a_helper_whose_turn_is_spent_cannot_be_picked(condensed):
    condensed.roll("attack", -2)
    condensed.do("roll.help", character="Oswin", helps="Mara")
    condensed.settle()
    with pytest.raises(AgainstRules, match="no Turn left"):
        condensed.do("turn.next", character="Mara", next="Oswin")
    condensed.do("turn.next", character="Mara", next="Captain")
    act_and_pick(condensed, "Deckhand", "Oswin")

    assert (condensed.state.conflict.round, condensed.turn) == (2, "Oswin")


def test_full_defense_adds_two_until_the_next_turn(broke):
    broke.pass_to("Captain")
    broke.do("turn.defend", character="Captain")
    broke.pass_to("Mara")
    broke.hit(1)
    assert broke.shifts == -1
    broke.pass_to("Captain")
    broke.pass_to("Mara")
    broke.hit(1)

    assert broke.shifts == 1


def test_teamwork_adds_one_and_costs_the_helpers_turn(ferry):
    ferry.roll("attack", -2)
    ferry.do("roll.help", character="Oswin", helps="Mara")
    with pytest.raises(AgainstRules, match="already"):
        ferry.do("roll.help", character="Oswin", helps="Mara")
    ferry.settle()

    assert (ferry.shifts, ferry.turn) == (-1, "Captain")


def test_a_helper_needs_the_skill_and_to_be_an_ally(ferry):
    ferry.do("roll.declare", character="Mara", action="attack", skill="Athletics", target="Captain")
    with pytest.raises(AgainstRules, match="needs Athletics at"):
        ferry.do("roll.help", character="Oswin", helps="Mara")
    with pytest.raises(AgainstRules, match="only help an ally"):
        ferry.do("roll.help", character="Deckhand", helps="Mara")


@pytest.mark.parametrize(("answer", "owing"), [("roll.cancel", []), ("roll.decline", ["Oswin"])])
def test_help_is_paid_for_only_if_the_dice_fall(ferry, answer, owing):
    ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain")
    ferry.do("roll.help", character="Oswin", helps="Mara")
    ferry.do(answer, character="Mara" if answer == "roll.cancel" else "Captain")

    assert ferry.names(ferry.state.conflict.owing) == owing


def test_help_given_on_ones_own_turn_waits_for_the_next_roll_with_that_skill(broke):
    broke.do("turn.help", character="Mara", helps="Oswin", skill="Fight")
    broke.hit(-2, "Oswin")

    assert (broke.shifts, broke.state.own.pledges, broke.turn) == (-1, (), "Captain")


def test_one_step_is_free_and_going_further_takes_the_turn(ferry):
    deck, hold = ferry.do("zone.add", name="Deck"), ferry.do("zone.add", name="Hold")
    ferry.do("turn.step", character="Mara", zone=deck)
    assert ferry.turn == "Mara"
    with pytest.raises(AgainstRules, match="free step"):
        ferry.do("turn.step", character="Mara", zone=hold)
    ferry.do("turn.move", character="Mara", zone=hold)
    assert (ferry.turn, ferry.state.own.scene.positions) == ("Oswin", {ferry.id("Mara"): hold})
    ferry.pass_to("Mara")
    ferry.do("turn.step", character="Mara", zone=deck)
    ferry.do("zone.remove", zone=deck)

    assert ferry.state.own.scene.positions == {}
