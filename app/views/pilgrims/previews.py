"""What a button will do, in words. Each is read from a trial of the very rule that the button sets off."""

from collections import Counter
from collections.abc import Sequence

from app.rules.core.ending import ConflictEnded
from app.rules.core.leaving import Left
from app.rules.engine.deciding import Trial, try_rule
from app.rules.pilgrims import dice
from app.rules.pilgrims.aftermath import Harmed
from app.rules.pilgrims.roll import Justified
from app.rules.pilgrims.settling import Unopposed
from app.rules.pilgrims.state import Own, open_roll, stamina
from app.rules.values import Id
from app.views.viewer import Audience, shared
from app.views.words import counted, listed, signed


def additions(trial: Trial | None) -> str:
    """The Justifications that come into the Roll with someone: "with Knife +1 and Staff +2 ×3"."""
    added = (event.justification for event in (trial.events if trial else ()) if isinstance(event, Justified))
    alike = Counter(f"{given.label} {signed(given.modifier)}" for given in added)
    names = [f"{name} ×{count}" if count > 1 else name for name, count in alike.items()]
    return f"with {listed(names, most=3)}" if names else ""


def walkover(trial: Trial | None) -> str | None:
    """The Party that wins the conflict because nobody will oppose it."""
    for event in trial.events if trial else ():
        if isinstance(event, ConflictEnded) and event.why == "nobody_will_oppose":
            return event.winner
    return None


def unopposed(trial: Trial | None) -> bool:
    return trial is not None and any(isinstance(event, Unopposed) for event in trial.events)


def roll_cost(audience: Audience[Own], characters: Sequence[Id]) -> str:
    """What these characters pay when the dice fall."""
    now, paid = audience.state, _paid(audience)
    effort = sum(stamina(now, who) - stamina(paid.state, who) for who in characters)
    points = sum(now.play.points.get(who, 0) - paid.state.play.points.get(who, 0) for who in characters)
    emptied = dict.fromkeys(
        item.name
        for event in paid.events
        if isinstance(event, dice.Emptied) and event.character in characters
        if (item := now.own.sheets[event.character].item(event.item))
    )
    cost = f"costs {effort} Stamina"
    if points:
        cost += f" and {counted(points, 'fate point')}"
    if len(characters) > 1:
        cost += " in all"
    return f"{cost}, and empties {listed(emptied, most=3)}" if emptied else cost


def harm_cost(trial: Trial, character: Id) -> str:
    was_harmed = (event for event in trial.events if isinstance(event, Harmed))
    left = next(event.stamina for event in was_harmed if event.character == character)
    taken_out = any(isinstance(event, Left) and event.character == character for event in trial.events)
    return "and be Taken Out" if taken_out else f"leaves {left} Stamina"


@shared
def _paid(audience: Audience[Own]) -> Trial:
    state = audience.state
    return try_rule(state, state.gm, lambda game: dice.pay_costs(game, open_roll(state)))
