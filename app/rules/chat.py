"""Table talk."""

import re
from typing import Literal

from app.rules import loose_dice
from app.rules.command import ANYONE, Command
from app.rules.event import Event
from app.rules.game import Game
from app.rules.values import Id, Number, OptionalText, Text

_ROLL = re.compile(r"\s*/r(?:oll)?(?:\s+|$)", re.I)


class Said(Event, type="chat.said", play=False):
    seat: Id
    text: Text


class DiceThrown(Event, type="chat.dice_thrown", play=False):
    seat: Id
    text: OptionalText
    dice: tuple[loose_dice.Die, ...]
    modifier: Number

    @property
    def total(self) -> int:
        return sum(die.sign * die.face for die in self.dice) + self.modifier


class Say(Command):
    """Say something to the table. `/roll 2d6+1` or `/roll 4dF` throws loose dice."""

    roles = ANYONE

    type: Literal["chat.say"] = "chat.say"
    text: Text

    def run(self, game: Game) -> None:
        if asked := _ROLL.match(self.text):
            formula = self.text[asked.end() :].strip()
            game.record(DiceThrown(game.actor.id, formula, *loose_dice.throw(formula, game.dice)))
        else:
            game.record(Said(game.actor.id, self.text))
