"""The second part of a Roll: what each side has going for and against it."""

from contextlib import suppress
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.rules import limits
from app.rules.core import consequences, effects, ledger
from app.rules.core.onstage import require_present
from app.rules.pilgrims import actions, roll
from app.rules.pilgrims.limits import JUSTIFICATIONS
from app.rules.pilgrims.side_rolls import InRoll
from app.rules.pilgrims.stamina import require_stamina
from app.rules.pilgrims.state import (
    Habit,
    Justification,
    PilgrimsGame,
    PilgrimsSettings,
    PilgrimsState,
    Roll,
    Side,
    Source,
    open_roll,
)
from app.rules.refusal import AgainstRules, Refusal, Unknown
from app.rules.values import Count, Id, Modifier, Name

FATE_POINT_BONUS = 2


class Adding(InRoll):
    character: Id

    def fits(self, roll: Roll) -> bool:
        return not roll.thrown and roll.side_of(self.character) is not None


class Justify(Adding):
    """Add one of: a Trait, an item at hand, an effect, a consequence, or a situation with its modifier."""

    deed = "{}'s Justification"

    type: Literal["roll.justify"] = "roll.justify"
    trait: Id | None = None
    item: Id | None = None
    effect: Id | None = None
    consequence: Id | None = None
    label: Name | None = None
    modifier: Modifier | None = None
    allies: Annotated[tuple[Id, ...], Field(max_length=limits.IN_CONFLICT)] = Field(
        (), description="Others on the side who add their own Trait or item of the same name."
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.trait, self.item, self.effect, self.consequence, self.label).count(None) != 4:
            raise ValueError("Give exactly one of trait, item, effect, consequence or label.")
        if (self.label is None) != (self.modifier is None):
            raise ValueError("A label and a modifier go together.")
        if self.allies and not (self.trait or self.item):
            raise ValueError("Allies can add a Trait or an item only.")
        return self

    def act(self, game: PilgrimsGame) -> Id:
        game.controlled(self.character)
        side = roll.require_side(game, self.character)
        justification = self._justification(game, side)
        add(game, side, justification)
        for ally in self.allies:
            self._likewise(game, ally, justification.label).act(game)
        return justification.id

    def _justification(self, game: PilgrimsGame, side: Side) -> Justification:
        identity, who = game.new_id(), self.character
        if self.trait:
            trait = actions.find_trait(game, who, self.trait)
            return Justification(identity, Source.TRAIT, who, trait.name, trait.grade, trait.id)
        if self.item:
            item = actions.at_hand(game, who, self.item)
            if item.empty:
                raise AgainstRules("empty", f"{item.name} is empty. It takes an Action to load it.")
            return Justification(identity, Source.ITEM, who, item.name, item.worth, item.id)
        if self.effect:
            effect = effects.find(game, self.effect)
            if not effect.modifier:
                raise AgainstRules("no_modifier", f"{effect.name} has no modifier. Add it as a situation.")
            return Justification(identity, Source.EFFECT, who, effect.name, effect.modifier, effect.id)
        if self.label and self.modifier:
            return Justification(identity, Source.SITUATION, who, self.label, self.modifier)
        consequences.require_in_use(game)
        everyone = game.state.play.characters
        for owner in map(everyone.__getitem__, chain(side.characters, everyone)):
            for held in owner.consequences:
                if held.id == self.consequence and owner.known_to(game.actor):
                    if owner.id not in side.characters:
                        raise AgainstRules("other_side", "A consequence counts only for its bearer's side.")
                    return Justification(
                        identity, Source.CONSEQUENCE, owner.id, held.name, -1, held.id, added_by=who
                    )
        raise Unknown("consequence")

    def _likewise(self, game: PilgrimsGame, ally: Id, name: str) -> "Justify":
        sheet = game.state.own.sheets[game.controlled(ally).id]
        if self.trait and (trait := next((t for t in sheet.traits if t.name == name), None)):
            return Justify(character=ally, trait=trait.id)
        if self.item and (item := next((i for i in sheet.items if i.name == name), None)):
            return Justify(character=ally, item=item.id)
        raise Unknown(f"Trait or item on {game.state.name(ally)}'s sheet")


class Push(Adding):
    """Promise 2 Stamina for each +1."""

    deed = "{}'s push"

    type: Literal["roll.push"] = "roll.push"
    times: Count = 1

    def act(self, game: PilgrimsGame) -> Id:
        game.controlled(self.character)
        side = roll.require_side(game, self.character)
        push = Justification(game.new_id(), Source.PUSH, self.character, "Push", self.times)
        require_stamina(game, self.character, push.stamina_cost, "push")
        return add(game, side, push)


class Invoke(Adding):
    """Promise a fate point for +2, naming what it draws on."""

    deed = "{}'s fate point"

    type: Literal["roll.invoke"] = "roll.invoke"
    label: Name

    def act(self, game: PilgrimsGame) -> Id:
        game.controlled(self.character)
        side = roll.require_side(game, self.character)
        if not PilgrimsSettings.of(game.state).fate_point_bonus:
            raise AgainstRules("switched_off", "In this campaign, a fate point adds nothing to a Roll.")
        ledger.require_point(game, self.character, "spend on the Roll")
        invoked = Justification(
            game.new_id(), Source.FATE_POINT, self.character, self.label, FATE_POINT_BONUS
        )
        return add(game, side, invoked)


class Help(InRoll):
    """From outside the Roll, lend someone in it a Skill, for 1 Stamina and the helper's next Turn."""

    deed = "{}'s help"

    type: Literal["roll.help"] = "roll.help"
    character: Id
    helps: Id
    trait: Id

    def fits(self, roll: Roll) -> bool:
        return not roll.thrown and roll.side_of(self.helps) is not None

    def act(self, game: PilgrimsGame) -> Id:
        helper = game.controlled(self.character)
        side = roll.require_side(game, game.character(self.helps).id)
        require_present(game, helper)
        require_uninvolved(game, helper.id)
        skill = actions.find_skill(game, helper.id, self.trait)
        if game.state.running and helper.id in game.state.conflict.owing:
            raise AgainstRules("owes_turn", f"{helper.name} still owes a Turn for earlier help.")
        require_stamina(game, helper.id, 1, "help")
        lent = Justification(
            game.new_id(), Source.HELP, helper.id, skill.name, skill.grade, skill.id, self.helps
        )
        return add(game, side, lent)


class Strike(InRoll):
    """Take a Justification out of the Roll: one's own, or any for the GM."""

    deed = "striking a Justification"

    type: Literal["roll.strike"] = "roll.strike"
    justification: Id
    character: Id | None = Field(None, description="Not needed: the Justification says whose it is.")

    def fits(self, roll: Roll) -> bool:
        return any(given.id == self.justification for given in roll.justifications)

    def act(self, game: PilgrimsGame) -> None:
        for side in roll.building(game).sides:
            for given in side.justifications:
                if given.id == self.justification:
                    game.controlled(given.author)
                    strike(game, side, given)
                    return
        raise Unknown("Justification")


def add(game: PilgrimsGame, side: Side, justification: Justification) -> Id:
    opened = open_roll(game.state)
    if justification.drawn_from and any(
        other.drawn_from == justification.drawn_from and other.counts_for == justification.counts_for
        for other in opened.justifications
    ):
        raise AgainstRules("counted", f"{justification.label} already counts in this Roll.")
    if opened.full:
        raise AgainstRules("limit", f"A Roll holds at most {JUSTIFICATIONS:,} Justifications.")
    game.record(roll.Justified(side.roller, justification))
    roll.unready_rivals(game, side.roller)
    return justification.id


def strike(game: PilgrimsGame, side: Side, justification: Justification) -> None:
    game.record(roll.Struck(side.roller, justification.id))
    roll.unready_rivals(game, side.roller)


def bring(game: PilgrimsGame, character: Id, repeat: bool) -> None:
    """Add what comes with a character: help pledged to them, and if asked, what they used last time."""
    side = roll.side_of(game.state, character)
    for pledge in game.state.own.pledges:
        if pledge.helps == character:
            skill = pledge.trait
            lent = Justification(
                pledge.id, Source.EARLIER_HELP, pledge.helper, skill.name, skill.grade, skill.id, character
            )
            add(game, side, lent)
    habit = habit_of(game.state, character, opposing=side.roller != open_roll(game.state).initiator)
    for used in habit.used if habit and repeat else ():
        with suppress(Refusal):  # it has been stowed, emptied or lost since
            Justify.model_validate({"character": character, used.source.value: used.drawn_from}).act(game)


def habit_of(state: PilgrimsState, character: Id, opposing: bool) -> Habit | None:
    return (state.own.opposing_habits if opposing else state.own.acting_habits).get(character)


def require_uninvolved(game: PilgrimsGame, character: Id) -> None:
    opened, name = open_roll(game.state), game.state.name(character)
    if opened.side_of(character):
        raise AgainstRules("in_roll", f"{name} is in this Roll already.")
    if character in opened.helpers:
        raise AgainstRules("helping", f"{name} is already helping in this Roll.")
