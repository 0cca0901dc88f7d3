"""What the forecast asks of a ruleset: the plain move for whatever play is waiting on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic

from app.rules.engine.command import Command
from app.rules.state import Own, State
from app.rules.values import Id


class PlainPlay(ABC, Generic[Own]):
    """Plays every character through one run. It only chooses: the real commands do the rest."""

    def __init__(self, dice: Random) -> None:
        self._dice = dice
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
    def moves(self, state: State[Own], character: Id, owes: str) -> Sequence[Command]:
        """The next commands on the way to answering a wait.

        Play carries itself on only after the last, so others' answers that are sure to follow can go with them.
        """

    def opponent(self, character: Id, among: Sequence[Id]) -> Id:
        """One picked at random, and kept for as long as they are among these."""
        if self._opponents.get(character) not in among:
            self._opponents[character] = self._dice.choice(among)
        return self._opponents[character]
