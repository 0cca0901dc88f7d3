"""What is asked of a character out of their Turn: a defense, a hit, a compel, or a last word on a roll."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from app.rules.fate import afterwards, exchanges, harm
from app.rules.fate.compels import AcceptCompel, RefuseCompel
from app.rules.fate.defending import by_stress
from app.rules.fate.presets import in_force
from app.rules.fate.roll import Decline, Defend
from app.rules.fate.side_rolls import holding, naming
from app.rules.fate.state import OPPOSING, Action, FateState, Own, Roll, Skill, Slot, conflict_kind
from app.rules.values import Id, Value
from app.views.fate import chances, hits, recovery
from app.views.fate.ladder import is_unopposed, meaning
from app.views.fate.turn import Kit, kit, on_screen
from app.views.part import Choice, Move, Part, Piece, Prompt
from app.views.viewer import WORDS, Viewer
from app.views.words import signed


class DefenseButtons(Part):
    template = "fate/_defenses.html"

    id: str  # of the prompt
    skills: tuple[Choice, ...]
    unrated: tuple[Choice, ...] | None  # None while they are folded away
    decline: Choice


class DefendPrompt(Piece):
    template = "fate/_defend.html"

    name: str
    kit: Kit
    full_defense: bool
    skills: tuple[Choice, ...]
    unrated: tuple[Choice, ...] | None  # None while they are folded away
    decline: Choice
    character: Id = ""

    @property
    def defenses(self) -> DefenseButtons:
        """The part that is fetched again as stunts are ticked."""
        return DefenseButtons(self.id, self.skills, self.unrated, self.decline)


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
    picker: hits.Picker | None = None
    last_ditch: tuple[hits.LastDitch, ...] = ()
    conditions: bool = False
    orders_for: Id | None = None  # set if an order could have taken this hit


class TellPrompt(Piece):
    template = "fate/_tell.html"

    name: str
    target: str
    tell: Move


def defend_prompt(
    viewer: Viewer[Own],
    roll: Roll,
    who: Id,
    stunts: Sequence[Id] = (),
    tied: Mapping[Id, bool] | None = None,
) -> DefendPrompt:
    state, habit = viewer.state, _usual_defense(viewer.state, roll, who)
    id = f"defend-{roll.id}"
    tools = on_screen(kit(state, who, habit, ("defend",)), viewer.audience.folded(id))
    folded = tools.unrated is None or (tools.skills and tools.unrated and viewer.audience.folded(id))

    fields = {"character": who, **naming(state, roll)}

    def choice(skill: Skill) -> Choice:
        plain = Defend.model_validate(fields | {"skill": skill.name})
        move = viewer.may(plain)
        holds = chances.of_answering(
            viewer, plain.model_copy(update={"stunts": tuple(stunts), "tied": tied or {}})
        )
        defend = Choice(f"{skill.name} {signed(skill.rating)}", move, holds)
        return defend.but(style="primary", key="o") if skill.name == habit else defend

    decline = Decline.model_validate(fields)
    undefended = chances.of_answering(viewer, decline)
    return DefendPrompt(
        id,
        state.name(who),
        tools,
        exchanges.in_full_defense(state, who),
        tuple(map(choice, tools.skills)),
        None if folded else tuple(map(choice, tools.unrated or ())),
        Choice("Do not defend", viewer.may(decline), f"counts as +0: {undefended}"),
        who,
    )


def _usual_defense(state: FateState, roll: Roll, who: Id) -> str | None:
    """What they last defended with, or else their best skill that defends against this kind of attack."""
    habit, defenses = state.own.defending_skills.get(who), in_force(state).defenses
    if habit or not defenses or roll.attempt.action is not Action.ATTACK:
        return habit
    suited = defenses.get(roll.attempt.track or "", defenses[conflict_kind(state)])
    return max(suited, key=state.own.sheets[who].rating, default=None)


def hit_prompt(viewer: Viewer[Own], roll: Roll, who: Id) -> HitPrompt:
    state = viewer.state
    left, attacker = harm.defenses(holding(state, roll), who), state.name(roll.initiator)
    fields = {"character": who, **naming(state, roll)}
    give_in = viewer.may(harm.TakeHit.model_validate({**fields, "taken_out": True}))
    hit = hits.Hit(who, fields.get("roll"), left, roll.hit, left.ways(roll.hit))
    return HitPrompt(
        f"hit-{roll.id}",
        state.name(who),
        roll.hit,
        attacker,
        tuple(WayView(hits.choice(viewer, hit, way), way.slots) for way in hits.usual_ways(hit)),
        Choice("Be Taken Out", give_in, f"{attacker} says how", "grave"),
        hits.picker(viewer, hit),
        hits.last_ditch(viewer, hit),
        bool(left.conditions),
        who if by_stress(holding(state, roll), who, roll.hit) else None,
    )


def compel_prompts(viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Prompt]:
    for compel in viewer.state.own.compels:
        name = viewer.state.name(compel.character)
        if compel.character in characters:
            choices = (
                Choice("Accept", viewer.may(AcceptCompel(compel=compel.id)), "gain a fate point", "primary"),
                Choice("Refuse", viewer.may(RefuseCompel(compel=compel.id)), "pay a fate point"),
            )
            yield Prompt(
                f"compel-{compel.id}", f"{name} is compelled by {compel.aspect}", choices, compel.text, True
            )


def afterwards_prompts(viewer: Viewer[Own], characters: Collection[Id]) -> Iterator[Part]:
    state = viewer.state
    yield from recovery.rename_prompts(viewer, characters)
    failed = afterwards.open_to_a_cost(state)
    if failed and (who := failed.initiator) in characters:
        # The defender has had any boost already.
        at_a_cost = failed.with_side(OPPOSING, roller=None).but(choice="cost")
        gain = meaning(at_a_cost, in_force(state), is_unopposed(state, failed))
        cost = Choice("Succeed at a cost", viewer.may(afterwards.TakeCost(character=who)), gain)
        yield Prompt(f"cost-{failed.id}", f"{state.name(who)}'s roll failed", (cost,))
    for who in state.own.untold:
        if who in characters and (target := afterwards.taken_out_by(state, who)):
            tell = viewer.may(afterwards.TellTakingOut(character=who, text=WORDS), ["text"])
            if not tell.reason:
                yield TellPrompt(f"tell-{who}-{target}", state.name(who), state.name(target), tell)
