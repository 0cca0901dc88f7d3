"""Pages behind a proxy, and pages whose server fails them."""

from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.chromium import PHONE, assert_accessible, button
from tests.hosting.forked import Forked
from tests.hosting.nginx import nginx
from tests.servers import free_port


def say(page, words):
    page.get_by_label("Say something").fill(words)
    button(page, "Send", exact=True).click()


def log(page):
    return page.locator("#lines")


@pytest.mark.parametrize("without", [(), ("header Host", "X-Forwarded")], ids=["proxy", "rewritten host"])
def test_a_group_plays_behind_nginx_with_https_and_a_sub_path(new_page, postgres, tmp_path, without):
    port, database = free_port(), postgres.new_database()
    home = f"https://localhost:{port}/concede"
    settings = {"public_url": home} if without else {"root_path": "/concede"}
    with ExitStack() as stack:
        servers = [stack.enter_context(Forked(database, passphrase="mellon", **settings)) for _ in range(2)]
        stack.enter_context(nginx(tmp_path, port, servers, without))
        gm, el = (new_page(url=home, ignore_https_errors=True) for _ in range(2))
        replies = []
        for page in (gm, el):
            page.on("response", lambda reply: replies.append((reply.url, reply.status)))

        gm.goto(home)
        form = gm.get_by_role("form", name="Start a campaign")
        form.get_by_label("Campaign name").fill("The Road")
        form.get_by_label("Your name").fill("Sam")
        form.get_by_label("passphrase").fill("mellon")
        button(gm, "Create the campaign").click()
        button(gm, "Invite").first.click()
        invite = gm.locator("#shared-link").input_value()
        expect(gm.get_by_text("only works on this computer")).to_be_visible()  # since it says localhost
        gm.keyboard.press("Escape")

        el.goto(invite)
        el.get_by_label("Your name").fill("El")
        button(el, "Join as a player").click()
        say(el, "Through the proxy")
        expect(log(gm)).to_contain_text("Through the proxy")
        expect(gm.locator("#presence .online")).to_have_count(2)

        servers[0].kill()
        say(gm, "One server down")
        expect(log(el)).to_contain_text("One server down")
        el.get_by_role("link", name="Archive").first.click()
        el.wait_for_url(f"{home}/c/*/archive*")

        (cookie,) = (one for one in el.context.cookies() if one["name"].startswith("concede-"))
        assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/concede", True, True)
        assert invite.startswith(f"{home}/join/")
        assert any("/static/" in url for url, _ in replies)
        assert [reply for reply in replies if not reply[0].startswith(home) or 400 <= reply[1] < 500] == []
        foreign = el.request.post(invite, form={"name": "Mole"}, headers={"Origin": "https://else.example"})
        assert foreign.status == 403
    assert invite.rpartition("/")[2] not in "".join(
        (tmp_path / log).read_text() for log in ("access", "errors")
    )


def test_a_page_mends_itself_after_its_server_is_killed(sit, tmp_path):
    with Forked(f"sqlite:///{tmp_path}/concede.db") as server:
        with httpx.Client(base_url=server.url, timeout=60) as client:
            table = blockade(client)
        page = sit(table, "GM", url=server.url)
        page.get_by_label("Say something").fill("Half a thought")

        server.kill()
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
        with (
            Forked(server.database_url) as elsewhere,
            httpx.Client(base_url=elsewhere.url, timeout=60) as table.client,
        ):
            table.do("chat.say", by="El", text="Said meanwhile")
        server.start()

        expect(log(page)).to_contain_text("Said meanwhile")
        expect(page.locator("#connection")).to_be_hidden()
        button(page, "Send", exact=True).click()
        expect(log(page).get_by_text("Half a thought")).to_have_count(1)


def test_a_page_keeps_what_was_typed_while_postgres_is_away(sit, own_postgres):
    with (
        Forked(own_postgres.new_database()) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        page = sit(blockade(client), "GM", url=server.url)

        own_postgres.stop()
        say(page, "Anyone there?")
        expect(page.locator("#refusal")).to_contain_text("cannot reach its database")
        own_postgres.start()

        expect(page.locator(".unsent")).to_have_count(0)
        expect(log(page).get_by_text("Anyone there?")).to_have_count(1)


def test_the_example_asks_for_the_passphrase(new_page, tmp_path):
    with Forked(f"sqlite:///{tmp_path}/concede.db", passphrase="mellon") as server:
        page = new_page(PHONE, url=server.url)
        page.goto("/")
        assert_accessible(page)

        page.get_by_role("form", name="See it in play").get_by_label("passphrase").fill("mellon")
        button(page, "Try the example").click()

        page.wait_for_url("**/together")
