"""Plain moves for the forecast: violent Contested Rolls, with the best that each character has at hand."""

from collections.abc import Iterable, Iterator, Sequence

from app.rules.core.consequences import NamedConsequence
from app.rules.core.plain_play import PlainPlay
from app.rules.core.turns import Pass
from app.rules.engine.command import Command
from app.rules.pilgrims import aftermath, roll, stakes
from app.rules.pilgrims.dice import Throw
from app.rules.pilgrims.justifications import Invoke, Justify
from app.rules.pilgrims.state import (
    ABSORBS,
    Own,
    PilgrimsSettings,
    PilgrimsState,
    Roll,
    Side,
    Source,
    borne,
    free_slots,
    open_roll,
    stamina,
)
from app.rules.values import Id, Value

_WORDS = "To win"


class Reason(Value):
    """A Justification that a character could add."""

    source: Source
    id: Id
    worth: int


class PilgrimsPlainPlay(PlainPlay[Own]):
    @staticmethod
    def assumptions(state: PilgrimsState) -> str:
        settings = PilgrimsSettings.of(state)
        return (
            "Every Turn is a violent Contested Roll, with each one's best Skill and item at hand, and allies "
            "join if they add something. "
            + "A side that is behind spends fate points. " * settings.fate_point_bonus
            + "Consequences are taken only to stay in. " * settings.consequences
            + "Nobody pushes, reloads or concedes."
        )

    @staticmethod
    def sealed(state: PilgrimsState) -> PilgrimsState:
        opened = state.own.roll
        if opened is None or opened.thrown:
            return state
        sides = tuple(side.but(real_dice=None) for side in opened.sides)
        return state.with_own(roll=opened.but(sides=sides))

    def moves(self, character: Id, owes: str) -> Iterable[Command]:
        state = self.game.state
        match owes:
            case "turn":
                return self._act(character)
            case "oppose" if character in open_roll(state).helpers:
                return [stakes.Decline(character=character)]
            case "oppose":
                return [stakes.Oppose(character=character, stakes=_WORDS)]
            case "ready" | "join" | "justify":
                return self._build_and_throw()
            case "harm":
                return [_take_harm(state, loser) for loser in aftermath.unsettled(state).harm]
            case "degrade":
                _, item = aftermath.items_at_risk(state)[0]
                return [aftermath.Degrade(character=character, item=item.id, roll=open_roll(state).id)]
        raise LookupError(f"There is no plain move for {owes}.")

    def _act(self, character: Id) -> Iterator[Command]:
        opponents = roll.able_opponents(self.game.state, character)
        if not (opponents and stamina(self.game.state, character)):
            yield Pass(character=character)
            return
        target = self.opponent(character, opponents)
        yield stakes.Declare(character=character, stakes=_WORDS, contested=True, violent=True, target=target)
        yield stakes.Oppose(character=target, stakes=_WORDS)
        if not roll.unanswered(self.game.state):
            yield from self._build_and_throw()

    def _build_and_throw(self) -> Iterator[Command]:
        """Every side adds what it has, and then those that are behind spend fate points."""
        opened = open_roll(self.game.state)
        if opened.attempt.contested:
            for side in opened.sides:
                yield from _gather(self.game.state, opened, side)
            while spent := _spend_a_point(self.game.state):
                yield spent
        yield Throw()


def _gather(state: PilgrimsState, opened: Roll, side: Side) -> Iterator[Command]:
    conflict, helpers, on_the_side = state.conflict, opened.helpers, side.characters
    for who in conflict.present:
        joins = who not in on_the_side
        if conflict.members[who] != side.party or (joins and (who in helpers or stamina(state, who) < 2)):
            continue
        reasons = _reasons(state, side, who)
        if joins:
            if sum(one.worth for one in reasons) < 1:
                continue
            yield stakes.Join(character=who)
        for one in reasons:
            yield Justify.model_validate({"character": who, "roll": opened.id, one.source.value: one.id})


def _reasons(state: PilgrimsState, side: Side, who: Id) -> list[Reason]:
    """Their effects and consequences, and their best Skill and item unless they have chosen their own."""
    given = [one for one in side.justifications if one.character == who]
    sheet, chosen = state.own.sheets[who], {one.source for one in given if one.modifier > 0}
    found = [Reason(Source.CONSEQUENCE, one.id, -1) for one in borne(state, who)]
    for effect in state.conflict.effects:
        if effect.character == who and effect.modifier:
            found.append(Reason(Source.EFFECT, effect.id, effect.modifier))
    if Source.TRAIT not in chosen:
        skills = (trait for trait in sheet.traits if trait.grade > 0)
        if skill := max(skills, key=lambda one: one.grade, default=None):
            found.append(Reason(Source.TRAIT, skill.id, skill.grade))
    if Source.ITEM not in chosen:
        at_hand = (item for item in sheet.items if item.worth > 0 and not (item.stowed or item.empty))
        if item := max(at_hand, key=lambda one: one.worth, default=None):
            found.append(Reason(Source.ITEM, item.id, item.worth))
    counted = {one.drawn_from for one in given}
    return [one for one in found if one.id not in counted]


def _spend_a_point(state: PilgrimsState) -> Command | None:
    """On a side that is behind, one from each character who has one and has promised none."""
    if not PilgrimsSettings.of(state).fate_point_bonus:
        return None
    opened = open_roll(state)
    best = max(side.modifier for side in opened.sides)
    behind = (who for side in opened.sides if side.modifier < best for who in side.characters)
    unthrown = (one for one in state.own.every_roll.values() if not one.thrown)
    spent = {j.character for one in unthrown for j in one.justifications if j.source is Source.FATE_POINT}
    spender = next((who for who in behind if who not in spent and state.play.points.get(who, 0) > 0), None)
    return Invoke(character=spender, label=_WORDS, roll=opened.id) if spender else None


def _take_harm(state: PilgrimsState, character: Id) -> Command:
    """With the lightest consequences that keep them in, if any will."""
    short = aftermath.unsettled(state).harm[character] - max(0, stamina(state, character) - 1)
    choices: list[tuple[str, ...]] = [()]
    for slot in free_slots(state, character) if short > 0 else ():
        choices = list(dict.fromkeys([*choices, *((*choice, slot) for choice in choices)]))
    enough = (choice for choice in choices if _absorbed(choice) >= short)
    lightest = min(enough, key=lambda choice: (_absorbed(choice), len(choice)), default=())
    named = tuple(NamedConsequence(name="Hurt", severity=severity) for severity in lightest)
    return aftermath.TakeHarm(character=character, consequences=named, roll=open_roll(state).id)


def _absorbed(severities: Sequence[str]) -> int:
    return sum(ABSORBS[severity] for severity in severities)
