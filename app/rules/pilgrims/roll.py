"""The open Roll: the events that build it, and who still has a say in it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.engine.event import Event
from app.rules.pilgrims.state import (
    Attempt,
    Dice,
    Justification,
    PilgrimsGame,
    PilgrimsState,
    Roll,
    Side,
    Stakes,
    open_roll,
    stamina,
    storing,
)
from app.rules.refusal import AgainstRules
from app.rules.state import PartyName
from app.rules.values import CharacterId, FieldOf, Id, except_for


class RollDeclared(Event, type="pilgrims.roll_declared"):
    id: Id
    character: CharacterId
    party: PartyName | None
    stakes: Stakes
    attempt: Attempt

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(
            roll=Roll(self.id, self.attempt, (Side(self.character, self.party, self.stakes),))
        )


class Opposed(Event, type="pilgrims.opposed"):
    character: CharacterId
    party: PartyName
    stakes: Stakes

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        roll = open_roll(state)
        return state.with_own(
            roll=roll.but(sides=(*roll.sides, Side(self.character, self.party, self.stakes)))
        )


class RivalsNamed(Event, type="pilgrims.rivals_named"):
    """Outside a conflict there are no Parties, so the initiator says who may oppose."""

    rivals: Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=limits.IN_CONFLICT)]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(roll=open_roll(state).but(rivals=self.rivals))


class RivalOpposed(Event, type="pilgrims.rival_opposed"):
    character: CharacterId
    stakes: Stakes

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        roll = open_roll(state)
        return state.with_own(roll=roll.but(sides=(*roll.sides, Side(self.character, None, self.stakes))))


class Declined(Event, type="pilgrims.declined"):
    character: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        roll = open_roll(state)
        return state.with_own(roll=roll.but(declined=(*roll.declined, self.character)))


class Joined(Event, type="pilgrims.joined"):
    character: CharacterId
    roller: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return _with_side(state, self.roller, joiners=(*side_of(state, self.roller).joiners, self.character))


class SteppedOut(Event, type="pilgrims.stepped_out"):
    character: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        side, roll = side_of(state, self.character), open_roll(state).no_longer_asking(self.character)
        return storing(state, roll.with_side(side.roller, joiners=except_for(side.joiners, self.character)))


class SideDropped(Event, type="pilgrims.side_dropped"):
    """A Party has lost its roller, and is asked again."""

    roller: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        roll, side = open_roll(state), side_of(state, self.roller)
        declined = tuple(
            who for who in roll.declined if roll.rivals or state.conflict.members[who] != side.party
        )
        return state.with_own(roll=roll.but(sides=except_for(roll.sides, side), declined=declined))


class Justified(Event, type="pilgrims.justified"):
    roller: CharacterId
    justification: Justification

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        given = side_of(state, self.roller).justifications
        return _with_side(state, self.roller, justifications=(*given, self.justification))


class Struck(Event, type="pilgrims.struck"):
    roller: CharacterId
    justification: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        kept = tuple(j for j in side_of(state, self.roller).justifications if j.id != self.justification)
        return _with_side(state, self.roller, justifications=kept)


class Readied(Event, type="pilgrims.readied"):
    roller: CharacterId
    real_dice: Dice | None
    seat: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return _with_side(state, self.roller, ready=True, real_dice=self.real_dice, readied_by=self.seat)

    def sealed(self) -> Event:
        return self.but(real_dice=None)


class Unreadied(Event, type="pilgrims.unreadied"):
    roller: CharacterId
    outbid: bool

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return _with_side(state, self.roller, ready=False, real_dice=None, readied_by=None)


class RollDropped(Event, type="pilgrims.roll_dropped"):
    cancelled: bool  # else it lapsed

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(roll=None)


def building(game: PilgrimsGame) -> Roll:
    """The Roll whose dice are yet to be thrown."""
    roll = game.state.own.roll_in_hand
    if roll is None:
        raise AgainstRules("no_roll", "No Roll is open.")
    game.require_no_concession()
    if roll.thrown:
        raise AgainstRules("dice_thrown", "The dice are already thrown.")
    return roll


def require_side(game: PilgrimsGame, character: Id) -> Side:
    side = building(game).side_of(character)
    if side is None:
        raise AgainstRules("not_in_roll", f"{game.state.name(character)} is not in this Roll.")
    return side


def side_of(state: PilgrimsState, character: Id) -> Side:
    side = open_roll(state).side_of(character)
    if side is None:
        raise LookupError(f"{character} is not in the Roll.")
    return side


def unready_rivals(game: PilgrimsGame, roller: Id) -> None:
    """When a side enters or changes its modifier, the others must say again that they are ready."""
    for side in open_roll(game.state).sides:
        if side.ready and side.roller != roller:
            game.record(Unreadied(side.roller, outbid=True))


def able_opponents(state: PilgrimsState, character: Id) -> list[Id]:
    parties = state.conflict.members
    return [
        who for who in state.conflict.present if parties[who] != parties[character] and stamina(state, who)
    ]


def can_enter(state: PilgrimsState, character: Id) -> bool:
    """Whether they are onstage, in the conflict if one is running, and have Stamina."""
    one, conflict = state.play.characters[character], state.running
    present = conflict is None or conflict.has(character)
    return present and not one.hidden and not one.retired and stamina(state, character) > 0


def free_to_enter(state: PilgrimsState, characters: Iterable[Id]) -> list[Id]:
    """Those who can, and have neither taken a part in the Roll nor declined."""
    roll = open_roll(state)
    answered = {*roll.participants, *roll.declined}
    return [who for who in characters if who not in answered and can_enter(state, who)]


def unanswered(state: PilgrimsState) -> list[Id]:
    """The able opponents who have not declined, in Parties that have no roller yet."""
    roll = open_roll(state)
    if roll.rivals and not roll.aftermath:
        return free_to_enter(state, roll.rivals)
    if not roll.attempt.contested or roll.aftermath or len(roll.sides) == len(state.conflict.parties):
        return []
    parties, answered = state.conflict.members, {side.party for side in roll.sides}
    opponents = able_opponents(state, roll.initiator)
    return [who for who in opponents if parties[who] not in answered and who not in roll.declined]


def asked(state: PilgrimsState) -> list[Id]:
    """Who may oppose now. A target answers for its Party until it declines."""
    undecided, target = unanswered(state), open_roll(state).attempt.target
    if target is None or target not in undecided:
        return undecided
    parties = state.conflict.members
    return [who for who in undecided if who == target or parties[who] != parties[target]]


def _with_side(state: PilgrimsState, roller: Id, **changes: FieldOf[Side]) -> PilgrimsState:
    return storing(state, open_roll(state).with_side(roller, **changes))
