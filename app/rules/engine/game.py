"""One command being decided: the state so far, the events so far, and the look-ups that every rule needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import TYPE_CHECKING, Generic

from app.rules.engine.event import Event
from app.rules.refusal import AgainstRules, Forbidden, Unknown
from app.rules.state import Character, Conflict, Own, Seat, State
from app.rules.values import Id

if TYPE_CHECKING:
    from app.rules.ruleset import Ruleset


def new_id(dice: Random) -> Id:
    """Ids are random, so that they tell nothing about what else exists."""
    return f"{dice.choice('ghjkmnpqrstvwxyz')}{dice.getrandbits(44):011x}"


class Game(Generic[Own]):
    def __init__(self, state: State[Own], ruleset: "Ruleset", actor: Seat, dice: Random) -> None:
        self.state = state
        self.ruleset = ruleset
        self.actor = actor
        self.dice = dice
        self.events: list[Event] = []
        self.states: list[State[Own]] = []  # after each event

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state.but(seq=self.state.seq + 1))
        self.states.append(self.state)

    @contextmanager
    def between(self, opening: Event, closing: Event) -> Iterator[None]:
        """Put two events around whatever is recorded inside, or neither if nothing is.

        `objection` runs on past the opening one, so a command can make its checks inside.
        """
        before, recorded = self.state, len(self.events)
        Game.record(self, opening)
        yield
        if len(self.events) > recorded + 1:
            self.record(closing)
        else:
            self.state = before
            del self.events[-1], self.states[-1]

    def checks_done(self) -> None:
        """Lets `objection` stop here, if long work comes between a command's checks and its first event."""

    def new_id(self) -> Id:
        return new_id(self.dice)

    def require_gm(self, to: str) -> None:
        if not self.actor.is_gm:
            raise Forbidden("gm_only", f"Only the GM can {to}.")

    def character(self, character: Id) -> Character:
        found = self.state.play.characters.get(character)
        if found is None or not found.known_to(self.actor):
            raise Unknown("character")
        return found

    def controlled(self, character: Id) -> Character:
        found = self.character(character)
        if found.seat != self.actor.id and not self.actor.is_gm:
            raise Forbidden("not_yours", f"{found.name} is not your character.")
        return found

    def conflict(self) -> Conflict:
        conflict = self.state.running
        if conflict is None:
            raise AgainstRules("no_conflict", "No conflict is running.")
        return conflict

    def in_conflict(self, character: Id) -> Character:
        found = self.character(character)
        if not self.conflict().has(character):
            raise AgainstRules("not_in_conflict", f"{found.name} is not in the conflict.")
        return found

    def require_no_concession(self) -> None:
        if self.state.play.concession:
            raise AgainstRules("concession_open", "Play is paused until the concession is settled.")
