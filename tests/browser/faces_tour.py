"""The layout check's tour of portraits and mobs."""

from PIL import Image

from tests.browser.hands import catch_up, close_dialog, open_dialog
from tests.pictures import saved, upload


def faces_and_mobs(table):
    table.make_characters()
    for name, colour in ((table.hero, "orange"), (table.foe, "teal")):
        shades = Image.radial_gradient("L").resize((300, 400))
        face = Image.composite(Image.new("RGB", shades.size), Image.new("RGB", shades.size, colour), shades)
        table.do("character.update", character=name, portrait=upload(table.campaign, saved(face, "JPEG")))
    table.do("zone.add", name=table.words.things[1])
    table.conflict()
    gm = table.sit("GM")
    if table.fate:
        open_dialog(gm, "Library")
        yield "ready-made-mobs", gm
        close_dialog(gm)
        zone = table.campaign.view()["scene"]["zones"][0]["id"]
        mob = table.do("mob.add", kind="veterans", name=table.words.parties[1], count=12, zone=zone)["id"]
        table.do("mob.split", character=mob)
        table.do("character.update", character=mob, mob_stress=1)
        catch_up(table.campaign, gm)
        gm.locator(f"#row-{mob} .row-name").click()
        gm.get_by_role("button", name="Split off").wait_for()
        yield "mobs-card", gm
        close_dialog(gm)
    yield "faces", gm
    yield "players-faces", table.sit(table.hero)
    for shelf in ("pictures", "characters"):
        gm.goto(f"{table.path}/archive/{shelf}")
        yield f"{shelf}-with-faces", gm
