"""Scenes, the world and countdowns, as the bots' GM meddles with them and as secrets are planted in them."""

from tests.pictures import picture, upload


def meddling(view, chance, words):
    """Commands that the GM may try at any moment, though the rules may say no."""
    fate = view["ruleset"] == "fate"

    def maybe():
        return chance.random() < 0.5

    def one_of(things):
        return chance.choice(things)["id"] if things else "none"

    def aspects(**more):
        return [{"name": words(), "hidden": maybe(), **more}] if fate else []

    here, there = (one["id"] for one in chance.sample(view["characters"], 2))
    plan = {
        "name": words(),
        "description": words(),
        "zones": [{"name": "Here", "characters": [here]}, {"name": "There", "next_to": ["Here"]}],
        "cast": [there],
        "aspects": aspects(zone="There"),
    }
    if maybe():
        parties = [{"name": "One", "characters": [here]}, {"name": "Other", "characters": [there]}]
        plan["conflict"] = {"objective": words(), "parties": parties, **({} if fate else {"initiator": here})}
    entry, countdown = {"entry": one_of(view["world"])}, {"countdown": one_of(view["countdowns"])}
    prepared = {"prepared": one_of(view["prepared_scenes"])}
    kind = chance.choice(["issue", "face", "place", "handout"])
    options = [
        *[("scene.prepare", plan)] * 2,
        *[("world.add", {"kind": kind, "name": words(), "hidden": maybe(), "aspects": aspects()})] * 2,
        ("scene.reorder", prepared | {"place": 0}),
        ("scene.update", {"name": words(), "cast": [here]}),
        ("world.update", entry | {"name": words(), "aspects": aspects()}),
        (chance.choice(["world.reveal", "world.reveal", "world.hide", "world.remove"]), entry),
        (
            "countdown.add",
            {"name": words(), "boxes": 2, "each_round": maybe(), "outcome": words(), "secret": True},
        ),
        ("countdown.mark", countdown),
    ]
    if fate:
        known = [*view["scene"]["aspects"], *(one for held in view["world"] for one in held["aspects"])]
        options += [
            ("aspect.add", {"name": words(), "hidden": True}),
            (chance.choice(["aspect.reveal", "aspect.hide"]), {"aspect": one_of(known)}),
        ]
    return chance.choice(options)


def plant(table, ruleset, hush, hidden):
    """Secrets in every hidden field, beside things that the table does see. Returns the secret ids."""
    do, fate = table.do, ruleset == "fate"
    sketch, seal = (upload(table, picture(colour=colour)) for colour in ("teal", "plum"))

    def aspects(whose, **more):
        return [{"name": hush(f"{whose}aspect"), **more}] if fate else []

    plan = do(
        "scene.prepare",
        name=hush("scene"),
        description=hush("scenedescription"),
        picture=sketch,
        zones=[{"name": hush("zone"), "characters": [hidden]}],
        aspects=aspects("scene", zone=hush("zone")),
        countdowns=[{"name": hush("plannedcountdown"), "boxes": 2, "outcome": hush("plannedoutcome")}],
    )["id"]
    do("scene.reorder", prepared=do("scene.prepare", name=hush("laterscene"))["id"], place=0)
    ids = [plan, sketch, seal]
    for kind in ("issue", "handout"):
        fields = {"text": hush(f"{kind}text"), "picture": seal, "aspects": aspects(kind)}
        ids.append(do("world.add", kind=kind, name=hush(kind), hidden=True, **fields)["id"])
        do("world.update", entry=ids[-1], name=hush(f"{kind}renamed"))
    do("world.remove", entry=ids[-1])
    do("world.add", kind="place", name="The weir", aspects=aspects("place", hidden=True))
    tide = do(
        "countdown.add", name="The tide", boxes=9, each_round=True, outcome=hush("outcome"), secret=True
    )
    do("countdown.update", countdown=tide["id"], boxes=8, outcome=hush("newoutcome"))
    do("scene.update", name="The crossing")
    if fate:
        ids.append(do("aspect.add", name=hush("lurkingaspect"), hidden=True)["id"])
        do("aspect.rename", aspect=ids[-1], name=hush("renamedaspect"))
        do("aspect.remove", aspect=do("aspect.add", name=hush("removedaspect"), hidden=True)["id"])
    return ids
