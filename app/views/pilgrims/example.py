"""The blockade, from Pilgrim's Passages: three pilgrims, and a road that is closed to them."""

from collections.abc import Callable, Sequence

from app.rules.core.concession import OfferConcession
from app.rules.pilgrims.stakes import Declare
from app.rules.values import Id
from app.views.ruleset import Example
from app.views.viewer import WORDS, Viewer


def _stage(do: Callable[..., Id], seats: Sequence[Id]) -> None:
    donna = do(
        "character.create",
        name="Donna",
        seat=seats[0],
        stamina=9,
        traits=[{"name": "Brawling", "grade": 1}, {"name": "Tracker", "grade": 2}],
        items=[{"name": "Knife", "grade": 0, "load": 1}, {"name": "Rope", "load": 1, "stowed": True}],
    )
    frank = do(
        "character.create",
        name="Frank",
        seat=seats[1],
        stamina=8,
        traits=[{"name": "Stubborn", "grade": 1}],
        items=[{"name": "Armor", "grade": 0, "load": 1}, {"name": "Sling", "grade": 1, "ammunition": True}],
    )
    el = do(
        "character.create",
        name="El",
        seat=seats[2],
        stamina=6,
        traits=[{"name": "Herb lore", "grade": 2}, {"name": "Frail", "grade": -1}],
        items=[{"name": "Walking stick", "grade": 2, "load": 2}],
    )
    staff = {"name": "Quarterstaff", "grade": 0, "load": 2}
    followers = [do("character.create", name=f"Follower {n}", stamina=7, items=[staff]) for n in (1, 2, 3)]
    warden = do(
        "character.create",
        name="Thorn Warden",
        stamina=10,
        traits=[{"name": "Bark hide", "grade": 2}],
        visibility="hidden",
        gm_notes="Steps out of the trees if a Follower falls.",
    )
    do(
        "scene.start",
        name="The blockade",
        description="A felled oak lies across the road, just short of the ford. Three hoods rise behind it.",
        cast=[donna, frank, el, *followers],
    )
    road = do("zone.add", name="The road")
    oak = do("zone.add", name="The felled oak", next_to=[road])
    ford = do("zone.add", name="The ford", next_to=[oak])
    standing = {road: [frank, el], oak: [donna, *followers[:2]], ford: [followers[2], warden]}
    for zone, members in standing.items():
        do("token.move", characters=members, zone=zone)
    parties = [
        {"name": "Pilgrims", "characters": [donna, frank, el]},
        {"name": "Followers", "characters": followers},
    ]
    do("conflict.start", objective="Get past the blockade", initiator=donna, parties=parties)


EXAMPLE = Example(
    name="The Road to Shallowford",
    blurb="Three pilgrims find the road blocked by Followers of the Green Prince.",
    players=("Donna", "Frank", "El"),
    stage=_stage,
    hints={
        "oppose": "{} must answer. Type their Stakes and oppose. Meanwhile, allies can join the Roll.",
        "ready": "Tap Traits and items to add them, and watch the odds move. Then press Ready for {}.",
        "join": "{} could stand with the roller. Join, or stay out.",
        "justify": "Tap the Traits and items that {} brings, then press Done.",
        "harm": "{} lost the Roll. Name a consequence to absorb the harm, or take it all on Stamina.",
        "degrade": "The Roll went badly wrong. Pick the item that suffers for {}.",
    },
)


def turn_hint(gm: Viewer, who: Id) -> str:
    def can_roll(contested: bool) -> bool:
        return not gm.may(Declare(character=who, stakes=WORDS, contested=contested)).reason

    if can_roll(contested=True):
        action = "Type the Stakes and make a violent Contested Roll"
    elif can_roll(contested=False):
        action = "Type the Stakes and make an Uncontested Roll"
    else:
        action = "With no Stamina left to roll, press Pass"
    parties = gm.state.conflict.members
    rival = next((one for one in gm.state.conflict.present if parties[one] != parties[who]), None)
    offer = rival and gm.may(OfferConcession(character=who, to=rival, terms=WORDS))
    return f"It is {{}}'s Turn. {action}{', or offer a concession' if offer and not offer.reason else ''}."
