"""Ratings, gear and the ties of stunts, on a sheet."""

from app.rules.fate import gear, stunts
from app.rules.fate.state import FateState, StuntTie, conflict_kind
from app.rules.values import Id


def keys(state: FateState, who: Id) -> dict[str, object]:
    """`ratings` are those that an attack would count now."""
    arms, counting, harm = gear.arms_of(state, who), gear.counting(state, who), conflict_kind(state)
    ratings = {rating: counting.best(rating, harm).amount for rating in ("weapon", "armor")}
    return {"weapon": arms.weapon, "armor": arms.armor, "gear": arms.gear, "ratings": ratings}


def stunt_keys(state: FateState, who: Id) -> list[dict[str, object]]:
    ties = stunts.ties_of(state, who)
    return [vars(stunt) | tie_keys(ties.get(stunt.id)) for stunt in state.own.sheets[who].stunts]


def tie_keys(tie: StuntTie | None) -> dict[str, object]:
    return {"skills": tie.skills, "actions": tie.actions} if tie else {"skills": (), "actions": ()}
