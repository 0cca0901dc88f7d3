"""Milestones, and changes to a sheet, in words."""

from collections.abc import Iterator

from app.rules.fate.growth_state import Changes, MilestoneKind, Reworded, Wording
from app.rules.fate.state import FateSettings, FateState
from app.views.words import signed


def milestone_name(state: FateState, kind: MilestoneKind) -> str:
    if FateSettings.of(state).preset == "condensed" and kind != "significant":
        return "breakthrough" if kind == "major" else "milestone"
    return f"{kind} milestone"


def each_change(changes: Changes) -> Iterator[str]:
    yield from (f"{one.skill} {signed(one.was)} → {signed(one.now)}" for one in changes.skills)
    yield from (_reworded("aspect", one) for one in changes.aspects)
    yield from (_reworded("stunt", one) for one in changes.stunts)
    if changes.refresh:
        yield f"refresh {changes.refresh[0]} → {changes.refresh[1]}"


def _reworded(thing: str, change: Reworded) -> str:
    was, now = change.was, change.now
    if was and now and was.name == now.name:
        return f"{thing} “{now.name}”: {_effect(was)} → {_effect(now)}"
    names = " → ".join(f"“{one.name}”" for one in (was, now) if one)
    return f"{thing} {names}" + (" added" if was is None else " removed" if now is None else "")


def _effect(stunt: Wording) -> str:
    parts = (stunt.text and f"“{stunt.text}”", stunt.bonus and signed(stunt.bonus))
    return " ".join(part for part in parts if part) or "nothing"
