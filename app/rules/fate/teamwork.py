"""Teamwork: +1 for each helper who has the skill at +1 or more, for the helper's Turn."""

from typing import Literal

from pydantic import Field

from app.rules import turns
from app.rules.command import Command
from app.rules.event import Event
from app.rules.fate import roll
from app.rules.fate.state import (
    ACTING,
    Bonus,
    FateGame,
    FateState,
    Place,
    Pledge,
    Source,
    Stage,
    allied,
    open_roll,
    with_roll,
)
from app.rules.onstage import require_present
from app.rules.refusal import AgainstRules
from app.rules.state import Character
from app.rules.values import Id, Name


class Helped(Event, type="fate.helped"):
    character: Id
    place: Place

    def apply(self, state: FateState) -> FateState:
        bonus = Bonus(Source.TEAMWORK, self.character, "Teamwork", 1)
        return with_roll(state, open_roll(state).with_bonus(self.place, bonus))


class HelpDropped(Event, type="fate.help_dropped"):
    """A helper has left before the dice fell."""

    character: Id

    def apply(self, state: FateState) -> FateState:
        opened = open_roll(state)
        kept = tuple(bonus for bonus in opened.sides[ACTING].bonuses if bonus.by != self.character)
        return with_roll(state, opened.with_side(ACTING, bonuses=kept))


class HelpPledged(Event, type="fate.help_pledged"):
    pledge: Pledge

    def apply(self, state: FateState) -> FateState:
        others = (pledge for pledge in state.own.pledges if pledge.helper != self.pledge.helper)
        return state.with_own(pledges=(*others, self.pledge))


class Help(Command):
    """Add +1 to an ally's open roll. In a conflict it costs the helper's next Turn."""

    deed = "{}'s help"

    type: Literal["roll.help"] = "roll.help"
    character: Id
    helps: Id

    def run(self, game: FateGame) -> None:
        helper, helped = game.controlled(self.character), game.character(self.helps)
        opened, conflict = roll.at_stage(game, Stage.DECLARED, Stage.THROWN), game.state.running
        place = opened.place_of(helped.id)
        skill = None if place is None else opened.sides[place].skill
        if place is None or skill is None:
            raise AgainstRules("not_in_roll", f"{helped.name} is not rolling a skill.")
        _check(game, helper, helped, skill)
        teamwork = (Source.TEAMWORK, Source.EARLIER_TEAMWORK)
        helping = [bonus.by for side in opened.sides for bonus in side.bonuses if bonus.source in teamwork]
        if helper.id in (*opened.rollers, *helping):
            raise AgainstRules("in_roll", f"{helper.name} has a part in this roll already.")
        if conflict and helper.id in conflict.owing:
            raise AgainstRules("owes_turn", f"{helper.name} has already given up their next Turn.")
        game.record(Helped(helper.id, place))
        if conflict and opened.stage is Stage.THROWN:
            game.record(turns.TurnOwed(helper.id))


class PledgeHelp(Command):
    """Add +1 to an ally's next roll with a skill. In a conflict it takes this Turn."""

    deed = "{}'s help"

    type: Literal["turn.help"] = "turn.help"
    character: Id
    helps: Id
    skill: Name = Field(description="The helper needs it at +1 or more.")

    def run(self, game: FateGame) -> None:
        helper, helped = game.controlled(self.character), game.character(self.helps)
        if game.state.running:
            turns.require_turn(game, helper.id)
        require_present(game, helped)
        _check(game, helper, helped, self.skill)
        game.record(HelpPledged(Pledge(helper.id, helped.id, self.skill)))
        if game.state.running:
            game.record(turns.TurnEnded(helper.id))


def _check(game: FateGame, helper: Character, helped: Character, skill: str) -> None:
    require_present(game, helper)
    if helper.id == helped.id or (game.state.running and not allied(game.state, helper.id, helped.id)):
        raise AgainstRules("not_an_ally", f"{helper.name} can only help an ally.")
    if game.state.own.sheets[helper.id].rating(skill) < 1:
        raise AgainstRules("lacks_skill", f"{helper.name} needs {skill} at +1 or more to help.")
