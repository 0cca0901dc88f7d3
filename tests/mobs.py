"""Mobs and portraits, as the bots' GM meddles with them."""

from app.rules.fate.nameless import READY_MADE


def meddling(view, chance):
    """Commands that the GM may try at any moment, though the rules may say no."""
    pick, everyone = chance.choice, view["characters"]
    portrait = pick(everyone)["portrait"] or ""
    options = [("character.update", {"character": pick(everyone)["id"], "portrait": portrait})]
    if view["ruleset"] != "fate":
        return options
    gms = pick([one for one in everyone if one["seat"] == view["seat"]])["id"]
    mob = {"count": chance.randint(1, 5), "boxes": chance.randint(0, 2)}
    options.append(("character.update", {"character": gms, "mob": pick([mob, mob, {}])}))
    mobs = [one["id"] for one in everyone if one["mob"]]
    if len(everyone) < 10:
        options.append(("mob.add", {"kind": pick(list(READY_MADE)), "count": mob["count"]}))
        options += [("mob.split", {"character": who}) for who in mobs[-2:]]
    if mobs[1:]:
        options.append(("mob.merge", {"character": mobs[-1], "into": pick(mobs[:-1])}))
    return options
