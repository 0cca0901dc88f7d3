import pytest

from app.rules.refusal import Invalid
from tests.blockade import PILGRIMS


@pytest.mark.parametrize(
    "fields",
    [
        {"traits": [{"name": "Dull", "grade": 0}]},
        {"traits": [{"name": "Godlike", "grade": 6}]},
        {"items": [{"name": "Dust", "grade": -6}]},
        {"items": [{"name": "Balloon", "load": -1}]},
        {"stamina": -1},
        {"stamina": 7, "max_stamina": 6},
    ],
)
def test_a_sheet_keeps_within_its_ranges(camp, fields):
    with camp.refused("invalid", Invalid):
        camp.create("Mule", **fields)


def test_the_maximum_is_the_figure_after_load(camp):
    camp.create("Mule", stamina=6, items=[{"name": "Pack", "load": 4}])

    assert (camp.sheet("Mule").stamina, camp.sheet("Mule").max_stamina) == (6, 6)


def test_an_update_changes_only_what_it_names(camp):
    camp.set_stamina("Donna", 4)
    before = camp.sheet("Donna")
    camp.do("character.update", character="Donna", notes="Owes Frank a drink.", max_stamina=10)

    assert camp.sheet("Donna") == before.but(max_stamina=10)


def test_lowering_the_maximum_lowers_stamina_with_it(camp):
    camp.do("character.update", character="Donna", max_stamina=7)

    assert camp.stamina("Donna") == (7,)


def test_a_thing_that_stays_on_the_sheet_keeps_its_id(camp):
    knife, rope = (item.id for item in camp.sheet("Donna").items)
    items = [{"name": "Rope"}, {"name": "Rope"}, {"id": knife, "name": "Dagger"}]
    camp.do("character.update", character="Donna", items=items)

    first, second, third = (item.id for item in camp.sheet("Donna").items)
    assert (first, third) == (rope, knife)
    assert second not in (rope, knife)


def test_a_scar_is_a_trait_below_zero(camp):
    camp.do("scar.give", character="Donna", name="Limp", grade=-2)

    assert [(trait.name, trait.grade) for trait in camp.sheet("Donna").traits] == [
        ("Brawling", 1),
        ("Limp", -2),
    ]
    with camp.refused("invalid", Invalid):
        camp.do("scar.give", character="Donna", name="Tough", grade=1)


def test_an_adjustment_stops_at_nothing_and_the_maximum_and_takes_nobody_out(blockade):
    blockade.do("character.adjust", character="Donna", stamina=-99, fate_points=-5, reason="A curse")
    assert blockade.happened("points.transferred")[0].reason == "A curse"
    blockade.do("character.adjust", character="Frank", stamina=+99)

    assert (blockade.stamina("Donna", "Frank"), blockade.fate_points("Donna")) == ((0, 8), (-2,))
    assert (blockade.taken_out, blockade.turn) == ([], "Donna")


def test_a_rest_restores_the_players_stamina_and_loads_their_weapons(camp):
    camp.wound("Frank", "Bruised")
    camp.declare("Frank", contested=False, allies=["Donna", "El", "Follower 1"], by="GM")
    camp.justify("Frank", item="Bow")
    camp.throw(3, 3)
    camp.do("rest")

    assert (camp.stamina(*PILGRIMS, "Follower 1"), camp.item("Frank", "Bow").empty) == ((9, 8, 5, 5), False)
    assert len(camp.character("Frank").consequences) == 1


def test_the_gm_can_say_who_rests(camp):
    for name in ("Donna", "Follower 1"):
        camp.set_stamina(name, 1)
    camp.do("rest", characters=camp.id(["Follower 1"]))

    assert camp.stamina("Donna", "Follower 1") == (1, 6)


def test_nobody_rests_in_a_conflict(blockade):
    with blockade.refused("conflict_running"):
        blockade.do("rest")
