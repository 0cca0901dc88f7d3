import json

import pytest

from app.importers.fari import markup
from app.rules.refusal import Invalid, TooLarge
from tests.importers.fari_files import block, boxes, maren, saved, section, sheet, skill, text
from tests.importers.importing import Importing, imported

MAREN = {
    "name": "Maren",
    "refresh": 2,
    "fate_points": 1,
    "aspects": ["Last of the river pilots", "Debts; debts & more debts"],
    "skills": {"Drive": 4, "Physique": 1, "Will": -1},
    "stunts": {"Reads the current": "+2 on the water", "Old salt": "Never seasick.\nEver."},
    "ticks": [("physical", 3), ("mental", 1)],
    "consequences": [("Cracked ribs", "moderate")],
    "notes": "Born on a barge",
}


def summary(character):
    return {key: character[key] for key in MAREN} | {
        "aspects": [aspect["name"] for aspect in character["aspects"]],
        "skills": {one["name"]: one["rating"] for one in character["skills"]},
        "stunts": {one["name"]: one["text"] for one in character["stunts"]},
        "ticks": [(tick["track"], tick["box"]) for tick in character["ticks"]],
        "consequences": [(held["name"], held["severity"]) for held in character["consequences"]],
    }


def brought(document, preset="core"):
    table = Importing("fate", preset=preset)
    warnings = table.bring_for_players(saved(document))
    return summary(table.characters[0]), " ".join(warnings)


@pytest.mark.parametrize("shape", [3, 4, 5, 6])
def test_every_shape_gives_the_same_character_whatever_version_it_claims(shape):
    document = sheet(*maren(str.upper if shape == 6 else str), shape=shape)

    assert brought({**document, "version": 1, "theme": {"unknown": [1]}}) == (MAREN, "")


@pytest.mark.parametrize(
    "labels",
    [
        {
            "Aspects": "Aspekte",
            "Consequences": "Konsequenzen",
            "Moderate": "Mittel",
            "Skills": "Fertigkeiten",
        },
        {"Stunts &amp; Extras": "Façanhas", "Stress": "Estresse", "Physical": "Físico", "Skills": "perícias"},
        {"Aspects": "Аспекты", "Stunts &amp; Extras": "Трюки", "Consequences": "Последствия"},
        {"Aspects": "Apsects", "Stunts &amp; Extras": "Stnuts", "Consequences": "Concequences"},
        {"Aspects": "Who I am", "Stunts &amp; Extras": "Tricks", "Consequences": "Ouch", "Stress": ""},
    ],
)
def test_labels_may_be_translated_misspelt_or_edited(labels):
    assert brought(sheet(*maren(lambda label: labels.get(label, label)))) == (MAREN, "")


@pytest.mark.parametrize("shape", [3, 4, 6])
def test_a_sheet_in_an_unknown_language_is_read_by_its_layout_and_says_so(shape):
    def georgian(label):
        return "".join(chr(0x10D0 + ord(letter) % 30) for letter in label)

    character, warnings = brought(sheet(*maren(georgian), shape=shape))

    assert character == MAREN
    for guess in ("for aspects", "for stunts", "for consequences", "for a moderate consequence"):
        assert f"was taken {guess}" in warnings


@pytest.mark.parametrize(
    "blocks",
    [
        [text("+4 Skills:", "Fight"), text("+3 Skills:", "Shoot, notice"), text("+2 Skills:")],
        [skill("+5 Skills:", "5"), skill("+4 Skills: Fight", "4"), skill("+3 Skills: Shoot, Notice", "3")],
        [skill("+4 Skills:", "Fight"), skill("+3 Skills:", "Shoot<br>Notice")],
        [text("Great (+4)", "Fight"), text("Good", "Shoot / Notice")],
        [text("Fight", "+4"), block("Numeric", "Shoot", 3), skill("Notice", "Good (+3)")],
        [text("", "Fight +4, Shoot +3<br>Notice +3")],
    ],
)
def test_skills_listed_by_rank_or_as_text(blocks):
    character, warnings = brought(sheet(section("Skills", *blocks)))

    assert (character["skills"], warnings) == ({"Fight": 4, "Shoot": 3, "Notice": 3}, "")


def test_what_is_not_understood_is_kept_as_notes_and_named():
    character, warnings = brought(
        sheet(
            section("Aspects", text("High Concept", "Pilot"), text("Trouble", "Debts")),
            section(
                "Gear",
                text("Boat", "A leaky skiff"),
                text("Hat"),
                block("Image", "Map", "https://example.com/m"),
            ),
            section(
                "Stress",
                boxes("Physical", True),
                boxes("Corruption", True, False),
                block("Numeric", "Luck", "2"),
            ),
            section("Skills", skill("Fight", "lots"), skill("Will", "2"), skill("will", "3")),
            section("Consequences", text("Extreme (8)", "Lost an eye"), block("Gizmo", "Odd", {"a": "b"})),
        )
    )

    assert (character["skills"], character["stunts"], character["ticks"]) == (
        {"Will": 2},
        {},
        [("physical", 1)],
    )
    assert character["notes"].splitlines() == [
        "Gear › Boat: A leaky skiff",
        "Gear › Map: https://example.com/m",
        "Stress › Luck: 2",
        "Skills › Fight: lots",
        "Skills › will: 3",
        "Consequences › Extreme (8): Lost an eye",
        'Consequences › Odd: {"a": "b"}',
        "Stress › Corruption: [x]1 [ ]2",
    ]
    for line in character["notes"].splitlines():
        assert f"“{line.split(':')[0]}”" in warnings


def test_one_odd_field_does_not_hold_up_the_rest():
    long = "Very " * 30 + "long"
    counter = block("PointCounter", "Fate Points", "many", isMainPointCounter=True, max="4")
    picture = block("Image", "Portrait", "data:image/png;base64," + "A" * 60_000)

    character, warnings = brought(sheet(section("Aspects", text("Trouble", long), counter, picture), name=""))

    assert (character["name"], character["refresh"]) == ("Unnamed character", 4)
    assert character["aspects"] == [long[:119] + "…"]
    assert long in character["notes"]
    for said in ("no name", "shortened to 120", "Fate Points", "picture “Portrait” was left out"):
        assert said in warnings


def test_an_accelerated_sheet_with_a_counter_that_is_not_marked_as_the_main_one():
    character, warnings = brought(
        sheet(
            section("ID", block("PointCounter", "Fate Points", "5", isMainPointCounter=False, max="3")),
            section("Approaches", skill("CAREFUL", "3"), skill("SNEAKY", "0")),
            section("Stress", boxes("STRESS", False, True, False)),
        ),
        "accelerated",
    )

    assert (character["fate_points"], character["skills"], warnings) == (5, {"Careful": 3}, "")
    assert character["ticks"] == [("stress", 2)]


@pytest.mark.parametrize("label", ["Stress and consequences", "Stress", ""])
def test_stress_and_consequences_may_share_a_section(label):
    blocks = [boxes("Physical", False, True), text("[2] Mild", "Winded"), text("[4] Moderate")]

    character, warnings = brought(sheet(section(label, *blocks)))

    assert (character["ticks"], character["consequences"]) == ([("physical", 2)], [("Winded", "mild")])
    assert warnings == ""


def test_a_sheet_from_before_fari_had_pages():
    character, _ = brought(
        {
            "name": "Maren",
            "refresh": 2,
            "aspects": [{"name": "High Concept", "value": "Pilot"}],
            "skills": [{"name": "Drive", "value": "4"}],
            "stressTracks": [{"name": "Mental", "value": [False, True]}],
        }
    )

    assert (character["aspects"], character["skills"], character["refresh"]) == (["Pilot"], {"Drive": 4}, 2)
    assert character["ticks"] == [("mental", 2)]


def test_a_sheet_for_another_game_comes_in_as_notes():
    character, warnings = brought(
        sheet(section("Abilities", block("Skill", "Strength", "16", commands=["1d20"])))
    )

    assert (character["skills"], character["notes"]) == ({}, "Abilities › Strength: 16")
    assert "another game than Fate" in warnings


def test_a_backup_brings_every_character_and_names_what_it_leaves():
    table = Importing("fate")
    characters = [sheet(*maren(), shape=3), {"name": "Torn"}, sheet(*maren(), name="Ann <the Bold>", shape=4)]

    warnings = table.bring_for_players(saved({"characters": characters, "scenes": [{"name": "Docks"}]}))

    assert [summary(one) for one in table.characters] == [MAREN, {**MAREN, "name": "Ann <the Bold>"}]
    assert "“Torn”" in warnings[0]
    assert "scenes" in warnings[1]


def test_a_file_that_has_been_through_a_chat_or_an_editor():
    pasted = json.dumps(sheet(*maren())).replace('"Text"', '"text"')

    assert imported(f"```json\n{pasted}\n```", "fate") == imported(saved(sheet(*maren())), "fate")
    with pytest.raises(Invalid, match="JSON that is broken or cut short, at line 1"):
        imported(f"// Maren\n{pasted}", "fate")


def test_the_gms_own_character_keeps_its_consequence_slots():
    assert imported(saved(sheet(*maren())), "fate")[0]["full"] is True


@pytest.mark.parametrize(
    ("html", "plain"),
    [
        ('<span style="color: red">Red</span><script>alert(1)</script><img src="x">', "Red"),
        ("<ul><li>One</li><li>Two &lt;b&gt;</li></ul>", "One\nTwo <b>"),
        ("1 < 2 & 3 > 2, R&D&copy", "1 < 2 & 3 > 2, R&D&copy"),
        ("cut\ud83d\x00 short", "cut short"),
    ],
    ids=range(4),
)
def test_html_becomes_text(html, plain):
    assert markup.as_text(html) == plain


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("{}", "holds no character"),
        ("[1, 2]", "holds no character"),
        ('{"name": "a-package", "version": 3, "pages": [1]}', "holds no character"),
        ('{"fariType": "scene", "name": "Docks", "aspects": {}}', "a scene from Fari"),
        ('{"fariType": "full", "characters": []}', "no characters in it"),
        (json.dumps(sheet(*maren()))[:-40], "broken or cut short, at line 1"),
        ("[" * 65 + "]" * 65, "more than 64 levels"),
        ("[" * 100_000, "more than 64 levels"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_character_is_refused_with_the_reason(data, reason):
    with pytest.raises(Invalid, match=reason):
        imported(data, "fate")


def test_a_fari_file_is_refused_by_the_other_ruleset():
    with pytest.raises(Invalid, match="from Fari, for Fate, and this campaign plays Pilgrim's Passages"):
        imported(saved(sheet(*maren())))


def test_a_backup_past_the_limits_is_refused():
    with pytest.raises(TooLarge, match="at most 2,000 characters"):
        imported(saved({"characters": [sheet()] * 2001}), "fate")
    with pytest.raises(TooLarge, match="too much to read"):
        imported(saved([[]] * 400_000), "fate")
