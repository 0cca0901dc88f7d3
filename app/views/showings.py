"""Who may see which picture. One is as secret as what it is on.

Whatever can hold a picture is listed here. A picture that is not can be fetched only by the GM and whoever
uploaded it, and is soon cleared away as unused.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app.rules.state import Character, State
from app.rules.values import Id
from app.views.caches import cached

TABLE, GM = "table", "gm"


class Showing(NamedTuple):
    picture: Id
    audience: str  # TABLE, GM or one seat's id. The GM sees what anyone does


def showings(state: State) -> Iterator[Showing]:
    play = state.play
    if play.portraits:
        yield from _portraits(play.portraits, play.characters)


def new_showings(before: State, after: State) -> list[Showing]:
    if after.play is before.play:
        return []
    return sorted(set(showings(after)).difference(showings(before)))


@cached
def _portraits(portraits: Mapping[Id, Id], everyone: Mapping[Id, Character]) -> frozenset[Showing]:
    return frozenset(
        Showing(picture, (everyone[who].seat or GM) if everyone[who].hidden else TABLE)
        for who, picture in portraits.items()
    )
