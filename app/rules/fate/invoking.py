"""After the dice fall, both sides invoke aspects until each lets the result stand."""

from typing import Literal

from pydantic import Field

from app.rules.core import ledger
from app.rules.core.onstage import require_present
from app.rules.engine.event import Event
from app.rules.fate import aspects, contest_risks, roll, side_rolls
from app.rules.fate.limits import INVOKES
from app.rules.fate.presets import in_force
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Aspect,
    AspectKind,
    AspectName,
    Bonus,
    Choice,
    Dice,
    FateGame,
    FateState,
    Place,
    Roll,
    Source,
    Stage,
    allied,
    is_players,
    open_roll,
    parties_of,
    with_roll,
    with_tally,
)
from app.rules.refusal import AgainstRules
from app.rules.state import BANK
from app.rules.values import CharacterId, Id

INVOKE = 2


class Invoked(Event, type="fate.invoked"):
    by: CharacterId
    place: Place
    aspect: Id
    name: AspectName
    holder: CharacterId | None  # of the free invoke that was used
    dice: Dice | None  # of a reroll
    real: bool

    def apply(self, state: FateState) -> FateState:
        source = Source.FREE_INVOKE if self.holder else Source.PAID_INVOKE
        bonus = Bonus(source, self.by, self.name, 0 if self.dice else INVOKE, self.aspect)
        invoked = open_roll(state).with_bonus(self.place, bonus)
        if self.dice:
            invoked = invoked.with_side(self.place, dice=self.dice, real=self.real)
        return with_roll(aspects.spending(state, self.aspect, self.holder) if self.holder else state, invoked)


class PointOwed(Event, type="fate.point_owed"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        owed = state.own.tally.owed
        return with_tally(state, owed={**owed, self.character: owed.get(self.character, 0) + 1})


class Readied(Event, type="fate.readied"):
    place: Place
    choice: Choice | None

    def apply(self, state: FateState) -> FateState:
        ready = open_roll(state).with_side(self.place, ready=True)
        return with_roll(state, ready.but(choice=self.choice) if self.place == ACTING else ready)


class Invoke(InRoll):
    """Invoke an aspect for +2 or a reroll, for oneself or an ally, or for +2 to a difficulty."""

    deed = "the invoke"

    type: Literal["roll.invoke"] = "roll.invoke"
    character: Id | None = Field(None, description="The GM may leave it out, to invoke from the pool.")
    aspect: Id = Field(description="An aspect's, a boost's or a consequence's id.")
    benefit: Literal["bonus", "reroll"] = "bonus"
    free: bool | None = Field(None, description="Use a free invoke, not a fate point. A boost always does.")
    dice: Dice | None = Field(None, description="Real dice, if allowed. Only a reroll uses them.")
    side: Literal["action", "opposition"] | None = Field(
        None, description="Whom it is for, where the invoker is an ally of both sides or of neither."
    )

    def run(self, game: FateGame) -> None:
        invoker = self._invoker(game)
        opened = roll.at_stage(game, Stage.THROWN, named=self.roll, character=invoker)
        aspect = aspects.in_play(game, self.aspect, invoker)
        place = self._place(game.state, opened, invoker)
        side_rolls.require_open_side(opened, place)
        self._check_benefit(game.state, opened, place)
        holder = None
        if self.free or (self.free is None and aspect.kind is AspectKind.BOOST):
            holder = aspects.require_free_invoke(game.state, invoker, aspect)
        else:
            _check_payment(game, invoker, aspect, opened, place)
        side_rolls.take_up(game, opened)
        aspects.reveal(game, aspect)
        dice = (self.dice or roll.fate_dice(game)) if self.benefit == "reroll" else None
        real = bool(dice and self.dice)
        game.record(Invoked(invoker, place, aspect.id, aspect.name, holder, dice, real))
        if holder is None:
            ledger.pay(game, invoker, BANK, f"invoking {aspect.name}")
            if aspect.on and _earns_the_point(game.state, aspect.on, invoker, opened, place):
                game.record(PointOwed(aspect.on))

    def _invoker(self, game: FateGame) -> Id:
        if self.character is None:
            game.require_gm("invoke without a character")
            return POOL
        require_present(game, game.controlled(self.character))
        return self.character

    def _place(self, state: FateState, opened: Roll, invoker: Id) -> Place:
        places = places_open_to(state, opened, invoker)
        if self.side is None:
            return places[0]
        place = ACTING if self.side == "action" else OPPOSING
        if place not in places:
            raise AgainstRules("not_an_ally", "An invoke is for oneself or an ally.")
        return place

    def _check_benefit(self, state: FateState, opened: Roll, place: Place) -> None:
        roll.require_real_dice(state, self.dice)
        if self.benefit == "reroll" and opened.sides[place].dice is None:
            raise AgainstRules("no_dice", "That side threw no dice, so there is nothing to reroll.")
        if opened.changes >= INVOKES:
            raise AgainstRules("limit", f"A roll holds at most {INVOKES:,} invokes.")


class Ready(InRoll):
    """Be content with the result as it stands. The roll is settled when both sides are."""

    deed = "{} letting it stand"

    type: Literal["roll.ready"] = "roll.ready"
    character: Id
    boost: bool = Field(False, description="On an attack with style, trade a shift for a boost.")
    cost: bool = Field(False, description="On a failed overcome or new advantage, succeed at a cost.")
    changes: int | None = Field(None, description="The roll's. Refused as `stale` if its result has changed.")

    def run(self, game: FateGame) -> None:
        name = game.controlled(self.character).name
        opened = roll.at_stage(game, Stage.THROWN, named=self.roll, character=self.character)
        place = opened.place_of(self.character)
        if place is None:
            raise AgainstRules("not_roller", f"{name} is not one of the rollers.")
        if self.changes not in (None, opened.changes):
            raise AgainstRules("stale", "The result has changed, so nothing was done. Look again.")
        on_offer = opened.choice_on_offer if place == ACTING else None
        if self.boost and on_offer != "boost":
            if place == ACTING and opened.armor.amount and opened.shifts > 0 and not opened.force:
                raise AgainstRules("no_choice", "Armor leaves no shift to trade. The boost comes anyway.")
            raise AgainstRules(
                "no_choice", "Only an attack that succeeds with style trades a shift for a boost."
            )
        if self.cost and on_offer != "cost":
            raise AgainstRules("no_choice", "Only a failed overcome or new advantage can succeed at a cost.")
        side_rolls.take_up(game, opened)
        game.record(Readied(place, on_offer if self.boost or self.cost else None))


def places_open_to(state: FateState, opened: Roll, invoker: Id) -> tuple[Place, ...]:
    """The sides that someone may invoke for, the likelier first."""
    if (own := opened.place_of(invoker)) is not None:
        return (own,)
    with_initiator = allied(state, invoker, opened.initiator)
    with_target = allied(state, invoker, opened.target) if opened.target else not with_initiator
    in_party = state.running or invoker in parties_of(state)
    if in_party and invoker != POOL and with_initiator != with_target:
        return (ACTING,) if with_initiator else (OPPOSING,)
    return (ACTING, OPPOSING) if with_initiator else (OPPOSING, ACTING)


def unready(state: FateState) -> list[Id]:
    """The rollers who are asked: those with something to invoke with, or a choice that cannot wait."""
    opened, conflict = open_roll(state), state.running
    has_choice = opened.choice_on_offer == "boost" or contest_risks.must_choose(state, opened)
    return [
        side.roller
        for side in opened.sides
        if side.roller and not side.ready and (conflict is None or conflict.has(side.roller))
        if (opened.place_of(side.roller) != opened.fixed and _has_means(state, side.roller))
        or (side.roller == opened.initiator and has_choice)
    ]


def _has_means(state: FateState, roller: Id) -> bool:
    members, points, holders = parties_of(state), state.play.points, state.own.holders()
    present = state.conflict.present if state.running else members
    party = [who for who in present if members[who] == members[roller]] if roller in members else [roller]
    theirs = [who for who in party if state.play.characters[who].is_players]
    pool = [POOL] if len(theirs) < len(party) else []
    return any(points.get(account, 0) > 0 for account in (*theirs, *pool)) or not holders.isdisjoint(
        (*party, *pool)
    )


def _check_payment(game: FateGame, invoker: Id, aspect: Aspect, opened: Roll, place: Place) -> None:
    aspects.require_lasting(aspect)
    if any(b.source is Source.PAID_INVOKE and b.aspect == aspect.id for b in opened.sides[place].bonuses):
        raise AgainstRules("already_invoked", f"{aspect.name} has had its one paid invoke in this roll.")
    if invoker != POOL:
        ledger.require_point(game, invoker, "invoke")
    elif ledger.spendable(game, POOL) < 1:
        raise AgainstRules("no_fate_point", "The GM's pool is empty.")


def _earns_the_point(state: FateState, owner: Id, invoker: Id, opened: Roll, place: Place) -> bool:
    """Whether an aspect was invoked against the one that it sits on."""
    if not (is_players(state, owner) or in_force(state).invokes_pay_the_gm):
        return False
    if (own := opened.place_of(owner)) is not None:
        return own != place
    return not allied(state, owner, invoker) and (not state.running or owner in state.conflict.members)
