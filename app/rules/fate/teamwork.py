"""Teamwork: +1 for each helper, for the helper's Turn."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.core.onstage import require_present
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import contest_risks, roll, side_rolls
from app.rules.fate.presets import in_force
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import (
    ACTING,
    Bonus,
    FateGame,
    FateState,
    Place,
    Pledge,
    Side,
    Source,
    Stage,
    open_roll,
    parties_of,
    with_roll,
)
from app.rules.refusal import AgainstRules
from app.rules.state import Character
from app.rules.values import CharacterId, Id, Name, except_for


class Helped(Event, type="fate.helped"):
    character: CharacterId
    place: Place

    def apply(self, state: FateState) -> FateState:
        bonus = Bonus(Source.TEAMWORK, self.character, "Teamwork", 1)
        return with_roll(state, open_roll(state).with_bonus(self.place, bonus))


class HelpDropped(Event, type="fate.help_dropped"):
    """A helper has left before the dice fell."""

    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        opened = open_roll(state)
        kept = tuple(bonus for bonus in opened.sides[ACTING].bonuses if bonus.by != self.character)
        return with_roll(state, opened.with_side(ACTING, bonuses=kept))


class HelpPledged(Event, type="fate.help_pledged"):
    pledge: Pledge

    def apply(self, state: FateState) -> FateState:
        others = (pledge for pledge in state.own.pledges if pledge.helper != self.pledge.helper)
        return state.with_own(pledges=(*others, self.pledge))


class Help(InRoll):
    """Add +1 to an ally's open roll. In a conflict it costs the helper's next Turn."""

    deed = "{}'s help"

    type: Literal["roll.help"] = "roll.help"
    character: Id
    helps: Id

    def run(self, game: FateGame) -> None:
        helper, helped = game.controlled(self.character), game.character(self.helps)
        opened = roll.at_stage(game, Stage.DECLARED, Stage.THROWN, named=self.roll, character=helped.id)
        conflict, place = game.state.running, opened.place_of(helped.id)
        skill = None if place is None else opened.sides[place].skill
        if place is None or skill is None:
            raise AgainstRules("not_in_roll", f"{helped.name} is not rolling a skill.")
        side_rolls.require_open_side(opened, place)
        _check(game, helper, helped, skill)
        if helper.id in (*opened.rollers, *(who for side in opened.sides for who in _team(side))):
            raise AgainstRules("in_roll", f"{helper.name} has a part in this roll already.")
        if conflict and helper.id in conflict.owing:
            raise AgainstRules("owes_turn", f"{helper.name} has already given up their next Turn.")
        _require_room(game.state, helped.id, skill, [*_team(opened.sides[place]), helper.id])
        side_rolls.take_up(game, opened)
        game.record(Helped(helper.id, place))
        if conflict and opened.stage is Stage.THROWN:
            game.record(turns.TurnOwed(helper.id))


class PledgeHelp(Command):
    """Add +1 to an ally's next roll with a skill. In a conflict it takes this Turn."""

    deed = "{}'s help"

    type: Literal["turn.help"] = "turn.help"
    character: Id
    helps: Id
    skill: Name = Field(description="The helper needs it at +1 or more, except in Accelerated.")

    def run(self, game: FateGame) -> None:
        helper, helped = game.controlled(self.character), game.character(self.helps)
        if game.state.running:
            turns.require_turn(game, helper.id)
        require_present(game, helped)
        _check(game, helper, helped, self.skill)
        others = except_for(roll.pledged_to(game.state, Side(helped.id, self.skill)), helper.id)
        _require_room(game.state, helped.id, self.skill, [*others, helper.id])
        game.record(HelpPledged(Pledge(helper.id, helped.id, self.skill)))
        if game.state.running:
            game.record(turns.TurnEnded(helper.id))


def can_help(state: FateState, helper: Id, skill: str) -> bool:
    return state.own.sheets[helper].rating(skill) >= 1 or not in_force(state).help_needs_skill


def drop(game: FateGame, helper: Id) -> None:
    """A helper has left, which may leave the team with room for fewer."""
    game.record(HelpDropped(helper))
    opened = open_roll(game.state)
    team = _team(opened.sides[ACTING])
    kept = roll.counted_helpers(game.state, opened.initiator, opened.sides[ACTING].skill or "", team)
    for surplus in team[len(kept) :]:
        game.record(HelpDropped(surplus))


def _team(side: Side) -> list[Id]:
    return [bonus.by for bonus in side.bonuses if bonus.source in (Source.TEAMWORK, Source.EARLIER_TEAMWORK)]


def _require_room(state: FateState, roller: Id, skill: str, team: Sequence[Id]) -> None:
    if len(roll.counted_helpers(state, roller, skill, team)) < len(team):
        raise AgainstRules("team_full", f"Teamwork adds no more than the team's highest {skill}.")


def _check(game: FateGame, helper: Character, helped: Character, skill: str) -> None:
    require_present(game, helper)
    parties = parties_of(game.state)
    if helper.id == helped.id or (parties and parties.get(helper.id) != parties.get(helped.id)):
        raise AgainstRules("not_an_ally", f"{helper.name} can only help an ally.")
    if game.state.own.running_contest:
        contest_risks.require_not_forfeited(game.state, helper.id)
    if not can_help(game.state, helper.id, skill):
        raise AgainstRules("lacks_skill", f"{helper.name} needs {skill} at +1 or more to help.")
