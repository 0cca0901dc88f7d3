"""The commands that every ruleset has."""

from app.rules.core import (
    board_commands,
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
from app.rules.engine.command import commands_in

CORE_COMMANDS = commands_in(
    board_commands,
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
