"""Rosters and Fari sheets that a literal reading would get wrong."""

from random import Random

import pytest

from app.importers import checking, csv_out, files, text_files
from app.importers.rosters import roster_of
from app.rules.fate import stress
from app.rules.refusal import Invalid
from tests.importers.fari_files import boxes, saved, section, sheet, skill, text
from tests.importers.importing import Importing, imported, xlsx


def brought(data, ruleset="fate", **how):
    table = Importing(ruleset)
    warnings = table.bring(data, owner="unclaimed", **how)
    return table.characters[0], " ".join(warnings)


def row(**cells):
    return csv_out.write([["Name", *cells], ["Maren", *cells.values()]])


def names(listed):
    return [one["name"] for one in listed]


def stunts(character):
    return [(one["name"], one["text"]) for one in character["stunts"]]


@pytest.mark.parametrize(
    "written",
    [
        "Good (+3) Drive, Fair (+2) Notice and Physique",
        "Good (+3) Drive and Fair (+2) Notice & Physique.",
        "Good (+3): Drive\nFair (+2): Notice, and Physique",
        "Good Drive; Fair Notice/Physique",
        "Drive +3 and Notice +2 and Physique +2",
        "Drive +3, Notice and Physique +2",
    ],
)
def test_skills_as_the_rulebook_writes_them(written):
    maren, warnings = brought(row(Skills=written))

    assert {one["name"]: one["rating"] for one in maren["skills"]} == {"Drive": 3, "Notice": 2, "Physique": 2}
    assert warnings == ""


def test_a_skill_may_have_and_in_its_name():
    table = Importing("fate")
    table.do("campaign.customize", skills=["Fight and Flight"])
    table.bring(row(Skills="+3 Fight and Flight; +2 Smoke and Mirrors; Arts and Crafts +1"))

    assert names(table.characters[0]["skills"]) == [
        "Fight and Flight",
        "Smoke and Mirrors",
        "Arts and Crafts",
    ]


def test_high_concept_and_trouble_come_first_and_are_one_aspect_each():
    cells = {"Aspect 1": "Tall,\nand proud", "Trouble": "Debts", "High Concept": "Pilot; smuggler"}

    maren, warnings = brought(row(**cells))

    assert (names(maren["aspects"]), warnings) == (["Pilot; smuggler", "Debts", "Tall, and proud"], "")


BECAUSE = (
    "Because I grew up on the barges of the lower river, I get a bonus when I Carefully overcome "
    "obstacles while I am steering a boat through rough water."
)


@pytest.mark.parametrize(
    ("heading", "written", "meant"),
    [
        (
            "Stunts",
            "Salt: Never sick\nat sea.\nKeen: Sees far",
            [("Salt", "Never sick\nat sea."), ("Keen", "Sees far")],
        ),
        (
            "Stunts",
            "Salt\nNever sick at sea.\nKeen\nSees far.",
            [("Salt", "Never sick at sea."), ("Keen", "Sees far.")],
        ),
        ("Stunts", "Salt:\nNever sick", [("Salt", "Never sick")]),
        ("Stunts", "Salt: Good with\nBoats", [("Salt", "Good with\nBoats")]),
        ("Stunts", "Old salt\nKeen eye", [("Old salt", ""), ("Keen eye", "")]),
        (
            "Stunts",
            f"{BECAUSE}\n{BECAUSE}",
            [("Because I grew up on the barges of the lower river, I get a…", BECAUSE)] * 2,
        ),
        ("Stunt 1", "Salt: Never sick\nCost: none; ever", [("Salt", "Never sick\nCost: none; ever")]),
        ("Stunt 1", "Salt\nNever sick", [("Salt", "Never sick")]),
    ],
)
def test_a_stunt_may_run_over_lines(heading, written, meant):
    assert stunts(brought(row(**{heading: written}))[0]) == meant


@pytest.mark.parametrize(
    ("ruleset", "data", "warning"),
    [
        (
            "fate",
            row(Stunts="Salt: Never sick.\nOnce a scene"),
            "“Once a scene” was read as a stunt of its own",
        ),
        ("fate", row(Stunts="Brawler: +2 to Fight"), "write (+2) after its name"),
        ("fate", "Name,Refresh\nEl,3\nEL,2", "Row 3: Row 2 has the same name"),
        ("fate", row(Consequences="Cut (mild); Sore (mild)"), "more consequences than slots: 1"),
        (
            "pilgrims",
            row(Stamina=4, Consequences="Cut (severe); Sore (severe)"),
            "more consequences than slots: 1",
        ),
        ("fate", row(Notes="#REF!"), "looks like a formula that failed"),
        ("fate", xlsx(Party=[["Name", "Aspects"], ["El", "=Sheet2!A1"]]), "looks like a formula that failed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_doubtful_is_remarked(ruleset, data, warning):
    assert warning in brought(data, ruleset)[1]


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#VALUE!", "#BEZUG!", "#¡REF!"])
@pytest.mark.parametrize("heading", ["Aspects", "Trouble", "Stunts", "Stunt 1"])
def test_a_spreadsheets_error_is_no_value(heading, error):
    with pytest.raises(Invalid, match=r"Row 2, column .* a spreadsheet's error"):
        imported(xlsx(Party=[["Name", heading], ["El", error]]), "fate")


@pytest.mark.parametrize(
    ("name", "code_page"),
    [("Zoë Müller", None), ("Łucja", "cp1250"), ("Šťastný", "cp1250"), ("Иван", "cp1251"), ("山田", "cp932")],
)
def test_a_file_that_is_not_unicode_says_so_and_is_read_as_told(name, code_page):
    data = f"Name,Refresh\n{name},3\n".encode(code_page or "cp1252")

    character, warnings = brought(data, code_page=code_page)

    assert character["name"] == name
    assert "not Unicode" in warnings and (code_page or "cp1252") in warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_punctuation_never_changes_how_a_file_is_decoded(encoding):
    scribbler = Random(1)
    marks = "<b>?;\t éñ¿½“”–" + ("" if encoding == "cp1252" else "−山Ł😀")
    for _ in range(40):
        written = "Name\tTraits\n" + "".join(scribbler.choices(marks, k=scribbler.randint(1, 30))) + "é."

        assert text_files.decode(written.encode(encoding), []) == written


def test_an_unknown_code_page_is_refused():
    with pytest.raises(Invalid, match="one of: cp1252"):
        brought("Name\nEl", code_page="rot13")


def test_a_consequence_comes_back_in_its_own_slot():
    old, new = Importing("fate"), Importing("fate")
    old.bring_for_players(row(Skills="Will +5", Consequences="Rattled (mild, mental)"))

    assert new.bring(old.roster()) == []

    (maren,) = new.state.play.characters
    free = [(slot.severity, slot.track) for slot in stress.free_slots(new.state, maren)]
    assert free == [("mild", None), ("moderate", None), ("severe", None)]


FRENCH = saved(
    sheet(
        section("Compétences", skill("Volonté", "3")),
        section("Stress", boxes("Physique", True, False), boxes("Mental", False, True, False, True)),
    )
)


def test_ticks_wait_for_their_skill_to_be_translated():
    table = Importing("fate")
    (draft,) = files.read(FRENCH, table.state, table.state.gm).drafts
    draft = draft.but(cells=roster_of(table.state).translated(draft.cells, table.state))

    table.run(
        table.state.gm, checking.as_batch(checking.check([draft], table.state, table.state.gm), table.state)
    )

    ticks = [(tick["track"], tick["box"]) for tick in table.characters[0]["ticks"]]
    assert ticks == [("physical", 1), ("mental", 2), ("mental", 4)]


def test_ticks_that_an_untranslated_sheet_has_no_box_for_are_remarked():
    maren, warnings = brought(FRENCH)

    assert [tick["box"] for tick in maren["ticks"]] == [1, 2]
    assert "Ticks past box 2 of the mental track are left out" in warnings


def test_a_blocks_own_label_outranks_its_sections():
    aspects = section(
        "Aspects",
        text("Trouble", "Debts"),
        text("Stunt #1", "Brawler: +2 to Fight"),
        text("Mild Consequence", "Winded"),
        text("Refresh", "2"),
    )
    more = section(
        "Stunts",
        text("Trouble Magnet", "Draws fire"),
        text("Talented", "At all"),
        text("High Concept", "Pilot"),
    )

    maren, _ = brought(saved(sheet(aspects, more)))

    assert names(maren["aspects"]) == ["Pilot", "Debts"]
    assert [(one["name"], one["bonus"]) for one in maren["stunts"]] == [
        ("Brawler", 2),
        ("Trouble Magnet", 0),
        ("Talented", 0),
    ]
    assert (names(maren["consequences"]), maren["refresh"]) == (["Winded"], 2)


def test_trouble_does_not_pass_a_high_concept_that_goes_by_another_label():
    from_fari = saved(sheet(section("Aspects", text("Calling", "Pilot"), text("Trouble", "Debts"))))

    for data in (from_fari, row(Aspects="Pilot", Trouble="Debts")):
        assert names(brought(data)[0]["aspects"]) == ["Pilot", "Debts"]
