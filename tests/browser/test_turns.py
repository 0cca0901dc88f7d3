from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import agreeing, catch_up, control, log, open_dialog, order, press, stamina
from tests.chromium import PHONE, button
from tests.servers import eventually

# Stand-ins for the speaker and a screen reader.
_LISTENERS = """
window.heard = { tones: 0, spoken: [] };
OscillatorNode.prototype.start = () => heard.tones++;
OscillatorNode.prototype.stop = () => {};
new MutationObserver((changes) => heard.spoken.push(...changes.map((one) => one.addedNodes[0].textContent)))
  .observe(document.querySelector("#announcer[aria-live]"), { childList: true });
"""


def whose_turn(page):
    return page.locator("#order [aria-current] .row-name")


def test_ties_removals_and_those_who_are_out_leave_the_same_order_on_every_screen(sit, http):
    campaign = blockade(http)
    for name, change in [("Frank", -2), ("El", -1)]:
        campaign.do("character.adjust", character=name, stamina=change)
    gm, el = sit(campaign, "GM"), sit(campaign, "El")
    campaign.do("turn.pass", character="Donna")
    everyone = [
        "Donna",
        "Frank",
        "El",
        "Follower 1",
        "Follower 2",
        "Follower 3",
    ]  # five of them have 6 Stamina
    el.reload()
    for page in (gm, el):
        expect(order(page)).to_have_text(everyone)

    campaign.do("turn.pass", character="Donna")
    for removed, acting in [("Donna", "Frank"), ("Frank", "El")]:
        open_dialog(gm, removed)
        press(gm, "Remove from the conflict")
        expect(order(el).filter(has_text=removed)).to_have_count(0)
        expect(whose_turn(el)).to_have_text(acting)

    # Follower 1 would be the first of the next Round, but concedes before it.
    campaign.do("character.adjust", character="El", stamina=-3)
    for name in everyone[2:5]:
        campaign.do("turn.pass", character=name)
    campaign.do("concession.offer", character="Follower 1", to="El", terms="I run.")
    press(el, "Accept")
    press(gm, "Finish the story")
    press(gm, "Pass")
    expect(el.locator("#headline")).to_contain_text("Round 2")
    expect(whose_turn(el)).to_have_text("Follower 2")


def test_a_button_pressed_twice_is_done_once_and_an_earlier_turns_is_refused(new_page, http):
    campaign = blockade(http)
    donna, deaf = new_page(PHONE), []

    def relay(socket):
        socket.connect_to_server().on_message(lambda news: (deaf and news != "pong") or socket.send(news))

    donna.route_web_socket("**/ws?*", relay)
    donna.goto(f"/seat/{campaign.tokens['Donna']}")
    button(donna, "seat on this device").click()

    # Donna has both the opening Turn and the first of Round 1, so a second Pass would be legal.
    control(donna, "Pass").dblclick(delay=100)
    expect(donna.locator("#headline")).to_contain_text("Round 1")
    catch_up(campaign, donna)
    expect(log(donna).get_by_text("Donna passes.")).to_have_count(1)

    deaf.append(True)
    for name in ["Donna", "Frank", "El", "Follower 1", "Follower 2", "Follower 3"]:
        campaign.do("turn.pass", character=name)
    seq = campaign.view()["seq"]
    control(donna, "Pass").click()
    expect(donna.get_by_role("alert")).to_contain_text("moved on")
    assert campaign.view()["seq"] == seq


def test_a_player_is_called_once_and_a_screen_reader_hears_each_turn_and_result_once(sit, http):
    campaign = blockade(http, real_dice=True)
    frank = sit(campaign, "Frank")
    catch_up(campaign, frank)
    frank.evaluate(_LISTENERS)
    button(frank, "Menu").click()
    button(frank, "Sound and notification").click()
    chime = eventually(lambda: frank.evaluate("heard.tones"))
    expect(frank).to_have_title("The Road to Shallowford · Concede")

    campaign.do("turn.pass", character="Donna")
    campaign.do("roll.declare", character="Donna", stakes="Climb the bank", contested=False)
    campaign.do("roll.ready", character="Donna", dice=[6, 5])
    expect(frank).to_have_title("▶ Your Turn · The Road to Shallowford · Concede")
    for change in (-1, 1):
        campaign.do("character.adjust", character="Frank", stamina=change)
        catch_up(campaign, frank)

    heard = frank.evaluate("heard")
    assert heard["tones"] == 2 * chime
    spoken = " ".join(heard["spoken"])
    assert [spoken.count(news) for news in ("Donna's Turn.", "Donna rolls 11", "Frank's Turn.")] == [1, 1, 1]
    assert "Mark" not in spoken


def test_an_effect_ends_on_time_or_with_its_owner_and_undo_brings_back_the_exact_table(sit, http):
    campaign = blockade(http)
    campaign.do("turn.pass", character="Donna")
    campaign.do("effect.add", name="Smoke", rounds=1)
    campaign.do("effect.add", name="Dazed", rounds=5, character="Follower 1")
    for name in ["Donna", "Frank", "El", "Follower 1", "Follower 2"]:
        campaign.do("turn.pass", character=name)
    campaign.do("character.adjust", character="Donna", stamina=-5)
    gm = sit(campaign, "GM")
    effects = gm.locator(".effects b")
    before = gm.locator("#order").text_content()

    press(gm, "Pass")
    expect(effects).to_have_text(["Dazed"])
    expect(order(gm).first).to_have_text("Frank")
    open_dialog(gm, "Follower 1")
    press(gm, "Remove from the conflict")
    expect(effects).to_have_count(0)

    press(gm, "Undo: removing Follower 1")
    press(gm, "Undo: Follower 3")
    expect(effects).to_have_text(["Smoke", "Dazed"])
    expect(gm.locator("#order")).to_have_text(before)
    expect(stamina(gm, "Donna")).to_have_text("4")


def test_nothing_of_a_hidden_character_reaches_a_players_browser_until_it_enters(sit, http):
    campaign = blockade(http)
    gm, el, received = sit(campaign, "GM"), sit(campaign, "El"), []
    el.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    el.reload()

    campaign.do("character.create", name="Thorn Warden", stamina=10, visibility="hidden", gm_notes="Bark")
    press(gm, "Take 1 Stamina from Thorn Warden")
    expect(stamina(gm, "Thorn Warden")).to_have_text("9")
    press(gm, "Undo")
    catch_up(campaign, el)
    expect(order(el)).to_have_count(6)
    assert any("Mark" in frame for frame in received)
    everything = "".join([*received, el.reload().text()])
    assert "Thorn" not in everything
    assert campaign.characters["Thorn Warden"] not in everything

    with agreeing(gm):
        control(gm, "In for Followers").click()
    expect(order(el).last).to_have_text("Thorn Warden")
    expect(open_dialog(el, "Thorn Warden")).not_to_contain_text("Bark")
