"""Every screen, for the layout check.

A tour plays through the API, and yields a name and a page wherever there is something new to see. To have
a new screen checked, yield it from the tour that passes nearest, or add a tour to TOURS.
"""

import json
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.api import Campaign
from tests.archive import seqs
from tests.browser.deadlines_tour import against_the_clock
from tests.browser.faces_tour import faces_and_mobs
from tests.browser.forecast_tour import forecasts
from tests.browser.growth_tour import growth
from tests.browser.hands import catch_up, close_dialog, control, from_menu, open_dialog
from tests.browser.house_rules_tour import under_house_rules
from tests.browser.layout import resize
from tests.browser.making_tour import making
from tests.browser.orders_tour import standing_orders
from tests.browser.owner_tour import owners_pages
from tests.browser.recovery_tour import recovery
from tests.browser.seats_tour import seat_requests
from tests.browser.since_tour import coming_back
from tests.campaign_files import exported
from tests.chromium import button
from tests.ferry import dice
from tests.pictures import upload


@dataclass
class Words:
    campaign: str
    heroes: tuple[str, str]
    foe: str
    secret: str
    parties: tuple[str, str]
    things: tuple[str, str]
    objective: str
    prose: str


SHORT = Words(
    campaign="The Road",
    heroes=("Donna", "El"),
    foe="Follower",
    secret="Warden",
    parties=("Pilgrims", "Followers"),
    things=("Brawling", "Rope"),
    objective="Get past the blockade",
    prose="Force a way past",
)
LONG = Words(
    campaign="The Long Road to Shallowford and Back Again",
    heroes=("Donna Maria Esperanza de la Cruz y Montoya", "Wolfeschlegelsteinhausenbergerdorffwelchevor"),
    foe="Sworn Follower of the Green Prince of Thorns",
    secret="TheWardenWhoWaitsBeneathTheOldMillWheel",
    parties=("The Pilgrims of the Shallowford Road", "Followersofthegreenprinceofthorns"),
    things=("Brawling in taverns and on narrow bridges", "Hempenropeknottedeverythirdfootormore"),
    objective="Get the cart and the mule past the blockade before the bell rings for the night watch",
    prose="Force a way past the barricade with the cart held out in front, keeping the mule between us "
    "and the archers, and reach the far bank before anyone can ring the bell for the night watch",
)


class Table:
    """Two players, a spectator, and the GM's two foes and one hidden character."""

    def __init__(self, http, new_page, ruleset, words):
        self.new_page, self.words, self.fate = new_page, words, ruleset == "fate"
        self.campaign = Campaign(http, ruleset, words.campaign, real_dice=True)
        self.do, self.path = self.campaign.do, f"/c/{self.campaign.id}"
        self.hero, self.friend = words.heroes
        self.foe, self.other_foe = f"{words.foe} 1", f"{words.foe} 2"
        for name in words.heroes:
            self.campaign.join(name)
        self.campaign.join("Wes", "spectator")

    def page(self, path):
        page = self.new_page(reduced_motion="reduce")
        page.goto(path)
        return page

    def sit(self, name):
        page = self.page(f"/seat/{self.campaign.tokens[name]}")
        button(page, "seat on this device").click()
        page.wait_for_selector("#sync", state="attached")
        return page

    def play(self, type, character, **fields):
        return self.do(
            type, character if character in self.words.heroes else "GM", character=character, **fields
        )

    def make_characters(self):
        skill, item = self.words.things
        sheet = {
            "stamina": 12,
            "traits": [{"name": skill, "grade": 1}],
            "items": [{"name": item, "grade": 0, "load": 1}, {"name": "Knife", "load": 1, "stowed": True}],
        }
        if self.fate:
            sheet = {
                "aspects": [skill, item],
                "skills": {"Fight": 3, "Physique": 3, "Will": 3, "Athletics": 1},
                "stunts": [{"name": item, "text": self.words.prose, "bonus": 2, "skills": ["Fight"]}],
                "gear": [{"name": item, "weapon": 1, "armor": 1, "harm": "mental"}],
            }
        for name in self.words.heroes:
            self.do("character.create", name, name=name, notes=self.words.prose, **sheet)
        for name in (self.foe, self.other_foe):
            self.do("character.create", name=name, **sheet)
        self.do("character.create", name=self.words.secret, visibility="hidden", **sheet)

    def conflict(self, command="conflict.start"):
        sides = (list(self.words.heroes), [self.foe, self.other_foe])
        parties = [
            {"name": name, "characters": self.campaign.ids(side)}
            for name, side in zip(self.words.parties, sides, strict=True)
        ]
        opening = {"kind": "physical"} if self.fate else {"initiator": self.hero}
        self.do(command, objective=self.words.objective, parties=parties, **opening)

    def roll(self):
        """A roll that hurts the hero. Yields the name of each state on the way."""
        prose, thing = self.words.prose, self.words.things[0]
        if self.fate:
            while (turn := self.campaign.view()["conflict"]["turn"]) != self.campaign.ids(self.foe):
                self.do("turn.pass", character=turn)
            yield "gms-turn"
            attack = {"action": "attack", "skill": "Fight", "target": self.hero, "text": prose}
            self.play("roll.declare", self.foe, dice=dice(3), **attack)
            yield "defending"
            self.play("roll.oppose", self.hero, skill="Fight", dice=dice(-1))
            yield "invoking"
            for name in (self.hero, self.foe):
                self.play("roll.ready", name)
        else:
            self.play("roll.declare", self.hero, stakes=prose, contested=True, violent=True)
            yield "opposing"
            self.play("roll.oppose", self.foe, stakes=prose, allies=[self.other_foe])
            self.play("roll.justify", self.hero, label=thing, modifier=1)
            yield "justifying"
            self.play("roll.ready", self.hero, dice=[1, 2])
            self.play("roll.ready", self.foe, dice=[6, 6])
        yield "harm"
        wound = {"name": thing, "severity": "moderate"}
        self.play("harm.take", self.hero, consequences=[wound])

    def concession(self):
        self.play("concession.offer", self.hero, to=self.foe, terms=self.words.prose)
        yield "offer"
        self.play("concession.modify", self.foe, terms=self.words.prose)
        yield "modification"
        self.play("modification.reject", self.hero)
        yield "ballot"
        self.do("vote.cast", self.hero, verdict="unfair")
        self.do("vote.cast", self.friend, verdict="fair")
        self.do("vote.close")
        yield "level-vote"
        self.do("vote.close", verdict="fair")
        yield "story"
        self.play("concession.narrate", self.hero, text=self.words.prose)

    def end(self):
        self.do("conflict.end", winner=self.words.parties[1])


def unfold_all(page, within="body"):
    """Folds that share a name would close one another."""
    page.locator(f"{within} details").evaluate_all(
        "folds => folds.forEach((fold) => { fold.removeAttribute('name'); fold.open = true })"
    )


def dialog(name, page):
    unfold_all(page, "dialog[open]")
    yield name, page
    close_dialog(page)


def ways_in(table):
    page = table.page("/")
    yield "home", page
    for name, path in {
        "missing": "/no-such-page",
        "import-campaign": "/import",
        "start": "/start",
        "join": f"/join/{table.campaign.invite}",
        "seat": f"/seat/{table.campaign.tokens[table.friend]}",
    }.items():
        page.goto(path)
        yield name, page
    button(page, "seat on this device").click()
    page.wait_for_selector("#sync", state="attached")
    yield "player-without-a-character", page
    page.goto(f"{table.path}/archive")
    yield "empty-archive", page
    page.goto(f"{table.path}/forget")
    yield "forget", page
    page.goto("/")
    yield "home-with-a-campaign", page
    file = {"name": "road.json", "mimeType": "application/json", "buffer": exported(table.campaign)}
    page.get_by_label("Campaign file").set_input_files(file)
    button(page, "Import the campaign").click()
    expect(page.get_by_role("link", name="Go to the table")).to_be_visible()
    yield "imported-links", page


def example(table):
    page = table.page("/")
    button(page, "Try the Fate" if table.fate else "Try the example").click()
    page.wait_for_url("**/together*")
    yield "example", page


def preparing(table):
    gm = table.sit("GM")
    yield "gm-new-table", gm
    table.make_characters()
    table.conflict("conflict.prepare")
    player = table.sit(table.hero)
    catch_up(table.campaign, gm, player)
    yield "gm-between-conflicts", gm
    unfold_all(player, "#controls")
    yield "player-between-conflicts", player
    for tab in ("Log", "Sheet"):
        resize(player, "phone")
        player.locator(".tabs").get_by_role("button", name=tab).click()
        yield f"player-{tab.lower()}", player
    open_dialog(player, "Edit the sheet")
    yield from dialog("player-editor", player)

    for item in (
        "Prepare a conflict",
        "GM notes",
        "Campaign settings",
        "Invite",
        "People",
        "Discord",
        "Move to",
    ):
        from_menu(gm, item)
        yield from dialog(item.lower().replace(" ", "-"), gm)
    if table.fate:
        from_menu(gm, "Campaign settings")
        control(gm, "Edit the skills").click()
        expect(button(gm, "Save the lists")).to_be_visible()
        gm.get_by_text("Roles: order").click()
        yield from dialog("lists", gm)
    from_menu(gm, "Campaign settings")
    control(gm, "Load house rules").click()
    rules = gm.request.get(f"/api/campaigns/{table.campaign.id}/house-rules").json()
    rules["settings"] |= {"preset": "accelerated"} if table.fate else {"harm": "shared"}
    rules["lists"] |= {"tracks": []} if table.fate else {}
    gm.get_by_label("House-rules file").set_input_files(
        {"name": "rules.json", "mimeType": "application/json", "buffer": json.dumps(rules).encode()}
    )
    expect(button(gm, "Use these house rules")).to_be_visible()
    yield from dialog("house-rules-preview", gm)
    open_dialog(gm, table.words.secret)
    yield from dialog("card", gm)
    open_dialog(gm, "New character")
    yield from dialog("gm-editor", gm)
    button(gm, "Menu").click()
    yield "menu", gm
    button(gm, "Keyboard shortcuts").click()
    yield "shortcuts", gm

    gm.goto(f"{table.path}/characters/import")
    yield "import-characters", gm
    heading, good = ("Refresh\tAspects", 3) if table.fate else ("Stamina\tTraits", 7)
    rows = [
        f"Name\t{heading}",
        f"{table.words.foe}\t{good}\t{table.words.things[1]}",
        f"{table.friend}\tmany\t",
    ]
    gm.get_by_label("Or paste the cells").fill("\n".join(rows))
    button(gm, "Show the preview").click()
    expect(gm.get_by_label("All played by")).to_be_visible()
    yield "import-preview", gm
    gm.goto(f"{table.path}/delete")
    yield "delete", gm


def conflict(table):
    table.make_characters()
    table.conflict()
    table.do("effect.add", name=table.words.things[1], rounds=3, character=table.friend, modifier=-1)
    if table.fate:
        for name in table.words.things:
            table.do("zone.add", name=name)
            table.do("aspect.add", name=name, free_invokes=1)
    gm, player, watcher, stream = (table.sit(name) for name in ("GM", table.hero, "Wes", "GM"))
    stream.goto(f"{table.path}/stream")
    seats = {"gm": gm, "player": player, "spectator": watcher, "stream": stream}

    def everyone(state):
        catch_up(table.campaign, *seats.values())
        for seat, page in seats.items():
            yield f"{state}-{seat}", page

    yield from everyone("turn")
    unfold_all(player, "#controls")
    yield "turn-unfolded", player
    player.locator(".term:visible").first.click()
    expect(player.get_by_role("dialog")).to_be_visible()
    yield "definition", player
    player.keyboard.press("Escape")
    open_dialog(player, "Offer a concession")
    yield from dialog("offering", player)
    open_dialog(gm, "Effects, ")
    yield from dialog("conflict-tools", gm)
    if table.fate:
        open_dialog(gm, "New aspect")
        yield from dialog("scene-tools", gm)
    for state in table.roll():
        yield from everyone(state)
    for state in table.concession():
        yield from everyone(state)
        if state == "ballot":
            open_dialog(player, "Similar earlier rulings")
            yield from dialog("similar-rulings", player)
    table.end()
    yield from everyone("victory")
    table.do("session.start")
    player.reload()
    expect(player.locator("#last-time")).to_be_visible()
    yield "last-time", player


def board(table):
    words, campaign = table.words, table.campaign
    table.make_characters()
    table.do("scene.start", name=words.objective, description=words.prose)
    table.do("board.sketch", text=f"{words.things[0]} - {words.things[1]} - Ford, Ford - Ridge")
    first, second, *_ = (zone["id"] for zone in campaign.view()["scene"]["zones"])
    table.do("token.move", characters=campaign.ids([table.hero, table.foe, words.secret]), zone=first)
    table.do("token.move", characters=campaign.ids([table.friend]), zone=second)
    if table.fate:
        table.do("aspect.add", name=words.things[0], zone=second, free_invokes=1)
    table.conflict()
    gm, player = table.sit("GM"), table.sit(table.hero)
    yield "board-gm", gm
    yield "board-glance", player
    resize(player, "phone")
    button(player, "Open the board").click()
    yield "board-open", player
    resize(gm, "laptop")
    open_dialog(gm, "Board")
    yield from dialog("board-tools", gm)
    resize(gm, "laptop")
    open_dialog(gm, "Ridge")
    yield from dialog("zone-tools", gm)
    if table.fate:
        resize(gm, "laptop")
        gm.locator(".zone .aspect button").click()
        expect(gm.locator("#dialog-title")).to_be_visible()
        yield from dialog("aspect-tools", gm)
    gm.goto(f"{table.path}/stream")
    yield "board-stream", gm


def absent_players(table):
    table.make_characters()
    table.conflict()
    gm = table.sit("GM")
    if table.fate:
        hero = table.campaign.character(table.hero)
        table.do("compel.offer", target=table.hero, aspect=hero["aspects"][0]["id"], text=table.words.prose)
    catch_up(table.campaign, gm)
    yield "player-offline", gm
    control(gm, "Act for").click()
    expect(gm.locator("#acting .prompt").first).to_be_visible()
    yield "acting-for", gm
    for state in table.concession():
        if state == "ballot":
            catch_up(table.campaign, gm)
            yield "voters-offline", gm


def calls(table):
    table.make_characters()
    gm, player = table.sit("GM"), table.sit(table.hero)
    open_dialog(gm, "Call a roll")
    unfold_all(gm, "dialog[open]")
    yield "calling", gm
    open_dialog(gm, "Several tasks")
    yield from dialog("setting-a-challenge", gm)
    task = {"text": table.words.prose, "difficulty": 3} | ({"skill": "Physique"} if table.fate else {})
    table.do("call.challenge", title=table.words.objective, tasks=[task, task | {"secret": True}])
    catch_up(table.campaign, gm, player)
    yield "called-player", player
    table.play("call.answer", table.hero, dice=dice(-2) if table.fate else [1, 2])
    catch_up(table.campaign, gm, player)
    yield "answered-player", player
    unfold_all(gm, ".call")
    expect(gm.locator(".call").get_by_role("button", name="Excuse").first).to_be_visible()
    yield "answers-gm", gm
    table.conflict()
    catch_up(table.campaign, gm)
    open_dialog(gm, "Reorder")
    yield from dialog("reordering", gm)


def contests(table):
    if not table.fate:
        return
    table.make_characters()
    gm, player = table.sit("GM"), table.sit(table.hero)
    open_dialog(gm, "Contest")
    yield from dialog("setting-up-a-contest", gm)
    sides = ([table.hero], [table.friend], [table.foe, table.other_foe])
    names = (table.hero, *table.words.parties)
    parties = [
        {"name": name, "characters": table.campaign.ids(side)}
        for name, side in zip(names, sides, strict=True)
    ]
    table.do("contest.start", objective=table.words.objective, parties=parties, victories=5)
    for side in sides:
        table.play("contest.roll", side[0], skill="Athletics", dice=dice(1))
    catch_up(table.campaign, gm, player)
    yield "contest-invoking", player
    for side in sides:
        table.play("roll.ready", side[0])
    catch_up(table.campaign, gm, player)
    yield "contest-player", player
    unfold_all(gm, ".race")
    expect(button(gm, "End with no winner")).to_be_visible()
    yield "contest-twist-gm", gm
    table.do("contest.escalate")
    table.play("roll.spread", table.hero, skill="Fight", dice=dice(2))
    table.play("roll.ready", table.hero)
    catch_up(table.campaign, gm, player)
    yield "splitting", player
    table.play("roll.split", table.hero, shares=dict(zip(table.campaign.ids(sides[2]), (4, 3), strict=True)))
    catch_up(table.campaign, gm)
    yield "several-defenses", gm


def archive(table):
    table.make_characters()
    table.do("session.start", title=table.words.campaign)
    table.conflict()
    for _ in (*table.roll(), *table.concession()):
        pass
    table.end()
    said = table.do("chat.say", table.friend, text=table.words.prose)["seq"]
    (started,), (offered,) = (
        seqs(table.campaign, "conflict.started"),
        seqs(table.campaign, "concession.offered"),
    )
    gm = table.sit("GM")
    for name, path in {
        "archive": "",
        "conflicts": "/conflicts",
        "recap": f"/conflicts/{started}",
        "replay": f"/replay/{offered}",
        "rulings": "/rulings",
        "ledger": "/ledger",
        "dice": "/dice",
        "characters": "/characters",
        "character": f"/characters/{table.campaign.ids(table.hero)}",
        "chronicle": "/chronicle",
        "search": "/search?q=past",
    }.items():
        gm.goto(f"{table.path}/archive{path}")
        unfold_all(gm)
        yield name, gm
    button(gm, "Export").click()
    yield "export-menu", gm
    gm.goto(f"{table.path}/blank/{said}")
    yield "blank", gm


def scenes(table):
    table.make_characters()
    words, do = table.words, table.campaign.do
    hero, secret = table.campaign.ids([table.hero, words.secret])
    picture, aspects = (
        upload(table.campaign),
        [{"name": words.things[0], "hidden": True}] if table.fate else [],
    )
    countdown = {"name": words.things[1], "boxes": 12, "outcome": words.prose}
    plan = {
        "description": words.prose,
        "picture": picture,
        "zones": [{"name": words.things[0], "characters": [hero]}, {"name": words.things[1]}],
        "aspects": aspects,
        "countdowns": [countdown],
    }
    first = do("scene.prepare", name=words.campaign, **plan)["id"]
    parties = [
        {"name": words.parties[0], "characters": [hero]},
        {"name": words.parties[1], "characters": [secret]},
    ]
    conflict = {
        "objective": words.objective,
        "parties": parties,
        **({} if table.fate else {"initiator": hero}),
    }
    do("scene.prepare", name=words.foe, conflict=conflict, **plan)
    do("scene.begin", prepared=first)
    for kind in ("issue", "face", "handout"):
        fields = {"text": words.prose, "picture": picture, "aspects": aspects, "hidden": kind == "face"}
        do("world.add", kind=kind, name=words.things[0], **fields)
    gm, player = table.sit("GM"), table.sit(table.hero)
    yield "gm-scene", gm
    yield "player-handout", player
    from_menu(gm, "Prepare scenes")
    control(gm, "Edit ").click()
    expect(button(gm, "Save the scene")).to_be_visible()
    yield from dialog("prep", gm)
    from_menu(gm, "The world")
    yield "world", gm
    control(gm, "New face").click()
    expect(button(gm, "Keep it hidden")).to_be_visible()
    yield from dialog("world-editor", gm)
    open_dialog(gm, "Edit the scene")
    yield from dialog("scene-editor", gm)
    gm.locator("#countdowns .name").click()
    expect(button(gm, "Remove it")).to_be_visible()
    yield from dialog("countdown", gm)
    gm.goto(f"{table.path}/archive")
    yield "archive-of-scenes", gm


def talk(table):
    table.make_characters()
    table.conflict()
    gm, player, stream = (table.sit(name) for name in ("GM", table.hero, "GM"))
    stream.goto(f"{table.path}/stream")
    prose = table.words.prose
    table.do("chat.say", text=f"{prose}\n*Listen.*", narration=True)
    table.do("chat.say", text=prose, character=table.foe)
    table.do("chat.say", table.hero, text="/gmroll 4dF+1")
    resize(player, "phone")
    table.do("chat.say", text=prose, character=table.foe, to=table.campaign.seats[table.hero])
    table.do("pause.call", "Wes")
    catch_up(table.campaign, gm, player, stream)
    yield "whispered-to", player
    yield "paused-stream", stream
    resize(player, "phone")
    player.locator(".tabs button[data-show=log]").click()
    button(player, "Reply").click()
    player.locator("#chat").fill(f"{prose}\n{prose}")
    yield "replying", player
    open_dialog(gm, "Speak as someone")
    yield "voices", gm
    control(gm, table.foe).click()
    yield "paused-gm", gm


TOURS = [
    against_the_clock,
    ways_in,
    seat_requests,
    example,
    preparing,
    scenes,
    conflict,
    board,
    absent_players,
    calls,
    contests,
    archive,
    talk,
    faces_and_mobs,
    forecasts,
    making,
    under_house_rules,
    growth,
    recovery,
    coming_back,
    standing_orders,
    owners_pages,
]
