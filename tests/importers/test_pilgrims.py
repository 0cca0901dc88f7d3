import pytest

from app.importers import csv_out
from app.rules.refusal import Invalid
from tests.importers.importing import Importing


def donna(column, cell):
    table = Importing()
    warnings = table.bring(csv_out.write([["Name", "Stamina", column], ["Donna", 7, cell]]))
    return table.characters[0], warnings


def items(cell):
    character, warnings = donna("Items", cell)
    return [(item["name"], item["grade"], item["load"]) for item in character["items"]], warnings


@pytest.mark.parametrize(
    "cell",
    [
        "Tracking +2; Old wound -1",
        "Tracking +2, Old wound -1",
        "Tracking +2\nOld wound -1\n",
        "Tracking 2;Old wound −1;",
        "+2 Tracking, -1 Old wound",
        "2 Tracking; –1 Old wound",
        "Tracking (+2), Old wound (-1)",
        "Tracking [2]; Old wound [−1]",
        "(+2) Tracking; (-1) Old wound",
        "Tracking: 2, Old wound: -1",
        "Tracking+2; Old wound-1",
        "Tracking - +2; Old  wound (grade -1)",
        "• Tracking +2\n• Old\u00a0wound -1",
        "- Tracking + 2\n- Old wound -1.0",
    ],
)
def test_traits_as_people_write_them(cell):
    character, warnings = donna("Traits", cell)

    assert character["traits"] == [{"name": "Tracking", "grade": 2}, {"name": "Old wound", "grade": -1}]
    assert warnings == []


@pytest.mark.parametrize(
    "name", ["Lore (herbs, roots)", "Half-blind", "Veteran of 1812", "2nd sight", '6" reach', "追跡"]
)
def test_a_traits_name_may_hold_brackets_dashes_and_digits(name):
    assert donna("Traits", f"{name} +2; Calm +1")[0]["traits"][0] == {"name": name, "grade": 2}


def test_a_comma_that_parts_nothing_stays_in_the_name_and_the_warning_says_so():
    character, warnings = donna("Traits", "Tall, dark +2")

    assert character["traits"] == [{"name": "Tall, dark", "grade": 2}]
    assert warnings == ["Row 2: “Tall, dark +2” was read as one Trait."]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("Tracking", "needs its Grade"),
        ("Tracking +9", "Grade must be at most 5"),
        ("Tracking 0", "Grade cannot be 0"),
        ("Tracking 2.5", "needs its Grade"),
        ("Tracking - 2", "could be a minus or not"),
        ("Tracking +2 Climbing +1", "two numbers"),
    ],
)
def test_a_trait_that_cannot_be_read_is_named_by_row_column_and_value(entry, reason):
    with pytest.raises(Invalid) as refusal:
        donna("Traits", f"Calm +1; {entry}")

    assert refusal.value.detail.startswith(f"Row 2, column Traits: “{entry}” cannot be used.")
    assert reason in refusal.value.detail


@pytest.mark.parametrize(
    "cell",
    [
        "Bow (grade 1, load 2); Rope",
        "Bow (grade 1, load 2), Rope",
        "Bow (Load: 2; Grade: +1)\nRope",
        "Bow [grade=1 load=2]; Rope",
        "Bow (1 grade, 2 load); Rope",
        "Bow (G1, L2); Rope",
        "Bow (+1, load 2); Rope",
        "Bow (grade 1) (load 2); Rope",
        "Bow +1 (load 2), Rope",
        "+1 Bow (load 2), Rope",
        "Bow grade 1 load 2; Rope",
        "Bow, grade 1, load 2; Rope",
        "Bow: grade 1, load 2, Rope",
    ],
)
def test_items_as_people_write_them(cell):
    assert items(cell) == ([("Bow", 1, 2), ("Rope", 0, 0)], [])


def test_an_item_can_be_poor_stowed_or_need_ammunition():
    [sling] = donna("Items", "Sling (grade −1, stowed, ammo)")[0]["items"]

    assert (sling["grade"], sling["stowed"], sling["ammunition"]) == (-1, True, True)


@pytest.mark.parametrize("name", ["Cloak (red)", "Rope (50 ft)", "Flask (empty)", "Load-bearing vest"])
def test_a_description_stays_in_an_items_name(name):
    assert items(f"{name}; {name} (load 1)") == ([(name, 0, 0), (name, 0, 1)], [])


@pytest.mark.parametrize(
    ("cell", "first", "warning"),
    [
        ("Bow (1, 2)", ("Bow", 1, 2), "was read as grade 1, load 2"),
        ("Arrows (20)", ("Arrows (20)", 0, 0), "is not its Grade"),
        ("2 torches", ("2 torches", 0, 0), "is not its Grade"),
        ("Rope, hempen; Bow", ("Rope, hempen", 0, 0), "was read as one item"),
    ],
)
def test_an_item_that_could_mean_two_things_comes_with_a_warning(cell, first, warning):
    found, [said] = items(cell)

    assert found[0] == first
    assert warning in said


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("Bow (grade fine)", "Write an item as"),
        ("Bow (grade 1, lod 2)", "Write an item as"),
        ("Bow (grade 1", "Write an item as|bracket"),
        ("Bow (grade 1) Rope (load 1)", "may be two items"),
        ("Bow (grade 6)", "Grade must be at most 5"),
        ("Bow (load -1)", "Load must be at least 0"),
        ("Bow (load 0.5)", "no fraction"),
        ("Bow +1 (grade 2)", "Grade twice"),
    ],
)
def test_an_item_that_cannot_be_read_is_refused(entry, reason):
    with pytest.raises(Invalid, match=reason) as refusal:
        items(entry)

    assert refusal.value.detail.startswith(f"Row 2, column Items: “{entry}”")


def test_two_traits_with_no_signs_and_nothing_between_them_are_warned_of():
    assert donna("Traits", "Tracking 2 Calm 1")[1] == ["Row 2: “Tracking 2 Calm 1” was read as one Trait."]


@pytest.mark.parametrize("column", ["traits", "items"])
def test_none_is_nothing(column):
    assert donna(column, "None")[0][column] == []


def test_stamina_above_its_maximum_is_refused():
    with pytest.raises(Invalid, match=r"Row 2, column Stamina: “7” .* Maximum, which is 5"):
        donna("Max Stamina", 5)


def test_a_sheet_holds_500_traits_and_no_more():
    assert len(donna("Traits", "Calm +1;" * 500)[0]["traits"]) == 500
    with pytest.raises(Invalid, match="the limit is 500"):
        donna("Traits", "Calm +1;" * 501)
