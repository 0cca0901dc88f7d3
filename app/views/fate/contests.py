"""What a contest asks of each side, and the form that sets one up."""

from collections.abc import Iterator, Sequence

from app.rules.fate import contest_exchanges
from app.rules.fate.contest_exchanges import RollInContest
from app.rules.fate.contest_state import Contest
from app.rules.fate.limits import VICTORIES
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, Own, Side, Skill
from app.rules.values import Id
from app.views import gm
from app.views.fate import turn
from app.views.fate.ladder import LADDER, rated
from app.views.part import Choice, Folded, Part, Piece
from app.views.viewer import Viewer
from app.views.words import listed, signed

_AT_HAND = 4  # skills in view, so that the prompt fits a phone
_MOST_PARTIES = 8  # in the form


class RollPrompt(Piece):
    template = "fate/_contest_roll.html"

    name: str
    party: str
    first: bool  # of this seat's characters on that side
    kit: turn.Kit
    skills: tuple[Choice, ...]
    more: tuple[Choice, ...] | None  # None while they are folded away


class RiskPrompt(Piece):
    template = "fate/_contest_risk.html"

    title: str
    name: str
    warning: str
    rolls: turn.Rolls


class Others(Piece):
    """All but the likeliest move, for a seat with several characters on one side."""

    template = "fate/_contest_others.html"

    title: str
    prompts: tuple[Piece, ...]


class ContestForm(Part):
    template = "fate/_contest_form.html"

    parties: tuple[str, ...]
    candidates: tuple[gm.Candidate, ...]
    most: int = VICTORIES
    ladder: tuple[tuple[int, str], ...] = tuple((number, rated(number)) for number in LADDER)


def prompts(viewer: Viewer[Own], contest: Contest, characters: Sequence[Id]) -> Iterator[Part]:
    asked = {who for who, _ in contest_exchanges.waiting(viewer.state)}
    teams: dict[int, list[Id]] = {}
    for who in characters:
        if who in asked:
            teams.setdefault(contest.lanes[who], []).append(who)
    for lane, team in teams.items():
        last = contest.efforts[lane] if contest.efforts else None
        lead, *others = sorted(team, key=lambda who: not (last and last.roller == who))
        yield _roll_prompt(viewer, contest, lead, first=True)
        if others:
            yield _others(viewer, contest, lead, others)
        elif lead not in contest.risked:
            yield _risk_prompt(viewer, lead, alone=len(characters) < 2)


def form(viewer: Viewer[Own]) -> ContestForm:
    """Those in the scene start on a side, if it has a cast."""
    laid_out, scene = gm.setup_form(viewer, None), viewer.state.play.scene
    candidates = tuple(
        one.but(party=None) if scene and scene.cast and one.copyable and one.id not in scene.cast else one
        for one in laid_out.candidates
    )
    others = (f"Party {number}" for number in range(3, min(len(candidates), _MOST_PARTIES) + 1))
    return ContestForm((*laid_out.parties[:2], *others), candidates)


def _others(viewer: Viewer[Own], contest: Contest, lead: Id, others: Sequence[Id]) -> Piece:
    id, title = f"others-{lead}-{contest.exchange}", "Someone else rolls, or an advantage comes first"
    if viewer.audience.folded(id):
        return Folded(id, title)
    inside = Viewer(viewer.audience.unfolded(), viewer.seat)
    rolls = (_roll_prompt(inside, contest, who, first=False) for who in others)
    risks = (_risk_prompt(inside, who, alone=False) for who in (lead, *others) if who not in contest.risked)
    return Others(id, title, (*rolls, *risks))


def _roll_prompt(viewer: Viewer[Own], contest: Contest, who: Id, first: bool) -> RollPrompt:
    state, id = viewer.state, f"contest-{who}-{contest.exchange}"
    habit = state.own.acting_skills.get(who)
    kit = turn.on_screen(turn.kit(state, who, habit, ("overcome",)), viewer.audience.folded(id))
    skills = sorted((*kit.skills, *(kit.unrated or ())), key=lambda skill: skill.name != habit)

    def choice(skill: Skill) -> Choice:
        team = contest_exchanges.helpers(state, Side(who, skill.name))
        fields = {"character": who, "skill": skill.name, "exchange": contest.exchange}
        move = viewer.may(RollInContest.model_validate(fields | ({"teamwork": True} if team else {})))
        note = f"{signed(len(team))} from {listed(map(state.name, team), most=2)}" if team else ""
        plain = Choice(f"{skill.name} {signed(skill.rating)}", move, note)
        return plain.but(style="primary") if skill.name == habit and contest.exchange > 1 else plain

    folded = (skills[_AT_HAND:] or kit.unrated is None) and viewer.audience.folded(id)
    more = None if folded else tuple(map(choice, skills[_AT_HAND:]))
    party = contest.sides[contest.lanes[who]].name
    return RollPrompt(id, state.name(who), party, first, kit, tuple(map(choice, skills[:_AT_HAND])), more)


def _risk_prompt(viewer: Viewer[Own], who: Id, alone: bool) -> Piece:
    id, name = f"free-{who}", viewer.state.name(who)
    title = "Try for an advantage first" if alone else f"{name} tries for an advantage first"
    if viewer.audience.folded(id):
        return Folded(id, title)
    rolls = turn.free_roll_prompt(viewer, who).rolls
    rolls = rolls.but(actions=tuple(one for one in rolls.actions if one.action is Action.ADVANTAGE))
    rolls = turn.starting_on(viewer, rolls, id, Action.ADVANTAGE)
    warning = f"If it fails, {name} can neither roll nor help in this exchange."
    if in_force(viewer.state).cost_saves_contest_roll:
        warning = "If it fails, your side forfeits its roll or gives the other a free invoke."
    return RiskPrompt(id, title, name, warning, rolls)
