"""Plain moves for the forecast: attack and defend with the best skill, and invoke when it tells."""

from collections.abc import Iterable, Iterator

from app.rules.core.plain_play import PlainPlay
from app.rules.core.turns import Pass
from app.rules.engine.command import Command
from app.rules.fate import aspects, defending, exchanges, harm, outcomes, settling, side_rolls, spreads
from app.rules.fate.invoking import INVOKE, Invoke, Ready
from app.rules.fate.presets import in_force
from app.rules.fate.roll import Declare, Defend
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Action,
    FateGame,
    FateState,
    Own,
    Place,
    Roll,
    Source,
    conflict_kind,
    is_players,
    open_roll,
)
from app.rules.values import Id


class LetAllStand(InRoll):
    """As if every roller had given `roll.ready`, at a fraction of the cost."""

    type: str = "forecast.let_all_stand"

    def run(self, game: FateGame) -> None:
        side_rolls.take_up(game, game.state.own.open_rolls[self.roll or ""])
        outcomes.decide(game)


class FatePlainPlay(PlainPlay[Own]):
    @staticmethod
    def assumptions(state: FateState) -> str:
        return (
            "Everyone attacks one opponent, in any zone, until they fall, with their best skill and the "
            "stunts tied to it. Free invokes are used when they change a hit, and fate points only to take "
            "someone out or to stay in. Nobody creates advantages or concedes."
        )

    @staticmethod
    def sealed(state: FateState) -> FateState:
        roll = state.own.roll
        if roll is None or roll.thrown:
            return state
        return state.with_own(roll=roll.but(sides=(roll.sides[0].sealed(), roll.sides[1].sealed())))

    def moves(self, character: Id, owes: str) -> Iterable[Command]:
        state = self.game.state
        match owes:
            case "turn":
                return self._attack(character)
            case "next":
                return [exchanges.PickNext(character=character, next=_next(state, character))]
            case "split":
                return [self._split(state, character)]
            case "oppose":
                return self._defend(character, _roll_awaiting(state, character, owes))
            case "ready":
                roll = _roll_awaiting(state, character, owes)
                if roll.held:  # the aim of an attack on several, which is decided target by target
                    return [Ready(character=character, roll=roll.id)]
                return self._answer_the_dice(roll.id)
            case "harm":
                return [_take_hit(state, character, _roll_awaiting(state, character, owes))]
        raise LookupError(f"There is no plain move for {owes}.")

    def _attack(self, character: Id) -> Iterator[Command]:
        state = self.game.state
        opponents = spreads.opponents(state, character)
        if not opponents:
            yield Pass(character=character)
            return
        skills = defending.suited(state, character, in_force(state).attacks, conflict_kind(state))
        skill, target = (
            defending.best(state, character, skills, "attack"),
            self.opponent(character, opponents),
        )
        yield Declare(character=character, action=Action.ATTACK, skill=skill, target=target)
        yield from self._defend(target, open_roll(self.game.state))

    def _defend(self, character: Id, roll: Roll) -> Iterator[Command]:
        yield Defend(
            character=character, skill=defending.best_skill(self.game.state, character, roll), roll=roll.id
        )
        yield from self._answer_the_dice(roll.id)

    def _answer_the_dice(self, roll: Id) -> Iterator[Command]:
        while invoke := _next_invoke(self.game.state, self.game.state.own.open_rolls[roll]):
            yield invoke
        yield LetAllStand(roll=roll)

    def _split(self, state: FateState, character: Id) -> Command:
        aimed = spreads.aim(state)
        target = self.opponent(character, spreads.opponents(state, character))
        return spreads.Split(character=character, shares={target: aimed.sides[ACTING].total if aimed else 0})


def _roll_awaiting(state: FateState, character: Id, owes: str) -> Roll:
    rolls = list(state.own.open_rolls.values())
    return next(one for one in rolls if len(rolls) == 1 or (character, owes) in settling.waiting(state, one))


def _next(state: FateState, character: Id) -> Id:
    """An ally, if one can go."""
    parties = state.conflict.members
    return min(exchanges.candidates(state), key=lambda who: parties[who] != parties[character])


def _take_hit(state: FateState, character: Id, roll: Roll) -> Command:
    lightest = harm.defenses(side_rolls.holding(state, roll), character).ways(roll.hit)[0]
    return harm.taking(state, character, lightest, roll.id)


def _next_invoke(state: FateState, roll: Roll) -> Command | None:
    """The attacker's, if they have one to make, and else the target's."""
    if roll.attempt.action is not Action.ATTACK or not roll.target:
        return None
    hit = outcomes.hit(roll)
    for place in (ACTING, OPPOSING) if hit else (ACTING,):
        roller = roll.rollers[place]
        if place == roll.fixed or not state.conflict.has(roller):
            continue
        if invoke := _invoke(state, roll, place, hit):
            return invoke
    return None


def _invoke(state: FateState, roll: Roll, place: Place, hit: int) -> Command | None:
    """A free invoke that changes the hit, or a paid one that decides whether its target stays in."""
    character, target = roll.rollers[place], roll.rollers[OPPOSING]

    def hit_after(invokes: int) -> int:
        return outcomes.hit(roll.with_side(place, rating=roll.sides[place].rating + INVOKE * invokes))

    free, paid = _free_invokes(state, character), _paid_invokes(state, character, roll, place)
    at_best = hit_after(len(free) + len(paid)) if free or paid else hit
    if at_best == hit:
        return None
    most = defending.endurance(side_rolls.holding(state, roll), target)
    if hit > most and at_best > most:
        return None
    decisive = hit > most or at_best > most
    if free and (decisive or not paid or hit_after(len(free)) != hit):
        return Invoke(character=character, aspect=free[0], free=True, roll=roll.id)
    return Invoke(character=character, aspect=paid[0], free=False, roll=roll.id) if decisive else None


def _free_invokes(state: FateState, character: Id) -> list[Id]:
    """An aspect for each that the character holds."""
    purses, everyone = aspects.purses(state, character), state.play.characters
    held = (id for id, holders in state.own.free_invokes.items() for holder in holders if holder in purses)
    found = filter(None, (aspects.lookup(state, id) for id in held))
    return [one.id for one in found if not (one.on and (everyone[one.on].hidden or everyone[one.on].retired))]


def _paid_invokes(state: FateState, character: Id, roll: Roll, place: Place) -> list[Id]:
    """Those of their own aspects that they could still pay for in this roll."""
    points = state.play.points.get(character if is_players(state, character) else POOL, 0)
    used = {bonus.aspect for bonus in roll.sides[place].bonuses if bonus.source is Source.PAID_INVOKE}
    return [one.id for one in state.own.sheets[character].aspects if one.id not in used][: max(0, points)]
