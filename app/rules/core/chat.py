"""Table talk."""

import re
import unicodedata
from typing import Annotated, Literal

from app.rules.core import loose_dice
from app.rules.engine.command import ANYONE, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import Invalid
from app.rules.values import Id, Number, OptionalText, Text, Words, match_key

_ROLLS = ("r", "roll")
# As Roll20, Foundry and chat programs spell them.
_SECRETS = (
    *("w", "wh", "whisp", "whisper", "wgm", "msg", "message", "t", "tell", "pm", "dm", "gm", "reply"),
    *("players", "private", "secret", "talktomyself"),
    *("gr", "gmr", "groll", "gmroll", "dmroll", "br", "broll", "blind", "blindr", "blindroll"),
    *("sr", "sroll", "self", "selfr", "selfroll", "ssr", "secretroll", "supersecretroll"),
    *("proll", "privateroll", "hroll", "hiddenroll", "wroll", "whisperroll"),
)
SLASH_WORDS = (*_ROLLS, *_SECRETS)  # all that are read or refused. After any other, a line is only talk

_ROLL = re.compile(rf"\s*/(?:{'|'.join(_ROLLS)})(?:\s+|$)", re.I)
# At the start of a line, or in an inline roll: [[/gmr 1d6]].
_SECRET = re.compile(rf"(?:^|\[\[)\s*+[/\\⁄∕]{{1,2}}\s*+(?:{'|'.join(_SECRETS)})(?:d[\d%f]|(?![a-z]))")


class Said(Event, type="chat.said", play=False):
    seat: Id
    text: Annotated[Text, Words("A chat message")]


class DiceThrown(Event, type="chat.dice_thrown", play=False):
    seat: Id
    text: Annotated[OptionalText, Words("A /roll and its remark")]
    dice: tuple[loose_dice.Die, ...]
    modifier: Number

    @property
    def total(self) -> int:
        return sum(die.worth for die in self.dice) + self.modifier


class Say(Command):
    """Say something to the table. `/roll 2d6+1` or `/roll 4dF` throws loose dice. Whispers are refused."""

    roles = ANYONE

    type: Literal["chat.say"] = "chat.say"
    text: Text

    def run(self, game: Game) -> None:
        if _is_meant_to_be_secret(self.text):
            raise Invalid(
                "That was not sent. There are no whispers or secret rolls here: everyone reads the chat.",
                "no_whispers",
            )
        if asked := _ROLL.match(self.text.translate(loose_dice.FULL_WIDTH)):
            formula = self.text[asked.end() :].strip()
            game.record(DiceThrown(game.actor.id, formula, *loose_dice.throw(formula, game.dice)))
        else:
            game.record(Said(game.actor.id, self.text))


def _is_meant_to_be_secret(text: str) -> bool:
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return any(map(_SECRET.search, match_key(visible).splitlines()))
