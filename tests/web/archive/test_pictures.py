from tests.api import blockade
from tests.archive import read, seqs, the_blockade_is_forced


def stamina(table, by):
    return read(table, f"/conflicts/{seqs(table, 'conflict.started')[0]}", by).all(".picture")[0].table()


def test_stamina_by_round_leaves_the_veiled_out_of_a_players_chart(client):
    table = the_blockade_is_forced(client)

    assert stamina(table, "GM") == [
        ["Round", "Donna", "Frank", "El", "Follower 1", "Follower 2", "Follower 3"],
        ["Start", "9", "8", "7", "6", "6", "6"],
        ["1", "8", "8", "7", "0", "6", "6"],
        ["End", "8", "8", "7", "", "6", "6"],
    ]
    assert stamina(table, "El") == [row[:4] for row in stamina(table, "GM")]


def test_lifting_a_veil_does_not_show_the_rounds_before(client):
    table = blockade(client)
    table.do("character.update", character="Follower 2", visibility="open")
    table.do("turn.pass", character="Donna")

    assert [row[-1] for row in stamina(table, "El")] == ["Follower 2", "", "6"]


def test_each_players_dice_stand_against_the_spread_of_2d6(client_on_both):
    page = read(the_blockade_is_forced(client_on_both), "/dice", "El")
    rows = {row[0]: row[1:] for row in page.table()}

    assert page.texts("figcaption") == ["GM 1 throw, average 2.0", "Donna 1 throw, average 11.0"]
    assert rows["2"] == ["2.8%", "1 (0.0)", "0 (0.0)"]
    assert rows["7"] == ["16.7%", "0 (0.2)", "0 (0.2)"]


def test_a_characters_history_is_their_own_lines_as_the_seat_heard_them(client_on_both):
    table = the_blockade_is_forced(client_on_both)
    gm, player = (
        read(table, f"/characters/{table.ids('Follower 1')}", by).texts(".told") for by in ("GM", "El")
    )

    assert gm[:2] == ["Follower 1 is Taken Out.", "Follower 1 takes 9 harm, leaving 0 Stamina."]
    assert player[:2] == ["Follower 1 is Taken Out.", "Follower 1 takes 9 harm."]
    assert player[-1] == "Follower 1 enters the story."
    assert not any("concession" in line for line in player)


def test_a_characters_history_has_the_fate_points_that_they_paid_and_got(client_on_both):
    table = the_blockade_is_forced(client_on_both)
    paid = "1 fate point from Follower 2 to El: modifying the offer."

    for name, theirs in (("El", True), ("Follower 2", True), ("Frank", False)):
        assert (paid in read(table, f"/characters/{table.ids(name)}", "Frank").texts(".told")) is theirs
