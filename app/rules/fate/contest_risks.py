"""Advantages in a contest, which put the exchange's roll at risk."""

from app.rules.engine.event import Event
from app.rules.fate import side_rolls
from app.rules.fate.contest_state import Contest
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, FateGame, FateState, Outcome, Roll, contest_of, with_contest
from app.rules.refusal import AgainstRules
from app.rules.values import CharacterId, Id


class AdvantageRisked(Event, type="fate.advantage_risked"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        return with_contest(state, risked=(*contest_of(state).risked, self.character))


class ExchangeForfeited(Event, type="fate.exchange_forfeited"):
    characters: tuple[CharacterId, ...]

    def apply(self, state: FateState) -> FateState:
        return with_contest(state, forfeited=(*contest_of(state).forfeited, *self.characters))


def legs(state: FateState) -> dict[int, Roll]:
    """Each side's roll in this exchange, so far."""
    contest = contest_of(state)
    rolls = side_rolls.parts_of(state, contest.id)
    return {contest.lanes[roll.initiator]: roll for roll in rolls if roll.held}


def under_way(state: FateState) -> list[Roll]:
    """The advantages that are being tried."""
    return [roll for roll in side_rolls.parts_of(state, contest_of(state).id) if not roll.held]


def is_risked(state: FateState, roll: Roll) -> bool:
    contest = state.own.running_contest
    return contest is not None and roll.part_of == contest.id and not roll.held


def applies(state: FateState, character: Id, action: Action) -> Contest | None:
    """The contest in which this action would be a risk. It refuses what a contestant may not do."""
    contest = state.own.running_contest
    if contest is None or character not in contest.lanes or action is Action.OVERCOME:
        return None
    if action is Action.ATTACK:
        raise AgainstRules("contest_running", "An attack ends a contest. The GM can turn it into a conflict.")
    require_yet_to_roll(state, character)
    if character in contest.risked:
        raise AgainstRules(
            "has_acted", f"{state.name(character)} has tried for an advantage in this exchange."
        )
    return contest


def require_yet_to_roll(state: FateState, character: Id) -> None:
    contest = contest_of(state)
    lane = contest.lanes[character]
    if lane in legs(state):
        raise AgainstRules("has_acted", f"The roll for {contest.sides[lane].name} is made for this exchange.")
    require_not_forfeited(state, character)


def require_not_forfeited(state: FateState, character: Id) -> None:
    if character in contest_of(state).forfeited:
        raise AgainstRules("has_acted", f"{state.name(character)} has forfeited this exchange.")


def must_choose(state: FateState, roll: Roll) -> bool:
    """Whether the roller must be asked, since a cost would save their side's roll."""
    return (
        roll.choice_on_offer == "cost" and is_risked(state, roll) and in_force(state).cost_saves_contest_roll
    )


def forfeiting(state: FateState, roll: Roll) -> list[Id]:
    """Who would lose this exchange, if the roll stood as it is."""
    if not is_risked(state, roll) or roll.outcome is not Outcome.FAIL:
        return []
    if not in_force(state).cost_saves_contest_roll:
        return [roll.initiator]
    contest = contest_of(state)
    paid = roll.choice == "cost" or roll.attempt.known_aspect  # either gives the opposition a free invoke
    return [] if paid else contest.able(contest.lanes[roll.initiator])


def take_the_risk(game: FateGame, roll: Roll) -> None:
    if characters := forfeiting(game.state, roll):
        game.record(ExchangeForfeited(tuple(characters)))
