"""Coming back: the home page's marks, the account beside a question, and the divider in the log."""

from playwright.sync_api import expect

from tests.browser.layout import resize


def coming_back(table):
    table.make_characters()
    campaign, pages = table.campaign, {name: table.sit(name) for name in (table.hero, "GM")}
    for page in pages.values():
        page.goto("/")
        page.evaluate("sessionStorage.clear()")  # or the absence is a blink
    for name in pages:
        address, mark = f"/api/campaigns/{campaign.id}/read-mark", {"seq": campaign.view()["seq"]}
        campaign.client.put(address, json=mark, headers=campaign.headers(name)).raise_for_status()
    table.conflict()
    list(table.roll())
    for stage in table.concession():
        if stage == "ballot":
            break

    player, gm = pages.values()
    player.reload()
    yield "home-with-news", player
    for name, page in (("player", player), ("gm", gm)):
        page.goto(table.path)
        expect(page.locator("#last-time")).to_contain_text("Since you left")
        yield f"since-you-left-{name}", page
    resize(player, "phone")
    player.locator("#to-account").dispatch_event("click")
    yield "since-you-left-read", player
    resize(player, "phone")
    player.get_by_role("button", name="Read the log from").click()
    yield "first-unread", player
