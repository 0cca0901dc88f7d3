"""The guide to making a character, and the advice that it and the editor show as one types."""

from app.rules.engine import problems
from app.rules.engine.deciding import try_command
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Id
from app.views.advice import Advice
from app.views.making import Fields
from app.views.part import Part
from app.views.rulesets import views_of
from app.views.viewer import WORDS, Viewer


class Guide(Part):
    template = "characters/_guide.html"

    steps: Part
    gm: bool
    templates: bool  # whether the GM offers any to start from


class Preview(Part):
    template = "characters/_preview.html"

    advice: Advice | None = None
    progress: Part | None = None
    problem: str = ""  # why it could not be saved as it stands


def guide(viewer: Viewer) -> Guide | None:
    state, gm = viewer.state, viewer.seat.is_gm
    steps = views_of(state).making.steps(state)
    offered = not gm and any(one.offered for one in state.play.templates.values())
    return Guide(steps, gm, offered) if steps else None


def create_fields(viewer: Viewer, typed: Fields) -> Fields:
    """The guide makes players' characters, so the GM's wait to be claimed."""
    fields = views_of(viewer.state).making.from_steps(viewer.state, typed)
    return fields | {"type": "character.create"} | ({"claimable": True} if viewer.seat.is_gm else {})


def guide_preview(viewer: Viewer, typed: Fields) -> Preview:
    try:
        return _tried(viewer, create_fields(viewer, typed | {"name": WORDS}), None, typed)
    except (Invalid, AgainstRules) as refusal:
        return Preview(problem=refusal.detail)


def editor_preview(viewer: Viewer, fields: Fields, character: Id | None) -> Preview:
    if character:
        command = {"type": "character.update", "character": character}
    else:
        command = {"type": "character.create", "name": WORDS}
    taken = viewer.audience.ruleset.commands[command["type"]].model_fields
    fields = {name: value for name, value in fields.items() if name in taken}
    try:
        return _tried(viewer, fields | command, character, None)
    except (Invalid, AgainstRules):  # half typed. Saving it says what is wrong
        return Preview()


def _tried(viewer: Viewer, fields: Fields, character: Id | None, steps: Fields | None) -> Preview:
    command = problems.read(viewer.audience.ruleset.commands[fields["type"]], fields)
    after, views = try_command(viewer.state, viewer.seat, command).state, views_of(viewer.state)
    who = character or next(reversed(list(after.play.characters)))
    remarks = views.advice(after, after.play.characters[who])
    if steps is None:
        return Preview(Advice(remarks))
    # The steps' empty slots say what is unfinished.
    advice = Advice(tuple(remark for remark in remarks if remark.is_a_breach))
    return Preview(advice, views.making.progress(steps, after, who))
