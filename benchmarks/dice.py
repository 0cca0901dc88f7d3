"""Dice that fall the same way when a game is recorded and when a server plays it again."""

from random import Random

from app.rules.state import State


def dice_for(state: State) -> Random:
    """Ids come from the dice too, so tables of different names share none, and cannot share cached work."""
    return Random(f"{state.table.name} {state.seq}")
