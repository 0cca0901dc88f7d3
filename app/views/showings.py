"""Who may see which picture. One is as secret as what it is on.

Whatever can hold a picture is listed here. A picture that is not can be fetched only by the GM and whoever
uploaded it, and is soon cleared away as unused.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app.rules.core.scenery import Plan, WorldEntry
from app.rules.core.template_state import Template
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
    if play.scene and play.scene.picture:
        yield Showing(play.scene.picture, TABLE)
    if play.board.background:
        yield Showing(play.board.background, TABLE)
    if play.plans or play.world:
        yield from _scenery(play.plans, play.world)
    if play.templates:
        yield from _templates(play.templates)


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


@cached
def _scenery(plans: Mapping[Id, Plan], world: Mapping[Id, WorldEntry]) -> frozenset[Showing]:
    prepared = (Showing(plan.scene.picture, GM) for plan in plans.values() if plan.scene.picture)
    entries = (Showing(one.picture, GM if one.hidden else TABLE) for one in world.values() if one.picture)
    return frozenset((*prepared, *entries))


@cached
def _templates(templates: Mapping[Id, Template]) -> frozenset[Showing]:
    pictured = ((one.portrait, one.offered) for one in templates.values() if one.portrait)
    return frozenset(Showing(picture, TABLE if offered else GM) for picture, offered in pictured)
