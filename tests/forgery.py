"""Seeded changes to a campaign file, of the kinds that its checks alone would not stop."""

import copy
import json

from tests.campaign_files import forged

ODD_VALUES = [None, True, 0, -1, 1, 7, 9_999, 2**31 - 1, 2**63, 0.5, "", "x", "bank", "pool", "\0", [], {}]


def forgery(clean, chance):
    """The game up to some command, with one change in the last few, so that play goes on from the lie."""
    file = json.loads(clean)
    commands = file["commands"]
    everything = copy.deepcopy(commands)
    del commands[chance.randrange(8, len(commands)) :]
    command = chance.choice(commands[-2:])
    if chance.random() < 0.4:
        _shuffle_events(command["events"], everything, chance)
        _renumber(commands)
    else:
        _change_a_value(command, everything, chance)
    return forged(file)


def garbled(clean, chance):
    place = chance.randrange(len(clean))
    return clean[:place] + chance.randbytes(chance.randrange(3)) + clean[place + chance.randrange(1, 40) :]


def _shuffle_events(events, everything, chance):
    place = chance.randrange(len(events))
    if chance.random() < 0.7:
        events.insert(place + chance.randrange(2), chance.choice(chance.choice(everything)["events"]))
    else:
        del events[place]


def _renumber(commands):
    seq = 1
    for command in commands:
        command["seq"], seq = seq, seq + len(command["events"])


def _change_a_value(command, everything, chance):
    holder, key = chance.choice(list(_places(command)))
    value = holder[key]
    if isinstance(value, list) and value and chance.random() < 0.8:
        holder[key] = chance.choice([value[1:], value[:-1], value * 2, value[::-1]])
    elif chance.random() < 0.6:
        holder[key] = chance.choice([other[at] for other, at in _places(everything) if at == key] or [None])
    else:
        holder[key] = chance.choice(ODD_VALUES)


def _places(node):
    for key in list(node if isinstance(node, dict) else range(len(node))):
        if key != "check":
            yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])
