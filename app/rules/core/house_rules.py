"""A campaign's house rules and templates as one value, which another campaign can adopt."""

from collections.abc import Iterator
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, JsonValue

from app.rules import limits
from app.rules.core import library
from app.rules.core.campaign import Choices, GivenChoices, UpdateCampaign
from app.rules.engine.command import Command, Form
from app.rules.engine.game import Game
from app.rules.refusal import Invalid, Refusal
from app.rules.state import State
from app.rules.values import Id, Name, match_key, without


class Lists(Form):
    """The house rules that are not settings. A ruleset that has some adds them in a subclass."""

    @classmethod
    def of(cls, state: State) -> Self:
        return cls()

    def commands(self, state: State) -> Iterator[Command]:
        """What gives these lists to a campaign that is now in this state, once it has their settings."""
        yield from ()


L = TypeVar("L", bound=Lists)


class SavedTemplate(Form):
    name: Name
    sheet: dict[str, JsonValue]
    offered: bool = False


class Rulebook(Form, Generic[L]):
    settings: GivenChoices
    lists: L
    templates: Annotated[tuple[SavedTemplate, ...], Field(max_length=limits.TEMPLATES)] = ()

    def commands(self, state: State, defaults: Choices) -> Iterator[Command]:
        """A setting that is left out has its default, as it had before it could be changed."""
        if len({match_key(one.name) for one in self.templates}) < len(self.templates):
            raise Invalid("Two of the templates have the same name.")
        yield UpdateCampaign(settings={**defaults, **self.settings})
        yield from self.lists.commands(state)
        for one in self.templates:
            was = library.named(state, one.name)
            sheet = without(one.sheet, "portrait") | {"portrait": was.portrait if was else None}
            yield _AdoptTemplate(name=one.name, sheet=sheet, offered=one.offered, replace=True)


class _AdoptTemplate(library.AddTemplate):
    def run(self, game: Game) -> Id:
        try:
            return super().run(game)
        except Refusal as refusal:
            raise Invalid(f"The template {self.name} cannot be added. {refusal.detail}") from None
