import io
from datetime import date
from zipfile import ZipFile

import pytest

from app.importers import limits
from app.rules.refusal import Invalid, TooLarge
from tests.importers.importing import Importing, edited, imported, xlsx

SHEET = "xl/worksheets/sheet1.xml"
PARTY = [["The party"], [], [None, "Name", "Stamina", "Traits"], [None, "Zoë", 7.0, "Tracking +2\nCalm +1"]]


def test_a_workbook_reads_like_its_csv():
    assert imported(xlsx(Party=PARTY)) == imported("Name,Stamina,Traits\nZoë,7,Tracking +2; Calm +1")


def test_the_sheet_with_the_roster_is_found_and_a_second_roster_is_named():
    table = Importing()
    foes = [["Name", "Stamina"], ["Wolf", 3]]

    warnings = table.bring(xlsx(Intro=[["Welcome"]], Places=[["Name", "Notes"]], Party=PARTY, Foes=foes))

    assert [character["name"] for character in table.characters] == ["Zoë"]
    assert warnings == ["Only the sheet “Party” was read, not “Places”, “Foes”."]


def test_a_sheet_that_understates_its_size_is_read_whole():
    data = edited(xlsx(Party=PARTY), SHEET, lambda xml: xml.replace(b'ref="A1:D4"', b'ref="A1:A1"'))

    assert imported(data) == imported(xlsx(Party=PARTY))


def test_a_formula_gives_its_result_and_one_with_no_result_is_not_taken_for_empty():
    data = xlsx(Party=[["Name", "Stamina", "Max Stamina"], ["El", 4, "=B2+1"]])
    worked_out = edited(data, SHEET, lambda xml: xml.replace(b"<v />", b"<v>5</v>"))

    assert imported(worked_out)[0]["max_stamina"] == 5
    with pytest.raises(Invalid, match=r"Row 2, column Max Stamina: “=B2\+1”"):
        imported(data)


@pytest.mark.parametrize(("value", "shown"), [(date(2024, 7, 9), "2024-07-09"), (True, "True")])
def test_a_date_or_a_tick_is_no_number(value, shown):
    with pytest.raises(Invalid, match=f"Row 2, column Stamina: “{shown}"):
        imported(xlsx(Party=[["Name", "Stamina"], ["El", value]]))


def test_a_damaged_workbook_or_another_zip_is_refused():
    whole, other = xlsx(Party=PARTY), io.BytesIO()
    with ZipFile(other, "w") as archive:
        archive.writestr("content.xml", "<office/>")
    with_entity = edited(whole, SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY e "El">]>' + xml)

    for damaged in (whole[:-100], edited(whole, SHEET, lambda xml: xml[:-200]), with_entity):
        with pytest.raises(Invalid, match="damaged or cut short"):
            imported(damaged)
    with pytest.raises(Invalid, match=r"not an \.xlsx workbook"):
        imported(other.getvalue())


@pytest.mark.parametrize(
    ("part", "change", "reason"),
    [
        (SHEET, lambda xml: xml + b" " * limits.UNZIPPED, "at most 50 MB"),
        (SHEET, lambda xml: xml.replace(b"</row>", b"<c/>" * 2_000_000 + b"</row>", 1), "too much"),
        (SHEET, lambda xml: xml.replace(b"The party", b"x" * (limits.FILE + 1)), "too much"),
        ("xl/styles.xml", lambda xml: xml.replace(b"<xf ", b"<xf/>" * 200_000 + b"<xf ", 1), "too much"),
    ],
)
def test_a_small_file_that_unzips_to_a_great_deal_is_refused(part, change, reason):
    with pytest.raises(TooLarge, match=reason):
        imported(edited(xlsx(Party=PARTY), part, change))
