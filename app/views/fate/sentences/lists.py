"""The campaign's skills and their roles, and its lists across a change of preset."""

from app.rules.fate import lists, skill_roles
from app.rules.fate.state import FateState as State
from app.views.fate.list_words import LISTS
from app.views.line import Line, public, tells
from app.views.words import listed


@tells(skill_roles.SkillsRenamed)
def _skills_renamed(event: skill_roles.SkillsRenamed, before: State, after: State) -> Line:
    changes = listed((f"{one.was} is now called {one.skill}" for one in event.renamed), most=8)
    return public(f"On every sheet, {changes}.", "aside")


@tells(skill_roles.SkillRulesSet)
def _skill_rules_set(event: skill_roles.SkillRulesSet, before: State, after: State) -> Line:
    if event.rules.roles == skill_roles.rules_of(before).roles:
        return public("The skills keep their roles.", "silent")
    return public("The GM changes the roles of skills.", "aside")


@tells(lists.ListsKept)
def _kept(event: lists.ListsKept, before: State, after: State) -> Line:
    kept = listed(LISTS[name] for name in event.lists)
    return public(f"The campaign keeps its own {kept}, in place of the new preset's.", "aside")


@tells(lists.ListsSetAside)
def _set_aside(event: lists.ListsSetAside, before: State, after: State) -> Line:
    return public(
        f"The campaign's own lists are set aside, until it plays {event.lists.preset.title()} again.", "aside"
    )


@tells(lists.ListsRestored)
def _restored(event: lists.ListsRestored, before: State, after: State) -> Line:
    return public(f"The campaign's own lists for {event.preset.title()} are back.", "aside")
