"""What each book has to say of a sheet. The sums are worked from the books' chapters on making one."""

import pytest

from tests.bots import InMemory

TEN = ("Fight", "Shoot", "Lore", "Will", "Notice", "Drive", "Crafts", "Stealth", "Rapport", "Deceive")
APPROACHES = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")
PYRAMID = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


def rated(*ratings, names=(*TEN, "Empathy")):
    return dict(zip(names, ratings, strict=False))


def stunts(count):
    return [{"name": f"Stunt {number}"} for number in range(count)]


def table_with(preset="core", by="Ana", **sheet):
    table = InMemory("fate", preset=preset)
    table.join("Ana")
    table.join("Ben")
    table.do("character.create", by=by, name="Ines", **sheet)
    return table


def advice(table, by="GM"):
    return {one["code"]: one["text"] for one in table.view(by)["characters"][0]["advice"]}


@pytest.mark.parametrize(
    ("preset", "ratings", "codes"),
    [
        ("core", PYRAMID, []),
        ("core", (), []),
        ("core", (2, 1, 1), []),
        ("core", (4, 4, 4, 4, 4), ["columns"]),  # 20 points, with nothing beneath them
        ("core", (4, 4, 3, 3, 2, 2, 1, 1), []),  # 20 points in columns, as the veterans' sidebar allows
        ("core", (*PYRAMID, 1), ["skill_points"]),
        ("core", (5, 4, 3, 2, 1), ["cap"]),
        ("core", (*PYRAMID, -1), ["floor"]),
        ("core", (4, 3, 3, 2, 2, 2, 2, 1, 1, 1), ["columns", "skill_points"]),
        ("condensed", PYRAMID, []),
        ("condensed", (4, 4, 3, 3, 2, 2, 1, 1), ["spread"]),
        ("condensed", (5, 4, 3, 2, 1), ["cap", "spread"]),
        ("accelerated", (3, 2, 2, 1, 1, 0), []),
        ("accelerated", (3, 2), []),
        ("accelerated", (3, 3, 1, 1, 1, 0), ["spread"]),  # the same sum
        ("accelerated", (3, 2, 2, 1, 1, 1), ["spread"]),
        ("accelerated", (6, 2, 2, 1, 1, 0), ["cap", "spread"]),
    ],
)
def test_a_new_characters_skills(preset, ratings, codes):
    skills = rated(*ratings, names=APPROACHES) if preset == "accelerated" else rated(*ratings)

    assert list(advice(table_with(preset, skills=skills))) == codes


def test_five_great_skills_are_kept_and_named():
    table = table_with(skills=rated(4, 4, 4, 4, 4))

    assert table.view()["characters"][0]["skills"] == rated(4, 4, 4, 4, 4)
    assert "5 Great over 0 Good" in advice(table, "Ana")["columns"]


def test_an_unfinished_pyramid_is_told_what_it_has_room_for():
    assert "1 Good, 3 Fair and 4 Average" in advice(table_with(skills=rated(4, 3)))["columns"]


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
@pytest.mark.parametrize(
    ("count", "refresh", "lawful"),
    [(3, 3, True), (4, 2, True), (5, 1, True), (4, 3, False), (6, 1, False), (0, 4, False), (0, 0, False)],
)
def test_stunts_past_three_cost_refresh_down_to_one(preset, count, refresh, lawful):
    assert list(advice(table_with(preset, stunts=stunts(count), refresh=refresh))) == ["refresh"] * (
        not lawful
    )


def test_a_sixth_aspect_and_a_skill_off_the_campaigns_list():
    table = table_with(aspects=list("ABCDEF"), skills={"Sail": 1, "fight": 1})
    assert advice(table).keys() == {"aspects", "unlisted"}
    assert advice(table)["unlisted"].endswith(": Sail.")

    table.do("campaign.customize", skills=["Sail", "Fight"])
    assert "unlisted" not in advice(table)


def test_a_short_list_goes_without_the_lowest_slots():
    table = table_with(skills=rated(*PYRAMID[:8]))
    table.do("campaign.customize", skills=list(TEN[:8]))

    assert advice(table) == {}


def test_a_major_milestone_allows_a_skill_point_and_a_stunt_more():
    table = table_with(skills=rated(*PYRAMID, 1), stunts=stunts(4))
    assert advice(table).keys() == {"skill_points", "refresh"}

    table.do("milestone.award", kind="major")
    table.do("character.update", character="Ines", refresh=3)

    assert advice(table) == {}


def test_each_milestone_allows_one_raise_of_an_approach():
    table = table_with("accelerated", skills=rated(4, 3, 2, 1, 1, 0, names=APPROACHES))
    table.do("milestone.award", kind="significant")
    assert "1 step above" in advice(table)["spread"]

    table.do("milestone.award", kind="significant")
    assert advice(table) == {}


@pytest.mark.parametrize(
    ("sheet", "codes"),
    [
        ({"skills": rated(3, 3, 3), "stunts": stunts(7)}, []),
        ({"skills": rated(4, 4), "mob": {"count": 3}}, []),
        ({"skills": rated(6, 5, 4)}, []),  # Core's Og the Strong
        ({"skills": rated(4, 4, 4, 4, 4)}, ["columns"]),
    ],
)
def test_the_gms_characters_are_mostly_left_alone(sheet, codes):
    assert list(advice(table_with(by="GM", **sheet))) == codes


def test_advice_is_as_secret_as_the_sheet():
    table = table_with(skills=rated(4, 4))
    assert "columns" in advice(table, "Ben")

    table.do("character.update", by="GM", character="Ines", visibility="veiled")

    assert "advice" not in table.view("Ben")["characters"][0]
    assert "columns" in advice(table, "Ana")
