"""A campaign's switches and choices, worded by the fields of its ruleset's `Settings`."""

from typing import get_args

from pydantic.fields import FieldInfo

from app.rules.core.settings import Durations, Group, Labels
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Value
from app.views.part import Named
from app.views.words import duration


class Setting(Value):
    name: str
    title: str
    description: str
    group: Group
    value: bool | str  # a number, as its digits
    options: tuple[Named, ...]  # none for a switch

    @property
    def said(self) -> str:
        """Its value, in words."""
        chosen = (option.name for option in self.options if option.id == self.value)
        return next(chosen, "on" if self.value else "off")


class SettingGroup(Value):
    title: str
    settings: tuple[Setting, ...]


def settings_in_force(state: State) -> dict[str, bool | int | str]:
    """With the default of each that is newer than the campaign's last change."""
    return ruleset_of(state).settings.of(state).model_dump(mode="json")


def settings(state: State) -> list[Setting]:
    fields = ruleset_of(state).settings.model_fields
    return [
        Setting(
            name, field.title, field.description or "", _group(field), _sent(value), _options(field, value)
        )
        for name, value in settings_in_force(state).items()
        if (field := fields[name]).title
    ]


def setting_groups(state: State) -> tuple[SettingGroup, ...]:
    every = settings(state)
    groups = (SettingGroup(group.value, tuple(one for one in every if one.group is group)) for group in Group)
    return tuple(group for group in groups if group.settings)


def _group(field: FieldInfo) -> Group:
    return next((note for note in field.metadata if isinstance(note, Group)), Group.GAME)


def _sent(value: bool | int | str) -> bool | str:
    return value if isinstance(value, bool) else str(value)


def _options(field: FieldInfo, value: bool | int | str) -> tuple[Named, ...]:
    if offered := next((note.seconds for note in field.metadata if isinstance(note, Durations)), None):
        return tuple(Named(str(one), duration(one) or "Off") for one in sorted({*offered, int(value)}))
    labels = next((note.options for note in field.metadata if isinstance(note, Labels)), {})
    return tuple(
        Named(option, labels.get(option) or option.replace("_", " ").capitalize())
        for option in get_args(field.annotation)
    )
