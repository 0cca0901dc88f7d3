"""The layout check's tour of the guide, advice and the library."""

from playwright.sync_api import expect

from tests.browser.hands import catch_up, close_dialog, open_dialog
from tests.chromium import button


def making(table):
    table.make_characters()
    table.do("zone.add", name=table.words.things[1])
    table.campaign.join("Ana")
    gm, ana = table.sit("GM"), table.sit("Ana")
    for name in (table.foe, table.hero):
        kept = table.campaign.keep(name)
    table.do("template.update", template=kept, offered=True)
    breaking = {"skills": {"Fight": 5, table.words.things[1]: 5}, "refresh": 5}
    table.play("character.update", table.hero, **(breaking if table.fate else {"max_stamina": 0}))
    table.conflict()
    catch_up(table.campaign, gm, ana)

    guide = open_dialog(ana, "Make a character")
    expect(guide).to_contain_text("slots filled" if table.fate else "is needed")
    yield "guide", ana
    guide.locator("section").last.scroll_into_view_if_needed()
    yield "guide-end", ana
    button(ana, "Start from one of the GM's").click()
    ana.get_by_label("Your character's name").wait_for()
    yield "offered-templates", ana

    open_dialog(gm, "Library")
    yield "library", gm
    button(gm, "Rename, offer or remove").first.click()
    gm.locator("#template-name").wait_for()
    yield "template", gm
    close_dialog(gm)
    gm.locator(f"#row-{table.campaign.ids(table.hero)} .row-name").click()
    gm.locator("#dialog .advice").scroll_into_view_if_needed()
    yield "advice", gm
    button(gm, "Edit the sheet").click()
    gm.locator(".live-advice").wait_for()
    yield "editors-advice", gm
