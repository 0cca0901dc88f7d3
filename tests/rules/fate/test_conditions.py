from itertools import combinations

import pytest

from app.rules.fate import harm, stress
from tests.calling import latest
from tests.ferry import Ferry
from tests.recovering import dues, hit_mara, refusal, sheet, treat, wound


@pytest.fixture
def table():
    return Ferry(points=0, conditions=True)


def free(table, name="Mara"):
    return [one.name for one in stress.free_conditions(table.state, table.id(name))]


def mark(table, *conditions, boxes=()):
    table.do("harm.take", character="Mara", boxes=boxes, conditions=conditions)


def test_the_books_six_absorb_one_two_and_three_in_place_of_slots(table):
    listed = {one["name"]: one["absorbs"] for one in sheet(table)["conditions"]}
    assert listed == {"Hurt": 1, "Scared": 1, "Injured": 2, "Shaken": 2, "Wounded": 3, "Demoralized": 3}
    assert (table.free_slots("Mara"), free(table, "Deckhand")) == ([], [])

    hit_mara(table, 5)
    take = {"type": "harm.take", "character": "Mara"}
    assert refusal(table, **take, conditions=["Wounded", "Hurt"]) == "not_absorbed"
    assert refusal(table, **take, conditions=["Wounded", "Wounded"]) == "no_slot"
    assert refusal(table, **take, consequences=[{"name": "Gash", "severity": "severe"}]) == "no_slot"
    mark(table, "Wounded", "scared", boxes=[1])

    assert free(table) == ["Hurt", "Injured", "Shaken", "Demoralized"]
    assert (table.holders("Wounded"), table.holders("Scared")) == (["Captain"], ["Captain"])


@pytest.mark.parametrize("shifts", range(1, 16))
def test_every_way_on_offer_is_accepted_and_there_is_one_up_to_fourteen(table, shifts):
    hit_mara(table, shifts)
    assert (table.waiting == [("Mara", "harm")]) is (shifts <= 14)  # box 2, and twice 1 + 2 + 3
    if shifts <= 14:
        before, mara = table.state, table.id("Mara")
        ways = harm.defenses(before, mara).ways(shifts)
        assert ways and all(one != other for one, other in combinations(ways, 2))
        for way in ways:
            table.state = before
            table.run(before.owner(mara), harm.taking(before, mara, way))
            assert len(free(table)) == 6 - len(way.conditions)


def test_the_lightest_way_suits_the_kind_of_harm(table):
    hit_mara(table, 3, track="mental")
    lightest = harm.defenses(table.state, table.id("Mara")).ways(3)[0]

    assert (lightest.boxes, [one.name for one in lightest.conditions]) == ((2,), ["Scared"])


def test_the_ways_go_from_the_least_lasting_harm_and_mark_few_conditions(table):
    hit_mara(table, 4)
    ways = harm.defenses(table.state, table.id("Mara")).ways(4)[:2]

    assert [(*way.boxes, *(one.name for one in way.conditions)) for way in ways] == [
        (2, "Injured"),
        (1, "Wounded"),
    ]


def test_superb_physique_is_two_more_boxes_of_one_aspect(table):
    table.do("character.update", character="Mara", skills={"Physique": 5, "Fight": 3})
    assert (free(table).count("Hurt"), free(table).count("Scared"), table.free_slots("Mara")) == (3, 1, [])
    hit_mara(table, 2)
    mark(table, "Hurt", "Hurt")
    table.do("consequence.schedule", character="Mara", consequence=table.aspect("Hurt"), due="this_scene")
    hit_mara(table, 1)
    mark(table, "Hurt")

    assert (dues(table), table.holders("Hurt")) == ({"Hurt": None}, ["Captain", "Captain"])
    assert ("Hurt" in free(table), len(table.state.conflict.wounds)) == (False, 2)
    table.do("condition.mark", character="Mara", condition="Hurt", boxes=1)
    assert free(table).count("Hurt") == 2
    assert refusal(table, "condition.mark", character="Mara", condition="Hurt", boxes=4) == "no_slot"
    table.do("condition.mark", character="Mara", condition="Hurt", boxes=0)
    assert dues(table) == {}


def test_each_earns_a_point_for_conceding():
    table = Ferry(points=0, conditions=True, concessions="book")
    hit_mara(table, 3)
    mark(table, "Hurt", "Shaken")
    table.do("concession.offer", character="Mara", to="Captain", terms="Enough.")
    table.do("concession.narrate", character="Mara", text="She kneels.")
    table.do("conflict.end")

    assert table.fate_points("Mara") == (3,)


def test_one_allows_a_later_offer(table):
    offer = {"character": "Mara", "to": "Captain", "terms": "I am shaken, and give up."}
    table.do("concession.offer", **offer)
    table.do("concession.reject", character="Captain")
    table.do("vote.cast", by="Ben", verdict="unfair")
    table.do("vote.close")
    table.do("concession.narrate", character="Mara")
    assert refusal(table, "concession.offer", **offer) == "needs_consequence"
    hit_mara(table, 2)
    mark(table, "Shaken")
    table.do("concession.offer", **offer)

    assert table.state.play.concession.offer.consequence == "Shaken"


def test_one_is_treated_and_heals_by_its_severity_and_keeps_its_name():
    table = Ferry(started=False, conditions=True)
    table.do("condition.mark", character="Mara", condition="Injured")
    injured = table.aspect("Injured")
    treat(table, injured)
    assert (latest(table).tasks[0].difficulty, table.state.own.to_rename) == (4, ())
    assert refusal(table, "consequence.update", character="Mara", consequence=injured, name="Ok") == "invalid"
    table.do("session.start")
    table.do("session.start")

    assert len(free(table)) == 6


def test_switching_on_and_off_loses_nothing():
    table = Ferry(points=0)
    wound(table, "moderate", "Broken arm")
    table.do("campaign.update", settings={"conditions": True})
    assert free(table) == ["Hurt", "Scared", "Wounded", "Demoralized"]
    hit_mara(table, 2)
    mark(table, "Hurt", "Scared")
    before = sheet(table)

    table.do("campaign.update", settings={"conditions": False})
    assert (list(dues(table)), table.free_slots("Mara")) == (
        ["Broken arm", "Hurt", "Scared"],
        [("severe", None)],
    )
    table.do("campaign.update", settings={"conditions": True})
    assert sheet(table) == before


def test_the_gm_edits_the_list_and_marks_follow(table):
    for name in ("Hurt", "Shaken"):
        table.do("condition.mark", character="Mara", condition=name)
    own = [
        {"name": "Winded", "was": "Hurt", "severity": "mild", "boxes": 2},
        {"name": "Hungry", "severity": "moderate"},
        {"name": "Broken", "severity": "severe", "absorbs": 4},
    ]
    assert refusal(table, "campaign.conditions", conditions=[*own, own[0] | {"name": "winded"}]) == "invalid"
    assert refusal(table, "campaign.conditions", by="Ana", conditions=own) == "gm_only"
    table.do("campaign.conditions", conditions=own)

    assert (list(dues(table)), free(table)) == (["Winded", "Shaken"], ["Winded", "Broken"])
    assert free(table, "Oswin") == ["Winded", "Winded", "Hungry", "Broken"]


def test_the_longest_list_has_few_ways(table):
    many = [{"name": f"C{n}", "severity": "mild", "boxes": 10, "absorbs": n % 10 + 1} for n in range(24)]
    table.do("campaign.conditions", conditions=many)
    hit_mara(table, 40)

    assert 0 < len(harm.defenses(table.state, table.id("Mara")).ways(40)) <= stress.MOST_WAYS
