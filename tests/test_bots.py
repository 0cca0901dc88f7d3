"""Bots play whole conflicts, in every ruleset, and after each command everything must hold."""

import json
import re
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from itertools import islice, pairwise

import pytest

from app.campaigns.deriving import derive
from app.rules.checks import invariants
from app.rules.engine.deciding import decide
from app.rules.engine.event import EVENTS, read_event
from app.rules.engine.log import replay
from app.rules.engine.waiting import waiting
from app.rules.refusal import Refusal
from app.rules.rulesets import RULESETS
from app.store import snapshots
from app.views import caches, concession, sheets, stage
from app.views.changes import changes, unchanged_within
from app.views.house_rules.settings import settings_in_force
from app.views.lasting import FreshParts, LastingParts
from app.views.line import SENTENCES
from app.views.part import moves_in
from app.views.rulesets import VIEWS
from app.views.screen import screen, unfolded
from app.views.viewer import Audience, Viewer
from app.web import render
from tests import house_bots, promises
from tests.bots import Bots, InMemory, OverHttp
from tests.calling_bots import CallingBots
from tests.playing import LoadedDice
from tests.racing_bots import RacingBots

COMMANDS = 200
DEALT = range(4)  # the seeds of the plain games, which between them are dealt every house rule
CALLING = 6  # the seed of the games in which the GM calls for rolls
RACING = 9  # of the game of Fate in which the GM starts contests
ORDERING = 11  # of the games in which standing orders come and go
# These must reach certain events, so a new setting is kept from changing their course.
FIXED = {("fate", CALLING): {"concessions": "book"}, ("fate", RACING): {"preset": "condensed"}}
GAMES = [(ruleset, seed) for ruleset in VIEWS for seed in (*DEALT, CALLING, ORDERING)] + [("fate", RACING)]


@cache
def game(ruleset, seed):
    fixed = FIXED.get((ruleset, seed))
    settings = fixed or house_bots.dealt(ruleset, seed)
    bots = {CALLING: CallingBots, RACING: RacingBots}.get(seed, Bots)(
        InMemory(ruleset, seed, **settings), seed
    )
    bots.ordering = 0.15 if seed == ORDERING else 0
    if fixed:
        bots.play_out(COMMANDS)
    else:
        house_bots.play_changing_rules(bots, COMMANDS, seed)
    return bots


@pytest.fixture(params=GAMES, ids=lambda played: f"{played[0]}-{played[1]}")
def bots(request):
    return game(*request.param)


def moments(bots):
    """Put the table back as it stood after each command that came after the example's own."""
    table, last = bots.table, bots.table.state
    try:
        for passage in table.passages:
            if passage.entry.seq >= bots.first_undoable:
                table.state = passage.after
                yield passage
    finally:
        table.state = last


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_bots_get_through_whole_conflicts_and_negotiations(ruleset):
    passages = [
        passage for played in GAMES if played[0] == ruleset for passage in game(*played).table.passages
    ]
    happened = Counter(event.type for passage in passages for event in passage.entry.events)

    assert min(happened[type] for type in ("conflict.ended", "vote.closed", "conflict.left", "undone")) >= 4


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_bots_play_under_every_house_rule_and_through_changes_of_them(ruleset):
    passages = [passage for seed in DEALT for passage in game(ruleset, seed).table.passages]
    played = {rule for passage in passages for rule in settings_in_force(passage.after).items()}
    changes = [one for one in passages if one.entry.type == "campaign.update" and one.before.running]

    for name, values in house_bots.options(ruleset).items():
        assert len(values) > 1
        assert {(name, value) for value in values} <= played
    assert len(changes) >= 10


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_bots_answer_calls(ruleset):
    happened = {event.type for one in game(ruleset, CALLING).table.passages for event in one.entry.events}

    assert happened >= {"call.answer_settled", "call.answer_dropped", "call.difficulty_shown", "call.ended"}


def test_the_bots_get_through_contests_and_attacks_on_several():
    passages = [
        passage for played in GAMES if played[0] == "fate" for passage in game(*played).table.passages
    ]
    happened = {event.type for passage in passages for event in passage.entry.events}

    assert {
        "fate.contest_ended",
        "fate.exchange_decided",
        "fate.advantage_risked",
        "fate.spread_ended",
    } <= happened


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_bots_orders_make_moves_and_only_of_the_kinds_that_they_may(ruleset):
    moves = Counter()
    for passage in game(ruleset, ORDERING).table.passages:
        for mark, move in pairwise(passage.entry.events):
            if mark.type == "move.automatic":
                moves[move.type.partition(".")[2]] += 1

    assert moves.total() >= 10
    assert moves.keys() <= {
        *("roll_taken_up", "dice_fell", "readied", "hit_absorbed"),
        *("opposed", "rival_opposed", "declined", "joined", "stayed_out", "ally_done"),
    }


def test_every_event_has_its_sentence():
    told = {"undone", *(event.type for event in SENTENCES)}

    assert {type for type in EVENTS if type.partition(".")[0] not in RULESETS.keys() - VIEWS.keys()} == told


def test_the_stored_log_folds_to_the_state(bots):
    passages = bots.table.passages
    entries = [
        entry.but(events=tuple(read_event(event.type, event.to_json()) for event in entry.events))
        for entry in (passage.entry for passage in passages)
    ]
    folded = replay(bots.table.ruleset.blank(), entries, {entry.undoes for entry in entries})

    assert list(folded) == passages


def test_every_state_is_sound_and_survives_a_snapshot(bots):
    for passage in bots.table.passages:
        state = passage.after
        assert invariants.faults(state) == []
        assert snapshots.read(state.table.ruleset, snapshots.dump(state)) == state
        for character in state.play.characters:
            left, most = VIEWS[state.table.ruleset].level(state, character)
            assert 0 <= left <= most


def test_each_audiences_ledger_adds_up_to_the_balances_that_it_sees(bots):
    rows = []
    for passage in bots.table.passages:
        undone = passage.entry.undoes
        rows = [row for row in rows if not undone or row.seq < undone] + derive(passage).transfers
        play = passage.after.play
        hidden = {one.id for one in play.characters.values() if one.hidden}
        for audience, unseen in (("gm", set()), ("table", hidden)):
            balances = Counter()
            for row in rows:
                if row.audience in ("all", audience):
                    balances.update({row.source: -row.amount, row.target: row.amount})
            seen = Counter(
                {account: points for account, points in play.points.items() if account not in unseen}
            )
            seen["bank"] = -seen.total()
            assert balances == seen


def test_nobodys_turn_is_skipped_or_repeated(bots):
    standing = []
    for passage in bots.table.passages:
        if undone := passage.entry.undoes:
            standing = [earlier for earlier in standing if earlier.entry.seq < undone]
        else:
            standing.append(passage)
    order, due, done = [], [], set()
    for event, before, _ in (step for passage in standing for step in passage):
        match event.type:
            case "conflict.ended":
                due = []
            case "round.began":
                assert due == []
                order, due, done = list(event.order), list(event.order), set()
            case "conflict.entered" if event.this_round:
                order = [*(who for who in order if who != event.character), event.character]
                due.append(event.character)
            case "conflict.left" if event.character in due:
                due.remove(event.character)
            case "turn.reordered":
                order = [who for who in order if who != event.character]
                order.insert(order.index(event.before) if event.before else len(order), event.character)
                due = [who for who in order if who in due]
            case "turn.began":
                assert event.character in (
                    due if before.table.settings.get("preset") == "condensed" else due[:1]
                )
            case "turn.ended" | "turn.skipped":
                assert event.character not in done
                done.add(event.character)
                due = [who for who in due if who != event.character]
        assert not done.intersection(due)


def test_the_rules_agree_with_every_button(bots):
    table = bots.table
    for passage in moments(bots):
        for name in bots.names:
            seat = table.viewer(name).seat
            for move in table.view(name)["moves"]:
                assert refusal(table, seat, bots.filled_in(move)) == move["reason"], (passage.entry, move)


# The commands that end each kind of wait. Being free to concede, or to undo, is no answer.
ANSWERS = {
    "turn": {"turn.pass"},
    "oppose": {"roll.oppose", "roll.decline"},
    "ready": {"roll.ready"},
    "join": {"roll.stay_out"},
    "justify": {"roll.done"},
    "harm": {"harm.take"},
    "degrade": {"roll.degrade"},
    "answer": {"concession.accept", "modification.accept"},
    "vote": {"vote.cast"},
    "ruling": {"vote.close"},
    "narration": {"concession.narrate"},
    "call": {"call.answer", "call.decline"},
    "next": {"turn.next"},
    "contest": {"contest.roll"},
    "split": {"roll.split"},
    "compel": {"compel.accept"},
}


def unanswerable(table):
    """The waits for which the seat that is waited on has no button."""
    names, waits = {seat: name for name, seat in table.seats.items()}, waiting(table.state)
    moves = {seat: table.view(names[seat])["moves"] for seat in {wait.seat for wait in waits}}

    def answers(command, wait):
        acting = (command.get("character", wait.character), *command.get("allies", ()))
        return command["type"] in ANSWERS[wait.owes] and wait.character in acting

    return [
        wait
        for wait in waits
        if not any(answers(move["command"], wait) for move in moves[wait.seat] if not move["reason"])
    ]


def test_whoever_is_waited_on_has_a_button_that_answers(bots):
    for passage in moments(bots):
        assert unanswerable(bots.table) == [], passage.entry


def test_so_has_a_compelled_character_who_is_not_in_the_conflict():
    table = InMemory("fate")
    bots = Bots(table, mischief=0)
    ferryman = table.do("character.create", name="Ferryman", seat="mara", aspects=["Owes the captain"])
    (aspect,) = next(one["aspects"] for one in table.view()["characters"] if one["id"] == ferryman)
    table.do("compel.offer", aspect=aspect["id"], target="Ferryman", text="He looks the other way.")

    assert (("Ferryman", "compel") in table.waiting, unanswerable(table)) == (True, [])
    for _ in bots.play(20):
        assert unanswerable(table) == []


def test_what_a_button_promised_is_what_happens():
    checked = Counter()
    for bots in (game(*played) for played in GAMES if played[0] == "pilgrims"):
        for _ in moments(bots):
            for name in bots.names:
                checked.update(promises.check(bots, name))

    assert checked.keys() == promises.CHECKS.keys()


def refusal(table, seat, command):
    try:
        decide(table.state, seat, table.read(command), LoadedDice())
    except Refusal as refused:
        return refused.detail
    return None


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.ids = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]


@cache
def tags_of(part):
    return Tags(render.part(part))


def test_every_part_of_every_page_renders_with_unique_ids_and_words_as_text(bots):
    table = bots.table
    for passage in moments(bots):
        character = bots.chance.choice(list(table.state.play.characters.values()))
        for name in ("GM", bots.chance.choice(bots.names[1:]), "Watcher"):
            viewer = table.viewer(name)
            page, dialogs = screen(viewer), []
            if character.known_to(viewer.seat):
                dialogs += [sheets.card(viewer, character.id), concession.offer_form(viewer, character.id)]
            if viewer.seat.is_gm:
                page["acting"] = stage.acting_for(viewer, character.id)
            ids = Counter(id for part in page.values() for id in tags_of(part).ids)
            assert [id for id, count in ids.items() if count > 1] == [], passage.entry
            assert ids.keys() >= page.keys() - {"acting"}
            assert not any("<i>" in render.part(part) for part in [*page.values(), *dialogs])


def test_a_page_built_from_the_cache_is_the_page_built_afresh(bots):
    table, lasting = bots.table, LastingParts()

    def pages(maker):
        seats = table.state.table.seats.values()
        return [screen(Viewer(Audience(table.state, seat.is_gm, folds=True), seat), maker) for seat in seats]

    for passage in moments(bots):
        from_the_cache = pages(lasting)
        caches.forget()
        assert from_the_cache == pages(FreshParts()), passage.entry


def test_every_move_is_on_the_page_or_in_one_of_its_folds(bots):
    table = bots.table
    for passage in islice(moments(bots), 0, None, 3):
        for seat in table.state.table.seats.values():
            page = Viewer(Audience(table.state, seat.is_gm, folds=True), seat)
            shown = stage.controls(page)
            folded = dict.fromkeys(re.findall(r'hx-get="folds/([^"]+)"', render.part(shown)))
            found = set(moves_in((shown, *(unfolded(page, piece) for piece in folded))))
            every = moves_in(stage.controls(Viewer(Audience(table.state, seat.is_gm), seat)))
            assert {move for move in every if not move.reason} <= found, passage.entry


def patched(html, element):
    """With the one element of the same id replaced, as the page's script does it."""
    tag, id = re.match(r'\s*<(\w+) id="([^"]+)"', element).groups()
    (start,) = [found.start() for found in re.finditer(f'<{tag} id="{id}"', html)]
    depth = 0
    for found in re.compile(rf"<{tag}\b|</{tag}>").finditer(html, start):
        depth += -1 if found[0].startswith("</") else 1
        if depth == 0:
            return html[:start] + element.strip() + html[found.end() :]
    raise AssertionError(f"{id} is never closed")


@pytest.mark.parametrize("every", [1, 3], ids=["keeping up", "skipping ahead"])
def test_a_page_that_is_sent_only_the_pieces_that_changed_is_the_page_sent_whole(bots, every):
    table, shown, pages, pieces = bots.table, {}, {}, 0
    for passage in islice(moments(bots), 0, None, every):
        for name in ("GM", bots.names[1]):
            for place, part in screen(table.viewer(name)).items():
                whole = str(render.part(part))
                page = pages.get((name, place), whole)
                for change in changes(part, shown.get((name, place))):
                    page = patched(page, str(render.part(change)))
                    pieces += change is not part
                assert page.split() == whole.split(), passage.entry
                shown[name, place], pages[name, place] = part, page
    assert pieces


def test_a_page_has_each_piece_that_it_is_told_to_keep(bots):
    shown, kept = {}, 0
    for passage in moments(bots):
        for place, part in screen(bots.table.viewer("GM")).items():
            parts, was = changes(part, shown.get(place)), shown.get(place)
            for piece in unchanged_within(parts, [was] if was else []):
                assert render.part(piece) in render.part(was), passage.entry
                assert any(render.part(piece) in render.part(one) for one in parts), passage.entry
                kept += 1
            shown[place] = part
    assert kept


def test_the_table_never_sees_the_id_of_a_character_while_it_is_hidden(bots):
    for passage in moments(bots):
        seen = json.dumps(bots.table.view("Watcher"))
        hidden = [one.id for one in passage.after.play.characters.values() if one.hidden]

        assert [character for character in hidden if character in seen] == []


@pytest.mark.parametrize("ruleset", VIEWS)
def test_the_bots_play_over_http_too(client, ruleset):
    table = Bots(OverHttp(client, ruleset)).play_out(40)

    assert table.get("/events", limit=1000).json()["events"][-1]["seq"] == table.view()["seq"]
