"""Who is looking: an audience, whose parts are shared, and one seat in it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import wraps
from itertools import islice
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from app.rules.engine.command import Command
from app.rules.engine.deciding import Trial, objection, try_command
from app.rules.engine.waiting import Wait, waiting
from app.rules.refusal import Forbidden, Refusal, Unknown
from app.rules.rulesets import ruleset_of
from app.rules.state import Character, Conflict, Exit, Own, Role, Seat, State, Visibility
from app.rules.values import Id, memoized
from app.views.caches import cached
from app.views.part import Apart, Choice, Move, Part, Prompt

T = TypeVar("T")

WORDS = "…"  # stands for whatever a person will type, when asking whether a move is allowed
MOST_CHOICES = 12  # buttons in one list, before the rest are folded away
MOST_ROWS = 16  # in each list of a sheet on the page; its card has them all
MOST_OWN = 3  # a player's characters whose sheets and rolls are on their page; the rest have their cards
_BEATEN = Exit.HARMED, Exit.CONCEDED
_waiting = memoized(waiting)  # once for both audiences


class Audience(Generic[Own]):
    """The GM, or the table, at one moment. In a replay, `live` is false and nothing can be pressed.

    A page `folds`: closed menus and the tails of long lists are left unbuilt,
    except in the piece that is `opened`.
    """

    def __init__(
        self,
        state: State[Own],
        gm: bool,
        online: frozenset[Id] = frozenset(),
        live: bool = True,
        folds: bool = False,
        opened: str | None = None,
    ) -> None:
        self.state = state
        self.gm = gm
        self.online = online
        self.live = live
        self.folds = folds
        self.opened = opened
        self.commands = gm and live
        self.ruleset = ruleset_of(state)
        self.memo: dict[object, Any] = {}  # for `shared`

    def seeing(self, state: State[Own]) -> "Audience[Own]":
        return Audience(state, self.gm, self.online, self.live, self.folds, self.opened)

    def unfolded(self) -> "Audience[Own]":
        """For what is inside a fold, which cannot fetch folds of its own."""
        return Audience(self.state, self.gm, self.online, self.live) if self.folds else self

    def folded(self, piece: str) -> bool:
        return self.folds and piece != self.opened

    def apart(self, id: str, part: Part) -> Part:
        """A piece on a page. A dialog may show the same part over the page, so there it has no id."""
        return Apart(id, part) if self.folds else part

    def screenful(
        self, piece: str, items: Iterable[T], most: int
    ) -> tuple[tuple[T, ...], tuple[T, ...] | None]:
        """The first few, and the rest: None if there are more, but they are folded away."""
        remaining = iter(items)
        first = tuple(islice(remaining, most))
        if not self.folded(piece):
            return first, tuple(remaining)
        return first, None if next(remaining, None) else ()

    @property
    def waits(self) -> list[Wait]:
        return _waiting(self.state)

    def knows(self, character: Id) -> bool:
        return self.gm or not self.state.play.characters[character].hidden

    def reads(self, character: Character) -> bool:
        return self.gm or character.visibility is Visibility.OPEN

    def beaten(self, character: Id) -> bool:
        """Taken Out of the running conflict, or of the one that has just ended."""
        return beaten(self.state.running or self.state.play.just_ended, character)

    def points(self, character: Id) -> int:
        return self.state.play.points.get(self.ruleset.account(self.state, character), 0)

    def colour(self, party: str | None) -> int:
        return colour(self.state.play.conflict, party)


def beaten(conflict: Conflict | None, character: Id) -> bool:
    return conflict is not None and conflict.left.get(character) in _BEATEN


def colour(conflict: Conflict | None, party: str | None) -> int:
    """Which of the palette's six colours a Party wears, or 0 for none."""
    return conflict.parties.index(party) % 6 + 1 if conflict and party and party in conflict.parties else 0


def shared(build: Callable[[Audience], T]) -> Callable[[Audience], T]:
    """Build a part once for a whole audience, which lasts one moment."""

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
    def characters(self) -> Sequence[Id]:
        """Those in play whose moves this seat is asked for."""
        state, seat = self.state, self.seat
        if seat.role is Role.SPECTATOR or not self.audience.live:
            return ()
        in_play = state.running.members if state.running else state.play.characters
        return _controlled(seat, state.table.seats, state.play.characters, in_play)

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

    def may(self, command: Command | str, /, needs: Collection[str] | None = None, **fields: object) -> Move:
        """Ask the rules about a command. It has a sample in each field that it `needs` a person to fill in.

        A program may instead give the command's type and its fields, with the samples in `needs`.
        """
        if isinstance(command, str):
            samples = needs if isinstance(needs, Mapping) else {}
            command = self.audience.ruleset.commands[command].model_validate({**fields, **samples})
        return _move(command, needs or (), objection(self.state, self.seat, self._own(command)))

    def tries(self, command: Command, needs: Collection[str] = ()) -> tuple[Move, Trial | None]:
        """As `may`, with what the command would do if it is allowed, for a button that says so."""
        try:
            return _move(command, needs, None), try_command(self.state, self.seat, self._own(command))
        except Refusal as refusal:
            return _move(command, needs, refusal.detail), None

    def prompt(
        self, id: str, title: str, choices: Iterable[Choice], text: str = "", urgent: bool = False
    ) -> Prompt:
        """A question that may have more answers than fit on a screen."""
        first, rest = self.audience.screenful(id, choices, MOST_CHOICES)
        return Prompt(id, title, first, text, urgent, rest)

    def _own(self, command: Command) -> Command:
        """A ruleset may have its own version of one of the core's commands."""
        kind = self.audience.ruleset.commands[command.type]
        return command if type(command) is kind else kind.model_validate(_given(command))


def _given(command: Command) -> dict[str, object]:
    given = command.model_fields_set
    return {name: value for name, value in vars(command).items() if name in given or name == "type"}


def _move(command: Command, needs: Collection[str], reason: str | None) -> Move:
    fields = _given(command)
    for name in needs:
        del fields[name]
    return Move(to_json(fields).decode(), tuple(needs), reason)


@cached
def _controlled(
    seat: Seat, seats: Mapping[Id, Seat], everyone: Mapping[Id, Character], in_play: Collection[Id]
) -> tuple[Id, ...]:
    """The GM has whoever has no player at the table, as `State.controller` says."""
    playing = {one.id for one in seats.values() if one.role is Role.PLAYER and not one.away}
    active = (one for one in map(everyone.__getitem__, in_play) if not one.retired)
    return tuple(one.id for one in active if (one.seat not in playing if seat.is_gm else one.seat == seat.id))


def as_gm(audience: Audience[Own]) -> Viewer[Own]:
    """For the GM's buttons in a part that every GM shares."""
    return Viewer(audience, audience.state.gm)
