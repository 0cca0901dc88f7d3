"""The night ferry: three passengers, and a captain who means to hand them over."""

from collections.abc import Callable, Sequence

from app.rules.values import Id
from app.views.ruleset import Example


def _stage(do: Callable[..., Id], seats: Sequence[Id]) -> None:
    mara = do(
        "character.create",
        name="Mara",
        seat=seats[0],
        aspects=["Best smuggler on the Sound", "Owes everyone something", "Never without a knife"],
        skills={"Fight": 4, "Notice": 3, "Athletics": 3, "Deceive": 2, "Stealth": 2, "Physique": 1},
        stunts=[{"name": "Sea legs", "text": "+2 to Athletics on anything that floats.", "bonus": 2}],
    )
    oswin = do(
        "character.create",
        name="Oswin",
        seat=seats[1],
        aspects=["Disgraced tide-reader", "Cannot leave a wrong uncorrected"],
        skills={"Lore": 4, "Will": 3, "Provoke": 3, "Investigate": 2, "Notice": 1, "Athletics": 1},
        stunts=[
            {"name": "I did warn you", "text": "+2 to Lore for advantages from wind or water.", "bonus": 2}
        ],
    )
    tamsin = do(
        "character.create",
        name="Tamsin",
        seat=seats[2],
        aspects=["Runaway lighthouse keeper", "Stronger than she looks"],
        skills={"Physique": 4, "Crafts": 3, "Shoot": 3, "Fight": 2, "Athletics": 2, "Empathy": 1},
    )
    captain = do(
        "character.create",
        name="Captain Rusk",
        aspects=["The ferry is mine", "Paid twice for this crossing"],
        skills={"Fight": 3, "Provoke": 3, "Notice": 2, "Athletics": 2, "Physique": 1},
        full_sheet=True,
        gm_notes="Would give up the passengers sooner than the boat.",
    )
    deckhand = do("character.create", name="Deckhand", aspects=["Only here for the pay"], skills={"Fight": 1})
    do(
        "scene.start",
        name="The wrong shore",
        description="The harbour lights should be ahead by now. They are astern, and going out one by one.",
        cast=[mara, oswin, tamsin, captain, deckhand],
    )
    foredeck = do("zone.add", name="Foredeck")
    midships = do("zone.add", name="Midships", next_to=[foredeck])
    wheelhouse = do("zone.add", name="Wheelhouse", next_to=[midships])
    for zone, members in {
        foredeck: [oswin],
        midships: [tamsin, deckhand],
        wheelhouse: [mara, captain],
    }.items():
        do("token.move", characters=members, zone=zone)
    do("aspect.add", name="Fog like wet wool")
    do("aspect.add", name="Cargo, badly lashed", zone=midships)
    parties = [
        {"name": "Passengers", "characters": [mara, oswin, tamsin]},
        {"name": "Crew", "characters": [captain, deckhand]},
    ]
    do("conflict.start", objective="Take the wheel", kind="physical", parties=parties)


EXAMPLE = Example(
    name="The Night Ferry",
    blurb="Three passengers notice that the ferry is heading for the wrong shore.",
    players=("Mara", "Oswin", "Tamsin"),
    stage=_stage,
    hints={
        "turn": "It is {}'s Turn. Pick a skill and attack, or create an advantage. Or have anyone concede.",
        "oppose": "{} must defend. Each skill shows its odds, and both sides' dice fall at once.",
        "ready": "The dice have fallen. Tap an aspect for +2 or a reroll, or have {} let it stand.",
        "harm": "{} is hit. Pick a way to absorb all of it. The attacker gets to invoke a consequence.",
        "compel": "{} is compelled. Accept for a fate point, or pay one to refuse.",
        "next": "{} has acted, and picks who goes next.",
    },
)
