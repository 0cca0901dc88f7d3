"""A party goes from making characters through three game sessions, with nothing done by the API."""

from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from tests.browser.hands import close_dialog, from_menu, log, open_dialog, order, press, unfold
from tests.browser.test_fate import throw
from tests.chromium import PHONE, button

RUNGS = ["Great (+4)", "Good (+3)", "Fair (+2)", "Average (+1)"]
PYRAMIDS = {
    "Ines": ["Burglary", "Stealth Rapport", "Deceive Fight Notice", "Lore Athletics Contacts Will"],
    "Brak": ["Lore", "Physique Fight", "Will Empathy Crafts", "Notice Athletics Drive Provoke"],
}


@dataclass
class Rules:
    weapon: int = 0
    conditions: bool = False
    names: dict[str, str] = field(default_factory=dict)

    def called(self, skill):
        return self.names.get(skill, skill)


BY_THE_BOOK = Rules()
HOUSE_RULES = Rules(weapon=2, conditions=True, names={"Notice": "Awareness", "Lore": "Medicine"})


def found(gm, rules):
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("Saltglass")
    gm.get_by_label("Your name").fill("Sam")
    gm.locator("[name=ruleset][value=fate]").check()
    button(gm, "Create the campaign").click()
    settings = from_menu(gm, "Campaign settings")
    settings.get_by_label("Real dice").check()
    settings.get_by_label("Conditions", exact=True).set_checked(rules.conditions)
    press(gm, "Save the settings")
    invite = open_dialog(gm, "Invite your players").get_by_label("Link").input_value()
    close_dialog(gm)
    return invite


def join_and_make(player, invite, name):
    player.goto(invite)
    player.get_by_label("Your name").fill(f"{name}'s player")
    button(player, "Join as a player").click()
    guide = open_dialog(player, "Make a character")
    guide.get_by_label("Name", exact=True).fill(name)
    guide.get_by_label("High concept").fill(f"{name} of the harbour")
    guide.get_by_label("Trouble").fill(f"{name} owes the Guild")
    for rung, skills in zip(RUNGS, PYRAMIDS[name], strict=True):
        for slot, skill in enumerate(skills.split(), 1):
            guide.get_by_label(f"{rung}, slot {slot}").select_option(skill)
    for number in range(3):
        if number:
            button(guide, "Add a stunt").click()
        guide.get_by_label("What it does").last.fill(f"Trick {number}")
    press(player, "Create the character")


def make_voss(gm, rules):
    editor = open_dialog(gm, "New character")
    editor.get_by_label("Name", exact=True).fill("Voss")
    editor.get_by_label("Notice", exact=True).select_option("4")
    editor.get_by_label("Fight", exact=True).select_option("3")
    if rules.weapon:
        unfold(gm, "Weapon, armor and gear")
        editor.locator("[name=weapon]").select_option(str(rules.weapon))
    press(gm, "Create the character")


def rename_skills(gm, names):
    dialog = from_menu(gm, "Campaign settings")
    button(gm, "Edit the skills").click()
    for was, now in names.items():
        dialog.locator(f"input[name$='.name'][value={was}]").fill(now)
    button(gm, "Save the lists").click()
    expect(dialog).to_contain_text("Awareness, then Athletics")
    press(gm, "Make this change")


def fight(gm, ines, rules):
    """Voss acts first by Notice, under any name, and hits for 4: 3 + 3 against 2, or 3 + 1 and Weapon:2."""
    open_dialog(gm, "Set up a conflict").get_by_label("Objective").fill("Get the ledger")
    press(gm, "Start the conflict")
    expect(order(gm)).to_have_text(["Voss", "Ines", "Brak"])
    throw(gm, 3 - rules.weapon)
    press(gm, "Attack Ines")
    throw(ines, 0)
    press(ines, "Fight +2")
    press(ines, "Let it stand")
    press(gm, "Let it stand")
    expect(ines.get_by_role("heading", name="Ines takes a 4-shift hit")).to_be_visible()
    if rules.conditions:
        unfold(ines, "Other conditions")
        ines.get_by_role("radio", name="Box 2").check()
        ines.get_by_role("checkbox", name="Injured").check()
        press(ines, "Mark them")
    else:
        unfold(ines, "Moderate")
        ines.get_by_label("Name the moderate consequence").fill("Gashed arm")
        press(ines, "Take it")
    open_dialog(gm, "Effects")
    press(gm, "Victory to The opposition")
    return "Injured" if rules.conditions else "Gashed arm"


def treat(ines, brak, wound, rules):
    """A moderate consequence is Great (+4) to treat, which Brak's +4 ties."""
    show(ines, "Sheet")
    dialog = open_dialog(ines, f"Treat {wound}")
    dialog.get_by_label("Who treats it").select_option(label="Brak, against Great (+4)")
    press(ines, "Call for the roll")
    show(ines, "Table")
    throw(brak.locator(".called-roll"), 0)
    press(brak, f"Roll {rules.called('Lore')}")
    press(brak, "Let it stand")
    if rules.conditions:
        return wound
    ines.get_by_label("A new name that shows it").fill("Stitched arm")
    press(ines, "Rename it")
    return "Stitched arm"


def show(player, tab):
    button(player.locator(".tabs"), tab, exact=True).click()


def award(gm, kind):
    open_dialog(gm, "Milestone")
    press(gm, f"{kind} milestone")


def raise_skill(player, skill):
    player.get_by_label("Skill to raise").select_option(skill)
    press(player, "Raise it")


def sheet(player):
    return player.locator("#my-sheets")


@pytest.mark.parametrize("rules", [BY_THE_BOOK, HOUSE_RULES], ids=["by-the-book", "house-rules"])
def test_three_game_sessions(new_page, rules):
    gm, ines, brak = new_page(), new_page(PHONE), new_page(PHONE)
    lore, notice = rules.called("Lore"), rules.called("Notice")
    invite = found(gm, rules)
    join_and_make(ines, invite, "Ines")
    join_and_make(brak, invite, "Brak")
    make_voss(gm, rules)
    if rules.names:
        rename_skills(gm, rules.names)

    press(gm, "Start session 1")
    healing = treat(ines, brak, fight(gm, ines, rules), rules)
    wound = sheet(ines).locator("li:has(.tag.hurt)")
    award(gm, "Minor")
    choices = open_dialog(ines, "Choose")
    unfold(ines, "Swap two skills")
    choices.get_by_label("This one").select_option(notice)
    choices.get_by_label("Swaps with").select_option("Rapport")
    press(ines, "Swap them")
    button(choices, "Done").click()

    press(gm, "Start session 2")
    award(gm, "Significant")
    open_dialog(ines, "Choose")
    raise_skill(ines, "Drive")
    press(ines, "Pass on the rest")
    expect(wound).to_contain_text(f"{healing} moderate, healing")

    press(gm, "Start session 3")  # a whole game session has passed since the treatment
    expect(wound).to_have_count(0)
    award(gm, "Major")
    choices = open_dialog(ines, "Choose")
    raise_skill(ines, lore)
    unfold(ines, "Rename the high concept")
    choices.get_by_label("High concept").fill("Queen of the harbour")
    press(ines, "Rename the concept")
    unfold(ines, "Take a new stunt")
    choices.locator("#new-stunt-name").fill("Friends everywhere")
    press(ines, "Take it")
    press(ines, "Pass on the rest")

    # Brak has let all three wait, and spends both points at once.
    expect(brak.get_by_text("Brak has reached 3 milestones")).to_be_visible()
    open_dialog(brak, "Choose")
    raise_skill(brak, "Shoot")
    raise_skill(brak, notice)

    show(ines, "Sheet")
    for words in ("Queen of the harbour", "Friends everywhere", "Refresh 3"):
        expect(sheet(ines)).to_contain_text(words)
    expect(open_dialog(ines, "Growth").locator(".words")).to_have_text(
        [
            "Ines changes at a major milestone: stunt “Friends everywhere” added and refresh 4 → 3.",
            "Ines changes at a major milestone: aspect “Ines of the harbour” → “Queen of the harbour”.",
            f"Ines spends 1 skill point: {lore} +1 → +2.",
            "Ines reaches a major milestone: 1 skill point, refresh 3 → 4 and a higher skill cap.",
            "Ines spends 1 skill point: Drive +0 → +1.",
            "Ines reaches a significant milestone: 1 skill point.",
            f"Ines changes at a minor milestone: {notice} +2 → +3 and Rapport +3 → +2.",
            "Ines reaches a minor milestone.",
        ]
    )
    expect(log(gm)).to_contain_text(f"Brak spends 1 skill point: {notice} +1 → +2.")
    for page in (ines, brak, gm):
        expect(page.locator(".advice, #edit-notice")).to_have_count(0)
