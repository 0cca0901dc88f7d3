"""Core, Condensed and Accelerated, and the lists that a campaign can make its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from app.rules import limits
from app.rules.engine.command import Form
from app.rules.engine.event import Event
from app.rules.fate.limits import BOXES, SLOTS, TRACKS
from app.rules.fate.recovery_state import Due
from app.rules.fate.recovery_state import Kind as Kind
from app.rules.fate.skill_state import SkillRules
from app.rules.fate.state import FateState, HouseRules, Slot, Track
from app.rules.refusal import Invalid
from app.rules.values import Count, Id, Name, Value, match_key, memoized

STANDARD_SLOTS = (Slot("mild", 2), Slot("moderate", 4), Slot("severe", 6))


class Preset(Value):
    skills: tuple[str, ...]
    tracks: tuple[Track, ...]
    order: Mapping[str, tuple[str, ...]]  # for each kind of conflict, the skills that decide it
    slots: tuple[Slot, ...] = STANDARD_SLOTS
    one_point_boxes: bool = False  # every box absorbs 1, and a hit may use several
    elective_order: bool = False
    attacks: Mapping[str, tuple[str, ...]] | None = None  # for each kind of harm; no skills means any
    overcome_is_defended: bool = True  # so that opposing one with style earns a boost
    failure_gives_invoke: bool = True  # to the opposition, on an advantage from a known aspect
    invokes_pay_the_gm: bool = True  # a point paid on an aspect of one of the GM's characters
    help_needs_skill: bool = True
    help_is_capped: bool = False  # at the highest rating in the team
    idle_defense_boosts: bool = False  # full defense that nobody tests
    cost_saves_contest_roll: bool = False  # after a failed advantage. Without it, the whole side forfeits
    contest_compares_totals: bool = False  # and not shifts, where each side rolls against a difficulty
    contest_style_is_sole: bool = True  # two victories only if nobody else succeeds with style
    heals: tuple[Due, Due, Due] = (Due.NEXT_SCENE, Due.NEXT_SESSION, Due.SECOND_MILESTONE)  # mild to severe
    heals_untreated: bool = False  # recovery needs no roll, and runs from the hit
    major_milestone_heals: bool = False  # every moderate and severe consequence that is in recovery
    has_extremes: bool = True
    defenses: Mapping[str, tuple[str, ...]] | None = None  # as `attacks`: those that meet any attack


CORE = Preset(
    skills=(
        *("Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight"),
        *("Investigate", "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot"),
        *("Stealth", "Will"),
    ),
    tracks=(Track("physical", (1, 2), "Physique"), Track("mental", (1, 2), "Will")),
    order={"physical": ("Notice", "Athletics", "Physique"), "mental": ("Empathy", "Rapport", "Will")},
    attacks={"physical": ("Fight", "Shoot"), "mental": ("Provoke",)},
    defenses={"physical": ("Athletics",), "mental": ("Will",)},
    overcome_is_defended=False,
)
CONDENSED = CORE.but(
    skills=("Academics", *CORE.skills),
    tracks=tuple(track.but(boxes=(1, 1, 1)) for track in CORE.tracks),
    one_point_boxes=True,
    elective_order=True,
    overcome_is_defended=True,
    help_is_capped=True,
    idle_defense_boosts=True,
    cost_saves_contest_roll=True,
    contest_compares_totals=True,
    heals=(Due.NEXT_SCENE, Due.NEXT_SESSION, Due.MILESTONE),
    major_milestone_heals=True,
)
ACCELERATED = Preset(
    skills=("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky"),
    tracks=(Track("stress", (1, 2, 3)),),
    order={"physical": ("Quick",), "mental": ("Careful",)},
    failure_gives_invoke=False,
    invokes_pay_the_gm=False,
    help_needs_skill=False,
    contest_style_is_sole=False,
    heals=(Due.THIS_SCENE, Due.NEXT_SESSION, Due.LATER_MILESTONE),
    heals_untreated=True,
    has_extremes=False,
)
PRESETS: Mapping[object, Preset] = {"core": CORE, "condensed": CONDENSED, "accelerated": ACCELERATED}
BOOK_SKILLS = (*CONDENSED.skills, *ACCELERATED.skills)


class HouseRulesSet(Event, type="fate.house_rules_set"):
    house: HouseRules

    def apply(self, state: FateState) -> FateState:
        return state.with_own(house=self.house)


def _as_typed(boxes: object) -> object:
    """A web form sends them as one line: "1 2 3", "1, 1, 1" or "none"."""
    return boxes.replace(",", " ").replace("none", "").split() if isinstance(boxes, str) else boxes


Stamp = Annotated[
    Id | None, Field(description="As in the view. It marks a list that is sent back unchanged.")
]


class TrackForm(Form):
    name: Name = Field(description="`physical`, `mental`, or a name of your own.")
    boxes: Annotated[list[Count], Field(max_length=BOXES), BeforeValidator(_as_typed)] = Field(
        description="What each box absorbs: [1, 2], say, or [1, 1, 1]."
    )
    skill: Name | None = Field(None, description="A skill that adds boxes, as Physique does.")
    was: Name | None = Field(None, description="Its name until now, so that it keeps its ticks.")
    lasting: bool | None = Field(None, description="Its ticks outlast conflicts, scenes and rests.")
    stamp: Stamp = None


class SlotForm(Form):
    severity: Name
    absorbs: Count | None = Field(None, description="Needed unless it is mild, moderate, severe or extreme.")
    track: Name | None = Field(None, description="Set if it takes that kind of harm only.")
    stamp: Stamp = None


TrackForms = Annotated[list[TrackForm], Field(max_length=TRACKS)]
SlotForms = Annotated[list[SlotForm], Field(max_length=SLOTS)]


def of(state: FateState) -> Preset:
    """The campaign's preset, as the book has it."""
    return PRESETS[_preset_name(state)]


def in_force(state: FateState) -> Preset:
    """The campaign's preset, with its own names, roles and lists in place."""
    own = state.own
    if own.skill_rules is None:
        return _with_house_rules(own.house, _preset_name(state))
    return _with_skill_rules(own.skill_rules, own.house, _preset_name(state))


def under_names(preset: Preset, rules: SkillRules) -> Preset:
    """The preset with the campaign's names for its skills, and the roles that the campaign gave them."""
    chosen: dict[str, tuple[str, ...]] = {one.role: one.skills for one in rules.roles}

    def called(skills: Iterable[str]) -> tuple[str, ...]:
        return tuple({match_key(name): name for name in map(rules.called, skills)}.values())

    def cast(duty: str, usual: Mapping[str, tuple[str, ...]] | None) -> dict[str, tuple[str, ...]]:
        return {
            kind: chosen.get(f"{kind}_{duty}", called(usual[kind] if usual else ())) for kind in CORE.order
        }

    attacks, defenses = cast("attack", preset.attacks), cast("defense", preset.defenses)
    return preset.updated(
        skills=called(preset.skills),
        tracks=tuple(track.but(skill=track.skill and rules.called(track.skill)) for track in preset.tracks),
        order=cast("order", preset.order),
        attacks=attacks if any(attacks.values()) else None,
        defenses=defenses if any(defenses.values()) else None,
    )


@memoized
def _with_house_rules(house: HouseRules, preset: object) -> Preset:
    return _with_lists(PRESETS[preset], house)


@memoized
def _with_skill_rules(rules: SkillRules, house: HouseRules, preset: object) -> Preset:
    return _with_lists(under_names(PRESETS[preset], rules), house)


def _with_lists(preset: Preset, house: HouseRules) -> Preset:
    return preset.updated(**{name: own for name, own in vars(house).items() if own is not None})


def from_name(row: object) -> object:
    """A row may be given as its name alone."""
    return {"name": row} if isinstance(row, str) else row


def read_tracks(forms: Sequence[TrackForm]) -> tuple[Track, ...]:
    require_distinct((form.name for form in forms), "track")
    return tuple(Track(form.name, tuple(form.boxes), form.skill) for form in forms)


def read_slots(forms: Sequence[SlotForm]) -> tuple[Slot, ...]:
    usual = {slot.severity: slot.absorbs for slot in STANDARD_SLOTS} | {"extreme": 8}
    slots = []
    for form in forms:
        severity = form.severity.lower()
        absorbs = form.absorbs or usual.get(severity)
        if absorbs is None:
            raise Invalid(f"Say how many shifts a {severity} consequence absorbs.")
        slots.append(Slot(severity[: limits.NAME], absorbs, form.track))
    return tuple(slots)


def require_distinct(names: Iterable[str], thing: str) -> None:
    seen = set()
    for name in names:
        if match_key(name) in seen:
            raise Invalid(f"The {thing} {name} is listed twice.")
        seen.add(match_key(name))


def _preset_name(state: FateState) -> object:
    return state.table.settings.get("preset", "core")
