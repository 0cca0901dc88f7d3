import csv
import io

from tests.api import blockade
from tests.archive import read, rule


def spreadsheet(table, by="GM"):
    data = table.page("/archive/ledger.csv", by).raise_for_status().content
    assert data.startswith(b"\xef\xbb\xbf")
    return [row[2:] for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))]


def test_each_transfer_has_the_balances_that_it_left(client_on_both):
    table = blockade(client_on_both)
    rule(table, "We turn back.", "fair")
    table.do("character.adjust", character="El", fate_points=-5, reason="a wager")
    page = read(table, "/ledger", "Donna", character=table.ids("El"))

    assert [row[1:] for row in page.all(".ledger")[0].table()[1:]] == [
        ["El ◆ −1", "the bank", "5"],
        ["Follower 1 ◆ 0", "El ◆ 4", "1"],
        ["the bank", "El ◆ 3", "3"],
    ]
    assert [row[1] for row in page.all(".picture")[0].table()] == ["El", "3", "4", "−1"]


def test_the_spreadsheet_keeps_accents_whole_and_formulas_as_text(client):
    table = blockade(client, start=False)
    table.do("character.create", name="=Zoë()", stamina=3)
    table.do("character.adjust", character="=Zoë()", fate_points=-2, reason='@SUM(1), "twice"\nover')

    assert spreadsheet(table)[0] == ["From", "To", "Amount", "Reason", "From balance", "To balance"]
    assert spreadsheet(table)[-1] == ["'=Zoë()", "the bank", "2", '\'@SUM(1), "twice"\nover', "-1", ""]


def test_a_character_who_goes_out_of_sight_takes_their_new_name_and_points_with_them(client):
    table = blockade(client, start=False)
    table.do("character.update", character="Follower 3", visibility="hidden")
    table.do("character.update", character="Follower 3", name="Traitor", fate_points=7)

    assert spreadsheet(table, "El")[-1] == ["Follower 3", "the bank", "1", "out of sight", "0", ""]
    assert "Traitor" not in read(table, "/ledger", "El").text()
    assert read(table, "/ledger", "El").texts(".plot b") == [
        "Donna",
        "Frank",
        "El",
        "Follower 2",
        "Follower 1",
    ]
    assert "Traitor ◆ 7" in read(table, "/ledger").texts(".plot figcaption")
