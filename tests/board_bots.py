"""What the bots' GM may try on the board."""


def meddling(chance, view, words):
    pick = chance.choice
    zones = [zone["id"] for zone in view["scene"]["zones"]]
    if len(zones) < 2:
        return [("board.sketch", {"text": f"{words()} - {words()}"})]
    everyone = [one["id"] for one in view["characters"]]
    moving = {"characters": chance.sample(everyone, 2), "zone": pick([*zones, None])}
    drawing = [
        ("zone.add", {"name": words(), "next_to": [pick(zones)]}),
        ("zone.update", {"zone": pick(zones), "name": words(), "next_to": chance.sample(zones, 2)}),
        ("zone.shift", {"zone": pick(zones), "column": chance.randrange(4), "row": chance.randrange(3)}),
        ("zone.remove", {"zone": pick(zones)}),
        ("board.tidy", {}),
    ]
    return [("token.move", moving), pick(drawing)]
