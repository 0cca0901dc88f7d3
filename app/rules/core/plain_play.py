"""What the forecast asks of a ruleset: the plain move for whatever play is waiting on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from app.rules.engine.command import Command
from app.rules.engine.game import Game
from app.rules.state import Own, State
from app.rules.values import Id


class PlainPlay(ABC, Generic[Own]):
    """Plays every character through one run. It only chooses: the real commands do the rest."""

    def __init__(self, game: Game[Own]) -> None:
        self.game = game
        self._opponents: dict[Id, Id] = {}

    @staticmethod
    @abstractmethod
    def assumptions(state: State[Own]) -> str:
        """How everyone is taken to play, in a sentence or two."""

    @staticmethod
    def sealed(state: State[Own]) -> State[Own]:
        """Without real dice that wait for the throw, which even the GM may not know."""
        return state

    @abstractmethod
    def moves(self, character: Id, owes: str) -> Iterable[Command]:
        """The commands that answer a wait. Each is run before the next is asked for.

        Play carries itself on only after the last, so it saves time to go on to the answers that must follow.
        """

    def opponent(self, character: Id, among: Sequence[Id]) -> Id:
        """One picked at random, and kept for as long as they are among these."""
        if self._opponents.get(character) not in among:
            self._opponents[character] = self.game.dice.choice(among)
        return self._opponents[character]
