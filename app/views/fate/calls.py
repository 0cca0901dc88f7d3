"""A called roll: one button to make it, and then the invokes of any other roll."""

from collections.abc import Iterator, Mapping, Sequence

from app.rules.core import called_rolls
from app.rules.core.call_state import Standing
from app.rules.core.called_rolls import Asked
from app.rules.core.calls import DeclineCall
from app.rules.engine.deciding import try_rule
from app.rules.fate import hand
from app.rules.fate.calls import AnswerCall, TakeCalledCost
from app.rules.fate.presets import in_force
from app.rules.fate.state import ACTING, OPPOSING, POOL, FateState, Outcome, Own, Side, Skill
from app.rules.fate.stunts import StuntChoice
from app.rules.values import Id, match_key
from app.views.calls.seam import CallViews, Tone
from app.views.fate import board, invoking, odds, stunt_picks
from app.views.fate.chances import Picks
from app.views.fate.hand import cost_tools, tools
from app.views.fate.ladder import OUTCOMES, rated
from app.views.fate.turn import Kit, kit, on_screen
from app.views.part import Choice, Part, Piece, Prompt
from app.views.viewer import Audience, Viewer, as_gm
from app.views.words import listed, percent, signed

_TONES: Mapping[str, Tone] = {"style": "good", "succeed": "good", "tie": "middling", "fail": "bad"}


class CalledPrompt(Piece):
    template = "fate/_called.html"

    name: str
    text: str
    against: str
    kit: Kit
    skills: tuple[Choice, ...]
    others: tuple[Choice, ...] | None  # None while they are folded away
    decline: Choice
    character: Id = ""
    answer: Id = ""


class CalledSkills(Part):
    """The part that is fetched again as stunts are ticked."""

    template = "fate/_called_skills.html"

    id: str  # of the prompt
    skills: tuple[Choice, ...]
    others: tuple[Choice, ...] | None
    decline: Choice


class FateCallViews(CallViews):
    die = "F"
    tones = _TONES
    usual = range(9)

    def skills(self, state: FateState) -> Sequence[str]:
        return in_force(state).skills

    def difficulty(self, difficulty: int) -> str:
        return rated(difficulty)

    def against(self, difficulty: int | None) -> str:
        return _against(difficulty)

    def total(self, total: int) -> str:
        return signed(total)

    def outcome(self, standing: Standing) -> str:
        names: Mapping[str | None, str] = {outcome.value: name for outcome, name in OUTCOMES.items()}
        return "Success at a cost" if standing.at_a_cost else names.get(standing.outcome, "")

    def additions(self, state: FateState, roll: Id) -> str:
        opened = state.own.called_rolls.get(roll)
        if opened is None:
            return ""
        acting, opposing = opened.sides
        added = [
            f"{acting.skill} {signed(acting.rating)}",
            *(f"{one.label} {signed(one.amount) if one.amount else 'reroll'}" for one in acting.bonuses),
            *(f"{one.label} {signed(one.amount)} to the difficulty" for one in opposing.bonuses),
        ]
        return listed(added, most=5)

    def roll_keys(self, viewer: Viewer[Own], asked: Asked) -> dict[str, object] | None:
        roll = viewer.state.own.called_rolls.get(asked.answer.id)
        if roll is None:
            return None
        keys = board.roll_keys(viewer, roll)
        unknown = ("difficulty", "shifts", "outcome", "winner", "effectiveness") if roll.secret else ()
        return keys | dict.fromkeys(unknown)

    def prompts(self, viewer: Viewer[Own], asked: Asked) -> Iterator[Part]:
        who, roll = asked.answer.character, viewer.state.own.called_rolls.get(asked.answer.id)
        if roll is None:
            yield _asking(viewer, asked, StuntChoice())
            return
        prompt = next(invoking.invoke_card(viewer, roll, ACTING, [who]), None)
        if isinstance(prompt, invoking.InvokePrompt):
            yield prompt.but(title=f"{prompt.title}'s {roll.sides[ACTING].skill}")

    def afterwards(self, viewer: Viewer[Own], asked: Asked) -> Iterator[Part]:
        _, task, answer = asked
        if answer.result and answer.result.cost_on_offer:
            take = viewer.may(TakeCalledCost(character=answer.character, roll=answer.id))
            title = f"{viewer.state.name(answer.character)}'s roll failed"
            choice = Choice("Succeed at a cost", take, "done, at a serious cost")
            yield Prompt(f"cost-{answer.id}", title, (choice,), task.text)

    def can_assist(self, state: FateState, asked: Asked) -> bool:
        return asked.answer.id in state.own.called_rolls

    def assists(self, viewer: Viewer[Own], asked: Asked, characters: Sequence[Id]) -> Iterator[Part]:
        if roll := viewer.state.own.called_rolls.get(asked.answer.id):
            yield from invoking.for_side(viewer, roll, ACTING, characters)

    def gm_tools(self, audience: Audience[Own], asked: Asked) -> Iterator[Part]:
        answer = asked.answer
        if roll := audience.state.own.called_rolls.get(answer.id):
            yield tools(audience, roll)
            yield from invoking.invoke_card(as_gm(audience), roll, OPPOSING, [POOL])
        elif answer.result and answer.result.outcome in hand.COSTLY:
            yield cost_tools(audience, answer.id)


def called_skills(viewer: Viewer[Own], answer: Id, picks: Picks) -> CalledSkills | None:
    """None if the character no longer owes that roll."""
    state = viewer.state
    asked = called_rolls.find(state, answer) if answer in state.play.called else None
    if asked is None or asked.answer.character != picks.character or answer in state.own.called_rolls:
        return None
    prompt = _asking(Viewer(viewer.audience.unfolded(), viewer.seat), asked, picks)
    return CalledSkills(prompt.id, prompt.skills, prompt.others, prompt.decline)


def _asking(viewer: Viewer[Own], asked: Asked, picks: StuntChoice) -> CalledPrompt:
    state, (_, task, answer) = viewer.state, asked
    id, who = f"called-{answer.id}", answer.character
    folded = viewer.audience.folded(id)
    held = _for_the_skill(on_screen(kit(state, who, None, ("overcome",)), folded), task.skill)

    def choice(skill: Skill, verb: str = "") -> Choice:
        command = AnswerCall(character=who, roll=answer.id, skill=skill.name)
        label = f"{verb}{skill.name} {signed(skill.rating)}"
        ticked = command.model_copy(update=picks.choice())
        return Choice(label, viewer.may(command), "" if task.secret else _chances(viewer, ticked, asked))

    first, rest = tuple(map(choice, () if task.skill else held.skills)), held.unrated or ()
    if task.skill:
        wanted = Skill(task.skill, state.own.sheets[who].rating(task.skill))
        first = (choice(wanted, "Roll ").but(style="primary"),)
        rest = tuple(one for one in (*held.skills, *rest) if match_key(one.name) != match_key(task.skill))
    return CalledPrompt(
        id,
        state.name(who),
        task.text,
        _against(None if task.secret else task.difficulty),
        held,
        first,
        None if folded and (rest or held.unrated is None) else tuple(map(choice, rest)),
        Choice("Decline", viewer.may(DeclineCall(character=who, roll=answer.id))),
        who,
        answer.id,
    )


def _against(difficulty: int | None) -> str:
    return f"against {'a secret difficulty' if difficulty is None else rated(difficulty)}"


def _for_the_skill(held: Kit, skill: str | None) -> Kit:
    """Stunts that are tied to other skills than the one asked for go out of the way."""
    suited = tuple(one for one in held.stunts if stunt_picks.suits(one, skill, "overcome"))
    if len(suited) == len(held.stunts):
        return held
    others = tuple(one for one in held.stunts if one not in suited)
    return held.but(
        stunts=suited, more_stunts=None if held.more_stunts is None else others + held.more_stunts
    )


def _chances(viewer: Viewer[Own], command: AnswerCall, asked: Asked) -> str:
    """Before any invoke."""
    sides: list[Side] = []
    try_rule(viewer.state, viewer.seat, lambda game: sides.append(command.side(game, asked.task)))
    found = odds.with_lead(sides[0].modifier - asked.task.difficulty, False)
    return f"succeed {percent(odds.of_success(found))}, tie {percent(found[Outcome.TIE])}"
