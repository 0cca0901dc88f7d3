"""The layout check's tour of milestones and the printed sheet."""

from tests.browser.hands import catch_up, close_dialog, open_dialog, unfold


def growth(table):
    table.make_characters()
    hero = table.campaign.ids(table.hero)
    gm, player = table.sit("GM"), table.sit(table.hero)
    if table.fate:
        open_dialog(gm, "Milestone")
        yield "award", gm
        close_dialog(gm)
        for kind in ("minor", "major"):
            table.do("milestone.award", kind=kind)
        table.play("milestone.stunt", table.hero, stunt={"name": table.words.parties[1]})
        table.play("character.update", table.friend, refresh=5, skills={table.words.things[0]: 5})
        catch_up(table.campaign, gm, player)
        yield "edit-notice", gm
        yield "milestone-owed", player
        open_dialog(player, "Choose")
        yield "milestone", player
        for choice in ("Swap two", "Exchange a stunt"):
            unfold(player, choice)
            yield f"milestone-{choice.split()[0].lower()}", player
        gm.locator(f"#row-{hero} .row-name").click()
        gm.get_by_role("button", name="Growth").click()
        unfold(gm, "Set these counts")
        yield "growth", gm
        gm.goto(f"{table.path}/archive/characters/{hero}")
        yield "growth-in-the-archive", gm
    gm.goto(f"{table.path}/print/{hero}")
    yield "printed-sheet", gm
