"""A secret planted in every hidden field reaches no player, by any road that the app lists."""

import re
import sqlite3
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from copy import copy
from types import SimpleNamespace

import pytest

from app.rules.rulesets import RULESETS
from app.views.rulesets import VIEWS
from tests import roads, scenery
from tests.apps import serving
from tests.bots import Bots, OverHttp
from tests.parcels import parcels
from tests.pictures import upload

PLANTED = re.compile(r"zq[a-z]+", re.I)
PUSH_KEY = re.compile(r'"public_key":"B[\w-]{86}"')  # random letters, which may spell anything
WORDS = ["hush", "the"]  # to search for: every secret has the first


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("app.rules.forecast.runs.RUNS", 3)


def hush(field):
    return f"hush zq{field}"


def sheet(ruleset, whose, figure=7):
    """The ruleset's half of a sheet, with a secret in every field."""
    return {
        "pilgrims": {
            "stamina": figure,
            "traits": [{"name": hush(f"{whose}trait"), "grade": 2}],
            "items": [{"name": hush(f"{whose}item"), "load": figure, "stowed": True}],
        },
        "fate": {
            "aspects": [hush(f"{whose}aspect")],
            "skills": {hush(f"{whose}skill"): figure},
            "stunts": [
                {
                    "name": hush(f"{whose}stunt"),
                    "text": hush(f"{whose}stunttext"),
                    "skills": [hush(f"{whose}tie")],
                }
            ],
            "gear": [{"name": hush(f"{whose}gear"), "weapon": figure, "armor": figure, "in_use": False}],
        },
    }[ruleset]


class Planter:
    """The ruleset's example, and a GM who keeps as many secrets in it as the rules allow."""

    def __init__(self, client, ruleset):
        self.table, self.ruleset = OverHttp(client, ruleset, real_dice=True), ruleset
        self.bots = Bots(self.table, mischief=0)
        self.player = self.bots.names[1]
        view = self.table.view(self.player)
        self.hero = next(one["id"] for one in view["characters"] if one["seat"] == view["seat"])
        self.foes = next(
            party for party in view["conflict"]["parties"] if self.hero not in party["characters"]
        )
        self.scenery = []
        self.ids = [one["id"] for one in self.table.view()["characters"] if one["visibility"] == "hidden"]

    def create(self, name, whose, **fields):
        notes = {"notes": hush(f"{whose}notes"), "gm_notes": hush(f"{whose}gmnotes")}
        return self.table.do("character.create", name=name, **sheet(self.ruleset, whose), **notes, **fields)[
            "id"
        ]

    def prepare(self, whose, character):
        opens = "initiator" in RULESETS[self.ruleset].commands["conflict.prepare"].model_fields
        return self.table.do(
            "conflict.prepare",
            objective=hush(f"{whose}objective"),
            parties=[{"name": hush(f"{whose}party"), "characters": [character]}],
            situation=hush(f"{whose}situation"),
            **({"initiator": character} if opens else {}),
        )["id"]

    def plant(self):
        do = self.table.do
        do("campaign.update", gm_notes=hush("campaignnotes"))
        do("character.update", character=self.hero, gm_notes=hush("herogmnotes"))
        veiled = self.create("Stranger", "veiled")
        do("conflict.add", character=veiled, party=self.foes["name"])
        hidden = self.create(hush("firstname"), "hidden", visibility="hidden", fate_points=2)
        self.pictures = [upload(self.table)]
        do("character.update", character=hidden, name=hush("name"), portrait=self.pictures[0])
        do("character.update", character=self.hero, portrait=upload(self.table))
        zone = do("zone.add", name="Cellar")["id"]
        do("token.move", characters=[hidden, veiled], zone=zone)
        do("character.adjust", character=hidden, fate_points=1, reason=hush("reason"))
        do("consequence.record", character=hidden, name=hush("consequence"), severity="mild")
        if self.ruleset == "fate":
            do("milestone.award", kind="major", characters=[veiled, hidden])
            do("milestone.raise", character=veiled, skill=hush("raised"))
            do("milestone.stunt", character=veiled, stunt={"name": hush("earned")})
            do("orders.set", character=veiled, defend_with=hush("veiledskill"))
        do("orders.set", character=hidden, let_stand=True)
        self.ids += [hidden, do("character.copy", character=hidden)["id"]]
        do("character.update", character=self.ids[-1], retired=True)
        self.ids.append(self.create(hush("spare"), "spare", visibility="hidden", claimable=True))
        self.ids.append(self.create(hush("undone"), "undone", visibility="hidden"))
        do("undo")
        self.ids += [self.prepare("kept", hidden), self.prepare("dropped", hidden)]
        do("conflict.discard", prepared=self.ids[-1])
        self.template = self.table.keep(hidden)
        do("template.update", template=self.template, name=hush("template"))
        plain = {"stamina": 3} if self.ruleset == "pilgrims" else {}
        do("template.add", name="Novice", sheet=plain | {"gm_notes": hush("templatenotes")}, offered=True)
        do("encounter.set", every=1)
        self.scenery = scenery.plant(self.table, self.ruleset, hush, hidden)
        duel = [{"name": hush("duellist"), "characters": [hidden]}, {"name": "Us", "characters": [self.hero]}]
        opening = {"initiator": hidden} if self.ruleset == "pilgrims" else {}
        self.scenery.append(do("conflict.prepare", objective=hush("duel"), parties=duel, **opening)["id"])
        confidant = self.bots.names[2]
        do("chat.say", text=f"/w {confidant} {hush('whisper')}")
        do("chat.say", text=hush("aside"), narration=True, to=self.table.seats[confidant])
        do("chat.say", confidant, text=f"/w gm {hush('answer')}")
        for by in ("GM", confidant):
            do("chat.say", by, text=f"/gmroll 2d6 {hush('roll')}")

    def reject_an_offer(self):
        foe = self.foes["characters"][0]
        self.table.do("concession.offer", self.player, character=self.hero, to=foe, terms="We yield.")
        self.table.do("concession.reject", character=foe)

    def note_the_ruling(self):
        table = self.table
        address = (
            f"/api/campaigns/{table.id}/rulings/{table.get('/rulings').json()['rulings'][0]['seq']}/note"
        )
        table.client.put(
            address, json={"note": hush("rulingnote")}, headers=table.headers()
        ).raise_for_status()

    def play_on(self):
        """A vote, a Round with its encounter check, the end, and all that comes between conflicts."""
        do = self.table.do
        self.reject_an_offer()
        do("vote.close", verdict="fair")
        do("concession.narrate", self.player, character=self.hero)
        self.note_the_ruling()
        while (conflict := self.table.view()["conflict"])["round"] < 2:
            do("turn.pass", character=conflict["turn"])
        do("conflict.end")
        do("session.start")
        if self.ruleset == "pilgrims":
            do("rest", characters=[self.hero, *self.ids[:-3]])
        else:
            self.race()
        return do("chat.say", text="That is the end.")["seq"]

    def race(self):
        """An exchange of a contest, against a veiled character."""
        runners = {"Us": self.hero, "Them": self.table.ids("Stranger")}
        parties = [{"name": name, "characters": [who]} for name, who in runners.items()]
        self.table.do("contest.start", objective="Get away", parties=parties)
        for who in runners.values():
            self.table.do("contest.roll", character=who, skill="Athletics")
        self.table.do("contest.end")

    def leaks(self, text, by, address=""):
        """An address's own words may be said back."""
        tokens = [token for name, token in self.table.tokens.items() if name != by]
        kept = [
            self.template,
            *self.ids,
            *self.scenery,
            *self.pictures,
            *tokens,
            self.table.invite,
            "Encounter check",
        ]
        text = PUSH_KEY.sub("", text)
        return [secret for secret in kept if secret in text and secret not in address] + PLANTED.findall(text)


@pytest.fixture(scope="module", params=VIEWS)
def planted(request, tmp_path_factory):
    """Every socket has been open from the start, for each kind of seat, and `pushed` has what they heard."""
    with (
        serving(f"sqlite:///{tmp_path_factory.mktemp('secrets')}/concede.db") as client,
        ExitStack() as stack,
    ):
        planter = Planter(client, request.param)
        table = planter.table
        sockets = {
            (by, address): stack.enter_context(client.websocket_connect(address, headers=table.headers(by)))
            for by in ("GM", planter.player, "Watcher")
            for road in roads.roads(client.app)
            if road.method == "WS"
            for address in roads.addresses(road, roads.signposts(table, by, WORDS))
        }
        planter.plant()
        seq = planter.play_on()
        planter.pushed = {key: roads.listen(socket, seq) for key, socket in sockets.items()}
        stack.close()
        yield planter


def journeys(planted, by):
    signposts = roads.signposts(planted.table, by, WORDS, planted.ids + planted.scenery)
    return roads.travel(planted.table, by, signposts)


def test_the_gm_gets_through_on_every_road_and_finds_the_secrets(planted):
    travelled = list(journeys(planted, "GM"))
    closed = {road.path for road, *_ in travelled} - {
        road.path for road, _, status, _ in travelled if status < 400
    }
    found = {secret for *_, text in travelled for secret in PLANTED.findall(PUSH_KEY.sub("", text))}
    owners = {"/owner", "/owner/{key}"}  # which no seat opens

    assert closed == owners, "Teach tests/roads.py the parameters of these routes, or they go unchecked."
    assert found >= {f"zq{field}" for field in ("campaignnotes", "veilednotes", "reason", "droppedobjective")}
    assert found >= {f"zq{field}" for field in ("scenedescription", "zone", "issuetext", "newoutcome")}


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_no_secret_is_on_any_road(planted, role):
    by = planted.player if role == "player" else "Watcher"

    for _, address, status, text in journeys(planted, by):
        assert (planted.leaks(text, by, address), status < 500) == ([], True), address


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_no_secret_is_in_the_reply_to_anything_that_is_sent(planted, role):
    by = planted.player if role == "player" else "Watcher"
    signposts = roads.signposts(planted.table, by, WORDS, planted.ids)
    statuses = defaultdict(set)

    for road, address, status, text in roads.deliver(
        planted.table, by, signposts, parcels(planted.table, by, signposts)
    ):
        assert (planted.leaks(text, by, address), status < 500) == ([], True), address
        statuses[road.path].add(status)

    unheard = {path for path, seen in statuses.items() if 422 in seen or seen == {404}}
    assert unheard == set(), "Give these routes a body in tests/parcels.py that they accept."


def test_no_secret_is_pushed_but_to_the_gms_own_page(planted):
    told = {(by, address) for (by, address), text in planted.pushed.items() if planted.leaks(text, by)}

    assert {by for by, _ in told} == {"GM"}
    assert not any("stream" in address for _, address in told)


def test_the_page_for_a_stream_keeps_the_secrets_of_the_gm_who_opens_it(planted):
    assert planted.leaks(planted.table.page("/stream").text, "GM") == []


def test_a_hidden_id_is_answered_as_an_unknown_one_on_every_road(planted):
    def answers(character):
        signposts = roads.signposts(planted.table, planted.player, WORDS)
        signposts |= {"character": [character], "piece": [f"free-{character}"], "at": [], None: [character]}
        travelled = roads.travel(planted.table, planted.player, signposts, methods=["GET"])
        return [(status, text.replace(character, "")) for _, at, status, text in travelled if character in at]

    assert answers(planted.ids[1]) == answers("x0123456789a") != []


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_hidden_id_is_answered_as_an_unknown_one_in_every_command(client, ruleset):
    planter = Planter(client, ruleset)
    planter.plant()
    samples = {"contested": True, "feet": 0, "action": "attack", "shares": {}}
    for type, command in RULESETS[ruleset].commands.items():
        needed = {
            name: samples.get(name, "x")
            for name, field in command.model_fields.items()
            if field.is_required()
        }
        own = {"character": planter.hero} if "character" in needed else {}
        for field in command.model_fields.keys() & {"character", "to", "target", "helps", "next", "holder"}:
            hidden, unknown = (
                planter.table.send(type, planter.player, **needed | own | {field: character})
                for character in (planter.ids[1], "x0123456789a")
            )
            assert (hidden.status_code, hidden.text) == (unknown.status_code, unknown.text), (type, field)


def what_is_seen(planter, folder, monkeypatch, commands, seats, moments):
    """Play on in a copy of the database, with the clock stopped, and take all that these seats are shown."""
    # The join form has a new random key each time that it is shown.
    monkeypatch.setattr("app.web.pages.joining.tokens", SimpleNamespace(new_secret=lambda: "key"))
    folder.mkdir()
    with closing(sqlite3.connect(folder.parent / "concede.db")) as original:
        original.execute("VACUUM INTO ?", [str(folder / "concede.db")])
    with serving(f"sqlite:///{folder}/concede.db") as client:
        table = copy(planter.table)
        table.client = client
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: 2_000_000_000.0)
            for by, command in commands:
                table.give(by, command)
        seen = {}
        for by in seats:
            signposts = roads.signposts(table, by, ["hush", "fair", "6"])
            signposts |= {
                "at": signposts["at"][-moments:],
                "character": signposts["character"][:1] + planter.ids,
            }
            signposts[None] = [one for one in signposts[None] if isinstance(one, int)]
            signposts["name"] = roads.dialogs(planter.ruleset)  # a new aspect's id is random
            seen |= {(by, address): text for _, address, _, text in roads.travel(table, by, signposts)}
        return seen


@pytest.fixture(params=VIEWS)
def two_ways(request, tmp_path, monkeypatch):
    """`differences` lists the roads on which the seats could tell two ways of playing on apart."""
    with serving(f"sqlite:///{tmp_path}/concede.db") as client:
        planter = Planter(client, request.param)

        def differences(one, other, seats, moments=2):
            first = what_is_seen(planter, tmp_path / "one", monkeypatch, one, seats, moments)
            second = what_is_seen(planter, tmp_path / "other", monkeypatch, other, seats, moments)
            return {
                (by, address)
                for by, address in first | second
                if first.get((by, address)) != second.get((by, address))
            }

        planter.differences = differences
        yield planter


def test_nobody_else_can_tell_one_open_ballot_from_another(two_ways):
    voter, other = two_ways.bots.names[1:3]
    two_ways.reject_an_offer()
    fair, unfair = ([(voter, {"type": "vote.cast", "verdict": verdict})] for verdict in ("fair", "unfair"))

    assert {by for by, _ in two_ways.differences(fair, unfair, ["GM", other, voter])} == {voter}


@pytest.mark.parametrize(
    ("two_ways", "ballots"),
    [("pilgrims", "anonymous"), ("fate", "anonymous"), ("pilgrims", "named")],
    indirect=["two_ways"],
)
def test_nobody_can_tell_who_cast_which_anonymous_ballot_whatever_the_gm_does_next(two_ways, ballots):
    voters = two_ways.bots.names[1:3]
    two_ways.table.do("campaign.update", settings={"ballots": ballots})
    two_ways.reject_an_offer()
    afterwards = [
        ("GM", {"type": "campaign.update", "settings": {"ballots": "named"}}),
        ("GM", {"type": "vote.close", "verdict": "fair"}),
        ("GM", {"type": "concession.narrate", "character": two_ways.hero}),
    ]
    one, other = (
        [(by, {"type": "vote.cast", "verdict": one}) for by, one in zip(voters, verdicts, strict=True)]
        + afterwards
        for verdicts in (("fair", "unfair"), ("unfair", "fair"))
    )

    told = two_ways.differences(one, other, ["GM", voters[0]], moments=8)
    assert {by for by, _ in told} == ({"GM", voters[0]} if ballots == "named" else set())


def test_only_their_player_and_the_gm_can_tell_one_standing_order_from_another(two_ways):
    player, other = two_ways.bots.names[1:3]
    given = {
        "fate": {"defend_with": "Will", "take_stress": True},
        "pilgrims": {"oppose": True, "join": False},
    }
    orders = {"type": "orders.set", "character": two_ways.hero}
    one, another = (
        [(player, orders | fields), ("GM", {"type": "orders.set", **general})]
        for fields, general in ((given[two_ways.ruleset], {}), ({}, {"let_stand": True}))
    )

    told = two_ways.differences(one, another, ["GM", player, other, "Watcher"])
    assert {by for by, _ in told} == {"GM", player}


def test_nobody_can_tell_who_called_a_pause(two_ways):
    callers = two_ways.bots.names[1:3]
    one, other = ([(by, {"type": "pause.call", "key": f"{by}'s key"})] for by in callers)

    assert two_ways.differences(one, other, ["GM", callers[0]]) == set()


def test_the_table_cannot_tell_one_veiled_sheet_or_encounter_check_from_another(two_ways):
    veiled = two_ways.create("Stranger", "veiled")
    two_ways.ids = [veiled]
    one, other = (
        [
            ("GM", {"type": "character.update", "character": veiled, **sheet(two_ways.ruleset, "a", figure)}),
            ("GM", {"type": "character.update", "character": veiled, "notes": notes}),
            ("GM", {"type": "encounter.set", "every": figure}),
        ]
        for figure, notes in ((5, "hush"), (6, "loud"))
    )

    assert {by for by, _ in two_ways.differences(one, other, ["GM", two_ways.player])} == {"GM"}


def test_the_table_cannot_tell_one_secret_difficulty_from_another(two_ways):
    table, hero = two_ways.table, two_ways.hero
    table.do(
        "call.roll", text="Look", secret=True, **{"skill": "Notice"} if two_ways.ruleset == "fate" else {}
    )
    task = table.view()["calls"][0]["tasks"][0]["id"]
    answer = {
        "type": "call.answer",
        "character": hero,
        "dice": [1] * (4 if two_ways.ruleset == "fate" else 2),
    }
    easy, hard = (
        [
            ("GM", {"type": "call.difficulty", "task": task, "difficulty": difficulty}),
            (two_ways.player, answer),
        ]
        for difficulty in (-9, 14)
    )

    assert {by for by, _ in two_ways.differences(easy, hard, ["GM", two_ways.player])} == {"GM"}


@pytest.mark.parametrize("two_ways", ["fate"], indirect=True)
def test_the_table_cannot_tell_one_veiled_mobs_boxes_from_anothers(two_ways):
    two_ways.ids = [two_ways.table.do("mob.add", kind="toughs")["id"]]
    update = {"type": "character.update", "character": two_ways.ids[0]}
    one, other = ([("GM", update | {"mob": {"count": 3, "boxes": n}, "mob_stress": n})] for n in (1, 2))

    assert {by for by, _ in two_ways.differences(one, other, ["GM", two_ways.player])} == {"GM"}


@pytest.mark.parametrize("two_ways", ["pilgrims"], indirect=True)  # Fate's dice fall as they are typed
def test_nobody_else_can_tell_real_dice_before_the_throw_even_with_the_roller_away(two_ways):
    roller, table = two_ways.player, two_ways.table
    table.do("roll.declare", roller, character=two_ways.hero, stakes="Past them", contested=True)
    table.do("roll.oppose", character=two_ways.foes["characters"][0], stakes="No")
    low, high = (
        [
            (roller, {"type": "roll.ready", "character": two_ways.hero, "dice": dice}),
            ("GM", {"type": "seat.update", "seat": table.seats[roller], "away": True}),
        ]
        for dice in ([1, 2], [6, 5])
    )

    assert {by for by, _ in two_ways.differences(low, high, ["GM", "Watcher", roller])} == {roller}
