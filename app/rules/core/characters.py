"""Characters, as far as every ruleset agrees: a name, a player, fate points, and who may see them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from app.rules import limits
from app.rules.core import consequences, ledger
from app.rules.core.consequences import NamedConsequence
from app.rules.core.portraits import set_portrait
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import BANK, Character, CharacterName, CharacterNotes, Role, State, Visibility
from app.rules.values import CharacterId, Id, Name, Notes, Number, PictureChoice

_FOR_THE_GM = {
    "fate_points": "set fate points",
    "visibility": "choose who sees a character",
    "gm_notes": "write the GM's notes",
    "claimable": "offer a character to be claimed",
}


class CharacterCreated(Event, type="character.created"):
    character: Character

    def apply(self, state: State) -> State:
        return state.with_play(characters={**state.play.characters, self.character.id: self.character})


class CharacterRenamed(Event, type="character.renamed"):
    character: CharacterId
    name: CharacterName

    def apply(self, state: State) -> State:
        return state.with_character(self.character, name=self.name)


class CharacterAssigned(Event, type="character.assigned"):
    character: CharacterId
    seat: Id | None
    claimable: bool

    def apply(self, state: State) -> State:
        return state.with_character(self.character, seat=self.seat, claimable=self.claimable)


class VisibilityChanged(Event, type="character.visibility_changed"):
    character: CharacterId
    visibility: Visibility

    def apply(self, state: State) -> State:
        return state.with_character(self.character, visibility=self.visibility)


class CharacterRetired(Event, type="character.retired"):
    character: CharacterId
    retired: bool

    def apply(self, state: State) -> State:
        return state.with_character(self.character, retired=self.retired)


class CharacterNoted(Event, type="character.noted"):
    character: CharacterId
    notes: CharacterNotes
    gm_only: bool

    def apply(self, state: State) -> State:
        if self.gm_only:
            return state.with_character(self.character, gm_notes=self.notes)
        return state.with_character(self.character, notes=self.notes)


class CharacterFields(Command):
    seat: Id | None = Field(None, description="Who plays it. Only the GM can name another's seat.")
    notes: Notes | None = None
    portrait: PictureChoice = Field(None, description='The id of a picture, or "" for none.')
    fate_points: Number | None = Field(None, description="GM only.")
    visibility: Visibility | None = Field(None, description="GM only.")
    gm_notes: Notes | None = Field(None, description="GM only.")
    claimable: bool | None = Field(None, description="GM only. A player's character that waits for a player.")
    advice: list[JsonValue] | None = Field(None, description="As in the view. It is not read.")
    orders: dict[str, JsonValue] | None = Field(None, description="Not read either: use `orders.set`.")

    def player(self, game: Game, otherwise: Id | None) -> Id | None:
        """Check the GM's fields, and say which seat is to play the character. None is the GM."""
        for field, doing in _FOR_THE_GM.items():
            if getattr(self, field) is not None:
                game.require_gm(doing)
        if self.seat is None:
            return None if self.claimable else otherwise
        if self.seat != game.actor.id:
            game.require_gm("give a character to someone else")
        seat = game.state.table.seats.get(self.seat)
        if seat is None:
            raise Unknown("seat")
        if seat.role is Role.SPECTATOR:
            raise AgainstRules("not_a_player", f"{seat.name} is a spectator. Make them a player first.")
        return None if seat.is_gm else seat.id


class CreateCharacter(CharacterFields):
    """A ruleset's `character.create` adds its sheet's fields, and writes the sheet."""

    deed = "creating {}"

    name: Name
    consequences: Annotated[list[NamedConsequence], Field(max_length=limits.CONSEQUENCES)] | None = Field(
        None, description="Those that it brings with it from another table."
    )

    def run(self, game: Game) -> Id:
        seat = self.player(game, otherwise=None if game.actor.is_gm else game.actor.id)
        claimable = bool(self.claimable) and seat is None
        visibility = self.visibility or (Visibility.OPEN if seat or claimable else Visibility.VEILED)
        character = Character(game.new_id(), self.name, seat, visibility, claimable)
        character = character.but(notes=self.notes or "", gm_notes=self.gm_notes or "")
        require_room(game, 1)
        game.record(CharacterCreated(character))
        set_portrait(game, character.id, self.portrait)
        self.write_sheet(game, character)
        for consequence in self.consequences or ():
            consequences.take(game, character.id, consequence)
        endow(game, character.id, self.fate_points)
        return character.id

    def write_sheet(self, game: Game, character: Character) -> None:
        raise NotImplementedError


class UpdateCharacter(CharacterFields):
    """A ruleset's `character.update` adds its sheet's fields, and writes the sheet."""

    deed = "the change to {}"

    character: Id
    name: Name | None = None
    retired: bool | None = Field(
        None, description="A retired character keeps its history, and is out of play."
    )

    def run(self, game: Game) -> None:
        was = game.controlled(self.character)
        seat = self.player(game, otherwise=was.seat)
        if self.seat == game.state.owner(was.id).id and not self.claimable:
            seat = was.seat  # the view names the GM for a spectator's character, and it may be sent back
        claimable = (was.claimable if self.claimable is None else self.claimable) and seat is None
        if self.retired or self.visibility is Visibility.HIDDEN:
            _require_offstage(game, was)
        # What is being concealed is concealed before it changes, and what is revealed, after.
        if self.visibility and self.visibility is not Visibility.OPEN and not was.hidden:
            show(game, was.id, self.visibility)
        if self.name and self.name != was.name:
            game.record(CharacterRenamed(was.id, self.name))
        if self.notes is not None and self.notes != was.notes:
            game.record(CharacterNoted(was.id, self.notes, gm_only=False))
        if self.gm_notes is not None and self.gm_notes != was.gm_notes:
            game.record(CharacterNoted(was.id, self.gm_notes, gm_only=True))
        set_portrait(game, was.id, self.portrait)
        self.write_sheet(game, was)
        assign(game, was.id, seat, claimable)
        if self.fate_points is not None:
            ledger.adjust(game, was.id, self.fate_points - ledger.balance(game, was.id), "set by the GM")
        if self.retired is not None and self.retired != was.retired:
            game.record(CharacterRetired(was.id, self.retired))
        if self.visibility:
            show(game, was.id, self.visibility)
        elif (seat or claimable) and not was.is_players:
            show(game, was.id, Visibility.OPEN)

    def write_sheet(self, game: Game, character: Character) -> None:
        raise NotImplementedError


class ClaimCharacter(Command):
    """Take a character that the GM has prepared for a player."""

    deed = "claiming {}"

    type: Literal["character.claim"] = "character.claim"
    character: Id

    def run(self, game: Game) -> None:
        character = game.character(self.character)
        if not character.claimable or character.retired:
            raise AgainstRules("not_claimable", f"{character.name} is not free to be claimed.")
        if game.actor.is_gm:
            raise AgainstRules("not_claimable", "The GM already runs every character that has no player.")
        assign(game, character.id, game.actor.id, claimable=False)


class ReleaseCharacter(Command):
    """Give a player's character back, so that anyone can claim it."""

    deed = "giving {} back"

    type: Literal["character.release"] = "character.release"
    character: Id

    def run(self, game: Game) -> None:
        character = game.controlled(self.character)
        require_in_play(character)
        if character.seat is None:
            raise AgainstRules("not_claimed", f"{character.name} has no player to give them back.")
        assign(game, character.id, None, claimable=True)


def assign(game: Game, character: Id, seat: Id | None, claimable: bool) -> None:
    was = game.state.play.characters[character]
    if (seat, claimable) != (was.seat, was.claimable):
        game.record(CharacterAssigned(character, seat, claimable))
        if (seat or claimable) and not was.is_players:
            game.ruleset.given_to_player(game, character)


def show(game: Game, character: Id, visibility: Visibility) -> None:
    if game.state.play.characters[character].visibility is not visibility:
        game.record(VisibilityChanged(character, visibility))


def require_in_play(character: Character) -> None:
    if character.retired:
        raise AgainstRules("retired", f"{character.name} is retired. Bring them back first.")


def endow(game: Game, character: Id, points: int | None) -> None:
    if points is None:
        points = game.ruleset.starting_points(game.state, character)
    ledger.pay(game, BANK, character, ledger.NEW_CHARACTER, points)


def require_room(game: Game, more: int) -> None:
    if len(game.state.play.characters) + more > limits.CHARACTERS:
        raise AgainstRules("limit", f"A campaign holds at most {limits.CHARACTERS:,} characters.")


def _require_offstage(game: Game, character: Character) -> None:
    conflict = game.state.running
    if (conflict and conflict.has(character.id)) or character.id in game.ruleset.rolling(game.state):
        raise AgainstRules(
            "in_play", f"{character.name} is in the conflict or the Roll, and must leave it first."
        )
    if any(answer.character == character.id for answer in game.state.play.called.values()):
        raise AgainstRules(
            "in_play", f"{character.name} is asked for a roll. Settle or close that call first."
        )
