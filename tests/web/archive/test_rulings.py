import pytest

from tests.api import blockade
from tests.archive import follow, offer, put_to_the_vote, read, rule, start, the_blockade_is_forced
from tests.campaign_files import exported, imported


@pytest.fixture
def table(client):
    table = blockade(client)
    rule(table, "We turn back, and leave the cart.", "fair")
    rule(table, "I surrender my sword to the café owner.", "unfair", by="Frank")
    offer(table, "I flee.", by="Donna")
    table.do("concession.accept", character="Follower 1")
    table.do("concession.narrate", "Donna", character="Donna")
    return table


def note(table, text, by="GM", seq=None, **fields):
    seq = seq or table.get("/rulings").json()["rulings"][0]["seq"]
    address = f"/api/campaigns/{table.id}/rulings/{seq}/note"
    return table.client.put(address, json={"note": text, **fields}, headers=table.headers(by))


def notes(table, by):
    return table.get("/rulings", by).json()["rulings"][0]["note"], read(table, "/rulings", by).texts(
        ".notice"
    )


def test_a_ruling_has_its_terms_ballots_verdict_and_points(table):
    oldest = read(table, "/rulings", "Frank").all(".ruling")[-1]

    assert oldest.texts(".verdict") == ["The offer was fair"]
    assert oldest.texts("blockquote") == ["We turn back, and leave the cart."]
    assert oldest.texts(".tag") == ["Donna: fair"]
    assert "Follower 1 paid El a fate point." in oldest.text()
    assert follow(table, oldest, "See it in the replay").texts("#board blockquote") == oldest.texts(
        "blockquote"
    )


def test_a_modification_is_shown_with_its_point(client):
    (ruling,) = read(the_blockade_is_forced(client), "/rulings", finding="modified").all(".ruling")

    assert ruling.texts("blockquote") == ["I turn back.", "Without the mule."]
    assert "Follower 2 paid El a fate point." in ruling.text()


def test_rulings_are_filtered_by_outcome_character_and_words(table):
    def found(**filters):
        return [terms.split()[1] for terms in read(table, "/rulings", **filters).texts("blockquote")]

    assert found(finding="", character="", words="") == ["flee.", "surrender", "turn"]
    assert (found(finding="fair"), found(finding="accepted")) == (["turn"], ["flee."])
    assert found(character=table.ids("Frank")) == found(words="CAFE sword") == ["surrender"]
    assert found(finding="fair", words="sword") == []


def test_a_note_is_the_gms_own_until_it_is_shared(table):
    note(table, "A cart is a real loss.").raise_for_status()
    assert notes(table, "El") == ("", [])
    assert read(table, "/rulings", "El", words="real loss").all(".ruling") == []
    assert notes(table, "GM")[0] == "A cart is a real loss."

    note(table, "A cart is a real loss.", shared=True)
    assert notes(table, "El") == ("A cart is a real loss.", ["The GM's noteA cart is a real loss."])

    note(table, "", shared=True)
    assert notes(table, "GM") == ("", [])


def test_a_note_outlasts_an_undo_and_travels_in_the_campaign_file(client, table):
    note(table, "Remember this.", shared=True)
    table.do("undo")

    assert notes(imported(client, exported(table)), "El")[0] == notes(table, "El")[0] == "Remember this."


def test_a_note_needs_the_gm_a_ruling_and_a_text_within_the_limit(table):
    replies = [note(table, "Mine", by="El"), note(table, "Lost", seq=1), note(table, "x" * 10_001)]

    assert [reply.status_code for reply in replies] == [403, 404, 422]


def test_a_ballot_shows_its_terms_and_then_the_closest_earlier_votes(table):
    table.do("conflict.end")
    start(table, "The ford")
    put_to_the_vote(table, "We leave the carts, the cart horse and all, and turn for home.")

    assert read(table, "/rulings/similar", "Frank").texts("blockquote") == [
        "We leave the carts, the cart horse and all, and turn for home.",
        "We turn back, and leave the cart.",
        "I surrender my sword to the café owner.",
    ]
