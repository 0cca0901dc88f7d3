import pytest

from app.campaigns import upkeep
from app.store import engine
from tests.api import blockade
from tests.archive import parsed, put_to_the_vote, rule, seqs
from tests.campaign_files import exported, imported


def note(table, text, shared=True):
    seq = table.get("/rulings").json()["rulings"][-1]["seq"]
    path, body = f"/api/campaigns/{table.id}/rulings/{seq}/note", {"note": text, "shared": shared}
    table.client.put(path, json=body, headers=table.headers()).raise_for_status()


def notes(table, by="GM"):
    return [ruling["note"] or "" for ruling in table.get("/rulings", by).json()["rulings"]]


def tell_again(table):
    table.do("undo")
    table.do("concession.narrate", "El", character="El", text="Told better.")


def ballots_struck(table):
    """As they are stored, and as the table's page has them."""
    earlier = parsed(table.page("/log", "El", before=10_000).raise_for_status().text)
    stored = [bool(earlier.all(f"#line-{seq} s")) for seq in seqs(table, "vote.cast")]
    page = parsed(table.page("", "El").text)
    assert [bool(page.all(f"#line-{seq} s")) for seq in seqs(table, "vote.cast")] == stored
    return stored


def last_line(table):
    return table.get("/events", "El").json()["events"][-1]["text"]


def test_a_note_outlasts_its_narration_being_undone_and_told_again(client_on_both, database_url):
    table = blockade(client_on_both)
    rule(table, "I turn back.", "unfair")
    note(table, "A first thought.")
    note(table, "Too cheap.", shared=False)

    tell_again(table)
    tell_again(table)

    assert (notes(table), notes(table, "El")) == (["Too cheap."], [""])
    assert notes(imported(client_on_both, exported(table))) == ["Too cheap."]
    assert upkeep.check(engine.parse_url(database_url), table.id).complaints == []


def test_a_note_does_not_pass_to_another_negotiation(client):
    table = blockade(client)
    rule(table, "I turn back.", "unfair")
    note(table, "Too cheap.")
    for _ in ("narration", "verdict", "rejection", "offer"):
        table.do("undo")

    rule(table, "I give up the mule.", "unfair")

    assert notes(table) == [""]


def test_undoing_a_verdict_says_that_the_vote_is_taken_again_and_strikes_its_ballots(client_on_both):
    table = blockade(client_on_both)
    rule(table, "I go home.", "unfair", by="Frank")
    rule(table, "I turn back.", "fair")

    table.do("undo")
    assert "vote is taken again" not in last_line(table) and ballots_struck(table) == [False, False]

    table.do("undo")
    assert last_line(table).endswith(". The vote is taken again.") and ballots_struck(table) == [False, True]

    table.do("vote.cast", "Donna", verdict="unfair")
    assert ballots_struck(table) == [False, True, False]


@pytest.mark.parametrize(("undos", "struck"), [(1, False), (2, True)])
def test_an_open_ballot_is_struck_only_when_its_vote_is_called_off(client, undos, struck):
    table = blockade(client)
    put_to_the_vote(table, "I turn back.")
    table.do("vote.cast", "Donna", verdict="fair")
    table.do("character.adjust", character="Frank", fate_points=1)

    for _ in range(undos):
        table.do("undo")

    assert ballots_struck(table) == [struck] and "vote is taken again" not in last_line(table)
