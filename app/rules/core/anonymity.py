"""Whether a vote is anonymous. Once its voters have been told that it is, no setting can name them."""

from app.rules.core.settings import Settings
from app.rules.state import State


def is_anonymous(state: State) -> bool:
    concession = state.play.concession
    return concession is not None and (
        Settings.of(state).ballots == "anonymous" or state.table.anonymous_offer == concession.offer.id
    )


def kept(state: State) -> State:
    """The state with an anonymous negotiation marked as one, before the settings change."""
    concession = state.play.concession
    return (
        state.with_table(anonymous_offer=concession.offer.id) if concession and is_anonymous(state) else state
    )
