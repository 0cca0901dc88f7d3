"""The seam for making characters: what the guide and the library ask of a ruleset."""

from collections.abc import Mapping
from typing import Any

from app.rules.state import Character, State
from app.rules.values import Id
from app.views.part import Part
from app.views.viewer import Viewer

Fields = dict[str, Any]


class MakingViews:
    """A ruleset that leaves this as it is has the library, and the plain editor in place of a guide."""

    def steps(self, state: State) -> Part | None:
        """The guide's fields for the sheet."""
        return None

    def from_steps(self, state: State, typed: Fields) -> Fields:
        """What was entered in them, as `character.create` takes it."""
        return typed

    def progress(self, typed: Fields, after: State, character: Id) -> Part | None:
        """What the guide says beside its steps, given the state in which the character is made."""
        return None

    def for_template(self, viewer: Viewer, character: Character, shown: Fields) -> Fields:
        """From the keys of a sheet in the view, the fields of a new character like it, fresh and unhurt."""
        return shown

    def summary(self, fields: Mapping[str, Any]) -> str:
        """A template in a line."""
        return ""

    def groupings(self, state: State) -> Mapping[str, str]:
        """The choices for the `grouping` of `template.use`, with their labels."""
        return {}
