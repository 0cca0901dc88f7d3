"""What is asked of a character out of their Turn: a defense, a hit to take, or a compel."""

from collections.abc import Iterator, Sequence

from app.rules.fate import exchanges, harm
from app.rules.fate.state import ACTING, Action, Outcome, Own, Roll, Skill, Slot
from app.rules.fate.stress import Defenses, Way
from app.rules.values import Id, Value
from app.views.fate import odds
from app.views.fate.turn import Kit, kit
from app.views.part import Choice, Piece, Prompt
from app.views.viewer import Viewer
from app.views.words import counted, percent, signed


class DefendPrompt(Piece):
    template = "fate/_defend.html"

    name: str
    kit: Kit
    full_defense: bool
    skills: tuple[Choice, ...]
    unrated: tuple[Choice, ...]
    decline: Choice


class WayView(Value):
    choice: Choice
    slots: tuple[Slot, ...]


class HitPrompt(Piece):
    template = "fate/_hit.html"

    name: str
    hit: int
    attacker: str
    ways: tuple[WayView, ...]
    give_in: Choice


def defend_prompt(viewer: Viewer[Own], roll: Roll, who: Id) -> DefendPrompt:
    state = viewer.state
    tools, full = kit(state, who, state.own.defending_skills.get(who)), exchanges.in_full_defense(state, who)
    lead, attack = roll.sides[ACTING].modifier, roll.attempt.action is Action.ATTACK

    def holds(lead: int, opposed: bool) -> str:
        chances = odds.with_lead(lead, opposed)
        if attack:
            return f"no harm {percent(1 - odds.of_success(chances))}"
        return f"stops it {percent(chances[Outcome.FAIL])}"

    def choice(skill: Skill) -> Choice:
        move = viewer.may("roll.oppose", character=who, skill=skill.name)
        defend = Choice(
            f"{skill.name} {signed(skill.rating)}", move, holds(lead - skill.rating - 2 * full, True)
        )
        return (
            defend.but(style="primary", key="o")
            if skill.name == state.own.defending_skills.get(who)
            else defend
        )

    return DefendPrompt(
        f"defend-{roll.id}",
        state.name(who),
        tools,
        full,
        tuple(map(choice, tools.skills)),
        tuple(map(choice, tools.unrated)),
        Choice(
            "Do not defend", viewer.may("roll.decline", character=who), f"counts as +0: {holds(lead, False)}"
        ),
    )


def hit_prompt(viewer: Viewer[Own], roll: Roll, who: Id) -> HitPrompt:
    state = viewer.state
    left, attacker = harm.defenses(state, who), state.name(roll.initiator)
    give_in = viewer.may("harm.take", character=who, taken_out=True)
    return HitPrompt(
        f"hit-{roll.id}",
        state.name(who),
        roll.hit,
        attacker,
        tuple(_way(viewer, who, left, way) for way in left.ways(roll.hit)),
        Choice("Be Taken Out", give_in, f"{attacker} says how", "grave"),
    )


def compel_prompts(viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Prompt]:
    for compel in viewer.state.own.compels:
        name = viewer.state.name(compel.character)
        if compel.character in characters:
            choices = (
                Choice(
                    "Accept", viewer.may("compel.accept", compel=compel.id), "gain a fate point", "primary"
                ),
                Choice("Refuse", viewer.may("compel.refuse", compel=compel.id), "pay a fate point"),
            )
            yield Prompt(
                f"compel-{compel.id}", f"{name} is compelled by {compel.aspect}", choices, compel.text, True
            )


def _way(viewer: Viewer[Own], who: Id, left: Defenses, way: Way) -> WayView:
    parts = [slot.severity for slot in way.slots]
    if way.boxes:
        parts.insert(0, f"{len(way.boxes)} stress" if left.several_boxes else f"box {way.boxes[0]}")
    label = " + ".join(parts)
    absorbs = sum(left.boxes[box] for box in way.boxes) + sum(slot.absorbs for slot in way.slots)
    named = [{"severity": slot.severity, "name": "Hurt"} for slot in way.slots]  # the page asks for names
    move = viewer.may("harm.take", character=who, boxes=way.boxes, consequences=named)
    return WayView(
        Choice(label[0].upper() + label[1:], move, f"absorbs {counted(absorbs, 'shift')}"), way.slots
    )
