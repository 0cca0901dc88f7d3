"""Play that needs no bots and goes on for ever: violent Contested Rolls in Pilgrim's Passages."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import httpx

PLAYERS = 5
CHARACTERS = 10
ROLL = 7  # commands

Fields = dict[str, Any]


@dataclass(frozen=True)
class Fighter:
    id: str
    seat: int  # 0 is the GM
    trait: str
    item: str


@dataclass(frozen=True)
class Move:
    seat: int
    command: Fields


@dataclass
class Campaign:
    id: str
    seats: list[str]
    tokens: list[str]
    moves: Iterator[Move]


def sheets() -> list[Fields]:
    """Stamina is so high and so far apart that nobody falls and the order never changes."""
    return [
        {
            "name": f"{'Bandit' if number % 2 else 'Pilgrim'} {number // 2 + 1}",
            "stamina": 9999 - number * (5000 // CHARACTERS),
            "slots": [],  # so that nobody is asked how to take their harm
            "traits": [
                {"name": "Brawling", "grade": 1},
                {"name": "Keen eyes", "grade": 2},
                {"name": "Bad knee", "grade": -1},
            ],
            "items": [
                {"name": "Quarterstaff", "grade": 1, "load": 1},
                {"name": "Rope", "grade": 0, "load": 1},
            ],
        }
        for number in range(CHARACTERS)
    ]


def seat_of(number: int) -> int:
    return 0 if number % 2 else number // 2 % PLAYERS + 1


def moves(fighters: list[Fighter]) -> Iterator[Move]:
    def move(who: Fighter, type: str, **fields: object) -> Move:
        return Move(who.seat, {"type": type, "character": who.id, **fields})

    for turn in count():
        actor, rival = fighters[turn % len(fighters)], fighters[(turn + 1) % len(fighters)]
        stakes = f"Drive them back from milestone {turn}"
        yield move(actor, "roll.declare", stakes=stakes, contested=True, violent=True, target=rival.id)
        yield move(rival, "roll.oppose", stakes=f"Hold the road at milestone {turn}")
        yield move(actor, "roll.justify", trait=actor.trait)
        yield move(rival, "roll.justify", item=rival.item)
        yield move(actor, "roll.justify", item=actor.item)
        yield move(actor, "roll.ready")
        yield move(rival, "roll.ready")


def found(client: httpx.Client, name: str) -> Campaign:
    """A GM and five players, at the start of Round 1."""

    def post(path: str, body: Fields, headers: dict[str, str] | None = None) -> Any:
        return client.post(f"/api/{path}", json=body, headers=headers).raise_for_status().json()

    def do(type: str, **fields: object) -> Any:
        return post(f"campaigns/{gm['campaign']}/commands", {"type": type, **fields}, as_gm)

    gm = post("campaigns", {"name": name, "gm_name": "GM"})
    as_gm = {"Authorization": f"Bearer {gm['token']}"}
    seated = [gm, *(post(f"invites/{gm['invite']}", {"name": f"Player {n + 1}"}) for n in range(PLAYERS))]
    ids = [
        do("character.create", **sheet, seat=seated[seat_of(number)]["seat"], visibility="open")["id"]
        for number, sheet in enumerate(sheets())
    ]
    parties = [{"name": "Pilgrims", "characters": ids[::2]}, {"name": "Bandits", "characters": ids[1::2]}]
    do("conflict.start", objective="Get past the blockade", initiator=ids[0], parties=parties)
    do("turn.pass", character=ids[0])
    view = client.get(f"/api/campaigns/{gm['campaign']}", headers=as_gm).raise_for_status().json()
    fighters = [
        Fighter(one["id"], seat_of(ids.index(one["id"])), one["traits"][0]["id"], one["items"][0]["id"])
        for one in view["characters"]
    ]
    return Campaign(
        gm["campaign"], [one["seat"] for one in seated], [one["token"] for one in seated], moves(fighters)
    )
