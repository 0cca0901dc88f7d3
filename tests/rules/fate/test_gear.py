"""Core and Condensed, "Weapon and Armor Ratings". Mara has Fight +3, the Captain +2 and the Deckhand +1."""

import pytest

from app.rules.fate import gear
from app.rules.refusal import Refusal
from tests.ferry import Ferry, dice

BOOST = ("boost", "An opening", "Mara", ["Mara"])
SWORD, MAIL = {"name": "Sword", "weapon": 3}, {"name": "Mail", "armor": 2}


def arm(table, name, **fields):
    table.do("character.update", character=name, **fields)


def dealt(table):
    """The hit that waits to be taken."""
    return table.state.own.roll.hit if table.state.own.roll else 0


def piece(table, name, place=0):
    return gear.arms_of(table.state, table.id(name)).gear[place].id


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
@pytest.mark.parametrize(
    ("shifts", "weapon", "armor", "hit", "boosts"),
    [
        (1, 2, 0, 3, []),
        (0, 2, 0, 2, []),  # a tie hits, in place of its boost
        (-1, 4, 0, 0, []),  # a miss is a miss
        (2, 0, 1, 1, []),
        (2, 0, 2, 0, [BOOST]),
        (1, 0, 4, 0, [BOOST]),
        (0, 0, 2, 0, [BOOST]),
        (0, 2, 2, 0, [BOOST]),
        (1, 3, 2, 2, []),
        (-2, 0, 2, 0, []),  # armor is no help towards a defense with style
    ],
)
def test_a_weapon_adds_to_a_hit_and_armor_takes_from_it(preset, shifts, weapon, armor, hit, boosts):
    table = Ferry(preset=preset)
    arm(table, "Mara", weapon=weapon, armor=4)
    arm(table, "Captain", armor=armor, weapon=4)

    table.hit(shifts)

    assert (dealt(table), table.placed) == (hit, boosts)


def test_style_goes_by_the_dice_and_not_by_the_weapon(ferry):
    arm(ferry, "Mara", weapon=4)
    ferry.roll("attack", 2)

    with pytest.raises(Refusal, match="with style"):
        ferry.do("roll.ready", character="Mara", boost=True)


@pytest.mark.parametrize(("weapon", "armor", "hit"), [(2, 0, 4), (0, 1, 1), (0, 2, 0)])
def test_style_trades_one_shift_of_the_hit_for_one_boost(ferry, weapon, armor, hit):
    arm(ferry, "Mara", weapon=weapon)
    arm(ferry, "Captain", armor=armor)
    ferry.roll("attack", 3)

    ferry.do("roll.ready", character="Mara", boost=True)
    ferry.settle()

    assert (dealt(ferry), ferry.placed) == (hit, [BOOST])


def test_style_that_armor_stops_has_nothing_to_trade(ferry, broke):
    for table in (ferry, broke):
        arm(table, "Captain", armor=3)
        table.roll("attack", 3)

    assert (broke.waiting, broke.placed) == ([("Oswin", "turn")], [BOOST])
    with pytest.raises(Refusal, match="no shift to trade"):
        ferry.do("roll.ready", character="Mara", boost=True)


def test_an_invoke_turns_a_miss_into_a_tie_that_hits(ferry):
    arm(ferry, "Mara", weapon=1)
    ferry.roll("attack", -2)
    ferry.invoke("Mara", "Smuggler")
    ferry.settle()

    assert dealt(ferry) == 1


def test_ratings_leave_other_actions_alone(ferry):
    arm(ferry, "Mara", weapon=4)
    ferry.roll("advantage", 0, aspect="Off balance")
    ferry.settle()

    assert ferry.placed == [("boost", "Off balance", "Mara", ["Mara"])]


def test_on_a_tie_weapon_4_takes_out_four_average_nameless(ferry):
    arm(ferry, "Mara", weapon=4)
    arm(ferry, "Deckhand", mob={"count": 5, "boxes": 0}, skills={})

    ferry.hit(0, target="Deckhand")

    assert ferry.state.own.mobs[ferry.id("Deckhand")].count == 1


def test_a_mobs_armor_counts_once_and_goes_with_a_half_that_splits_off(ferry):
    arm(ferry, "Deckhand", mob={"count": 6, "boxes": 0}, skills={}, gear=[MAIL])
    ferry.hit(4, target="Deckhand")
    assert ferry.state.own.mobs[ferry.id("Deckhand")].count == 4

    half = ferry.do("mob.split", character="Deckhand", count=2)
    assert gear.arms_of(ferry.state, half).best("armor", "physical").amount == 2
    ferry.do("gear.use", character="Deckhand", gear=piece(ferry, "Deckhand"), in_use=False)
    with pytest.raises(Refusal, match="same skills, ratings"):
        ferry.do("mob.merge", character=half, into=ferry.id("Deckhand"))


def test_each_of_several_targets_meets_the_whole_weapon_with_their_own_armor(broke):
    arm(broke, "Mara", weapon=2)
    arm(broke, "Captain", armor=1)
    broke.dice.faces = dice(1)
    broke.do("roll.spread", character="Mara", skill="Fight")
    broke.do("roll.split", character="Mara", shares={broke.id("Captain"): 3, broke.id("Deckhand"): 1})
    for name in ("Captain", "Deckhand"):
        broke.dice.faces = dice(0)
        broke.do("roll.oppose", character=name, skill="Fight")

    assert [roll.hit for roll in broke.state.own.side_rolls.values()] == [1 + 2 - 1, 0 + 2]


@pytest.mark.parametrize(
    ("fields", "hit"),
    [
        ({"gear": [{"name": "Knife", "weapon": 1}, SWORD]}, 4),
        ({"gear": [SWORD], "weapon": 1}, 4),
        ({"gear": [SWORD], "weapon": 4}, 5),
        ({"gear": [SWORD | {"in_use": False}], "weapon": 1}, 2),
    ],
)
def test_the_best_rating_in_use_counts_and_none_add_up(ferry, fields, hit):
    arm(ferry, "Mara", **fields)
    ferry.hit(1)

    assert dealt(ferry) == hit


@pytest.mark.parametrize("preset", ["core", "accelerated"])
@pytest.mark.parametrize(
    ("fields", "physical", "mental"),
    [
        ({"weapon": 3}, 4, 4),
        ({"gear": [SWORD]}, 4, 1),
        ({"gear": [SWORD | {"harm": "mental"}]}, 1, 4),
        ({"gear": [SWORD | {"harm": "any"}]}, 4, 4),
    ],
)
def test_gear_is_for_one_kind_of_harm_and_a_sheets_own_rating_for_all(preset, fields, physical, mental):
    for kind, hit in (("physical", physical), ("mental", mental)):
        table = Ferry(started=False, preset=preset)
        arm(table, "Mara", **fields)
        table.start(kind)
        table.pass_to("Mara")
        table.hit(1)

        assert dealt(table) == hit


@pytest.mark.parametrize(("track", "hit"), [("body", 4), ("mental", 1), ("wealth", 1)])
def test_a_sword_knows_a_renamed_physical_track_from_any_other(ferry, track, hit):
    tracks = [
        {"name": "body", "boxes": [1, 2], "skill": "Physique", "was": "physical"},
        {"name": "mental", "boxes": [1, 2], "skill": "Will"},
        {"name": "wealth", "boxes": [1, 2]},
    ]
    ferry.do("campaign.customize", tracks=tracks)
    arm(ferry, "Mara", gear=[SWORD])

    ferry.hit(1, track=track)

    assert dealt(ferry) == hit


def test_gear_counts_as_it_is_when_the_dice_fall(ferry):
    arm(ferry, "Mara", gear=[SWORD | {"in_use": False}])
    arm(ferry, "Captain", gear=[MAIL | {"in_use": False}])
    ferry.do("gear.use", character="Mara", gear=piece(ferry, "Mara"))
    ferry.roll("attack", 1)
    ferry.do("gear.use", character="Captain", gear=piece(ferry, "Captain"))
    ferry.settle()

    assert dealt(ferry) == 4


def test_switched_off_ratings_are_kept_and_count_for_nothing():
    table = Ferry(weapon_ratings=False)
    arm(table, "Mara", weapon=2)
    table.hit(1)

    assert dealt(table) == 1
    assert gear.arms_of(table.state, table.id("Mara")).weapon == 2


def test_an_update_changes_only_what_it_gives_and_gear_keeps_its_id(quay):
    arm(quay, "Mara", weapon=1, armor=2, gear=[SWORD])
    sword = piece(quay, "Mara")
    arm(quay, "Mara", weapon=0)
    arm(quay, "Mara", gear=[MAIL, SWORD])

    held = gear.arms_of(quay.state, quay.id("Mara"))
    assert (held.weapon, held.armor, held.gear[1].id) == (0, 2, sword)
    with pytest.raises(Refusal, match="gear"):
        quay.do("gear.use", character="Oswin", gear=sword)
