"""From one command to a friend's phone, with the stand-in as the tunnel."""

import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.hands import open_dialog
from tests.chromium import PHONE, assert_accessible, button, chromium
from tests.hosting.tunnels import StandIn
from tests.servers import CONCEDE, ROOT, eventually, free_port


@pytest.fixture(scope="module")
def edge():
    return free_port()


@pytest.fixture(scope="module")
def browser(edge):
    with chromium(
        f"--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1:{edge}", "--no-proxy-server"
    ) as browser:
        yield browser


@pytest.fixture
def tunnel(tmp_path, edge):
    return StandIn(tmp_path / "bin", edge)


@pytest.fixture
def owners_links(tunnel, tmp_path):
    """Runs the command. Each call waits for the links at the tunnel's present address."""
    output = tmp_path / "output"
    settings = {"CONCEDE_PORT": "0", "CONCEDE_DATABASE_URL": f"sqlite:///{tmp_path}/concede.db"}
    environment = os.environ | settings | {"PATH": str(tunnel.folder)}

    def owners_links():
        eventually(lambda: tunnel.runs and f"{tunnel.address}/owner/" in output.read_text(), seconds=120)
        return re.findall(r"http\S+/owner/\w+", output.read_text())[-2:]

    with output.open("w") as file:
        process = subprocess.Popen([*CONCEDE, "serve", "--share"], cwd=ROOT, env=environment, stdout=file)
    yield owners_links
    process.terminate()
    assert process.wait(60) == 0


def say(page, words):
    page.get_by_label("Say something").fill(words)
    button(page, "Send", exact=True).click()


def test_one_command_and_one_link_seat_a_friend_and_a_new_address_loses_nobody(
    new_page, tunnel, owners_links
):
    gm, friend, gms_phone = new_page(), *(new_page(PHONE, ignore_https_errors=True) for _ in range(2))
    gm.goto(owners_links()[0])
    gm.get_by_label("Campaign name").fill("The Road")
    gm.get_by_label("Your name").fill("Sam")
    button(gm, "Create the campaign").click()
    link = open_dialog(gm, "Invite").locator("#shared-link")
    invite = link.input_value()
    assert gm.url.startswith("http://127.0.0.1:")
    assert invite.startswith(f"{tunnel.address}/join/")

    friend.goto(invite)
    friend.get_by_label("Your name").fill("El")
    button(friend, "Join as a player").tap()
    expect(gm.locator("#presence .online")).to_have_count(2)
    expect(friend.locator("#presence .online")).to_have_count(2)

    dead = tunnel.address
    tunnel.signal()
    eventually(lambda: tunnel.address != dead)
    expect(link).to_have_value(invite.replace(dead, tunnel.address))
    expect(button(gm, "Copy the link")).to_be_focused()
    gm.keyboard.press("Escape")

    gms_phone.goto(owners_links()[1])
    assert gms_phone.url == f"{tunnel.address}/owner"
    assert_accessible(gms_phone)
    button(gms_phone, "The Road").tap()
    say(gm, "Still at the laptop")
    expect(gms_phone.locator("#lines")).to_contain_text("Still at the laptop")


def test_everyone_is_told_the_way_back_when_the_tunnel_dies(new_page, tunnel, owners_links, tmp_path):
    gm, friend = new_page(), new_page(PHONE, ignore_https_errors=True)
    gm.goto(owners_links()[0])
    gm.get_by_label("Campaign name").fill("The Road")
    gm.get_by_label("Your name").fill("Sam")
    button(gm, "Create the campaign").click()
    link = open_dialog(gm, "Invite").locator("#shared-link")
    friend.goto(link.input_value())
    gm.keyboard.press("Escape")
    friend.get_by_label("Your name").fill("El")
    button(friend, "Join as a player").tap()
    expect(gm.locator("#presence .online")).to_have_count(2)
    moved = gm.get_by_text("The table has a new address")
    expect(moved).to_be_hidden()

    tunnel.behave("offline")
    tunnel.signal()
    expect(gm.get_by_text("Your players are cut off")).to_be_visible()
    tunnel.behave("well")
    expect(moved).to_be_visible()
    expect(friend.locator("#connection")).to_contain_text("ask the GM for the new invite")
    assert (tmp_path / "output").read_text().count("Send the invite again") == 1

    gm.reload()
    button(gm, "Show the link").click()
    friend.goto(link.input_value())
    gm.keyboard.press("Escape")
    expect(moved).to_be_hidden()
    button(friend, "I am El").tap()
    button(gm, "Let in").click()
    expect(friend.locator("#presence .online")).to_have_count(2)


def test_a_wrong_passphrase_is_said_where_a_phone_shows_it(new_page, tunnel, owners_links):
    owners_links()
    phone = new_page(PHONE, ignore_https_errors=True)
    phone.goto(tunnel.address)
    form = phone.get_by_role("form", name="Start a campaign")
    for label in ("Campaign name", "Your name", "passphrase"):
        form.get_by_label(label).fill("Wrong")
    button(phone, "Create the campaign").tap()

    expect(phone.get_by_text("That is not this server's passphrase")).to_be_in_viewport()
