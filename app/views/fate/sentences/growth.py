"""Milestones, and what characters make of them."""

from app.rules.fate import milestones
from app.rules.fate.state import FateState as State
from app.views.fate.growth_words import milestone_name
from app.views.line import Line, from_sheet, tells
from app.views.words import counted, listed, signed


@tells(milestones.MilestoneAwarded)
def _awarded(event: milestones.MilestoneAwarded, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    reaches = f"{character.name} reaches a {milestone_name(after, event.milestone.kind)}"
    gains = [counted(event.skill_points, "skill point")] if event.skill_points else []
    if event.refresh:
        was, now = (state.own.sheets[character.id].refresh for state in (before, after))
        gains.append(f"refresh {was} → {now}")
    if event.skill_cap is not None:
        gains.append(f"a skill cap of {signed(event.skill_cap)}")
    return from_sheet(character, f"{reaches}: {listed(gains)}." if gains else f"{reaches}.", f"{reaches}.")


@tells(milestones.MilestonePassed)
def _passed(event: milestones.MilestonePassed, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    return from_sheet(character, f"{character.name} passes on a milestone's remaining choices.", tone="aside")


@tells(milestones.GrowthSet)
def _set(event: milestones.GrowthSet, before: State, after: State) -> Line:
    character, now = after.play.characters[event.character], event.growth
    counts = [
        f"{counted(now.skill_points, 'skill point')} saved",
        f"{now.skill_points_spent} spent",
        f"{now.refresh_earned} refresh earned",
        *(() if now.skill_cap is None else [f"a skill cap of {signed(now.skill_cap)}"]),
    ]
    return from_sheet(character, f"The GM sets {character.name}'s growth: {listed(counts)}.", tone="aside")
