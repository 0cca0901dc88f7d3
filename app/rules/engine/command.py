"""A command is a request to the rules: its fields, who may give it, and what it does."""

from collections.abc import Iterator
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from app.rules.state import Role
from app.rules.values import Id

if TYPE_CHECKING:
    from app.rules.engine.game import Game

GM_ONLY = frozenset({Role.GM})
GM_OR_PLAYER = frozenset({Role.GM, Role.PLAYER})
ANYONE = frozenset(Role)


class Form(BaseModel):
    """Validated input from a person or a program."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Command(Form):
    roles: ClassVar[frozenset[Role]] = GM_OR_PLAYER
    deed: ClassVar[str] = "the last move"  # what the Undo button calls it; {} is the character
    anonymous: ClassVar[bool] = False  # whether the log leaves out who gave it
    anytime: ClassVar[bool] = False  # whether it is taken whatever its `step`
    carries_on: ClassVar[bool] = True  # whether play then moves on as far as it can

    type: str
    step: int | None = Field(None, description="From the view. Refused as `stale` if play has moved on.")

    def run(self, game: "Game") -> Id | None:
        """Refuse, or record what happens, and return the id of anything made.

        Checks come before the first `game.record`: that is as far as `deciding.objection` runs a command.
        """
        raise NotImplementedError


def commands_in(*modules: ModuleType) -> dict[str, type[Command]]:
    """The commands in these modules that a client can send, by `type`."""
    return {kind.model_fields["type"].default: kind for module in modules for kind in _public(module)}


def _public(module: ModuleType) -> Iterator[type[Command]]:
    for kind in vars(module).values():
        is_command = isinstance(kind, type) and issubclass(kind, Command)
        if is_command and kind.__module__ == module.__name__ and not kind.model_fields["type"].is_required():
            yield kind
