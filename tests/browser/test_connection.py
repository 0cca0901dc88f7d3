import httpx
from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import catch_up, control, log, points, press, stamina
from tests.chromium import PHONE, button
from tests.servers import Server


def test_a_vote_outlives_the_gms_reload_and_the_servers_death(sit, tmp_path):
    with (
        Server(f"sqlite:///{tmp_path}/concede.db") as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        campaign = blockade(http)
        campaign.do("concession.offer", by="El", character="El", to="Follower 1", terms="We turn back.")
        campaign.do("concession.reject", character="Follower 1")
        campaign.do("vote.cast", by="Frank", verdict="fair")
        campaign.do("vote.cast", by="El", verdict="fair")
        gm, donna = (sit(campaign, name, url=server.url) for name in ("GM", "Donna"))
        press(gm, "Unfair")
        gm.get_by_label("Say something").fill("half a thou")

        gm.reload()
        expect(control(gm, "Unfair")).to_have_attribute("aria-pressed", "true")
        expect(gm.get_by_label("Say something")).to_have_value("half a thou")

        server.kill()
        expect(donna.locator("#connection")).to_contain_text("The connection is down")
        server.start()
        expect(donna.locator("#connection")).to_be_hidden()
        press(donna, "Fair")

        expect(gm.locator("#concession .tag")).to_have_count(4)
        expect(gm.locator("#concession")).to_contain_text("GM: unfair")
        expect(points(gm, "El")).to_have_attribute("data-points", "4")


def test_a_player_who_drops_and_opens_the_invite_again_has_the_same_seat(sit, http):
    campaign = blockade(http)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna")
    campaign.do("character.adjust", character="Donna", fate_points=2)
    phone = donna.context
    donna.close()
    expect(gm.locator(".stage")).to_contain_text("Donna is offline")

    donna = phone.new_page()
    donna.goto(f"/join/{campaign.invite}")
    donna.get_by_role("link", name="Carry on as Donna").click()

    expect(donna.get_by_role("heading", name="Your Turn, Donna")).to_be_visible()
    expect(points(donna, "Donna")).to_have_attribute("data-points", "5")
    expect(gm.locator(".stage")).not_to_contain_text("offline")
    expect(gm.locator("#presence li")).to_have_count(4)


def test_a_page_catches_up_on_what_happened_before_its_socket_opened(sit, http):
    campaign = blockade(http)
    frank = sit(campaign, "Frank")

    def meanwhile(script):
        campaign.do("turn.pass", by="Donna", character="Donna")
        script.continue_()

    frank.route("**/js/table.js", meanwhile, times=1)
    assert "Donna passes." not in frank.reload().text()

    expect(log(frank).get_by_text("Donna passes.")).to_have_count(1)
    expect(frank.locator("#headline")).to_contain_text("Round 1")


def test_a_phone_that_wakes_with_a_dead_socket_notices_and_catches_up(new_page, http):
    campaign = blockade(http)
    phone, sockets, dead = new_page(PHONE), [], []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda news: socket in dead or socket.send(news))

    phone.route_web_socket("**/ws?*", relay)
    phone.goto(f"/seat/{campaign.tokens['Donna']}")
    button(phone, "seat on this device").click()
    catch_up(campaign, phone)

    dead.extend(sockets)
    campaign.do("character.adjust", character="Donna", stamina=-4)

    expect(stamina(phone, "Donna")).to_have_text("5")
    expect(phone.locator("#connection")).to_be_hidden()
    assert len(sockets) > len(dead)


def test_two_campaigns_in_one_browser_keep_to_themselves(sit, http):
    road, ford = blockade(http), blockade(http)
    on_the_road = sit(road, "Donna")
    at_the_ford = on_the_road.context.new_page()
    at_the_ford.goto(f"/seat/{ford.tokens['Donna']}")
    button(at_the_ford, "seat on this device").click()

    press(on_the_road, "Pass")
    expect(log(on_the_road)).to_contain_text("Donna passes.")
    catch_up(ford, at_the_ford)

    expect(log(at_the_ford)).not_to_contain_text("passes")
    expect(at_the_ford.locator("#headline")).to_contain_text("Opening Turn")


def test_a_lost_phone_is_told_that_its_link_has_ended(sit, http):
    campaign = blockade(http)
    lost = sit(campaign, "El")
    catch_up(campaign, lost)

    http.post(f"/api/campaigns/{campaign.id}/seats/{campaign.seats['El']}/token", headers=campaign.headers())

    expect(lost.locator("#connection")).to_contain_text("open the invite and ask for your seat back")


def test_a_tap_on_a_page_whose_scripts_are_slow_to_arrive_is_not_lost(sit, http):
    campaign = blockade(http)
    donna = sit(campaign, "Donna")

    def slowly(route):
        donna.wait_for_timeout(1500)
        route.continue_()

    donna.route("**/js/requests.js", slowly)
    donna.reload(wait_until="commit")
    button(donna, "Pass").click()

    expect(donna.locator("#headline")).to_contain_text("Round 1")
