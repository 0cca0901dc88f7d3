"""A seeded, careless GM and player. The commands that arrive are those meant, and nothing entered is lost."""

import json
from collections import Counter
from itertools import count
from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.thumbs import GAPS, Thumb
from tests.ferry import crossing
from tests.servers import Server

MOVES = 16
_CONTROLS = ":is(button:is([name=command], [hx-get^='offers/']):not([aria-disabled]), summary):visible"
_FIELDS = ":is(input:not([type=hidden], [type=number]), select, textarea):visible"
_ENTERED = """(form) => [...form.elements]
  .filter((field) => field.name && !["hidden", "submit"].includes(field.type))
  .filter((field) => field.checked || !["checkbox", "radio"].includes(field.type))
  .filter((field) => !field.closest("details:not([open]) > [data-fold]")) // fetched again when opened
  .map((field) => [field.name, field.value])"""


class Careless(Thumb):
    def __init__(self, page, campaign, chance):
        super().__init__(page, campaign)
        self.chance = chance
        self.meant, self.said = [], []
        self._words = (f"words {chance.getrandbits(20)} {number}" for number in count())
        page.on("dialog", lambda question: question.accept())

    def play(self):
        """One move: whatever is on offer, mostly what play is waiting for."""
        page = self.page
        for where in (
            "#dialog[open] form",
            self.chance.choice(["#controls .urgent"] * 4 + [".stage"]),
            ".stage",
        ):
            if controls := page.locator(where).locator(_CONTROLS).all():
                break
        control = self.chance.choice(controls)
        command = control.get_attribute("value")
        if command is None:
            self.open(control)
            return
        form_id = control.evaluate("button => button.form.getAttribute('id')")
        form = page.locator(f"[id='{form_id}']")
        entered = self.fill(form)
        self.fidget(form)
        assert form.evaluate(_ENTERED) == entered
        button = page.locator(f"button[value={json.dumps(command, ensure_ascii=False)}]:visible")
        if own := [one for one in button.all() if one.evaluate("b => b.form.getAttribute('id')") == form_id]:
            self.press(own[0], json.loads(command), dict(entered))

    def open(self, control):
        fold = control.evaluate_handle("control => control.tagName === 'SUMMARY' && control.parentNode")
        was_open = fold.evaluate("fold => fold.open")
        self.double_tap(control, self.chance.choice(GAPS))
        if was_open is None:
            expect(self.page.locator("#dialog")).to_be_visible()
        else:
            assert fold.evaluate("fold => fold.open") is not was_open
        if self.page.locator("#dialog[open]:not(:has(form))").count():
            self.page.keyboard.press("Escape")

    def fill(self, form):
        for field in form.locator("input:is([type=checkbox], [type=radio]):visible").element_handles():
            if self.chance.random() < 0.3 and field.is_visible():
                field.evaluate("box => box.click()")
        for field in form.locator(_FIELDS).element_handles():
            kind, name = field.evaluate("field => [field.type, field.name]")
            if kind in ("text", "textarea"):
                field.fill(next(self._words))
            elif kind == "select-one" and not name.startswith("dice"):
                field.select_option(index=self.chance.randrange(field.evaluate("menu => menu.length")))
        return form.evaluate(_ENTERED)

    def fidget(self, form):
        page, habit = self.page, self.chance.choice(["reload", "escape", "enter", "others", "chat"])
        in_dialog = page.locator("#dialog[open]").count()
        field = form.locator("input[type=text]:visible").first
        if habit == "reload":
            page.reload()
            form.wait_for(state="attached")
        elif habit == "escape" and not in_dialog:
            page.keyboard.press("Escape")
            page.keyboard.press("Escape")
        elif habit == "enter" and field.count() and self._must_choose(form):
            field.press("Enter")
            page.keyboard.press("Enter")
        elif habit == "chat" and not in_dialog:
            self.chat()
        else:
            someone = self.chance.choice(self.campaign.view()["characters"])
            self.campaign.do("character.adjust", character=someone["id"], fate_points=1)
        self.settle()

    def chat(self):
        """A whisper, and a line aloud before the whisper is answered."""
        page, lines = self.page, [self.chance.choice(["wait", "no"]) for _ in range(2)]
        on_phone = page.locator(".tabs").is_visible()
        if on_phone:
            self.tap(page.locator("button[data-show=log]"))
        self.line.faults.append("held")
        for line in (f"/w gm {lines[0]}", lines[1]):
            page.locator("#chat").press_sequentially(line)
            page.keyboard.press("Enter")
            self.meant.append(({"type": "chat.say"}, {"text": line}))
        self.said += lines
        self.line.wait_until_held()
        self.line.release()
        expect(page.locator(".unsent")).to_have_count(0)
        if on_phone:
            self.tap(page.locator(".tabs button[data-show=table]"))

    def press(self, button, command, entered):
        entered.pop(button.get_attribute("data-omit"), None)
        repeats, gap = button.get_attribute("data-repeats") is not None, self.chance.choice(GAPS)
        fault = self.chance.choice([None, "slow", "held", "lost", "502", "reload"])
        self.line.faults += ["held" if fault == "reload" else fault] if fault else []
        self.meant.append((command, entered))
        self.tap(button)
        if fault in ("slow", "held", "reload"):
            self.line.wait_until_held()
        else:
            self.settle()
        if not repeats:
            self.again(gap)
        if fault == "reload":
            self.line.forget_held()
            with self.page.expect_response(lambda reply: "/commands?" in reply.url):
                self.page.reload()
        self.line.release()
        self.settle()
        if self.page.locator("#dialog[open]").count():
            self.page.keyboard.press("Escape")

    def check(self):
        assert self.line.commands == [command for command, _ in self.meant]
        for move, (_, entered) in zip(self.line.moves.values(), self.meant, strict=True):
            assert entered.items() <= move.items()

    @staticmethod
    def _must_choose(form):
        return (
            form.locator("button[name=command]:visible").count() > 1
            and not form.locator("[data-enter]").count()
        )


def chase(http):
    ferry = crossing(http)
    parties = ferry.view()["conflict"]["parties"]
    ferry.do("conflict.end")
    for name in ("Mara", "Captain Rusk"):  # or one exchange's invokes would use up the moves
        ferry.do("character.update", character=name, fate_points=0)
    ferry.do("contest.start", objective="Reach the wheelhouse", parties=parties, victories=2)
    return ferry


def mobbed(http):
    ferry = crossing(http)
    ferry.do("mob.split", character=ferry.do("mob.add", kind="guards", count=6)["id"])
    return ferry


@pytest.mark.parametrize(
    ("begin", "player", "seed"),
    [(blockade, "Donna", 1), (crossing, "Mara", 2), (chase, "Mara", 3), (mobbed, "Mara", 4)],
)
def test_what_arrives_is_what_was_meant(sit, tmp_path, begin, player, seed):
    chance = Random(seed)
    with (
        Server(f"sqlite:///{tmp_path}/concede.db", seed=seed) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        campaign = begin(http)
        for name in campaign.seats.keys() - {"GM", player}:
            campaign.do("seat.update", seat=campaign.seats[name], away=True)
        users = {
            campaign.seats[name]: Careless(sit(campaign, name, url=server.url), campaign, chance)
            for name in ("GM", player)
        }
        campaign.do("countdown.add", name="Dusk", boxes=20, each_round=True)
        campaign.do("world.add", kind="handout", name="A toll board", text="Pilgrims pay double.")
        campaign.do("scene.prepare", name="The inn", zones=[{"name": "Yard"}])
        campaign.do("call.roll", characters=campaign.ids([player]), text="Keep your feet", difficulty=1)
        began = campaign.view()["seq"]
        gm = users[campaign.seats["GM"]]

        while sum(len(user.meant) - len(user.said) for user in users.values()) < MOVES:
            waiting = campaign.view()["waiting"]
            user = users[chance.choice(waiting)["seat"]] if waiting else gm
            user.settle()
            user.play()
            user.check()

        stored = [one for one in campaign.get("/export").json()["commands"] if one["seq"] > began]
        arrived = Counter(
            one["type"] for one in stored if one["type"] not in ("chat.say", "character.adjust")
        )
        taken = Counter(type for user in users.values() for type in user.line.accepted if type != "chat.say")
        assert arrived == taken
        assert len(arrived) > 4
        lines = [event["data"].get("text") for one in stored for event in one["events"]]
        assert Counter(line for line in lines if line in ("wait", "no")) == Counter(
            line for user in users.values() for line in user.said
        )
