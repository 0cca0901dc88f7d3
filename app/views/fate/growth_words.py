"""Milestones, and changes to a sheet, in words."""

from app.rules.fate.growth_state import MilestoneKind
from app.rules.fate.state import FateState


def milestone_name(state: FateState, kind: MilestoneKind) -> str:
    if state.table.settings.get("preset") == "condensed" and kind != "significant":
        return "breakthrough" if kind == "major" else "milestone"
    return f"{kind} milestone"
