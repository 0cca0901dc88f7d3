"""Milestones on the page: the GM's award, a player's choices, and the notice of an edit without one."""

from collections.abc import Iterator, Sequence
from itertools import islice

from app.rules.fate import building, growing, milestones, spending, unearned
from app.rules.fate.growth_state import Changes, Growth, MilestoneKind, Option, Wording
from app.rules.fate.milestones import Benefits, advancement, owed
from app.rules.fate.state import FateState, Own
from app.rules.refusal import Forbidden
from app.rules.state import Character
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.fate.growth_words import each_change, milestone_name
from app.views.part import Move, Named, Part, Piece
from app.views.viewer import MOST_OWN, Viewer
from app.views.words import counted, listed, signed

_MOST_CHANGES = 8  # in a notice; the character's history has them all

_OCCASIONS = {
    "minor": "After a game session",
    "significant": "After a scenario",
    "major": "After a story arc",
}


class Kind(Value):
    kind: MilestoneKind
    name: str
    occasion: str
    brings: str
    powers_up: bool


class AwardForm(Part):
    template = "fate/_award.html"

    party: tuple[Named, ...]
    kinds: tuple[Kind, ...]


class Invitation(Piece):
    template = "fate/_milestone_invitation.html"

    character: Id
    text: str


class Rung(Value):
    skill: str
    rating: int


class Choices(Part):
    """What a character can do with all the milestones that they are owed."""

    template = "fate/_milestone.html"

    id: Id
    name: str
    noun: str  # a skill, or an approach
    owed: tuple[Named, ...]
    skill_points: int
    raises: tuple[tuple[str, tuple[Rung, ...]], ...]  # by what the book would say of each
    changes: int
    skills: tuple[Rung, ...]
    aspects: tuple[Named, ...]
    high_concept: Named | None
    stunts: tuple[Named, ...]
    new_stunt: str | None  # what it costs, if one is on offer
    new_stunt_is_change: bool
    no_new_stunt: str | None


class Edits(Value):
    character: Named
    changes: tuple[str, ...]
    dismiss: Move


class EditNotice(Piece):
    template = "fate/_edit_notice.html"

    edits: tuple[Edits, ...]
    more: int


class Standing(Part):
    """The top of a character's history of growth."""

    template = "fate/_growth.html"

    id: Id
    growth: Growth
    editable: bool


def award_form(viewer: Viewer[Own]) -> AwardForm:
    viewer.require_gm()
    state = viewer.state
    kinds = (
        Kind(kind, milestone_name(state, kind), _OCCASIONS[kind], _brings(state, one), one.powers_up)
        for kind, one in advancement(state).kinds.items()
    )
    return AwardForm(tuple(Named(who, state.name(who)) for who in milestones.party(state)), tuple(kinds))


def invitations(viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Invitation]:
    """They keep off the stage during a conflict. The sheet offers the same at any time."""
    state = viewer.state
    for who in () if state.running else characters:
        if waiting := owed(state, who):
            what = f"a {milestone_name(state, waiting[0].kind)}"
            what = counted(len(waiting), "milestone") if len(waiting) > 1 else what
            yield Invitation(f"milestone-{who}", who, f"{state.name(who)} has reached {what}.")


def to_choose(state: FateState, character: Id) -> str:
    """What waits for the player, if anything."""
    counts = {"milestone": len(owed(state, character))}
    counts["skill point"] = milestones.growth(state, character).skill_points
    return listed(counted(count, thing) for thing, count in counts.items() if count)


def choices(viewer: Viewer[Own], character_id: Id | None) -> Choices:
    character = viewer.character(character_id or "")
    if not viewer.plays(character):
        raise Forbidden("not_yours", f"{character.name} is not your character.")
    state, who = viewer.state, character.id
    sheet, options = state.own.sheets[who], [option for one in owed(state, who) for option in one.options]
    rungs = [Rung(name, sheet.rating(name)) for name in growing.skill_names(state, sheet).values()]
    rungs.sort(key=lambda rung: -rung.rating)
    concept = next(_renamable(state, who, Option.HIGH_CONCEPT), None)
    cost, allowing = spending.new_stunt_terms(state, len(sheet.stunts))
    using = next((option for option in allowing if option in options), None)
    terms = f"refresh {sheet.refresh} → {sheet.refresh - cost}" if cost else "free"
    too_dear = cost and sheet.refresh - cost < building.LEAST_REFRESH
    return Choices(
        who,
        character.name,
        _noun(state),
        tuple(Named(one.id, milestone_name(state, one.kind)) for one in owed(state, who)),
        milestones.growth(state, who).skill_points,
        _raises(state, who, rungs),
        options.count(Option.CHANGE),
        tuple(rungs),
        tuple(_renamable(state, who, Option.CHANGE)),
        concept if Option.HIGH_CONCEPT in options else None,
        tuple(Named(one.id, one.name) for one in sheet.stunts),
        terms if using or not allowing else None,
        using is Option.CHANGE,
        f"A new stunt would take refresh below {building.LEAST_REFRESH}." if too_dear else None,
    )


def edit_notices(viewer: Viewer[Own]) -> Iterator[EditNotice]:
    state, waiting = viewer.state, viewer.state.own.unearned
    edits = tuple(
        Edits(Named(who, state.name(who)), _worded(changes), viewer.may(unearned.DismissEdits(character=who)))
        for who, changes in islice(waiting.items(), MOST_OWN)
    )
    if edits:
        yield EditNotice("edit-notice", edits, len(waiting) - len(edits))


def standing(viewer: Viewer[Own], character: Character, editable: bool) -> Standing | None:
    if not viewer.reads(character):
        return None
    return Standing(character.id, milestones.growth(viewer.state, character.id), editable)


def keys(viewer: Viewer[Own]) -> dict[str, object]:
    state = viewer.state
    waiting = [
        {"character": who, **vars(one)}
        for who, theirs in state.own.milestones.items()
        if viewer.reads(state.play.characters[who])
        for one in theirs
    ]
    if not viewer.seat.is_gm:
        return {"milestones": waiting}
    edits = [{"character": who, **vars(changes)} for who, changes in state.own.unearned.items()]
    return {"milestones": waiting, "edits": edits}


@cached
def _worded(changes: Changes) -> tuple[str, ...]:
    lines = list(each_change(changes))
    if len(lines) > _MOST_CHANGES:
        lines[_MOST_CHANGES - 1 :] = [f"and {len(lines) - _MOST_CHANGES + 1} more"]
    return tuple(lines)


def _renamable(state: FateState, who: Id, option: Option) -> Iterator[Named]:
    sheet = state.own.sheets[who]
    for one in sheet.aspects:
        if option in spending.renaming_options(state, who, sheet, Wording(one.name)):
            yield Named(one.id, one.name)


def _noun(state: FateState) -> str:
    return "approach" if advancement(state).approaches else "skill"


def _brings(state: FateState, benefits: Benefits) -> str:
    gains = {
        "one change": True,
        "+1 to an approach" if advancement(state).approaches else "a skill point": benefits.skill_points,
        "a point of refresh": benefits.refresh,
        "a higher skill cap": benefits.lifts_cap,
        "a new high concept": Option.HIGH_CONCEPT in benefits.options,
    }
    return listed(gain for gain, brought in gains.items() if brought)


def _raises(state: FateState, who: Id, rungs: Sequence[Rung]) -> tuple[tuple[str, tuple[Rung, ...]], ...]:
    build = building.build_of(state)
    cap, ratings = build.highest(building.allowance_of(state, who)), [rung.rating for rung in rungs]

    def remark(rating: int) -> str:
        if cap is not None and rating >= cap:
            return f"Past the cap of {signed(cap)}"
        after = [*ratings, rating + 1]
        after.remove(rating)
        worse = building.overhang(after) > building.overhang(ratings)
        return "Breaks the columns" if build.columns and worse else ""

    remarks = {rating: remark(rating) for rating in set(ratings)}
    return tuple(
        (said, tuple(rung for rung in rungs if remarks[rung.rating] == said))
        for said in sorted(set(remarks.values()))
    )
