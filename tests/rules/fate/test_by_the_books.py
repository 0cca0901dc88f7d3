"""Where Core, Condensed and Accelerated differ, and what play offers without waiting for it."""

import pytest

from app.rules.fate.limits import IN_SCENE
from app.rules.refusal import AgainstRules
from tests.ferry import Ferry, dice

UPPER_HAND = ("boost", "The upper hand", "Captain", ["Captain"])


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
@pytest.mark.parametrize("action", ["attack", "advantage", "overcome"])
def test_a_defense_with_style_earns_a_boost_but_opposing_an_overcome_in_core_is_no_defense(preset, action):
    table = Ferry(points=0, preset=preset)
    table.roll(action, -3)

    assert table.placed == ([] if (preset, action) == ("core", "overcome") else [UPPER_HAND])


def test_in_accelerated_failing_on_a_known_aspect_gives_nobody_anything():
    table = Ferry(points=0, preset="accelerated")
    table.roll("advantage", -1, aspect="Smuggler")

    assert table.holders("Smuggler") == []


@pytest.mark.parametrize(("preset", "pool"), [("core", 3), ("accelerated", 2)])
def test_in_accelerated_a_point_paid_on_the_gms_character_does_not_reach_the_pool(preset, pool):
    table = Ferry(preset=preset)
    table.do("aspect.add", name="Prone", character="Captain")
    table.roll("attack", -4)
    table.invoke("Mara", "Prone")
    table.do("conflict.end")

    assert table.fate_points("Captain") == (pool,)


def test_the_pool_fills_for_each_scene(quay):
    assert quay.fate_points("Captain") == (2,)
    for change, new_scene in ((-2, "scene.end"), (5, "scene.end"), (-1, "session.start")):
        quay.do("character.adjust", character="Captain", fate_points=change)
        quay.do(new_scene)

        assert quay.fate_points("Captain") == (2,)


def test_a_game_session_leaves_a_running_conflicts_pool_alone(broke):
    broke.do("session.start")

    assert broke.fate_points("Captain") == (0,)


@pytest.mark.parametrize(("spent", "pool"), [(0, 3), (2, 3), (3, 2)])
def test_what_the_gm_earned_by_conceding_is_kept_until_it_is_spent(spent, pool):
    table = Ferry(concessions="book")
    table.do("concession.offer", character="Captain", to="Mara", terms="The wheel is yours.")
    table.do("concession.narrate", character="Captain")
    table.do("conflict.end")
    table.do("scene.end")
    assert table.fate_points("Captain") == (3,)
    table.do("character.adjust", character="Captain", fate_points=-spent)
    table.do("scene.end")
    table.start()

    assert table.fate_points("Captain") == (pool,)


def crowd(preset):
    table = Ferry(started=False, points=0, preset=preset)
    for name, rating in (("Cook", 1), ("Pilot", 1), ("Bosun", 3)):
        table.create(name, "ben", points=0, Fight=rating)
    return table


@pytest.mark.parametrize("ahead", [False, True])
def test_condensed_caps_teamwork_at_the_highest_rating_in_the_team(ahead):
    table = crowd("condensed")
    if not ahead:
        table.do("roll.declare", character="Oswin", action="overcome", skill="Fight", target="Captain")
    help = {"type": "turn.help", "skill": "Fight"} if ahead else {"type": "roll.help"}
    table.do(**help, character="Cook", helps="Oswin")
    with pytest.raises(AgainstRules, match="highest Fight"):
        table.do(**help, character="Pilot", helps="Oswin")
    for helper in ("Bosun", "Pilot"):
        table.do(**help, character=helper, helps="Oswin")
    with pytest.raises(AgainstRules, match="highest Fight"):
        table.do(**help, character="Mara", helps="Oswin")
    if ahead:
        table.do("roll.declare", character="Oswin", action="overcome", skill="Fight", target="Captain")

    assert table.state.own.roll.sides[0].modifier == 1 + 3


def test_the_cap_falls_when_the_best_helper_leaves():
    table = crowd("condensed")
    table.start(passengers=["Oswin", "Cook", "Pilot", "Bosun"])
    table.do("roll.declare", character="Oswin", action="attack", skill="Fight", target="Captain")
    for helper in ("Bosun", "Cook", "Pilot"):
        table.do("roll.help", character=helper, helps="Oswin")
    table.do("conflict.remove", character="Bosun")

    assert table.names(table.state.own.roll.helpers) == ["Cook"]


@pytest.mark.parametrize(("preset", "skill", "rating"), [("core", "Fight", 1), ("accelerated", "Sneaky", 0)])
def test_the_others_have_no_cap_and_accelerated_needs_no_rating(preset, skill, rating):
    table = crowd(preset)
    table.do("roll.declare", character="Oswin", action="overcome", skill=skill, target="Captain")
    for helper in ("Cook", "Pilot"):
        table.do("roll.help", character=helper, helps="Oswin")

    assert table.state.own.roll.sides[0].modifier == rating + 2


def test_in_condensed_the_table_chooses_who_opens_until_someone_acts(ferry):
    table = Ferry(preset="condensed")
    assert table.waiting == [("Mara", "turn")]
    table.do("turn.first", character="Deckhand")
    assert (table.waiting, table.order[0]) == ([("Deckhand", "turn")], "Deckhand")
    table.do("turn.pass", character="Deckhand")

    for too_late_or_core in (table, ferry):
        with pytest.raises(AgainstRules, match="who opens"):
            too_late_or_core.do("turn.first", character="Oswin")


@pytest.mark.parametrize("attacked", [False, True])
def test_in_condensed_full_defense_that_nobody_tests_earns_a_boost(attacked):
    table = Ferry(points=0, preset="condensed")
    table.do("turn.defend", character="Mara")
    for who in ("Oswin", "Captain", "Deckhand"):
        table.do("turn.next", character=table.turn, next=who)
        if attacked and who == "Captain":
            table.roll("attack", 1, "Captain", "Mara")
        else:
            table.do("turn.pass", character=who)
    table.do("turn.next", character="Deckhand", next="Mara")

    assert table.placed == ([] if attacked else [("boost", "Time to prepare", "Mara", ["Mara"])])


def test_with_no_fate_point_a_failure_waits_on_nobody_and_can_still_succeed_at_a_cost(broke):
    broke.roll("advantage", -1, aspect="Cornered")
    assert broke.waiting == [("Oswin", "turn")]
    broke.do("roll.cost", character="Mara")

    assert broke.placed == [("situation", "Cornered", "Captain", ["Captain"])]
    assert broke.state.own.last_roll.choice == "cost"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.do("roll.cost", character="Mara"),
        lambda table: table.attempt("overcome", 1, "Oswin"),
        lambda table: table.do("conflict.end"),
    ],
)
def test_the_chance_of_a_cost_passes(broke, meanwhile):
    broke.attempt("overcome", -1)
    meanwhile(broke)

    with pytest.raises(AgainstRules, match="no failure"):
        broke.do("roll.cost", character="Mara")


def test_a_failure_that_was_let_stand_stands(ferry):
    ferry.attempt("overcome", -1)
    ferry.settle()

    with pytest.raises(AgainstRules, match="no failure"):
        ferry.do("roll.cost", character="Mara")


def test_the_attacker_alone_tells_how_someone_is_taken_out_and_only_once(broke):
    broke.hit(5, target="Deckhand")
    assert broke.waiting == [("Oswin", "turn")]
    broke.do("harm.tell", character="Mara", text="Over the rail.")

    for teller in ("Mara", "Oswin"):
        with pytest.raises(AgainstRules, match="nobody's defeat"):
            broke.do("harm.tell", character=teller, text="Again.")


@pytest.mark.parametrize("boosts", [False, True])
def test_a_full_scene_refuses_a_new_aspect_and_no_other_roll(broke, boosts):
    for number in range(IN_SCENE):
        broke.do("aspect.add", name=f"Crate {number}", boost=boosts)
    with pytest.raises(AgainstRules, match="at most 500"):
        broke.roll("advantage", 1, aspect="Cornered")
    broke.hit(0)
    broke.roll("advantage", 1, "Oswin", aspect="Smuggler")
    broke.settle()
    broke.hit(0, "Captain", "Mara")

    assert [aspect.name for aspect in broke.state.own.scene.aspects[-2:]] == ["An opening"] * 2
    assert broke.holders("Smuggler") == ["Oswin"]


@pytest.mark.parametrize(("typed", "name"), [("Smuggler", "Smuggler"), ("Hidden (Mara)", "Hidden")])
def test_an_advantage_on_ones_own_aspect_puts_no_copy_on_the_opponent(broke, typed, name):
    broke.do("aspect.add", name="Hidden", character="Mara")
    broke.do(
        "roll.declare", character="Mara", action="advantage", skill="Fight", target="Captain", aspect=typed
    )
    broke.dice.faces = dice(0) * 2
    broke.do("roll.oppose", character="Captain", skill="Fight")

    assert (broke.holders(name), len(broke.placed)) == (["Mara"], 1)
