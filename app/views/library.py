"""The library of templates: the GM's whole, and the part that is offered to players."""

from collections.abc import Iterable

from pydantic_core import to_jsonable_python

from app.rules import limits
from app.rules.core import library as rules
from app.rules.core.copying import stem_of
from app.rules.core.template_state import Template
from app.rules.refusal import Unknown
from app.rules.state import Role
from app.rules.values import Id, Value, match_key
from app.views.making import Fields
from app.views.part import Named, Part
from app.views.rulesets import views_of
from app.views.viewer import Viewer


class Listed(Value):
    id: Id
    name: str
    portrait: Id | None
    summary: str
    offered: bool


class Offered(Part):
    template = "library/_offered.html"

    templates: tuple[Listed, ...]


class Library(Part):
    template = "library/_library.html"

    templates: tuple[Listed, ...]
    ready_made: tuple[Listed, ...]
    groupings: tuple[tuple[str, str], ...]
    most: int
    zones: tuple[Named, ...]
    parties: tuple[str, ...]
    party: str | None
    under_way: str  # what new characters come into, if anything


class TemplateEditor(Part):
    template = "library/_editor.html"

    one: Listed


def library(viewer: Viewer) -> Library | Offered:
    state, conflict = viewer.state, viewer.state.running
    known = _listed(viewer, sorted(known_to(viewer), key=lambda one: match_key(one.name)))
    if not viewer.seat.is_gm:
        return Offered(known if viewer.seat.role is Role.PLAYER else ())
    return Library(
        known,
        _listed(viewer, viewer.audience.ruleset.ready_made(state).values()),
        tuple(views_of(state).making.groupings(state).items()),
        limits.IN_CONFLICT,
        tuple(Named(zone.id, zone.name) for zone in state.play.board.zones),
        conflict.parties if conflict else (),
        rules.opposition(state, conflict) if conflict else None,
        "the conflict" if conflict else "the scene" if state.play.scene or state.play.board.zones else "",
    )


def editor(viewer: Viewer, template: Id) -> TemplateEditor:
    viewer.require_gm()
    if template not in viewer.state.play.templates:
        raise Unknown("template")
    return TemplateEditor(*_listed(viewer, [viewer.state.play.templates[template]]))


def known_to(viewer: Viewer) -> list[Template]:
    return [one for one in viewer.state.play.templates.values() if one.offered or viewer.seat.is_gm]


def sheet_of(viewer: Viewer, template: Template) -> Fields:
    """As `template.add` takes it, less what is for the GM's eyes."""
    fields = template.fields | ({"portrait": template.portrait} if template.portrait else {})
    return {name: value for name, value in fields.items() if name != "gm_notes" or viewer.seat.is_gm}


def keeping(viewer: Viewer, character_id: Id) -> rules.AddTemplate:
    """The command that keeps a character as a template, in place of any of that name.

    It holds each key of the character's view that `character.create` takes, so no field is listed here.
    """
    viewer.require_gm()
    character, views = viewer.character(character_id), views_of(viewer.state)
    shown = views.making.for_template(
        viewer, character, to_jsonable_python(views.sheet_keys(viewer, character))
    )
    shown |= {
        "notes": character.notes,
        "gm_notes": character.gm_notes,
        "portrait": viewer.state.play.portraits.get(character.id),
    }
    taken = viewer.audience.ruleset.commands["character.create"].model_fields
    sheet = {field: value for field, value in shown.items() if field in taken and value not in (None, "")}
    return rules.AddTemplate(name=stem_of(character.name), sheet=sheet, replace=True)


def _listed(viewer: Viewer, templates: Iterable[Template]) -> tuple[Listed, ...]:
    summary = views_of(viewer.state).making.summary
    return tuple(
        Listed(one.id, one.name, one.portrait, summary(one.fields), one.offered) for one in templates
    )
