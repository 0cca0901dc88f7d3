from markdown_it import MarkdownIt

from app.campaigns.archive import chronicle
from tests.archive import parsed, read, seqs, start, the_blockade_is_forced

TRICKY = "# <img src=x> *a* [b](c)\n\n    1. `d`\n---\n> &amp; | \\"


def rendered(table, by="GM", **query):
    return parsed(
        MarkdownIt().render(table.page("/archive/chronicle.md", by, **query).raise_for_status().text)
    )


def test_the_chronicle_tells_sessions_and_conflicts_in_order_whatever_the_batches(
    client_on_both, monkeypatch
):
    table = the_blockade_is_forced(client_on_both)
    table.do("session.start", title="Downriver")
    start(table, "A false start")
    table.do("undo")
    start(table, "The ford")
    whole = rendered(table)
    monkeypatch.setattr(chronicle, "_BATCH", 3)

    assert whole.text() == rendered(table).text()
    assert (whole.texts("h1"), whole.texts("h2")[1:]) == (
        ["The Road to Shallowford"],
        ["Session 1: Downriver"],
    )
    assert whole.texts("h3") == read(table, "/chronicle").texts("h3") == ["Get past the blockade", "The ford"]
    assert "El concedes: “El limps away.”" in whole.texts("p")
    assert rendered(table, session=seqs(table, "session.started")[0]).texts("h3") == ["The ford"]


def test_peoples_words_stay_text_in_markdown_and_on_the_page(client):
    table = the_blockade_is_forced(client)
    table.do("chat.say", text=TRICKY)
    start(table, TRICKY)
    words = " ".join(TRICKY.split())

    assert (
        rendered(table).texts("blockquote")
        == read(table, "/chronicle").texts(".tone-chat")
        == [f"GM: {words}"]
    )
    assert rendered(table).texts("h3")[-1] == words
    assert rendered(table, chat=False).all("blockquote") == []


def test_the_gms_secrets_are_in_it_only_when_the_gm_asks(client):
    table = the_blockade_is_forced(client)
    table.do("character.create", name="Warden", stamina=9, visibility="hidden")
    table.do("character.adjust", character="Warden", fate_points=1)

    assert "Warden" not in rendered(table).text() + rendered(table, "El", secrets=True).text()
    assert "(GM only) 1 fate point from the bank to Warden" in rendered(table, secrets=True).text()
