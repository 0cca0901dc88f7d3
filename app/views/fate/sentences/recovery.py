"""Treatment, healing, extreme consequences, conditions and lasting tracks."""

from app.rules.core.consequences import consequence_of
from app.rules.fate import condition_lists, conditions, extremes, healing, lasting, treatment
from app.rules.fate.recovery_state import Due
from app.rules.fate.state import FateState as State
from app.views.fate.due import when
from app.views.line import Line, about, from_sheet, public, tells
from app.views.words import listed


@tells(treatment.TreatmentCalled)
def _treatment_called(event: treatment.TreatmentCalled, before: State, after: State) -> Line:
    patient = after.play.characters[event.character]
    name = consequence_of(patient, event.consequence).name
    return about(patient, f"If that roll succeeds, {name} begins to heal.", "silent")


@tells(healing.RecoverySet)
def _recovery_set(event: healing.RecoverySet, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    whose = f"{character.name}'s {consequence_of(character, event.consequence).name}"
    if event.recovery is None:
        return about(character, f"The GM counts {whose} as untreated.", "aside")
    if event.recovery.due is Due.NEVER:
        return about(character, f"The GM stops {whose} from clearing by itself.", "aside")
    clears = f"clears {when(after, event.recovery.due)}"
    match event.cause:
        case "treatment":
            return about(character, f"{whose} is treated, and {clears}.", "result")
        case "milestone":
            return about(character, f"{whose} begins to heal, and {clears}.")
        case "gm":
            return about(character, f"The GM says that {whose} {clears}.", "aside")
        case "time":
            return about(character, f"{whose} now {clears}.", "silent")


@tells(healing.Healed)
def _healed(event: healing.Healed, before: State, after: State) -> Line:
    character = before.play.characters[event.character]
    held = consequence_of(character, event.consequence)
    thing = "condition" if conditions.of(before, held) else "consequence"
    return about(character, f"{character.name}'s {held.severity} {thing} has healed: {held.name}.", "result")


@tells(healing.NameInvited)
def _name_invited(event: healing.NameInvited, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    said = "may give a consequence a new name" if event.open else "has settled on a consequence's name"
    return about(character, f"{character.name} {said}.", "silent")


@tells(extremes.ExtremeTaken)
def _extreme_taken(event: extremes.ExtremeTaken, before: State, after: State) -> Line:
    character, old = after.play.characters[event.character], after.own.extremes[event.character].replaced
    text = f"{character.name} takes an extreme consequence: {event.name}."
    return from_sheet(character, f"{text} It replaces {old}, for good.", text, "result")


@tells(extremes.ExtremeSet)
def _extreme_set(event: extremes.ExtremeSet, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    said = "has used their extreme consequence" if event.spent else "can take an extreme consequence again"
    return from_sheet(character, f"{character.name} {said}.", tone="aside")


@tells(conditions.BoxesMarked)
def _boxes_marked(event: conditions.BoxesMarked, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    whose = f"{character.name}'s {consequence_of(character, event.consequence).name}"
    marked = f"has {event.boxes} {'box' if event.boxes == 1 else 'boxes'} marked"
    if event.wound:
        return from_sheet(character, f"{whose} gets worse, and {marked}.", f"{whose} gets worse.")
    return from_sheet(character, f"{whose} {marked}.", tone="aside")


@tells(condition_lists.ConditionsListed)
def _conditions_listed(event: condition_lists.ConditionsListed, before: State, after: State) -> Line:
    names = listed(one.name for one in conditions.listed(after))
    return public(f"The GM changes the campaign's conditions: {names}.", "aside")


@tells(lasting.LastingTracksSet)
def _lasting_tracks_set(event: lasting.LastingTracksSet, before: State, after: State) -> Line:
    names = listed(event.tracks) or "none"
    if event.character is None:
        return public(f"The campaign's tracks that outlast a conflict: {names}.", "aside")
    character = after.play.characters[event.character]
    return from_sheet(character, f"{character.name}'s tracks that outlast a conflict: {names}.", tone="aside")
