"""What the views of a call ask of a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from app.rules.core.call_state import Standing
from app.rules.core.called_rolls import Asked
from app.rules.state import State
from app.rules.values import Id
from app.views.part import Part
from app.views.viewer import Audience, Viewer

Tone = Literal["good", "middling", "bad"]


class CallViews(ABC):
    die: ClassVar[int | Literal["F"]]
    tones: ClassVar[Mapping[str, Tone]]  # of each outcome
    usual: ClassVar[range]  # the difficulties that have a button
    stakes: ClassVar[bool] = False  # whether a task must say what is attempted, and can be violent

    def skills(self, state: State) -> Sequence[str]:
        """Those that a task can name."""
        return ()

    @abstractmethod
    def difficulty(self, difficulty: int) -> str:
        """Its name, as on a button."""

    @abstractmethod
    def against(self, difficulty: int | None) -> str:
        """The same inside a sentence. None is a secret one."""

    @abstractmethod
    def total(self, total: int) -> str: ...

    @abstractmethod
    def outcome(self, standing: Standing) -> str: ...

    @abstractmethod
    def additions(self, state: State, roll: Id) -> str:
        """What has been added to an open answer's roll."""

    @abstractmethod
    def roll_keys(self, viewer: Viewer, asked: Asked) -> Mapping[str, object] | None:
        """An open answer's roll for the API, if it has one yet."""

    @abstractmethod
    def prompts(self, viewer: Viewer, asked: Asked) -> Iterable[Part]:
        """For the character who is asked, while the answer waits on them."""

    def afterwards(self, viewer: Viewer, asked: Asked) -> Iterable[Part]:
        """For them, once it is settled."""
        return ()

    @abstractmethod
    def can_assist(self, state: State, asked: Asked) -> bool:
        """Whether an open answer is at the stage where others can add to it."""

    @abstractmethod
    def assists(self, viewer: Viewer, asked: Asked, characters: Sequence[Id]) -> Iterable[Part]:
        """What these others can add to an open answer."""

    @abstractmethod
    def gm_tools(self, audience: Audience, asked: Asked) -> Iterable[Part]:
        """What the GM can do about an answer, open or settled."""
