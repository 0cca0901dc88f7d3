"""Lasting harm on a sheet: when it heals, its treatment, its new name, and the conditions' boxes."""

from collections.abc import Collection, Iterator

from app.rules.core import called_rolls
from app.rules.fate import conditions, extremes, healing, skill_roles, stress, treatment
from app.rules.fate.presets import in_force
from app.rules.fate.recovery_state import Condition, Due
from app.rules.fate.state import FateSettings, FateState, Own
from app.rules.fate.treatment import AnswerInvitation, Treat
from app.rules.state import Character, Consequence, Role
from app.rules.values import Id, Value
from app.views.fate.due import when
from app.views.fate.ladder import rated
from app.views.part import Move, Named, Part, Piece
from app.views.viewer import WORDS, Viewer
from app.views.words import listed


class Outlook(Part):
    """What a sheet says under a consequence."""

    template = "fate/_outlook.html"

    character: Id
    consequence: Named
    status: str
    opens: str  # the label of its dialog, if this seat has anything to do there


class ConditionRow(Value):
    condition: Condition
    boxes: int
    marked: int


class Reserves(Part):
    """A sheet's conditions, and its extreme consequence."""

    template = "fate/_reserves.html"

    id: Id
    conditions: tuple[ConditionRow, ...]
    displaced: tuple[str, ...]  # why some conditions are missing
    extreme_used: bool | None  # None if it has none to use
    extreme_aspect: str
    commands: bool


class RecoveryTools(Part):
    template = "fate/_recovery.html"

    character: Named
    id: Id
    consequence: Consequence | None = None  # None once it has cleared
    status: str = ""
    treat: Move | None = None
    healers: tuple[Named, ...] = ()  # none where treatment takes no roll
    skills: tuple[str, ...] = ()
    skill: str = ""
    after_treatment: str = ""
    renames: bool = False
    times: tuple[Named, ...] = ()  # the GM's choices
    due: Due | None = None


class RenamePrompt(Piece):
    template = "fate/_new_name.html"

    character: str
    consequence: str
    extreme: bool
    rename: Move
    keep: Move


class ConditionList(Part):
    template = "fate/_conditions.html"

    conditions: tuple[Condition, ...]
    in_use: bool


def outlook(viewer: Viewer[Own], character: Character, held: Consequence) -> Outlook:
    state, opens = viewer.state, ""
    if viewer.audience.live and viewer.seat.role is not Role.SPECTATOR:
        untreated = healing.wait(state, character.id, held) and not healing.due(state, character.id, held)
        treatable = untreated and not treatment.under_way(state, held.id)
        opens = "Treat" if treatable else "Change" if viewer.plays(character) else ""
    return Outlook(character.id, Named(held.id, held.name), _status(state, character.id, held), opens)


def reserves(viewer: Viewer[Own], who: Id) -> Reserves | None:
    state = viewer.state
    boxes = stress.condition_boxes(state, who)
    marks = {one: conditions.marked(state, who, one) for one in boxes}
    rows = tuple(ConditionRow(one, max(boxes[one], marked), marked) for one, marked in marks.items())
    used = extremes.is_spent(state, who) if extremes.in_use(state, who) else None
    if not rows and used is None:
        return None
    aspect = extremes.aspect_of(state, who)
    replaced = aspect.name if aspect and used else ""
    return Reserves(who, rows, tuple(displaced(state, who)), used, replaced, viewer.audience.commands)


def displaced(state: FateState, who: Id) -> Iterator[str]:
    """An ordinary consequence takes up the conditions of its severity."""
    if not conditions.in_use(state):
        return
    boxes = stress.condition_boxes(state, who)
    boxless = [one for one in conditions.listed(state) if one not in boxes]
    for held in state.play.characters[who].consequences:
        names = [one.name for one in boxless if one.severity == held.severity]
        if names and not conditions.of(state, held) and held not in stress.without_a_slot(state, who):
            yield f"{held.name} takes the place of {listed(names)}"


def tools(viewer: Viewer[Own], who: Id, consequence: Id) -> RecoveryTools:
    state, patient, gm = viewer.state, viewer.character(who), viewer.seat.is_gm
    gone = RecoveryTools(Named(who, patient.name), consequence)
    held = next((one for one in patient.consequences if one.id == consequence), None)
    if held is None:
        return gone
    due, own = healing.due(state, who, held), viewer.plays(patient)
    found = gone.but(
        consequence=held,
        status=_status(state, who, held),
        renames=own and not conditions.of(state, held),
        times=tuple(Named(one.value, when(state, one)) for one in Due) if gm else (),
        due=due,
    )
    waits, healers = healing.wait(state, who, held), _healers(viewer, patient, held)
    if due or waits is None or treatment.under_way(state, held.id) or not healers:
        return found
    preset = in_force(state)
    move = viewer.may(Treat(character=who, consequence=held.id, healer=healers[0].id), ["healer"])
    if preset.heals_untreated and own:
        return found.but(treat=move, after_treatment=when(state, waits))
    return found.but(
        treat=move,
        after_treatment=when(state, waits),
        healers=healers,
        skills=() if preset.heals_untreated else preset.skills,
        skill=_usual_skill(state, who, held),
    )


def rename_prompts(viewer: Viewer[Own], characters: Collection[Id]) -> Iterator[RenamePrompt]:
    """A new name can wait for a conflict to end."""
    state = viewer.state
    for who in characters if state.own.to_rename and not state.running else ():
        for id, name in treatment.invited(state, who).items():
            keep = AnswerInvitation(character=who, consequence=id)
            rename = viewer.may(AnswerInvitation(character=who, consequence=id, name=WORDS), ["name"])
            is_extreme = id in state.own.sheets[who].index().by_id
            yield RenamePrompt(f"new-name-{id}", state.name(who), name, is_extreme, rename, viewer.may(keep))


def condition_list(viewer: Viewer[Own]) -> ConditionList:
    viewer.require_gm()
    return ConditionList(conditions.listed(viewer.state), conditions.in_use(viewer.state))


def _status(state: FateState, who: Id, held: Consequence) -> str:
    if due := healing.due(state, who, held):
        return f"Clears {when(state, due)}"
    if treatment.under_way(state, held.id):
        return "Being treated"
    if healing.by_itself(state) and healing.wait(state, who, held):
        return "Needs treatment before it can heal"
    return (
        "Stays until it is treated or cleared"
        if healing.wait(state, who, held)
        else "Stays until it is cleared"
    )


def _healers(viewer: Viewer[Own], patient: Character, held: Consequence) -> tuple[Named, ...]:
    """The patient's companions come first, then the patient, then the other side."""
    state = viewer.state
    able = [
        one
        for one in state.play.characters.values()
        if called_rolls.can_answer(state, one.id) and (viewer.plays(patient) or viewer.plays(one))
    ]
    able.sort(key=lambda one: (one.is_players != patient.is_players, one.id == patient.id))

    def label(healer: Character) -> str:
        name = f"{healer.name}, unaided" if healer.id == patient.id else healer.name
        if in_force(state).heals_untreated:
            return name
        return f"{name}, against {rated(treatment.difficulty(state, patient.id, held, healer.id))}"

    return tuple(Named(one.id, label(one)) for one in able)


def _usual_skill(state: FateState, who: Id, held: Consequence) -> str:
    """What the books suggest. It is picked only if the campaign still has it."""
    condition = conditions.of(state, held)
    kind = condition.kind if condition else state.own.harm_kinds.get(held.id)
    if kind in ("mental", stress.called(state, who, "mental")):
        return skill_roles.called(state, "Empathy")
    medicine = skill_roles.called(
        state, "Academics" if FateSettings.of(state).preset == "condensed" else "Lore"
    )
    return medicine if kind in ("physical", stress.called(state, who, "physical")) else ""
