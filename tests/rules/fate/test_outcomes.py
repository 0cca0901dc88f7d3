import pytest


@pytest.mark.parametrize(
    ("shifts", "outcome", "placed"),
    [
        (-3, "fail", []),
        (-1, "fail", []),
        (0, "tie", []),
        (1, "succeed", []),
        (2, "succeed", []),
        (3, "style", [("boost", "Momentum", "Mara", ["Mara"])]),
    ],
)
def test_overcoming(broke, shifts, outcome, placed):
    broke.roll("overcome", shifts)

    assert (broke.state.own.last_roll.outcome, broke.placed) == (outcome, placed)
    assert broke.turn == "Oswin"


def test_a_failed_overcome_can_succeed_at_a_serious_cost(ferry):
    ferry.attempt("overcome", -2)
    ferry.do("roll.ready", character="Mara", cost=True)

    assert ferry.state.own.last_roll.choice == "cost"


@pytest.mark.parametrize(
    ("shifts", "placed"),
    [
        (-1, []),
        (0, [("boost", "Cornered", "Mara", ["Mara"])]),
        (1, [("situation", "Cornered", "Captain", ["Mara"])]),
        (2, [("situation", "Cornered", "Captain", ["Mara"])]),
        (3, [("situation", "Cornered", "Captain", ["Mara", "Mara"])]),
    ],
)
def test_an_advantage_with_a_new_aspect(broke, shifts, placed):
    broke.roll("advantage", shifts, aspect="Cornered")

    assert broke.placed == placed


def test_a_failed_advantage_can_be_had_with_its_free_invoke_going_to_the_opponent(ferry):
    ferry.roll("advantage", -1, aspect="Cornered")
    ferry.do("roll.ready", character="Mara", cost=True)
    ferry.settle()

    assert ferry.placed == [("situation", "Cornered", "Captain", ["Captain"])]


def test_an_advantage_with_no_target_sits_on_the_scene(broke):
    broke.attempt("advantage", 1, aspect="Spilled oil")

    assert broke.placed == [("situation", "Spilled oil", None, ["Mara"])]


@pytest.mark.parametrize(
    ("shifts", "holders"), [(-1, ["Captain"]), (0, ["Mara"]), (1, ["Mara"]), (2, ["Mara"]), (3, ["Mara"] * 2)]
)
def test_an_advantage_on_a_known_aspect(broke, shifts, holders):
    broke.do("aspect.add", name="Thick fog")
    broke.roll("advantage", shifts, aspect="thick FOG")

    assert broke.placed == [("situation", "Thick fog", None, holders)]


def test_failing_against_a_difficulty_gives_the_free_invoke_to_the_gm(broke):
    broke.attempt("advantage", -1, aspect=broke.aspect("Smuggler"))

    assert broke.holders("Smuggler") == ["GM"]


def test_the_same_name_on_someone_else_is_a_new_aspect(broke):
    broke.do("aspect.add", name="Prone", character="Deckhand")
    broke.roll("advantage", 1, aspect="Prone")

    assert [on for _, _, on, _ in broke.placed] == ["Deckhand", "Captain"]


@pytest.mark.parametrize(
    ("shifts", "hit", "placed"),
    [
        (-3, 0, [("boost", "The upper hand", "Captain", ["Captain"])]),
        (-2, 0, []),
        (-1, 0, []),
        (0, 0, [("boost", "An opening", "Mara", ["Mara"])]),
        (1, 1, []),
        (2, 2, []),
        (3, 3, []),
    ],
)
def test_attacking(broke, shifts, hit, placed):
    broke.hit(shifts)

    assert (broke.state.own.last_roll.hit, broke.placed) == (hit, placed)
    assert broke.waiting == ([("Captain", "harm")] if hit else [("Oswin", "turn")])


def test_an_attack_with_style_can_trade_a_shift_for_a_boost(broke):
    broke.roll("attack", 3)
    assert broke.waiting == [("Mara", "ready")]
    broke.do("roll.ready", character="Mara", boost=True)

    assert (broke.state.own.roll.hit, broke.placed) == (2, [("boost", "An opening", "Mara", ["Mara"])])
