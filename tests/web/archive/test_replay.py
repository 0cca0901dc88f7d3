import pytest

from app.views import cast, headline, stage
from app.views.rulesets import VIEWS
from app.views.viewer import Audience
from app.web import render
from tests.api import blockade
from tests.archive import parsed, read, seqs, the_blockade_is_forced
from tests.bots import Bots, OverHttp


def is_control(element):
    """A button that is more than a way to open the thing that it names."""
    names_a_thing = element.matches(".row-name") or element.matches(".term") or element.all(".aspect-name")
    return element.tag == "button" and not names_a_thing


def the_table(page):
    return [page.all(part)[0].text(skip=is_control) for part in (".titles", "#order", "#bench", "#board")]


def log_of(page, lines):
    return [(line.text(), bool(line.all("s"))) for line in page.all(lines)][-10:]


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_replay_at_every_command_is_what_each_seat_saw_then(client, ruleset):
    bots = Bots(OverHttp(client, ruleset), seed=4, mischief=0.35)
    table, seats, saw, stood = bots.table, ("GM", bots.names[1], "Watcher"), {}, {}
    live = client.portal.call(client.app.state.library.open, table.id)
    for _ in bots.play(45):
        stood[live.state.seq] = live.state
        saw |= {(live.state.seq, by): parsed(table.page("", by).text) for by in seats}

    for (seq, by), then in saw.items():
        html = table.page(f"/archive/replay/{seq}", by).text
        audience, now = Audience(stood[seq], gm=by == "GM", live=False), parsed(html)
        for part in (headline.headline, cast.order, cast.bench, stage.board):
            assert render.part(part(audience)) in html, (seq, by)
        assert log_of(now, ".heard .line") == log_of(then, "#lines .line"), (seq, by)
        assert by == "GM" or the_table(now) == the_table(then), (seq, by)  # a GM's live page has more tools
        assert 'name="command"' not in html


def moment(table, seq, by="GM"):
    page = read(table, f"/replay/{seq}", by)
    back, forward, scrubber = (page.all(f"#{id}")[0].attributes for id in ("back", "forward", "scrubber"))

    def leads_to(button):
        return None if "aria-disabled" in button else int(button["hx-get"].rpartition("/")[2])

    return {
        "seq": int(scrubber["value"]),
        "stretch": (int(scrubber["min"]), int(scrubber["max"])),
        "previous": leads_to(back),
        "next": leads_to(forward),
        "news": page.texts(".now .line"),
    }


def test_stepping_visits_each_command_that_a_seat_heard_of_in_both_directions(client_on_both):
    table = blockade(client_on_both)
    first = table.do("chat.say", text="one")["seq"]
    secret = table.do("encounter.set", every=2)["seq"]
    last = table.do("turn.pass", "Donna", character="Donna")["seq"]

    assert moment(table, moment(table, first, "El")["next"], "El")["seq"] == last
    assert moment(table, last, "El")["previous"] == first
    assert moment(table, last, "El")["next"] is None
    assert moment(table, first)["next"] == secret
    assert moment(table, secret, "El")["news"] == ["GM one"]


def test_the_scrubber_covers_one_conflict_or_the_time_between_two(client):
    table = the_blockade_is_forced(client)
    (started,), (ended,) = seqs(table, "conflict.started"), seqs(table, "conflict.ended")
    said = table.do("chat.say", text="Good game")["seq"]

    def stretch(seq):
        return moment(table, seq)["stretch"]

    assert stretch(started) == stretch(ended) == (moment(table, started)["seq"], ended)
    assert (stretch(1), stretch(said)) == ((1, started - 1), (said, said))


def test_a_moment_that_was_later_undone_stands_as_it_did_and_says_so(client):
    table = blockade(client)
    hurt = table.do("character.adjust", character="Donna", stamina=-4)["seq"]
    undone = table.do("undo")["seq"]
    then, after = read(table, f"/replay/{hurt}"), read(table, f"/replay/{undone}")

    assert (then.texts(".level")[0], then.texts(".happened .warn")) == ("Stamina 5/9", ["later undone"])
    assert (after.texts(".level")[0], len(after.all(".happened s"))) == ("Stamina 9/9", 1)


def test_a_sheet_opens_as_it_stood_and_as_far_as_it_could_be_seen_then(client):
    table = blockade(client)
    hidden = table.do("character.create", name="Warden", stamina=11, visibility="hidden")["seq"]
    veiled = table.do("character.update", character="Warden", visibility="veiled")["seq"]
    opened = table.do("character.update", character="Warden", visibility="open", stamina=4)["seq"]

    def card(seq, by="El"):
        return table.page(f"/archive/replay/{seq}/cards/{table.ids('Warden')}", by)

    assert card(hidden).status_code == 404
    assert "11" not in parsed(card(veiled).text).text()
    assert "11 of 11" in parsed(card(veiled, "GM").text).text()
    assert "4 of 11" in parsed(card(opened).text).text()
