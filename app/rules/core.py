"""The commands that every ruleset has."""

from app.rules import (
    campaign,
    characters,
    chat,
    concession,
    conflict,
    consequences,
    copying,
    effects,
    encounters,
    seats,
    setup,
    turns,
    undo,
    vote,
)
from app.rules.command import commands_in
from app.rules.fields import FieldNames

CORE_COMMANDS = commands_in(
    campaign,
    characters,
    chat,
    concession,
    conflict,
    consequences,
    copying,
    effects,
    encounters,
    seats,
    setup,
    turns,
    undo,
    vote,
)
CORE_FIELDS = FieldNames(
    characters=("character", "characters", "order", "by", "to", "source", "target"),
    rules_own=("ruleset", "settings", "opening", "severity"),
)
