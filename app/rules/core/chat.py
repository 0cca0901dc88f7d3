"""Table talk: aloud or whispered, as oneself, in a character's voice or as narration."""

import re
import unicodedata
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core import loose_dice, whispers
from app.rules.engine.command import ANYONE, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Forbidden, Invalid
from app.rules.state import Role
from app.rules.values import CharacterId, Id, Number, OptionalText, Text, Words, match_key

_ROLLS = ("r", "roll")
# As Roll20, Foundry and chat programs spell them.
_WHISPERS = ("w", "wh", "whisp", "whisper", "msg", "message", "t", "tell", "pm")
_TO_THE_GM = ("gm", "wgm")
_SECRET_ROLLS = ("gr", "gmr", "groll", "gmroll", "dmroll")
_SECRETS = (
    *_WHISPERS,
    *_TO_THE_GM,
    *_SECRET_ROLLS,
    # These are refused: they promise other readers than ours, or mean different things in different places.
    *("dm", "reply", "players", "private", "secret", "talktomyself"),
    *("br", "broll", "blind", "blindr", "blindroll"),
    *("sr", "sroll", "self", "selfr", "selfroll", "ssr", "secretroll", "supersecretroll"),
    *("proll", "privateroll", "hroll", "hiddenroll", "wroll", "whisperroll"),
)
SLASH_WORDS = (*_ROLLS, *_SECRETS)  # all that are read or refused. After any other, a line is only talk

_HOW = "Begin a whisper with /w and a name, or a secret roll with /gmroll, and send each by itself."
_SLASHED = re.compile(r"\s*/([A-Za-z]+)(?:\s+|$)")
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


class Spoke(Event, type="chat.spoke", play=False):
    seat: Id
    text: Annotated[Text, Words("A character's words")]
    voice: CharacterId


class Narrated(Event, type="chat.narrated", play=False):
    seat: Id
    text: Annotated[Text, Words("The GM's narration")]


class Whispered(Event, type="chat.whispered", play=False):
    seat: Id
    text: Annotated[Text, Words("A whisper")]
    reader: Id | None  # the one seat that reads it besides the GM, whichever of them wrote it
    voice: CharacterId | None = None
    narrated: bool = False


class ThrownInSecret(DiceThrown, type="chat.thrown_in_secret", play=False):
    reader: Id | None


class Say(Command):
    """Say something. `/roll 2d6+1` throws loose dice. `/w NAME text` and `/gmroll DICE` are private."""

    roles = ANYONE

    type: Literal["chat.say"] = "chat.say"
    text: Text
    character: Id | None = Field(None, description="Say it in this character's voice.")
    narration: bool = Field(False, description="Say it as the GM's narration.")
    to: Id | None = Field(None, description='Whisper it to this seat, or to "gm".')

    def run(self, game: Game) -> None:
        to, text = _addressed(game, self.to, self.text)
        if _is_meant_to_be_secret(text):
            raise whispers.not_sent(_HOW)
        by, reader = game.actor.id, whispers.reader(game, to) if to else None
        word, formula = _slashed(text)
        if word in _ROLLS and to:
            game.record(ThrownInSecret(by, formula, *_secret_throw(game, formula), reader))
        elif word in _ROLLS:
            game.record(DiceThrown(by, formula, *loose_dice.throw(formula, game.dice)))
        else:
            self._check_the_voice(game)
            game.record(
                Whispered(by, text, reader, self.character, self.narration) if to else self._aloud(by)
            )

    def _check_the_voice(self, game: Game) -> None:
        if self.narration:
            game.require_gm("narrate")
        if self.character is None:
            return
        if self.narration:
            raise Invalid("A line is narration or a character's, but not both.")
        speaker = game.controlled(self.character)
        if game.actor.role is Role.SPECTATOR:
            raise Forbidden("spectator", "A spectator can only chat under their own name.")
        if speaker.hidden:
            raise AgainstRules(
                "hidden_speaker", f"{speaker.name} is hidden, and cannot speak until revealed."
            )

    def _aloud(self, by: Id) -> Event:
        if self.character:
            return Spoke(by, self.text, self.character)
        return Narrated(by, self.text) if self.narration else Said(by, self.text)


def _addressed(game: Game, to: Id | None, text: str) -> tuple[Id | None, str]:
    """Whom a line is for, and what is left of it. What the line says counts before the command's `to`."""
    word, rest = _slashed(text)
    if word in _WHISPERS:
        return whispers.addressed(game, rest)
    if word in _TO_THE_GM and rest:
        return whispers.GM, rest
    if word in _SECRET_ROLLS:
        return whispers.GM, f"/roll {rest}"
    return to, text


def _slashed(text: str) -> tuple[str | None, str]:
    """The word after a line's opening slash, and the rest."""
    found = _SLASHED.match(text.translate(loose_dice.FULL_WIDTH))
    return (found[1].lower(), text[found.end() :].strip()) if found else (None, text)


def _secret_throw(game: Game, formula: str) -> tuple[tuple[loose_dice.Die, ...], int]:
    try:
        return loose_dice.throw(formula, game.dice)
    except Invalid as refusal:  # its advice, followed as it stands, would throw them in the open
        raise whispers.not_sent(refusal.detail.replace("/roll", "/gmroll")) from None


def _is_meant_to_be_secret(text: str) -> bool:
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return any(map(_SECRET.search, match_key(visible).splitlines()))
