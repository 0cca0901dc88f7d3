"""Fate's lasting harm: conditions and their list, an extreme consequence, and treatment."""

from playwright.sync_api import expect

from tests.browser.hands import catch_up, close_dialog, control, from_menu, open_dialog
from tests.browser.layout import resize
from tests.chromium import button
from tests.ferry import dice


def recovery(table):
    if not table.fate:
        return
    table.make_characters()
    table.do("campaign.update", settings={"healing": True, "extreme_consequences": True, "conditions": True})
    wound = table.do(
        "consequence.record", character=table.hero, name=table.words.things[0], severity="severe"
    )["id"]
    table.conflict()
    gm, player = table.sit("GM"), table.sit(table.hero)
    for stage in table.roll():
        if stage == "harm":
            break
    table.do("character.update", character=table.hero, stress={"physical": [False, False, True, True]})
    catch_up(table.campaign, player)
    player.locator("summary").filter(has_text="Other conditions").click()
    yield "picking-conditions", player
    player.locator("summary").filter(has_text="Extreme consequence").click()
    yield "extreme-consequence", player
    table.play("harm.take", table.hero, boxes=[2], conditions=["Injured"])
    table.end()

    resize(gm, "laptop")
    catch_up(table.campaign, gm)
    open_dialog(gm, table.hero)
    yield "conditions-on-a-card", gm
    control(gm, "Treat").click()
    expect(gm.get_by_label("Who treats it")).to_be_visible()
    yield "treating", gm
    close_dialog(gm)
    table.do("consequence.treat", character=table.hero, consequence=wound, skill="Will")
    table.play("call.answer", table.hero, dice=dice(4))
    table.play("roll.ready", table.hero, cost=True)
    catch_up(table.campaign, player)
    yield "a-new-name", player

    resize(gm, "laptop")
    from_menu(gm, "Campaign settings")
    button(gm, "Edit the list of conditions").click()
    expect(gm.get_by_label("Condition", exact=True).first).to_be_visible()
    yield "listing-conditions", gm
