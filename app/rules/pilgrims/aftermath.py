"""What thrown dice leave to settle: harm, and an item's Grade."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import consequences, leaving
from app.rules.core.consequences import NamedConsequence
from app.rules.engine.event import Event
from app.rules.pilgrims.side_rolls import InRoll
from app.rules.pilgrims.state import (
    ABSORBS,
    WORST_GRADE,
    Aftermath,
    Grade,
    Item,
    PilgrimsGame,
    PilgrimsSettings,
    PilgrimsState,
    Roll,
    Sum,
    closing,
    free_slots,
    open_roll,
    stamina,
    storing,
    with_item,
    with_sheet,
)
from app.rules.refusal import AgainstRules
from app.rules.state import Exit, Wound
from app.rules.values import Amount, CharacterId, FieldOf, Id, without

NOTHING = Aftermath({}, ())


class Harmed(Event, type="pilgrims.harmed"):
    character: CharacterId
    harm: Sum
    absorbed: Sum
    stamina: Amount  # what is left

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        state = with_sheet(state, self.character, stamina=self.stamina)
        return _with_aftermath(state, harm=without(unsettled(state).harm, self.character))


class HarmCounted(Event, type="pilgrims.harm_counted"):
    """With consequences switched off, harm is what a later offer refers to."""

    id: Id
    character: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        name = f"the harm to {state.name(self.character)}"[: limits.NAME].rstrip()
        return consequences.with_wound(state, Wound(self.id, name, self.character))


class Degraded(Event, type="pilgrims.degraded"):
    character: CharacterId
    item: Id
    grade: Grade

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return _with_aftermath(with_item(state, self.character, self.item, grade=self.grade), at_risk=())


class RollSettled(Event, type="pilgrims.roll_settled"):
    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return closing(state)


class TakeHarm(InRoll):
    """Take the harm, absorbing what you like of it with consequences. The rest comes off Stamina."""

    deed = "how {} took the harm"

    type: Literal["harm.take"] = "harm.take"
    character: Id
    consequences: Annotated[tuple[NamedConsequence, ...], Field(max_length=limits.CONSEQUENCES)] = ()

    def fits(self, roll: Roll) -> bool:
        return self.character in (roll.aftermath or NOTHING).harm

    def act(self, game: PilgrimsGame) -> None:
        name = game.controlled(self.character).name
        game.require_no_concession()
        if self.character not in unsettled(game.state).harm:
            raise AgainstRules("no_harm", f"{name} has no harm to take.")
        free = free_slots(game.state, self.character)
        for named in self.consequences:
            consequences.require_in_use(game)
            consequences.check_severity(game, self.character, named.severity)
            if named.severity not in free:
                raise AgainstRules("no_slot", f"{name} has no free slot for a {named.severity} consequence.")
            free.remove(named.severity)
        for named in self.consequences:
            consequences.take(game, self.character, named)
        _suffer(game, self.character, sum(ABSORBS[named.severity] for named in self.consequences))


class Degrade(InRoll):
    """After a total of 2 or less, pick which of the items used loses a Grade."""

    deed = "{}'s choice of item"

    type: Literal["roll.degrade"] = "roll.degrade"
    character: Id
    item: Id

    def fits(self, roll: Roll) -> bool:
        return roll.initiator == self.character and self.item in (roll.aftermath or NOTHING).at_risk

    def act(self, game: PilgrimsGame) -> None:
        game.controlled(self.character)
        game.require_no_concession()
        candidates = items_at_risk(game.state)
        if not candidates or self.character != open_roll(game.state).initiator:
            raise AgainstRules("not_asked", f"{game.state.name(self.character)} has no item to pick.")
        for owner, item in candidates:
            if item.id == self.item:
                game.record(Degraded(owner, item.id, item.grade - 1))
                return
        raise AgainstRules("not_used", "Pick one of the items that were used in the Roll.")


def unsettled(state: PilgrimsState) -> Aftermath:
    roll = state.own.roll_in_hand
    return (roll and roll.aftermath) or NOTHING


def items_at_risk(state: PilgrimsState) -> list[tuple[Id, Item]]:
    """Each with its owner. One that has been lost or worn right down meanwhile is no longer a choice."""
    at_risk = unsettled(state).at_risk
    used = (
        [given for given in open_roll(state).justifications if given.drawn_from in at_risk] if at_risk else []
    )
    held = ((given.character, state.own.sheets[given.character].item(given.drawn_from)) for given in used)
    return [(owner, item) for owner, item in held if item and item.grade > WORST_GRADE]


def settle_what_needs_no_choice(game: PilgrimsGame) -> None:
    for loser in unsettled(game.state).harm:
        if not free_slots(game.state, loser):
            _suffer(game, loser, absorbed=0)
    match items_at_risk(game.state):
        case [(owner, item)]:
            game.record(Degraded(owner, item.id, item.grade - 1))


def _suffer(game: PilgrimsGame, character: Id, absorbed: int) -> None:
    harm = unsettled(game.state).harm[character]
    absorbed = min(absorbed, harm)
    left = max(0, stamina(game.state, character) - (harm - absorbed))
    game.record(Harmed(character, harm, absorbed, left))
    conflict = game.state.running
    if conflict and not PilgrimsSettings.of(game.state).consequences:
        game.record(HarmCounted(game.new_id(), character))
    if harm > absorbed and left == 0 and conflict and conflict.has(character):
        leaving.leave(game, character, Exit.HARMED)


def _with_aftermath(state: PilgrimsState, **changes: FieldOf[Aftermath]) -> PilgrimsState:
    return storing(state, open_roll(state).but(aftermath=unsettled(state).but(**changes)))
