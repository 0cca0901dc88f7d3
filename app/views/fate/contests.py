"""What a contest asks of each side, and the GM's controls for one."""

from collections.abc import Iterator, Sequence

from app.rules.fate import contest_exchanges, contest_risks, contests
from app.rules.fate.contest_exchanges import Forfeit, RollInContest
from app.rules.fate.contest_state import Contest
from app.rules.fate.limits import VICTORIES
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, Own, Side, Skill
from app.rules.values import Id, Value
from app.views import gm
from app.views.fate import chances, hand, turn
from app.views.fate.ladder import LADDER, rated
from app.views.part import Choice, Folded, Move, Part, Piece
from app.views.viewer import WORDS, Viewer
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


class TwistPrompt(Piece):
    template = "fate/_twist.html"

    add: Move
    skip: Move


class Score(Value):
    name: str
    victories: int
    fewer: Move | None
    more: Move
    wins: Choice
    forfeits: Choice | None


class Umpire(Piece):
    template = "fate/_umpire.html"

    conflict: Choice
    scores: tuple[Score, ...] | None  # None while they are folded away
    endings: tuple[Choice, ...] = ()
    hands: tuple[hand.HandTools, ...] = ()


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
        for place, who in enumerate(sorted(team, key=lambda who: not (last and last.roller == who))):
            id = f"contest-{who}-{contest.exchange}"
            if place and viewer.audience.folded(id):
                yield Folded(id, f"{viewer.state.name(who)} rolls instead")
            else:
                yield _roll_prompt(viewer, contest, who, id, first=not place)
        yield from (
            _risk_prompt(viewer, who, alone=len(characters) < 2) for who in team if who not in contest.risked
        )


def gm_prompts(viewer: Viewer[Own], contest: Contest) -> Iterator[Part]:
    if contest.twist:
        add, skip = viewer.may(contests.AddTwist(name=WORDS), ["name"]), viewer.may(contests.AddTwist())
        yield TwistPrompt(f"twist-{contest.id}-{contest.exchange}", add, skip)
    conflict = Choice("Turn it into a conflict", viewer.may(contests.Escalate()))
    if viewer.audience.folded("umpire"):
        yield Umpire("umpire", conflict, None)
        return
    endings = (
        Choice("End with no winner", viewer.may(contests.EndContest())),
        Choice("Into a mental conflict", viewer.may(contests.Escalate(kind="mental"))),
    )
    scores = tuple(_score(viewer, contest, lane) for lane in range(len(contest.sides)))
    hands = tuple(hand.tools(viewer.audience, roll) for roll in contest_risks.legs(viewer.state).values())
    yield Umpire("umpire", conflict, scores, endings, hands)


def form(viewer: Viewer[Own]) -> ContestForm:
    """Those in the scene start on a side, if it has a cast."""
    laid_out, scene = gm.setup_form(viewer, None), viewer.state.play.scene
    candidates = tuple(
        one.but(party=None) if scene and scene.cast and one.copyable and one.id not in scene.cast else one
        for one in laid_out.candidates
    )
    others = (f"Party {number}" for number in range(3, min(len(candidates), _MOST_PARTIES) + 1))
    return ContestForm((*laid_out.parties[:2], *others), candidates)


def _roll_prompt(viewer: Viewer[Own], contest: Contest, who: Id, id: str, first: bool) -> RollPrompt:
    state = viewer.state
    habit = state.own.acting_skills.get(who)
    kit = turn.on_screen(turn.kit(state, who, habit), viewer.audience.folded(id))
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
    picks = chances.Picks(character=who, shown=Action.ADVANTAGE, skill=rolls.kit.usual or None)
    rolls = rolls.but(
        actions=tuple(one for one in rolls.actions if one.action is Action.ADVANTAGE),
        odds=turn.odds_of(viewer, picks),
    )
    warning = f"If it fails, {name} can neither roll nor help in this exchange."
    if in_force(viewer.state).cost_saves_contest_roll:
        warning = "If it fails, your side forfeits its roll or gives the other a free invoke."
    return RiskPrompt(id, title, name, warning, rolls)


def _score(viewer: Viewer[Own], contest: Contest, lane: int) -> Score:
    name, had = contest.sides[lane].name, contest.victories[lane]
    forfeits = None
    if lane in contest_exchanges.yet_to_roll(viewer.state):
        sits_out = Forfeit(character=contest.able(lane)[0], exchange=contest.exchange)
        forfeits = Choice("Sits this exchange out", viewer.may(sits_out))
    return Score(
        name,
        had,
        viewer.may(contests.SetVictories(party=name, victories=had - 1)) if had else None,
        viewer.may(contests.SetVictories(party=name, victories=min(had + 1, VICTORIES))),
        Choice("Wins now", viewer.may(contests.EndContest(winner=name))),
        forfeits,
    )
