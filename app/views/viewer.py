"""Who is looking: an audience, whose parts are shared, and one seat in it."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from app.rules.engine.command import Command
from app.rules.engine.deciding import Trial, objection, try_command
from app.rules.engine.waiting import Wait, waiting
from app.rules.refusal import Forbidden, Refusal, Unknown
from app.rules.rulesets import ruleset_of
from app.rules.state import Character, Own, Role, Seat, State, Visibility
from app.rules.values import Id
from app.views.part import Move

T = TypeVar("T")

WORDS = "…"  # stands for whatever a person will type, when asking whether a move is allowed


class Audience(Generic[Own]):
    """The GM, or the table, at one moment. In a replay, `live` is false and nothing can be pressed."""

    def __init__(
        self, state: State[Own], gm: bool, online: frozenset[Id] = frozenset(), live: bool = True
    ) -> None:
        self.state = state
        self.gm = gm
        self.online = online
        self.live = live
        self.commands = gm and live
        self.ruleset = ruleset_of(state)
        self.memo: dict[object, Any] = {}
        self.kept: dict[object, tuple[object, Any]] = {}  # `screen.hand_on` passes it to the next moment

    def recall(self, name: object, inputs: object, build: Callable[[], T]) -> T:
        """Build again only if `inputs` or the backdrop have changed. It must depend on nothing else."""
        kept = self.kept.get(name)
        if kept is None or kept[0] != inputs:
            kept = self.kept[name] = inputs, build()
        part: T = kept[1]
        return part

    @cached_property
    def waits(self) -> list[Wait]:
        return waiting(self.state)

    def knows(self, character: Id) -> bool:
        return self.gm or not self.state.play.characters[character].hidden

    def reads(self, character: Character) -> bool:
        return self.gm or character.visibility is Visibility.OPEN

    def points(self, character: Id) -> int:
        return self.state.play.points.get(self.ruleset.account(self.state, character), 0)

    def colour(self, party: str | None) -> int:
        """Which of the palette's six colours a Party wears, or 0 for none."""
        parties = self.state.play.conflict.parties if self.state.play.conflict else ()
        return parties.index(party) % 6 + 1 if party and party in parties else 0


def shared(build: Callable[[Audience], T]) -> Callable[[Audience], T]:
    """Build a part once for a whole audience."""

    @wraps(build)
    def once(audience: Audience) -> T:
        if build not in audience.memo:
            audience.memo[build] = build(audience)
        part: T = audience.memo[build]
        return part

    return once


class Viewer(Generic[Own]):
    def __init__(self, audience: Audience[Own], seat: Seat) -> None:
        self.audience = audience
        self.seat = seat
        self.state = audience.state

    @property
    def characters(self) -> list[Id]:
        """Those in play whose moves this seat is asked for."""
        return self.recall("characters", None, self._characters)

    def _characters(self) -> list[Id]:
        state, seat = self.state, self.seat
        if seat.role is Role.SPECTATOR or not self.audience.live:
            return []
        everyone = state.play.characters
        in_play = state.running.members if state.running else everyone
        if seat.is_gm:
            return [who for who in in_play if state.controller(who).is_gm and not everyone[who].retired]
        return [who for who in in_play if everyone[who].seat == seat.id and not everyone[who].retired]

    def recall(self, name: object, inputs: object, build: Callable[[], T]) -> T:
        """As its audience does, for what is this seat's own."""
        return self.audience.recall((self.seat.id, name), inputs, build)

    def character(self, character: Id) -> Character:
        found = self.state.play.characters.get(character)
        if found is None or not found.known_to(self.seat):
            raise Unknown("character")
        return found

    def reads(self, character: Character) -> bool:
        return self.audience.reads(character) or character.seat == self.seat.id

    def plays(self, character: Character) -> bool:
        return self.seat.is_gm or (character.seat == self.seat.id and self.seat.role is Role.PLAYER)

    def require_gm(self) -> None:
        if not self.seat.is_gm:
            raise Forbidden("gm_only", "That is for the GM only.")

    def may(self, type: str, /, needs: Mapping[str, object] | None = None, **fields: object) -> Move:
        """Ask the rules about a command. `needs` has a sample for each field that a person will fill in."""
        reason = objection(self.state, self.seat, self._command(type, needs, fields))
        return _move(type, needs, fields, reason)

    def tries(
        self, type: str, /, needs: Mapping[str, object] | None = None, **fields: object
    ) -> tuple[Move, Trial | None]:
        """As `may`, with what the command would do if it is allowed, for a button that says so."""
        try:
            trial = try_command(self.state, self.seat, self._command(type, needs, fields))
        except Refusal as refusal:
            return _move(type, needs, fields, refusal.detail), None
        return _move(type, needs, fields, None), trial

    def _command(self, type: str, needs: Mapping[str, object] | None, fields: dict[str, object]) -> Command:
        return self.audience.ruleset.commands[type].model_validate({**fields, **needs} if needs else fields)


def _move(
    type: str, needs: Mapping[str, object] | None, fields: dict[str, object], reason: str | None
) -> Move:
    return Move(to_json({"type": type, **fields}).decode(), tuple(needs or ()), reason)


def as_gm(audience: Audience[Own]) -> Viewer[Own]:
    """For the GM's buttons in a part that every GM shares."""
    return Viewer(audience, audience.state.gm)
