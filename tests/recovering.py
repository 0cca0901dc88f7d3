"""Lasting harm in a test's own terms, and as the bots' GM meddles with it."""

import pytest

from app.rules.fate.recovery_state import Due
from app.rules.refusal import Refusal
from tests.calling import view
from tests.ferry import dice


def wound(table, severity, name="Cut", character="Mara"):
    return table.do("consequence.record", character=character, name=name, severity=severity)


def treat(table, consequence, total=9, healer="Oswin", character="Mara", **ready):
    """The healer's roll comes to `total`, and stands."""
    table.do("character.update", by="GM", character=healer, skills={"Lore": total})
    table.do(
        "consequence.treat",
        character=character,
        consequence=consequence,
        healer=table.id(healer),
        skill="Lore",
    )
    table.dice.faces = dice(0)
    table.do("call.answer", character=healer)
    if (healer, "ready") in table.waiting:
        table.do("roll.ready", character=healer, **ready)


def sheet(table, name="Mara", seat="gm"):
    return next(one for one in view(table, seat)["characters"] if one["name"] == name)


def dues(table, name="Mara"):
    return {one["name"]: one["due"] for one in sheet(table, name)["consequences"]}


def hit_mara(table, shifts, **fields):
    table.pass_to("Captain")
    table.do("character.update", by="GM", character="Captain", skills={"Fight": 3 + shifts, "Notice": 2})
    table.hit(shifts, "Captain", "Mara", **fields)


def refusal(table, type, **fields):
    with pytest.raises(Refusal) as refused:
        table.do(type, **fields)
    return refused.value.code


def meddling(view, chance, words):
    """Commands that the GM may try at any moment, though the rules may say no."""
    if view["ruleset"] != "fate":
        return []
    pick, everyone = chance.choice, view["characters"]
    anyone = pick(everyone)
    who = {"character": anyone["id"]}
    condition = {"name": words(), "was": "Hurt", "severity": "mild", "boxes": 2}
    tracks = [
        {"name": one["name"], "boxes": one["boxes"], "lasting": chance.random() < 0.5}
        for one in anyone["tracks"]
    ]
    options = [
        pick(
            [
                ("campaign.conditions", pick([{}, {}, {"conditions": [condition]}])),
                (
                    "condition.mark",
                    who | {"condition": pick(["Hurt", "Shaken"]), "boxes": chance.randrange(3)},
                ),
                ("character.update", who | {"extreme_used": chance.random() < 0.5}),
                ("character.update", who | {"tracks": tracks}),
            ]
        )
    ]
    if held := [(one["id"], harm["id"]) for one in everyone for harm in one["consequences"]]:
        which = dict(zip(("character", "consequence"), pick(held), strict=True))
        options.append(("consequence.treat", which | {"healer": anyone["id"]}))
        options.append(("consequence.schedule", which | {"due": pick([None, *Due])}))
    return options
