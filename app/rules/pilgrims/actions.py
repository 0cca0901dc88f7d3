"""The Actions that need no Roll."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.turns import Action
from app.rules.engine.event import Event
from app.rules.pilgrims.stamina import StaminaSpent, require_stamina
from app.rules.pilgrims.state import Item, PilgrimsGame, PilgrimsState, Pledge, Trait, stamina, with_item
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import DESCRIPTION, Character
from app.rules.values import CharacterId, Id, OptionalText

FEET_PER_STAMINA = 5
Feet = Annotated[int, Field(ge=0, le=FEET_PER_STAMINA * limits.NUMBER)]


class Moved(Event, type="pilgrims.moved"):
    character: CharacterId
    feet: Feet
    text: Annotated[OptionalText, DESCRIPTION]


class Unpacked(Event, type="pilgrims.unpacked"):
    character: CharacterId
    item: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return with_item(state, self.character, self.item, stowed=False)


class Reloaded(Event, type="pilgrims.reloaded"):
    character: CharacterId
    item: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return with_item(state, self.character, self.item, empty=False)


class ItemUsed(Event, type="pilgrims.item_used"):
    character: CharacterId
    item: Id
    text: Annotated[OptionalText, DESCRIPTION]


class HelpPledged(Event, type="pilgrims.help_pledged"):
    pledge: Pledge

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(pledges=(*state.own.pledges, self.pledge))


class Move(Action):
    """Move up to 5 feet for each point of Current Stamina."""

    deed = "{}'s move"

    type: Literal["turn.move"] = "turn.move"
    feet: Feet
    text: OptionalText | None = None

    def act(self, game: PilgrimsGame, character: Character) -> None:
        furthest = reach(game.state, character.id)
        if self.feet > furthest:
            raise AgainstRules(
                "too_far", f"{character.name} can move {furthest} feet at most: 5 for each point of Stamina."
            )
        game.record(Moved(character.id, self.feet, self.text or ""))


class Unpack(Action):
    """Take an item from a container, or load an emptied ammunition weapon."""

    deed = "{}'s unpacking"

    type: Literal["turn.unpack"] = "turn.unpack"
    item: Id

    def act(self, game: PilgrimsGame, character: Character) -> None:
        item = find_item(game, character.id, self.item)
        if not item.stowed and not item.empty:
            raise AgainstRules("at_hand", f"{item.name} is at hand already.")
        game.record((Unpacked if item.stowed else Reloaded)(character.id, item.id))


class Use(Action):
    """Use an item that is at hand."""

    deed = "{}'s use of an item"

    type: Literal["turn.use"] = "turn.use"
    item: Id
    text: OptionalText | None = None

    def act(self, game: PilgrimsGame, character: Character) -> None:
        game.record(ItemUsed(character.id, at_hand(game, character.id, self.item).id, self.text or ""))


class Help(Action):
    """Spend this Turn and 1 Stamina to lend a Skill to someone's next Roll."""

    deed = "{}'s help"

    type: Literal["turn.help"] = "turn.help"
    helps: Id
    trait: Id

    def act(self, game: PilgrimsGame, character: Character) -> None:
        if game.in_conflict(self.helps).id == character.id:
            raise AgainstRules("helps_self", "Help goes to another character.")
        skill = find_skill(game, character.id, self.trait)
        if any(
            (waiting.helps, waiting.trait.id) == (self.helps, skill.id) for waiting in game.state.own.pledges
        ):
            helped = game.state.name(self.helps)
            raise AgainstRules("counted", f"{skill.name} is already lent to {helped}'s next Roll.")
        require_stamina(game, character.id, 1, "help")
        game.record(HelpPledged(Pledge(game.new_id(), character.id, self.helps, skill)))
        game.record(StaminaSpent({character.id: 1}))


def reach(state: PilgrimsState, character: Id) -> int:
    return FEET_PER_STAMINA * stamina(state, character)


def find_item(game: PilgrimsGame, character: Id, item: Id) -> Item:
    found = game.state.own.sheets[character].item(item)
    if found is None:
        raise Unknown(f"item on {game.state.name(character)}'s sheet")
    return found


def at_hand(game: PilgrimsGame, character: Id, item: Id) -> Item:
    found = find_item(game, character, item)
    if found.stowed:
        raise AgainstRules("stowed", f"{found.name} is stowed. It takes an Action to unpack it.")
    return found


def find_trait(game: PilgrimsGame, character: Id, trait: Id) -> Trait:
    found = game.state.own.sheets[character].trait(trait)
    if found is None:
        raise Unknown(f"Trait on {game.state.name(character)}'s sheet")
    return found


def find_skill(game: PilgrimsGame, character: Id, trait: Id) -> Trait:
    found = find_trait(game, character, trait)
    if found.grade < 0:
        raise AgainstRules("not_a_skill", f"Help lends a Skill, and {found.name} is a Scar.")
    return found
