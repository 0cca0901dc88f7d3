"""The GM's form for calling a roll, adding a task to a call, or setting a challenge."""

from app.rules.core import called_rolls, calls
from app.rules.refusal import Unknown
from app.rules.values import Id
from app.views.calls.wording import call_views
from app.views.part import Named, Part
from app.views.viewer import Viewer

_MOST_OTHERS = 40  # of the GM's characters, the newest


class CallForm(Part):
    template = "calls/_form.html"

    challenge: bool
    call: Id | None  # that it adds to
    party: tuple[Named, ...]
    others: tuple[Named, ...]
    skills: tuple[str, ...]
    difficulties: tuple[tuple[int, str], ...]
    stakes: bool


def call_form(viewer: Viewer, challenge: bool = False, call: Id | None = None) -> CallForm:
    viewer.require_gm()
    state = viewer.state
    if viewer.audience.ruleset.called is None or (call and call not in state.play.calls):
        raise Unknown("call")
    views, party = call_views(state), calls.everyone(state)
    others = [
        who for who in state.play.characters if who not in party and called_rolls.can_answer(state, who)
    ]
    return CallForm(
        challenge and not call,
        call,
        tuple(Named(who, state.name(who)) for who in party),
        tuple(Named(who, state.name(who)) for who in others[-_MOST_OTHERS:]),
        tuple(views.skills(state)),
        tuple((difficulty, views.difficulty(difficulty)) for difficulty in views.usual),
        views.stakes,
    )
