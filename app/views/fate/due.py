"""When a consequence clears, in words."""

from app.rules.fate.presets import in_force
from app.rules.fate.recovery_state import Due
from app.rules.fate.state import FateState


def when(state: FateState, due: Due) -> str:
    """What follows "clears"."""
    session = state.play.session
    milestone = f"{'major' if in_force(state).major_milestone_heals else 'significant'} milestone"
    return {
        Due.THIS_SCENE: "when this scene ends",
        Due.NEXT_SCENE: "when the next scene ends",
        Due.THIS_SESSION: "when this game session ends",
        Due.NEXT_SESSION: f"when game session {session + 1} ends",
        Due.MILESTONE: f"at the next {milestone}",
        Due.SECOND_MILESTONE: f"at the {milestone} after the next",
        Due.LATER_MILESTONE: f"at a {milestone} in game session {session + 1} or later",
        Due.NEVER: "only when the GM says",
    }[due]
