from playwright.sync_api import expect

from tests.chromium import LAPTOP, assert_accessible, button
from tests.ferry import crossing

DUELIST = {"name": "Duelist", "bonus": 2, "skills": ["Fight"], "actions": ["attack", "defend"]}
CLIMBER = {"name": "Climber", "bonus": 2, "skills": ["Athletics"], "actions": ["overcome"]}


def counted(ferry, side=0):
    return [bonus["label"] for bonus in ferry.view()["roll"]["sides"][side]["bonuses"]]


def test_tied_stunts_follow_the_form_and_stay_unticked_once_unticked(http, sit):
    ferry = crossing(http)
    ferry.do("character.update", character="Mara", stunts=[DUELIST, CLIMBER, {"name": "Lucky", "bonus": 1}])
    mara = sit(ferry, "Mara")
    duelist, climber, lucky = (
        mara.get_by_role("checkbox", name=one) for one in ("Duelist", "Climber", "Lucky")
    )

    expect(duelist).to_be_checked()
    expect(climber).not_to_be_checked()
    mara.get_by_role("radio", name="Athletics").check()
    expect(duelist).not_to_be_checked()
    mara.get_by_role("radio", name="Overcome").check()
    expect(climber).to_be_checked()
    expect(mara.locator(".chances")).to_contain_text("succeed 94%")  # +5 against +2
    climber.uncheck()
    expect(mara.locator(".chances")).to_contain_text("succeed 62%")
    ferry.do("aspect.add", name="Fog")
    mara.reload()
    expect(
        mara.get_by_role("checkbox", name="Climber").and_(mara.locator("[name^=tied]"))
    ).not_to_be_checked()
    expect(mara.locator(".chances")).to_contain_text("succeed 62%")
    assert_accessible(mara)

    mara.get_by_role("radio", name="Attack").check()
    mara.get_by_role("radio", name="Fight").check()
    lucky.check()
    button(mara, "Attack Captain Rusk").click()
    expect(button(mara, "Call it off")).to_be_visible()
    assert counted(ferry) == ["Duelist", "Lucky"]

    ferry.do("roll.cancel", character="Mara")
    ferry.do("turn.pass", character="Mara")
    ferry.do("roll.declare", character="Captain Rusk", action="attack", skill="Fight", target="Mara")
    expect(button(mara, "Fight +4")).to_contain_text("no harm 94%")  # +6 against +3
    duelist.uncheck()
    expect(button(mara, "Fight +4")).to_contain_text("no harm 74%")
    button(mara, "Fight +4").click()
    expect(button(mara, "Let it stand")).to_be_visible()
    assert counted(ferry, 1) == []


def test_a_player_enters_gear_and_a_tie_and_takes_them_off_again(http, sit):
    ferry = crossing(http)
    mara = sit(ferry, "Mara", LAPTOP)
    dialog = mara.locator("#dialog")

    def saved():
        button(mara, "Save").click()
        expect(dialog).to_be_hidden()
        return ferry.character("Mara")

    button(mara, "Edit").click()
    dialog.get_by_text("Tick it for me").click()
    dialog.get_by_role("checkbox", name="Overcome").check()
    dialog.get_by_label("Tied skill 1").fill("Athletics")
    button(mara, "Add a stunt").click()
    dialog.get_by_text("Weapon, armor and gear").click()
    dialog.locator("[name=armor]").select_option("1")
    for _ in range(2):  # the second is left empty
        button(mara, "Add gear").click()
    dialog.get_by_label("Piece of gear").first.fill("Knife")
    dialog.locator("[name$='.weapon']").first.select_option("2")
    assert_accessible(mara)
    sheet = saved()
    assert (sheet["ratings"], len(sheet["gear"])) == ({"weapon": 2, "armor": 1}, 1)
    assert [(one["skills"], one["actions"]) for one in sheet["stunts"]] == [(["Athletics"], ["overcome"])]

    button(mara, "Put away Knife").click()
    expect(button(mara, "Take up Knife")).to_be_visible()
    button(mara, "Edit").click()
    dialog.get_by_text("Tick it for me").click()
    dialog.get_by_role("checkbox", name="Overcome").uncheck()
    dialog.get_by_label("Tied skill 1").fill("")
    dialog.locator("[name=armor]").select_option("0")
    sheet = saved()
    assert (sheet["ratings"], sheet["gear"][0]["in_use"]) == ({"weapon": 0, "armor": 0}, False)
    assert [(one["skills"], one["actions"]) for one in sheet["stunts"]] == [([], [])]
