"""Blanking and deleting by their pages: nothing goes unasked, and asking twice does no harm."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from app.campaigns import blanking, upkeep
from app.rules.checks import invariants
from app.rules.core import blanks
from app.rules.engine.event import EVENTS
from app.rules.engine.fields import leaves
from app.rules.engine.log import replay
from app.rules.fate.nameless import READY_MADE
from app.rules.rulesets import RULESETS
from app.rules.values import Words
from app.store import engine, erasing
from app.views.archive.places import Finder, on_the_line
from app.views.story import lines_of
from tests.api import Campaign, blockade
from tests.archive import parsed, read, seqs
from tests.bots import Bots, InMemory
from tests.campaign_files import exported
from tests.samples import sample_of

COPY_NUMBER = " 0123456789"


def opened(game, seq):
    return parsed(game.page(f"/blank/{seq}").raise_for_status().text)


def boxes(page):
    return {label.text(): label.all("input")[0].attributes for label in page.all("form label")}


def ticked(page):
    return [label for label, box in boxes(page).items() if "checked" in box]


def submit(game, page, labels=None):
    form = {boxes(page)[one]["name"]: boxes(page)[one]["value"] for one in labels or ticked(page)}
    form["as_of"] = page.all("form input")[0].attributes["value"]
    action = page.all("form")[0].attributes["action"]
    return game.client.post(action, data=form, headers=game.headers(), follow_redirects=True)


def said(game):
    return [line["text"] for line in game.get("/events", limit=1000).json()["events"]]


def test_a_chat_line_that_is_a_name_is_blanked_alone_and_the_rest_is_listed(client_on_both, database_url):
    game = blockade(client_on_both)
    game.do("chat.say", by="Frank", text="Ask donna, not Madonna.")
    seq = game.do("chat.say", by="El", text="Donna")["seq"]
    before, page = said(game), opened(game, seq)
    others = [
        "Donna: A seat's name, elsewhere: 2 lines",
        "Donna: A character's name, elsewhere: 3 lines",
        "Donna: A chat message that quotes it, elsewhere: 1 line",
    ]
    assert ticked(page) == ["Donna: A chat message, here: 1 line"] and list(boxes(page))[1:] == others

    done = parsed(submit(game, page).text)

    assert said(game) == [*before[:-1], "El: [blanked]", "The GM blanks a text."]
    assert done.texts("h1") == ["Blanked, but not everywhere"]
    assert (list(boxes(done)), ticked(done)) == (others, [])

    submit(game, done, others[2:]).raise_for_status()

    assert "Frank: Ask [blanked], not Madonna." in said(game) and game.character("Donna")
    assert upkeep.check(engine.parse_url(database_url), game.id).complaints == []


def test_a_new_characters_line_offers_its_whole_sheet_by_name_and_not_the_gms_notes_unasked(client):
    game = Campaign(client)
    traits = [{"name": "Barbed", "grade": 1}]
    game.do("character.create", name="Thorn Warden", stamina=5, gm_notes="A traitor.", traits=traits)

    page = opened(game, seqs(game, "character.created")[0])

    assert "A traitor.: The GM's notes, here: 1 line" in boxes(page)
    assert [label for label in ticked(page) if "notes" in label] == []
    submit(game, page, ["Barbed: A Trait, here: 1 line"]).raise_for_status()
    assert b"Barbed" not in exported(game) and b"A traitor." in exported(game)


def test_what_is_written_after_the_preview_is_left_and_reported(client):
    game = blockade(client)
    seq = game.do("chat.say", text="swordfish")["seq"]
    game.do("chat.say", by="El", text="swordfish")
    page = opened(game, seq)
    game.do("chat.say", by="Frank", text="swordfish")

    done = parsed(submit(game, page, list(boxes(page))).text)

    assert done.texts("details li") == ["Frank: swordfish"]


@pytest.mark.parametrize("at_once", [False, True])
def test_a_blank_sent_twice_is_done_once_and_answered_alike(client, at_once):
    game = blockade(client)
    page = opened(game, game.do("chat.say", text="Donna")["seq"])

    with ThreadPoolExecutor(2 if at_once else 1) as pool:
        first, second = pool.map(lambda _: submit(game, page), range(2))

    assert (first.status_code, second.status_code, first.text) == (200, 200, second.text)
    assert said(game).count("The GM blanks a text.") == 1


def test_a_form_from_before_another_blank_changes_nothing(client):
    game = blockade(client)
    one, other = (opened(game, game.do("chat.say", text=text)["seq"]) for text in ("Oops", "Sorry"))
    submit(game, other).raise_for_status()

    reply = submit(game, one)

    assert reply.status_code == 409 and "GM: Oops" in said(game)
    assert parsed(submit(game, parsed(reply.text)).text).texts("h1") == ["The words are gone"]


def test_a_text_that_already_holds_a_blank_can_be_blanked_whole(client):
    game = blockade(client)
    page = opened(game, game.do("chat.say", text="[blanked] is a thief")["seq"])

    submit(game, page).raise_for_status()

    assert "GM: [blanked]" in said(game)


def test_the_apis_blank_can_be_repeated(client):
    game = blockade(client)
    chat = game.do("chat.say", text="Oops")["seq"]
    start = seqs(game, "conflict.started")[0]

    def blank(seq, **headers):
        path = f"/api/campaigns/{game.id}/blank"
        return (
            client.post(path, json={"seq": seq}, headers=game.headers() | headers).raise_for_status().json()
        )

    assert blank(chat) == blank(chat)
    assert blank(start, **{"Idempotency-Key": "once"}) == blank(start, **{"Idempotency-Key": "once"})
    assert game.view()["conflict"]["parties"][0]["name"] == "Pilgrims"


def test_a_blank_that_a_delete_overtakes_says_that_the_seat_is_gone(client, monkeypatch):
    game = blockade(client)
    seq, in_background = game.do("chat.say", text="Oops")["seq"], blanking.in_background

    async def deleted_first(work, long):
        database = client.app.state.library.database
        await database.write(game.id, lambda connection: erasing.mark_deleted(connection, game.id))
        return await in_background(work, long)

    monkeypatch.setattr(blanking, "in_background", deleted_first)
    reply = client.post(f"/api/campaigns/{game.id}/blank", json={"seq": seq}, headers=game.headers())

    assert reply.json()["code"] == "no_seat"


def test_a_delete_sent_again_is_told_that_it_worked_but_a_stranger_is_not(client):
    game = blockade(client)

    def delete(headers):
        form, origin = {"sure": "on", "name": "The Road to Shallowford"}, {"Origin": "http://testserver"}
        return client.post(f"/c/{game.id}/delete", data=form, headers=headers | origin)

    assert delete({}).status_code == 401
    for headers in (game.headers(), game.headers(), {}):
        assert parsed(delete(headers).text).texts("h1") == ["The Road to Shallowford is deleted"]


def test_open_pages_can_tell_that_a_text_was_blanked(client):
    game = blockade(client)
    seq = game.do("chat.say", text="Oops")["seq"]
    (asking,) = (
        one.attributes["hx-get"] for one in read(game, by="El").all("div") if "hx-get" in one.attributes
    )

    def told():
        sync = parsed(game.page("", "El").text).all("#sync")[0].attributes
        return sync["data-blanked"], client.get(asking, headers=game.headers("El")).headers.get("hx-refresh")

    assert told() == ("0", None)
    submit(game, opened(game, seq))
    assert told() == (str(seq + 1), "true")


def test_pages_put_a_control_on_peoples_words_and_not_on_the_rules_own(client):
    game = blockade(client)
    game.do("character.adjust", character="El", fate_points=1, reason="a fine speech")
    game.do("character.adjust", character="El", fate_points=1)
    game.do("chat.say", text="/roll 1d6 for luck")
    game.do("campaign.update", gm_notes="The abbot lies.")
    game.do("roll.declare", by="Donna", character="Donna", stakes="Force past", contested=True)
    game.do("roll.oppose", character="Follower 1", stakes="Hold the road")
    game.do("roll.push", by="Donna", character="Donna")
    wanted = {"fine speech": 1, "GM's call": 0, "luck": 1, "notes": 1, "pushes": 0, "Frank joins": 1}

    found = {q: read(game, "/search", q=q) for q in wanted}

    assert {q: len(page.all(".blank")) for q, page in found.items() if page.all(".index li")} == wanted
    assert read(game, "/search", "El", q="speech").all(".blank") == []


@pytest.mark.parametrize("kind", EVENTS.values(), ids=EVENTS)
def test_each_field_that_holds_a_persons_words_has_a_label_and_can_be_blanked(kind):
    event = sample_of(kind)
    theirs = [leaf for leaf in leaves(event) if leaf.is_peoples_words]
    written = blanks.written(event, "character.adjust")
    spots = {blanks.Spot(1, one.number, 0, len(one.words)): one.words for one in written}

    emptied = blanks.blanked_at(event, spots, dict.fromkeys(spots.values(), 7))

    assert [one.leaf for one in written] == theirs
    assert [leaf.path for leaf in theirs if not isinstance(leaf.mark, Words)] == []
    assert blanks.words_of(emptied) == {}
    assert bool(on_the_line(" ".join(leaf.text for leaf in theirs), written)) is bool(theirs)


def played(ruleset, seed):
    """A game's entries, and all the text in the commands that were given, or that they picked as a name."""
    table = InMemory(ruleset, seed)
    typed = ["GM", "Watcher", *(kind.name for kind in READY_MADE.values())]
    give = table.give
    table.give = lambda by, command: (typed.append(str(command.values())), give(by, command))[1]
    bots = Bots(table, seed)
    bots.play_out(250)
    return [passage.entry for passage in table.passages], " ".join(
        [*typed, *bots.names, table.state.table.name]
    )


def told(ruleset, entries):
    passages = list(replay(RULESETS[ruleset].blank(), entries, {entry.undoes for entry in entries}))
    assert invariants.faults(passages[-1].after) == []
    return [line for passage in passages for line in lines_of(passage)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_in_play_a_line_has_a_control_just_when_it_stores_and_shows_typed_words(ruleset):
    entries, typed = played(ruleset, 5)
    events = [(event, entry.type) for entry in entries for event in entry.events]

    for (event, command), line in zip(events, told(ruleset, entries), strict=True):
        offered = [one.words for one in on_the_line(line.gm, blanks.written(event, command))]
        assert [words for words in offered if words.rstrip(COPY_NUMBER) not in typed] == [], line.gm
        if any("Words <i>" in leaf.text and leaf.text in line.gm for leaf in leaves(event)):
            assert offered, line.gm


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_place_can_be_blanked_alone_and_changes_as_many_lines_as_was_said(ruleset):
    entries, _ = played(ruleset, 6)
    words = {one.words: 1 for entry in entries for e in entry.events for one in blanks.written(e, entry.type)}
    finder = Finder(words, own=range(1, entries[-1].last_seq, 3))
    finder.read_out(RULESETS[ruleset].blank(), entries, {entry.undoes for entry in entries})
    places, before = finder.places(), told(ruleset, entries)
    Random(6).shuffle(places)

    for place in {place.key.label: place for place in places}.values():

        def blanked(seq, event, place=place):
            return blanks.blanked_at(event, {s: place.key.words for s in place.spots if s.seq == seq}, words)

        changed = [
            one.but(events=tuple(map(blanked, range(one.seq, one.last_seq + 1), one.events)))
            for one in entries
        ]
        after = enumerate(zip(before, told(ruleset, changed), strict=True), 1)
        differ = {seq for seq, (was, now) in after if was.gm != now.gm and {was.tone, now.tone} != {"silent"}}
        assert len(differ | {spot.seq for spot in place.spots}) == place.count, place.key
