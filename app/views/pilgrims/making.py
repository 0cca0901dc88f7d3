"""Making a pilgrim step by step, and this ruleset's templates."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict

from app.rules.engine import problems
from app.rules.engine.command import Form
from app.rules.pilgrims import load
from app.rules.pilgrims.sheets import ItemForm
from app.rules.pilgrims.state import Item, Own, PilgrimsState
from app.rules.state import Character
from app.rules.values import Amount, Id, without
from app.views.making import Fields, MakingViews
from app.views.part import Part
from app.views.viewer import Viewer
from app.views.words import signed

_SUMMARIZED = 4  # Traits and items


class Steps(Part):
    template = "pilgrims/_steps.html"


class Progress(Part):
    template = "pilgrims/_progress.html"

    load: int
    max_stamina: int
    items: tuple[Item, ...]


class _Given(Form):
    """The guide's fields that Maximum Stamina is worked out from."""

    model_config = ConfigDict(extra="ignore")

    stamina: Amount
    items: tuple[ItemForm, ...] = ()


class PilgrimsMaking(MakingViews):
    def steps(self, state: PilgrimsState) -> Steps:
        return Steps()

    def from_steps(self, state: PilgrimsState, typed: Fields) -> Fields:
        """The guide asks for Stamina before Load, and a sheet holds it after."""
        given = problems.read(_Given, typed)
        left = max(0, given.stamina - sum(item.load for item in given.items))
        return typed | {"stamina": left, "max_stamina": left}

    def progress(self, typed: Fields, after: PilgrimsState, character: Id) -> Progress:
        sheet = after.own.sheets[character]
        return Progress(load.carried(sheet.items), sheet.max_stamina, sheet.items)

    def for_template(self, viewer: Viewer[Own], character: Character, shown: Fields) -> Fields:
        return shown | {
            "stamina": shown["max_stamina"],
            "items": [without(item, "empty") for item in shown["items"]],
            "slots": shown["slots"] or None,  # so that a player's character has the usual ones
        }

    def summary(self, fields: Mapping[str, Any]) -> str:
        traits = [f"{trait['name']} {signed(trait['grade'])}" for trait in fields.get("traits", ())]
        held = [*traits, *(item["name"] for item in fields.get("items", ()))]
        return " · ".join(filter(None, (f"Stamina {fields['stamina']}", ", ".join(held[:_SUMMARIZED]))))
