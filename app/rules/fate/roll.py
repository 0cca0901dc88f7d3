"""A roll up to the fall of the dice: the action, and the defender's answer."""

from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.core.onstage import require_present
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import aspects, contest_risks, exchanges, gear, mobs, side_rolls, stress
from app.rules.fate.presets import in_force
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Action,
    Aspect,
    AspectKind,
    Attempt,
    Bonus,
    Dice,
    FateGame,
    FateSettings,
    FateState,
    Pledge,
    Roll,
    RolledAs,
    Side,
    Source,
    Stage,
    allied,
    closing,
    conflict_kind,
    contest_of,
    open_roll,
    with_contest,
    with_roll,
)
from app.rules.fate.stunts import StuntChoice
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import Character, Visibility
from app.rules.values import Id, Name, Number, OptionalText, except_for, match_key, without

UNNAMED_ADVANTAGE = "An advantage"

_NOW = {
    Stage.DECLARED: "The dice have not fallen yet.",
    Stage.THROWN: "The dice are already thrown.",
    Stage.DECIDED: "The roll is decided, and only its hit is left to take.",
}


class RollDeclared(Event, type="fate.roll_declared"):
    id: Id
    attempt: Attempt
    sides: tuple[Side, Side]

    def apply(self, state: FateState) -> FateState:
        conflict = state.conflict.id if state.running else None
        return with_roll(state, Roll(self.id, conflict, self.attempt, self.sides)).with_own(in_hand=None)

    def sealed(self) -> Event:
        return self.but(sides=(self.sides[0].sealed(), self.sides[1].sealed()))


class DiceFell(Event, type="fate.dice_fell"):
    sides: tuple[Side, Side]

    def apply(self, state: FateState) -> FateState:
        own, (acting, opposing) = state.own, self.sides
        attempt, attacks = open_roll(state).attempt, own.attacking_skills
        who, untested = attempt.character, own.tally.untested
        if attempt.track and acting.skill:
            attacks = {**attacks, who: {**attacks.get(who, {}), attempt.track: acting.skill}}
        if opposing.roller and opposing.skill:
            untested = except_for(untested, opposing.roller)
        state = state.with_own(
            attacking_skills=attacks,
            tally=own.tally.updated(untested=untested),
            cost_on_offer=False,
            untold=own.untold if open_roll(state).fixed == ACTING else without(own.untold, who),
            pledges=tuple(p for p in own.pledges if not any(_is_for(p, side) for side in self.sides)),
            acting_skills={**own.acting_skills, **_habit(acting)},
            defending_skills={**own.defending_skills, **_habit(opposing)},
        )
        return with_roll(state, open_roll(state).updated(sides=self.sides, stage=Stage.THROWN))


class RollDropped(Event, type="fate.roll_dropped"):
    cancelled: bool  # else it lapsed

    def apply(self, state: FateState) -> FateState:
        roll = open_roll(state)
        if contest_risks.is_risked(state, roll):
            state = with_contest(state, risked=except_for(contest_of(state).risked, roll.initiator))
        return closing(state)


class Rolling(StuntChoice):
    character: Id
    skill: Name = Field(description="One that is not on the sheet is +0.")
    dice: Dice | None = Field(None, description="Four of −1, 0, 1, if the campaign allows real dice.")

    def rolled_as(self) -> RolledAs:
        return "overcome"

    def side(self, game: FateGame) -> Side:
        state, who = game.state, self.character
        require_real_dice(state, self.dice)
        sheet = state.own.sheets[who]
        stunts = self.counted(state, who, self.skill, self.rolled_as())
        side = Side(who, self.skill, sheet.rating(self.skill))
        if self.dice:
            side = side.but(dice=self.dice, real=True, typed_by=game.actor.id)
        effects = (e for e in (state.conflict.effects if state.running else ()) if e.character in (None, who))
        helpers = counted_helpers(state, who, self.skill, pledged_to(state, side))
        return side.but(
            bonuses=(
                *(Bonus(Source.STUNT, who, s.name, s.bonus) for s in stunts),
                *(Bonus(Source.EFFECT, who, e.name, e.modifier) for e in effects if e.modifier),
                *mobs.bonuses(state, who, self.skill),
                *(Bonus(Source.EARLIER_TEAMWORK, helper, "Teamwork", 1) for helper in helpers),
            )
        )


class Declare(Command, Rolling):
    """Overcome, create an advantage or attack. Against a difficulty the dice fall at once."""

    deed = "{}'s roll"

    type: Literal["roll.declare"] = "roll.declare"
    action: Action
    target: Id | None = Field(None, description="Who is asked to defend.")
    difficulty: Number | None = None
    aspect: Name | None = Field(None, description="An advantage's name, or a known aspect's name or id.")
    track: Name | None = Field(None, description="What an attack lands on, if not the conflict's kind.")
    text: OptionalText = Field("", description="What they do, in the player's words.")

    def rolled_as(self) -> RolledAs:
        return self.action.value

    def run(self, game: FateGame) -> Id:
        roller = game.controlled(self.character)
        target = game.character(self.target) if self.target else None
        if (target is None) == (self.difficulty is None):
            raise Invalid("A roll is against a target or a difficulty. Give one of the two.")
        contest = contest_risks.applies(game.state, roller.id, self.action)
        if game.state.running:
            turns.require_turn(game, roller.id)
        elif game.state.own.roll and not contest:
            raise AgainstRules("roll_open", "Finish or cancel the open roll first.")
        require_present(game, roller)
        self._check_target(game, target)
        attempt, known = self._attempt(game, target)
        if self.action is Action.ADVANTAGE and not known:
            aspects.require_room(game.state)
        sides = self.side(game), Side(self.target, rating=self.difficulty or 0)
        declared = RollDeclared(game.new_id(), attempt, sides)
        if known:
            aspects.reveal(game, known)
        if contest:
            declared = declared.but(id=side_rolls.begin(game, contest.id, attempt, sides))
        game.record(contest_risks.AdvantageRisked(roller.id) if contest else declared)
        if target is None:
            throw(game, sides[OPPOSING])
        return declared.id

    def _check_target(self, game: FateGame, target: Character | None) -> None:
        if target is None:
            return
        require_present(game, target)
        on_one_side = game.state.running and allied(game.state, self.character, target.id)
        if target.id == self.character or (self.action is Action.ATTACK and on_one_side):
            raise AgainstRules("not_an_opponent", f"{target.name} is not an opponent.")

    def _attempt(self, game: FateGame, target: Character | None) -> tuple[Attempt, Aspect | None]:
        attempt = Attempt(self.character, self.action, self.text.strip())
        if self.action is Action.ADVANTAGE:
            if self.aspect and (known := self._known_aspect(game, self.aspect)):
                return attempt.but(aspect=known.name, known_aspect=known.id), known
            return attempt.but(aspect=self.aspect or UNNAMED_ADVANTAGE), None
        if target and self.action is Action.ATTACK:
            seen = game.actor.is_gm or target.visibility is Visibility.OPEN
            return attempt.but(track=track_for(game.state, self.track, target.id if seen else None)), None
        return attempt, None

    def _known_aspect(self, game: FateGame, named: str) -> Aspect | None:
        """The aspect with this id or name. A bare name skips those placed on anyone but the target."""
        state, wanted = game.state, match_key(named)

        def is_meant(aspect: Aspect) -> bool:
            if aspect.id == named or match_key(aspects.full_name(state, aspect)) == wanted:
                return True
            near = not self.target or aspect.on == self.target or aspect.kind is AspectKind.CHARACTER
            return near and match_key(aspect.name) == wanted

        by_id = aspects.lookup(state, named, self.target or self.character)
        known = [
            aspect
            for aspect in ([by_id] if by_id else aspects.called(state, named))
            if is_meant(aspect)
            and aspect.kind is not AspectKind.BOOST
            and aspects.known_to(state, aspect, game.actor)
            and not (aspect.on and state.play.characters[aspect.on].hidden)
        ]
        return min(known, key=lambda aspect: aspect.on != self.target, default=None)


class Defend(InRoll, Rolling):
    """Defend with a skill. It is free, and both sides' dice fall."""

    deed = "{}'s defense"

    type: Literal["roll.oppose"] = "roll.oppose"

    def rolled_as(self) -> RolledAs:
        return "defend"

    def run(self, game: FateGame) -> None:
        opened = _require_target(game, self.character, self.roll)
        side = self.defense(game)
        side_rolls.take_up(game, opened)
        throw(game, side)

    def defense(self, game: FateGame) -> Side:
        side = self.side(game)
        if not exchanges.in_full_defense(game.state, self.character):
            return side
        return side.but(
            bonuses=(*side.bonuses, Bonus(Source.FULL_DEFENSE, self.character, "Full defense", 2))
        )


class Decline(InRoll):
    """Do not defend, which counts as +0."""

    deed = "{} not defending"

    type: Literal["roll.decline"] = "roll.decline"
    character: Id

    def run(self, game: FateGame) -> None:
        side_rolls.take_up(game, _require_target(game, self.character, self.roll))
        throw(game, Side(self.character))


class Cancel(InRoll):
    """Call the roll off before the dice fall. It costs nothing, and the Turn is kept."""

    deed = "cancelling the roll"

    type: Literal["roll.cancel"] = "roll.cancel"
    character: Id

    def run(self, game: FateGame) -> None:
        game.controlled(self.character)
        opened = _declared(game, self.roll, self.character, lambda one: one.initiator == self.character)
        initiator = opened.initiator
        if opened.fixed == ACTING:
            raise AgainstRules("dice_thrown", _NOW[Stage.THROWN])
        if self.character != initiator:
            raise AgainstRules("not_initiator", f"Only {game.state.name(initiator)} can cancel this roll.")
        drop(game, opened, cancelled=True)


def track_for(state: FateState, named: str | None, target: Id | None = None) -> str:
    """What an attack lands on. It may name one of the campaign's tracks, or of this target's own."""
    if named is None:
        return conflict_kind(state)
    preset = in_force(state)
    tracks = (*preset.tracks, *(stress.tracks(preset, state.own.sheets[target]) if target else ()))
    names = dict.fromkeys([*preset.order, *(track.name for track in tracks)])
    if named not in names:
        raise Invalid(f"The track must be one of: {', '.join(names)}.")
    return named


def drop(game: FateGame, roll: Roll, cancelled: bool = False) -> None:
    side_rolls.take_up(game, roll)
    game.record(RollDropped(cancelled))


def throw(game: FateGame, opposition: Side) -> None:
    def thrown(side: Side) -> Side:
        return side.but(dice=side.dice or fate_dice(game)) if side.skill else side

    roll = open_roll(game.state)
    if opposition is not (waiting := roll.sides[OPPOSING]):  # the GM may have added to it before the defense
        added = tuple(bonus for bonus in waiting.bonuses if bonus.by == POOL)
        opposition = opposition.but(bonuses=opposition.bonuses + added)
    acting = roll.sides[ACTING] if roll.fixed == ACTING else thrown(roll.sides[ACTING])
    game.record(DiceFell((acting, thrown(opposition))))
    gear.count(game)
    for helper in roll.helpers if game.state.running else ():
        game.record(turns.TurnOwed(helper))


def pledged_to(state: FateState, side: Side) -> list[Id]:
    return [pledge.helper for pledge in state.own.pledges if _is_for(pledge, side)]


def counted_helpers(state: FateState, roller: Id, skill: str, helpers: Sequence[Id]) -> Sequence[Id]:
    """Those whose +1 counts. Condensed's "Teamwork" caps them at the highest rating in the team."""
    if not in_force(state).help_is_capped:
        return helpers
    highest = max(state.own.sheets[who].rating(skill) for who in (roller, *helpers))
    return helpers[: max(0, highest - mobs.bonus(state, roller, skill))]


def fate_dice(game: FateGame) -> Dice:
    one, two, three, four = (game.dice.randint(-1, 1) for _ in range(4))
    return one, two, three, four


def at_stage(game: FateGame, *stages: Stage, named: Id | None = None, character: Id | None = None) -> Roll:
    roll = side_rolls.meant(game.state, named, character, lambda one: one.stage in stages)
    game.require_no_concession()
    if roll.stage not in stages:
        thrown = roll.stage is not Stage.DECLARED
        raise AgainstRules("dice_thrown" if thrown else "dice_not_thrown", _NOW[roll.stage])
    return roll


def require_real_dice(state: FateState, dice: Dice | None) -> None:
    if dice and not FateSettings.of(state).real_dice:
        raise AgainstRules("no_real_dice", "This campaign does not allow real dice.")


def _declared(game: FateGame, named: Id | None, character: Id, is_theirs: Callable[[Roll], bool]) -> Roll:
    likely = side_rolls.meant(game.state, named, character, lambda one: not one.thrown and is_theirs(one))
    return at_stage(game, Stage.DECLARED, named=likely.id)


def _require_target(game: FateGame, character: Id, named: Id | None) -> Roll:
    name = game.controlled(character).name
    opened = _declared(game, named, character, lambda one: one.target == character)
    if opened.target != character:
        raise AgainstRules("not_the_target", f"{name} is not the target of this roll.")
    return opened


def _is_for(pledge: Pledge, side: Side) -> bool:
    return pledge.helps == side.roller and match_key(pledge.skill) == match_key(side.skill or "")


def _habit(side: Side) -> dict[Id, str]:
    return {side.roller: side.skill} if side.roller and side.skill else {}
