import unicodedata

import pytest

from app.importers import limits
from app.rules.refusal import Invalid, TooLarge
from tests.importers.importing import Importing, imported

CLEAN = (
    "Name,Stamina,Max Stamina,Fate Points,Traits,Items,Notes\n"
    'Donna,7,9,2,Tracking +2; Old wound -1,"Bow (grade 1, load 2)",Owes the ferryman\n'
    "Zoë,6,,-1,,,Keeps a café\n"
)
SEMICOLONS = (
    "Name;Stamina;Max Stamina;Fate Points;Traits;Items;Notes\n"
    'Donna;7,0;9;2;"Tracking +2; Old wound -1";Bow (grade 1, load 2);Owes the ferryman\n'
    "Zoë;6;;-1;;;Keeps a café\n"
)
TABS = SEMICOLONS.replace(";", "\t").replace('"Tracking +2\t Old wound -1"', "Tracking +2; Old wound -1")
HEADINGS, DONNA, ZOE = CLEAN.splitlines(keepends=True)

SAVED = {
    "semicolons": SEMICOLONS,
    "tabs": TABS,
    "a sep= line": f"sep=;\r\n{SEMICOLONS}",
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": TABS.encode("utf-16"),
    "UTF-16 with no mark": TABS.encode("utf-16-be"),
    "accents as macOS stores them": unicodedata.normalize("NFD", CLEAN),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": f"Our party; spring, 1204\nCharacters\n\n{CLEAN}",
    "groups above the headings": f"Character,,,,,Gear,\n{CLEAN}",
    "empty rows": f"\n{HEADINGS}\n,,,,,,\n{DONNA}  \n,-,-,-,,,\n{ZOE},,,,,,\n,,,,,,\n",
    "headings repeated": HEADINGS + DONNA + HEADINGS + ZOE,
    "an empty column at each side": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "other headings": " NAME ,current stamina,max_stamina,FatePoints,traits,Item(s),Notes:\n" + DONNA + ZOE,
    "decimals": CLEAN.replace(",7,9,", ",7.0,9.00E+00,"),
    "typographic numbers": CLEAN.replace(",-1,", ",−1,").replace(",7,", ",７,"),
    "spaces after separators": CLEAN.replace(",7,9,2,", ", 7 , 9, +2, ").replace(',"', ', "'),
    "a dash for nothing": CLEAN.replace("Zoë,6,,-1,,,", "Zoë,6,-,-1,—,-,"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": "".join(f"| {line} |\n" for line in TABS.replace("\t", " | ").splitlines()),
    "another order": (
        "Notes,Items,Traits,Fate Points,Max Stamina,Stamina,Name\n"
        'Owes the ferryman,"Bow (grade 1, load 2)",Tracking +2; Old wound -1,2,9,7,Donna\n'
        "Keeps a café,,,-1,,6,Zoë"
    ),
}


def test_a_clean_roster():
    donna, zoe = imported(CLEAN)

    assert (donna["name"], donna["stamina"], donna["max_stamina"], donna["fate_points"]) == ("Donna", 7, 9, 2)
    assert [trait["grade"] for trait in donna["traits"]] == [2, -1]
    assert (zoe["name"], zoe["max_stamina"], zoe["fate_points"], zoe["notes"]) == (
        "Zoë",
        6,
        -1,
        "Keeps a café",
    )


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(how):
    table = Importing()

    assert table.bring(SAVED[how]) == []
    assert table.characters == imported(CLEAN)


def test_pasted_cells_keep_their_quotation_marks_and_line_breaks():
    jack, el = imported('Name\tStamina\tNotes\n"Red" Jack\t5\tLoud\nEl\t4\t"One\r\n""Two"""')

    assert (jack["name"], el["notes"]) == ('"Red" Jack', 'One\n"Two"')


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        ("Name,Stamina,Age\nEl,4,60\nFrank,5,31", "Column C was left out: “Age” is not one of the roster's."),
        ("Name\tStamina\nEl\t4\t\tSee me\nFrank\t5", "Column D was left out: it has no heading."),
        ("Name;Stamina;Traits;Items\nEl;4;Calm +1; Frail -1;\nFrank;5", "Row 2: It has more cells than"),
        ("Name,Stamina\nEl,4\nFrank,5\nTotal,9", "Row 4 was left out: it is a row of totals."),
        ("Name,Stamina\nЭлла,4\nFrank,5".encode("cp1251"), "not Unicode, and was read as Western"),
    ],
)
def test_what_is_left_out_or_doubtful_is_said_once(data, warning):
    table = Importing()

    [said] = table.bring(data)

    assert warning in said
    assert [character["stamina"] for character in table.characters] == [4, 5]


@pytest.mark.parametrize("value", ["seven", "7.5", "1,000", "1.000", "NaN", "#REF!", "(1)", "-3", "10000"])
def test_an_unreadable_cell_is_named_and_nothing_is_imported(value):
    table = Importing()

    with pytest.raises(Invalid) as refusal:
        table.bring(f'The party\n\nName,Stamina\nEl,4\nFrank,"{value}"')

    assert refusal.value.detail.startswith(f"Row 5, column Stamina: “{value}” cannot be used.")
    assert table.characters == []


def test_several_problems_are_told_at_once():
    with pytest.raises(Invalid, match=r"Row 2, column Stamina.* Row 3, column Name.* 9 problems in all"):
        imported("Name,Stamina\nEl,\n" + ",4\n" * 8)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        ("Dear Frank, I hope that you are well.", "No roster was found.* Name and Stamina"),
        ("Name,Stamina\n", "no characters under the headings in row 1"),
        ("Name,Health\nEl,4", "needs a Stamina column. Its headings are “Name”, “Health”"),
        ("Name,Stamina,stamina\nEl,4,5", "Columns B and C are both Stamina"),
        ("Name,Stamina,Items\nEl,4,Bow (grade 1, load 2)", r"Row 2, column D: “load 2\)” is beyond"),
        ('Name,Stamina,Notes\nEl,4,"Owes\nFrank,5,', "Row 2 has a cell that opens with a quotation mark"),
        (f"Name,Stamina\n{'x' * 121},4", "Row 2, column Name: .* limit is 120"),
        (f"Name,Stamina,Notes\nEl,4,{'x' * 50_001}", "Row 2, column Notes: .* limit is 50,000"),
        ("Name,Stamina,Notes\nEl,4,a\0b", "Row 2, column Notes: .* NUL"),
        (CLEAN.encode("utf-16")[:-1], "not text that can be read"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Excel workbook \(.xls\)"),
        (b"%PDF-1.7", "a PDF"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_is_no_roster_is_refused_with_the_reason(data, reason):
    with pytest.raises(Invalid, match=reason):
        imported(data)


def test_limits_are_met_before_the_rest_of_the_file_is_read():
    with pytest.raises(TooLarge, match="at most 10 MB"):
        imported(b" " * (limits.FILE + 1))
    with pytest.raises(TooLarge, match="at most 2,000 characters"):
        imported("Name,Stamina\n" + "El,4\n" * 2001 + '"never reached')
    with pytest.raises(TooLarge, match="the limit is 10,000 rows"):
        imported("Name,Stamina\n" + "-,-\n" * 10_001)
    with pytest.raises(TooLarge, match="too many cells"):
        imported("Name,Stamina\n" + "," * 3_000_000 + "El")
    with pytest.raises(TooLarge, match="Row 2 is too wide"):
        imported("Name,Stamina\nEl,4" + ",x" * limits.COLUMNS)
