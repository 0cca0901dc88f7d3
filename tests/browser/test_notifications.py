"""Being told of a move: the menu's switch, the chime, and the service worker."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect

from tests import servers
from tests.api import blockade
from tests.browser.hands import catch_up, control, from_menu, inspect, log, press
from tests.browser.pockets import TOLD, Pocket, chimes, look_away, look_back, switch
from tests.browser.test_budgets import at_most, counting
from tests.chromium import LAPTOP, button
from tests.push_service import PushService, encoded

CAMPAIGN = "The Road to Shallowford"


@pytest.fixture
def pocket(new_page, push_service, server):
    return Pocket(new_page, push_service, server.url)


def pass_to_frank(campaign):
    for _ in range(2):  # the opening Turn, and the first of Round 1
        campaign.do("turn.pass", character="Donna")


def call_a_vote(campaign):
    terms = "We turn back, and leave the cart and the mule. " * 12
    campaign.do("concession.offer", by="Donna", character="Donna", to="Follower 1", terms=terms)
    campaign.do("concession.reject", character="Follower 1")


def whisper(campaign, to):
    campaign.do("chat.say", text="You know the seal.", to=campaign.seats[to])


def is_subscribed(page, campaign):
    return page.request.get(f"/api/campaigns/{campaign.id}/push").json()["subscribed"]


def test_from_a_notification_to_the_ballot_cast_with_the_table_closed(pocket, http):
    campaign = blockade(http)
    page = pocket.sit(campaign, "Frank")
    switch(page)
    page.close()

    call_a_vote(campaign)
    pocket.receive("Your ballot")
    assert pocket.shown() == [("Your ballot", CAMPAIGN)]
    did, address = pocket.tap()
    page = counting(pocket.open(address))
    page.wait_for_load_state("networkidle")

    assert (did, pocket.shown()) == ("open", [])
    expect(control(page, "Fair")).to_be_in_viewport(ratio=1)
    with at_most(1, page):  # the notification was the other
        press(page, "Fair")
    expect(page.locator("#concession")).to_contain_text("Voted: Frank")


def test_a_tap_brings_an_open_table_to_the_move_or_the_whisper_and_nobody_is_told_twice(pocket, http):
    campaign = blockade(http)
    page = pocket.sit(campaign, "Frank")
    switch(page)
    button(page, "Log", exact=True).click()
    from_menu(page, "People")
    look_away(page)
    catch_up(campaign, page)

    call_a_vote(campaign)
    pocket.receive("Your ballot")
    expect(page).to_have_title(f"▶ Your ballot · {CAMPAIGN} · Concede")
    assert len(pocket.shown()) == 1
    assert pocket.tap() == ("focus", page.url)
    expect(page.locator("#dialog")).to_be_hidden()
    expect(control(page, "Fair")).to_be_in_viewport(ratio=1)

    whisper(campaign, "Frank")
    pocket.receive("A whisper for you")
    pocket.tap()
    expect(log(page).get_by_text("You know the seal.")).to_be_in_viewport()
    assert chimes(page) == 1  # the switch's own


def test_a_phone_that_wakes_at_a_tap_catches_up_to_the_ballot_and_does_not_chime_for_it(pocket, http):
    campaign, sockets = blockade(http), []
    pocket.context.route_web_socket("**/ws?*", lambda socket: sockets.append(socket.connect_to_server()))
    page = pocket.sit(campaign, "Frank")
    switch(page)
    look_away(page)
    catch_up(campaign, page)
    sockets[-1].on_message(lambda news: None)
    page.evaluate(
        "window.Awake = WebSocket; WebSocket = class { static CLOSED = 3; readyState = 3; close() {} }; null"
    )

    call_a_vote(campaign)
    pocket.receive("Your ballot")
    pocket.tap()
    expect(control(page, "Fair")).to_have_count(0)
    page.evaluate("void (WebSocket = Awake)")
    look_back(page)

    expect(control(page, "Fair")).to_be_in_viewport(ratio=1)
    assert chimes(page) == 1  # the switch's own


def test_a_tap_finds_its_own_seat_in_a_browser_with_two(pocket, http):
    campaign = blockade(http)
    first = pocket.sit(campaign, "El")
    second = pocket.sit(campaign, "Frank")
    switch(second)
    second.close()

    pass_to_frank(campaign)
    pocket.receive("Your Turn")
    pocket.tap()

    expect(first.get_by_role("heading", name="Your Turn")).to_be_in_viewport()


def test_looking_at_a_table_clears_its_notifications_and_no_others(pocket, http):
    campaigns = [blockade(http), blockade(http)]
    pages = [pocket.sit(campaign, "Frank") for campaign in campaigns]
    for page in pages:
        switch(page)
        look_away(page)
    pass_to_frank(campaigns[0])
    whisper(campaigns[1], "Frank")
    pocket.receive("Your Turn")
    pocket.receive("A whisper for you")

    look_back(pages[0])

    pocket.until(lambda: pocket.shown() == [("A whisper for you", CAMPAIGN)])


def test_a_push_that_cannot_be_read_is_still_shown(pocket, http):
    pocket.sit(blockade(http), "Frank")

    pocket.deliver("Not JSON")

    pocket.until(lambda: pocket.shown() == [("Concede", "")])
    assert pocket.tap() == ("open", f"{pocket.url}/start#table")


@pytest.mark.parametrize("change", ["by the browser", "lost", "new server key", "dead"])
def test_every_campaign_hears_of_a_new_subscription(pocket, http, change):
    one, other = blockade(http), blockade(http)
    for campaign in (other, one):
        page = pocket.sit(campaign, "Frank")
        switch(page)
        page.close()
    old = pocket.device

    if change == "by the browser":
        pocket.change_subscription()
    else:
        if change == "lost":
            pocket.device = None
        elif change == "new server key":
            pocket.key = encoded(bytes(65))
        else:
            old.replies.append((410, {}))
            whisper(one, "Frank")
            pocket.until(lambda: not is_subscribed(pocket.context, one))
        resent = lambda reply: reply.request.method == "PUT" and other.id in reply.url  # noqa: E731
        with pocket.context.expect_event("response", resent):
            page = pocket.open(f"/c/{one.id}")
        page.close()

    assert pocket.device is not old
    for campaign in (one, other):
        pass_to_frank(campaign)
    pocket.until(lambda: pocket.device.titles == ["Your Turn"] * 2)


def test_switching_off_stops_one_campaign_even_if_the_server_hears_of_it_later(pocket, http):
    one, other = blockade(http), blockade(http)
    switch(pocket.sit(other, "Frank"))
    page = pocket.sit(one, "Frank")
    switch(page)
    page.reload()
    expect(page.locator("#alerts-note")).to_contain_text(TOLD)

    page.route("**/push?*", lambda route: route.abort())
    switch(page, "Notifications may come until")
    assert is_subscribed(page, one)
    page.unroute("**/push?*")
    page.reload()

    pocket.until(lambda: not is_subscribed(page, one))
    pocket.change_subscription()
    assert (is_subscribed(page, one), is_subscribed(page, other)) == (False, True)


def test_without_a_push_service_the_menu_says_so_and_an_open_page_notifies(pocket, http):
    campaign, pocket.reachable = blockade(http), False
    page = pocket.sit(campaign, "Frank")
    switch(page, "could not reach its push service")
    look_away(page)

    pass_to_frank(campaign)
    pocket.until(lambda: pocket.shown() == [("Your Turn", CAMPAIGN)])
    assert chimes(page) == 2
    campaign.do("pause.call")
    pocket.until(lambda: "Play is paused" in dict(pocket.shown()))

    pocket.reachable = True
    page.reload()
    expect(page.locator("#alerts-note")).to_contain_text(TOLD)
    pocket.device, pocket.reachable = None, False
    page.reload()
    expect(page.locator("#alerts-note")).to_contain_text("could not reach its push service")


def test_what_the_switch_says_is_in_sight_on_a_small_phone(pocket, http):
    page = pocket.sit(blockade(http), "GM")
    page.set_viewport_size({"width": 320, "height": 568})
    pocket.reachable = False
    button(page, "Menu").click()
    page.locator("#alerts").evaluate("(switch_) => switch_.scrollIntoView({ block: 'end' })")
    page.locator("#alerts").dispatch_event("click")

    expect(page.get_by_text("could not reach its push service")).to_be_in_viewport(ratio=0.9)


def test_a_push_service_that_the_server_will_not_post_to_is_named_as_the_reason(pocket, http):
    pocket.service = PushService()
    switch(pocket.sit(blockade(http), "Frank"), "is not one that this server posts to")
    pocket.service.close()


@pytest.mark.parametrize(
    ("browser_is", "help"),
    [
        ("isSecureContext = false; delete Navigator.prototype.serviceWorker", "--share"),
        ("navigator.standalone = false; delete window.Notification", "Add to Home Screen"),
        (
            "delete window.PushManager; delete window.ServiceWorkerRegistration?.prototype.pushManager",
            "has no push",
        ),
        ("", "blocked"),
    ],
    ids=["plain HTTP", "iPhone", "no push", "denied"],
)
def test_where_a_browser_cannot_the_menu_says_why_and_the_chime_sounds(
    new_page, push_service, server, http, browser_is, help
):
    campaign = blockade(http)
    pocket = Pocket(new_page, push_service, server.url, permissions=["notifications"] if browser_is else [])
    pocket.context.add_init_script(
        f"Object.defineProperty(window, 'isSecureContext', {{ value: true, writable: true }}); {browser_is}"
    )
    page = pocket.sit(campaign, "Frank")
    switch(page, help)
    look_away(page)

    pass_to_frank(campaign)

    pocket.until(lambda: chimes(page) == 2)
    assert pocket.device is None
    button(page, "Menu").click()
    expect(page.locator("#alerts-note")).to_contain_text(help)
    inspect(page)


def test_the_chime_is_remembered_waits_for_a_tap_and_sounds_in_one_tab(new_page, push_service, server, http):
    campaign, pocket = blockade(http), Pocket(new_page, push_service, server.url, LAPTOP)
    first = pocket.sit(campaign, "Frank")
    switch(first)
    first.close()

    page, run = pocket.open_untouched(f"/c/{campaign.id}")
    pocket.until(lambda: run(f"document.getElementById('alerts-note')?.textContent.includes('{TOLD}')"))
    whisper(campaign, "Frank")
    pocket.until(lambda: run("Boolean(document.querySelector('.whisper'))"))
    sounded = run("import(document.scripts[0].src.replace('gestures', 'chime')).then((it) => it.chime())")
    assert run("navigator.userActivation.hasBeenActive") is False
    assert sounded is False

    page.mouse.click(5, 5)
    second = pocket.open(f"/c/{campaign.id}")
    second.mouse.click(5, 5)
    catch_up(campaign, page, second)
    assert chimes(page) == 0
    pass_to_frank(campaign)
    pocket.until(lambda: chimes(page) + chimes(second))
    catch_up(campaign, page, second)

    assert chimes(page) + chimes(second) == 1
    assert pocket.shown() == pocket.device.titles == []


def test_after_an_upgrade_the_page_its_scripts_and_the_worker_are_all_new(
    new_page, push_service, tmp_path, monkeypatch
):
    for folder in ("app", "alembic", "static", "templates"):
        shutil.copytree(servers.ROOT / folder, tmp_path / folder)
    monkeypatch.setattr(servers, "ROOT", tmp_path)
    with servers.Server(f"sqlite:///{tmp_path}/concede.db") as server:
        with httpx.Client(base_url=server.url, timeout=60) as client:
            campaign = blockade(client)
        pocket = Pocket(new_page, push_service, server.url)
        page, left_open = pocket.sit(campaign, "Frank"), pocket.open(f"/c/{campaign.id}")
        switch(page)
        old_worker = pocket.worker

        server.stop()
        for name, old, new in [
            ("templates/table/_menu.html", "All campaigns", "A newer page"),
            ("static/js/alerts.js", TOLD, "by a newer script"),
            ("static/js/service-worker.js", 'title = "Concede"', 'title = "A newer worker"'),
        ]:
            (tmp_path / name).write_text((tmp_path / name).read_text("utf-8").replace(old, new), "utf-8")
        server.start()
        page.goto("/start")

        expect(page.locator("#menu")).to_contain_text("A newer page")
        expect(page.locator("#alerts-note")).to_contain_text("by a newer script")
        pocket.until(lambda: pocket.worker is not old_worker)
        pocket.until(lambda: pocket.worker.evaluate("serviceWorker.state") == "activated")
        pocket.deliver({})
        pocket.until(lambda: pocket.shown() == [("A newer worker", "")])
        assert left_open.evaluate("caches.keys()") == []
