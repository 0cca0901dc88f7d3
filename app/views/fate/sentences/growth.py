"""Milestones, and what characters make of them."""

from app.rules.fate import milestones, spending, unearned
from app.rules.fate.state import FateState as State
from app.views.fate.growth_words import each_change, milestone_name
from app.views.line import Line, from_sheet, secret, tells
from app.views.words import counted, listed


@tells(milestones.MilestoneAwarded)
def _awarded(event: milestones.MilestoneAwarded, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    reaches = f"{character.name} reaches a {milestone_name(after, event.milestone.kind)}"
    gains = [counted(event.skill_points, "skill point")] if event.skill_points else []
    if event.refresh:
        was, now = (state.own.sheets[character.id].refresh for state in (before, after))
        gains.append(f"refresh {was} → {now}")
    if event.lifts_cap:
        gains.append("a higher skill cap")
    return from_sheet(character, f"{reaches}: {listed(gains)}." if gains else f"{reaches}.", f"{reaches}.")


@tells(milestones.MilestonePassed)
def _passed(event: milestones.MilestonePassed, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    return from_sheet(character, f"{character.name} passes on what was left to choose.", tone="aside")


@tells(milestones.GrowthSet)
def _set(event: milestones.GrowthSet, before: State, after: State) -> Line:
    character, now = after.play.characters[event.character], event.growth
    counts = [
        f"{counted(now.skill_points, 'skill point')} saved",
        f"{now.skill_points_spent} spent",
        f"{now.refresh_earned} refresh earned",
        *([f"the skill cap raised by {now.cap_raised}"] if now.cap_raised else []),
    ]
    return from_sheet(character, f"The GM sets {character.name}'s growth: {listed(counts)}.")


@tells(spending.Grew)
def _grew(event: spending.Grew, before: State, after: State) -> Line:
    character, changes = after.play.characters[event.character], listed(each_change(event.changes))
    does = (
        f"spends {counted(event.skill_points, 'skill point')}" if event.skill_points else "fills a free slot"
    )
    for milestone in milestones.owed(before, character.id):
        if milestone.id == event.milestone:
            does = f"changes at a {milestone_name(after, milestone.kind)}"
    return from_sheet(character, f"{character.name} {does}: {changes}.")


@tells(unearned.EditReported)
def _reported(event: unearned.EditReported, before: State, after: State) -> Line:
    changes = listed(each_change(event.changes), most=20)
    return secret(f"{after.name(event.character)} is changed without a milestone: {changes}.")


@tells(unearned.EditsDismissed)
def _dismissed(event: unearned.EditsDismissed, before: State, after: State) -> Line:
    return secret(f"The notice about {after.name(event.character)}'s sheet is put away.", "silent")
