"""Standing orders. Mara has Fight +3 and Athletics +2, and the Captain Fight +2 and boxes of 1, 2 and 3."""

import pytest

from app.rules.fate.orders import Orders
from app.rules.fate.presets import CORE
from app.rules.forecast.runs import play_runs
from app.rules.forecast.starting import starting_state
from app.rules.refusal import AgainstRules, Forbidden, Invalid
from tests.ferry import Ferry, dice

LEAST = {"defend_best": True, "let_stand": True, "take_stress": True}


def order(table, *names, **fields):
    for name in names:
        table.do("orders.set", character=name, **(fields or LEAST))


def orders_of(table, name):
    return table.ruleset.orders.of(table.state, table.id(name))


def attack(table, own=0, theirs=0, character="Mara", target="Captain", **fields):
    table.dice.faces = dice(own) + dice(theirs)
    fields = {"action": "attack", "skill": "Fight"} | fields
    table.do("roll.declare", character=character, target=target, **fields)


def attempt(table, difficulty, own=0):
    table.dice.faces = dice(own)
    table.do("roll.declare", character="Mara", action="overcome", skill="Fight", difficulty=difficulty)


def defense(table):
    return table.state.own.last_roll.sides[1]


def points(table, **held):
    for name, count in held.items():
        table.do("character.update", by="GM", character=name, fate_points=count)


@pytest.mark.parametrize(("preset", "boxes"), [("core", [2]), ("condensed", [1, 2]), ("accelerated", [2])])
def test_an_attack_that_stress_absorbs_takes_one_answer_and_the_least_boxes(preset, boxes):
    ferry = Ferry(preset=preset)
    ferry.pass_to("Mara")
    order(ferry, "Mara", "Captain", defend_with="Fight", let_stand=True, take_stress=True)
    attack(ferry, own=1)

    assert [box for _, box in ferry.ticks("Captain")] == boxes
    assert ferry.state.own.roll is None
    assert ferry.fate_points("Mara", "Captain") == (3, 2)


def test_one_undo_takes_back_the_attack_and_all_that_orders_did(ferry):
    order(ferry, "Mara", "Captain")
    before = ferry.state.play
    attack(ferry)
    ferry.do("undo")

    assert ferry.state.play == before
    assert orders_of(ferry, "Captain") == Orders(**LEAST)


def test_orders_act_at_once_and_after_an_undo_talk_does_not_set_them_off(ferry):
    attack(ferry)
    order(ferry, "Captain", defend_with="athletics")
    assert defense(ferry).skill == "Athletics"

    ferry.do("undo")
    ferry.do("chat.say", text="Wait.")
    assert ferry.waiting == [("Captain", "oppose")]


def test_a_field_left_out_stays_and_null_clears(ferry):
    order(ferry, "Mara", defend_with="Fight", let_stand=True)
    order(ferry, "Mara", take_stress=True)
    assert orders_of(ferry, "Mara") == Orders("Fight", let_stand=True, take_stress=True)

    order(ferry, "Mara", defend_with=None, let_stand=False, take_stress=None)
    assert ferry.state.table.orders == {}


def test_who_may_set_them_and_to_what(ferry):
    for fields in ({"character": "Mara"}, {}):
        with pytest.raises(Forbidden):
            ferry.do("orders.set", by="Ben", let_stand=True, **fields)
    with pytest.raises(Invalid, match="Juggling is not one of"):
        order(ferry, "Mara", defend_with="Juggling")
    ferry.do("orders.set", by="GM", character="Mara", let_stand=True)

    assert orders_of(ferry, "Mara").let_stand


def test_setting_them_is_never_stale_and_makes_nothing_stale(ferry):
    old = ferry.state.step
    ferry.do("turn.pass", character="Mara")
    step, deed = ferry.state.step, ferry.state.play.last_deed
    ferry.do("orders.set", character="Mara", let_stand=True, step=old)

    assert (ferry.state.step, ferry.state.play.last_deed) == (step, deed)


def test_they_lapse_when_the_character_changes_hands(quay):
    order(quay, "Mara")
    quay.do("character.update", by="GM", character="Mara", seat="ben")

    assert orders_of(quay, "Mara") == Orders()


def test_the_gms_orders_cover_newcomers_but_no_players_character_nor_an_exception(ferry):
    ferry.do("orders.set", **LEAST)
    order(ferry, "Captain", let_stand=False)
    ferry.create("Cook", None)
    ferry.do("character.create", name="Stowaway", claimable=True)

    assert orders_of(ferry, "Cook") == Orders(**LEAST)
    assert orders_of(ferry, "Captain") == Orders(defend_best=True, take_stress=True)
    assert orders_of(ferry, "Mara") == orders_of(ferry, "Stowaway") == Orders()


def test_a_copy_has_its_originals_orders(quay):
    order(quay, "Deckhand", defend_with="Fight")
    quay.do("character.copy", character="Deckhand")

    assert orders_of(quay, list(quay.state.play.characters)[-1]) == Orders("Fight")


@pytest.mark.parametrize(
    ("ordered", "action", "skill", "defends"),
    [
        ("Athletics", "attack", "Shoot", True),
        ("Fight", "attack", "Fight", True),
        ("Fight", "attack", "Shoot", False),
        ("Will", "attack", "Fight", False),
        ("Athletics", "attack", "Provoke", False),
        ("Athletics", "advantage", "Physique", True),
        ("Will", "advantage", "Provoke", True),
        ("Athletics", "advantage", "Deceive", False),
    ],
)
def test_a_skill_defends_only_against_what_it_can(ferry, ordered, action, skill, defends):
    order(ferry, "Captain", defend_with=ordered)
    attack(ferry, action=action, skill=skill)

    assert (("Captain", "oppose") not in ferry.waiting) == defends


def test_no_order_defends_against_an_allys_advantage(ferry):
    order(ferry, "Oswin")
    attack(ferry, target="Oswin", action="advantage")

    assert ferry.waiting == [("Oswin", "oppose")]


def test_the_best_defense_counts_tied_stunts(ferry):
    stunt = {"name": "Sea legs", "bonus": 3, "skills": ["Athletics"], "actions": ["defend"]}
    ferry.do("character.update", character="Captain", stunts=[stunt])
    order(ferry, "Captain")
    attack(ferry)

    assert (defense(ferry).skill, defense(ferry).modifier) == ("Athletics", 3)


def test_the_attackers_real_dice_stand_and_the_server_throws_the_defense():
    ferry = Ferry(real_dice=True)
    order(ferry, "Captain")
    attack(ferry, own=-1, dice=dice(4))

    assert [(side.real, sum(side.dice)) for side in ferry.state.own.last_roll.sides] == [
        (True, 4),
        (False, -1),
    ]


def test_an_order_follows_a_renamed_skill_and_asks_once_it_is_gone(ferry):
    order(ferry, "Captain", defend_with="Athletics")
    ferry.do("campaign.customize", skills=[one.replace("Athletics", "Agility") for one in CORE.skills])
    attack(ferry)
    assert defense(ferry).skill == "Agility"

    ferry.do("undo")
    ferry.do("campaign.customize", skills=[one for one in CORE.skills if one != "Athletics"])
    attack(ferry)
    assert ferry.waiting == [("Captain", "oppose")]


@pytest.mark.parametrize(
    ("stop", "go"),
    [("pause.call", {"type": "pause.lift"}), ("orders.hold", {"type": "orders.hold", "held": False})],
)
def test_nothing_fires_in_a_pause_or_a_hold(ferry, stop, go):
    ferry.do(stop)
    order(ferry, "Mara", "Captain")
    attack(ferry, by="GM")
    assert ferry.waiting == [("Captain", "oppose")]

    ferry.do(**go)
    assert ferry.turn == "Oswin"


def test_nothing_fires_during_a_concession(ferry):
    attack(ferry)
    ferry.do("concession.offer", character="Captain", to="Mara", terms="Take the wheel.")
    order(ferry, "Captain")
    assert not ferry.state.own.roll.thrown

    ferry.do("concession.withdraw", character="Captain")
    assert ferry.state.own.last_roll.thrown


def test_someone_hurt_and_in_danger_is_asked_so_that_they_can_concede():
    ferry = Ferry(concessions="book")
    ferry.do("character.update", character="Mara", skills={"Notice": 4, "Fight": 9})
    for severity in ("moderate", "severe"):
        ferry.do("consequence.record", character="Captain", name=severity, severity=severity)
    order(ferry, "Captain")
    attack(ferry)

    assert ferry.waiting == [("Captain", "oppose")]
    ferry.do("concession.offer", character="Captain", to="Mara", terms="Take the wheel.")


@pytest.mark.parametrize(
    ("target", "sheet"), [("Captain", {}), ("Deckhand", {}), ("Deckhand", {"mob": {"count": 3, "boxes": 0}})]
)
def test_someone_fresh_defends_whatever_the_odds_but_no_order_lets_them_fall(ferry, target, sheet):
    ferry.do("character.update", character="Mara", skills={"Notice": 4, "Fight": 30})
    ferry.do("character.update", character=target, **sheet)
    order(ferry, "Mara", target)
    attack(ferry, target=target)

    assert ferry.waiting == [(target, "ready")]


def test_someone_hurt_but_safe_defends(ferry):
    ferry.do("consequence.record", character="Captain", name="Bruised", severity="mild")
    order(ferry, "Mara", "Captain")
    attack(ferry)

    assert ferry.turn == "Oswin"


@pytest.mark.parametrize("conditions", [False, True])
def test_a_hit_that_needs_more_than_stress_is_the_targets_to_take(conditions):
    ferry = Ferry(conditions=conditions)
    order(ferry, "Mara", "Captain")
    attack(ferry, own=3)
    assert ferry.waiting == [("Captain", "ready")]

    ferry.do("roll.ready", character="Captain")
    assert ferry.waiting == [("Captain", "harm")]


def test_without_take_stress_a_defender_who_could_soften_a_hit_is_asked(ferry):
    order(ferry, "Mara", "Captain", defend_with="Fight", let_stand=True)
    attack(ferry)

    assert ferry.waiting == [("Captain", "ready")]


@pytest.mark.parametrize(
    ("held", "own", "theirs", "asked"),
    [(1, 0, 3, True), (1, 0, 4, False), (2, 0, 4, True), (1, -4, 1, True), (1, -4, 2, False)],
)
def test_an_attacker_who_misses_is_asked_if_their_points_could_reach(ferry, held, own, theirs, asked):
    points(ferry, Mara=held, Oswin=0)
    order(ferry, "Mara", "Captain")
    attack(ferry, own, theirs)

    assert ferry.waiting == [("Mara", "ready") if asked else ("Oswin", "turn")]


def test_points_count_only_as_far_as_there_are_aspects_and_free_invokes_add(ferry):
    """The Passengers know of three aspects. The Captain's is veiled."""
    points(ferry, Mara=9)
    order(ferry, "Mara")
    attempt(ferry, 3 + 7)
    assert ferry.turn == "Oswin"

    ferry.do("undo")
    ferry.do("aspect.grant", aspect=ferry.aspect("Smuggler"), to="Oswin")
    attempt(ferry, 3 + 7)
    assert ferry.waiting == [("Mara", "ready")]


def test_an_invoke_by_the_other_side_is_weighed_afresh(ferry):
    order(ferry, "Captain")
    attack(ferry)
    ferry.invoke("Mara", "Smuggler")
    assert ferry.waiting == [("Mara", "ready")]

    ferry.invoke("Mara", "Owes everyone")
    assert ferry.waiting == [("Mara", "ready"), ("Captain", "ready")]


def test_a_failure_that_stands_by_order_can_still_succeed_at_a_cost(ferry):
    order(ferry, "Mara")
    attempt(ferry, 30)
    ferry.do("roll.cost", character="Mara")

    assert ferry.state.own.last_roll.choice == "cost"


def test_a_failure_that_its_roller_lets_stand_cannot(ferry):
    attempt(ferry, 30)
    ferry.settle()

    with pytest.raises(AgainstRules):
        ferry.do("roll.cost", character="Mara")


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("difficulty", [0, 4, 30])
def test_being_asked_in_a_called_roll_tells_nothing_of_a_secret_difficulty(quay, difficulty, secret):
    order(quay, "Mara")
    quay.do("call.roll", characters=quay.id(["Mara"]), skill="Fight", difficulty=difficulty, secret=secret)
    quay.dice.faces = dice(0)
    quay.do("call.answer", character="Mara")

    assert quay.waiting == ([("Mara", "ready")] if secret or difficulty == 4 else [])


def test_in_a_contest_the_side_that_is_behind_is_asked_and_then_the_one_that_it_passes(quay):
    parties = [{"name": name, "characters": quay.id([name])} for name in ("Mara", "Oswin")]
    quay.do("contest.start", objective="The last boat", parties=parties)
    order(quay, "Mara", "Oswin")
    quay.dice.faces = dice(0) + dice(1)
    for name in ("Mara", "Oswin"):
        quay.do("contest.roll", character=name, skill="Fight")
    assert quay.waiting == [("Oswin", "ready")]

    quay.invoke("Oswin", "Disgraced scholar")
    assert quay.waiting == [("Mara", "ready")]


def test_each_target_of_a_split_attack_defends_and_a_mob_loses_members_unasked(ferry):
    ferry.do("character.update", character="Deckhand", mob={"count": 3, "boxes": 0}, skills={})
    ferry.do("orders.set", **LEAST)
    ferry.dice.faces = dice(2)
    ferry.do("roll.spread", character="Mara", skill="Fight")
    ferry.settle()
    ferry.dice.faces = dice(0) + dice(0)
    ferry.do("roll.split", character="Mara", shares={ferry.id("Captain"): 3, ferry.id("Deckhand"): 2})

    assert ferry.ticks("Captain") == [("physical", 1)]
    assert ferry.state.own.mobs[ferry.id("Deckhand")].count == 1
    assert ferry.turn == "Oswin"


def test_the_forecast_plays_out_the_same_with_orders_as_without(ferry):
    def endings():
        runs = play_runs(starting_state(ferry.state), runs=5)
        return [(run.conflict.winner, run.conflict.left, run.moves) for run in runs]

    without = endings()
    order(ferry, "Mara", "Oswin", "Captain", "Deckhand")

    assert endings() == without
