"""The library: templates of characters, and making characters from them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue
from pydantic_core import to_json

from app.rules import limits
from app.rules.core import board, characters, copying, scenes
from app.rules.core.conflict import AddToConflict
from app.rules.core.template_state import Held, Label, Passage, Record, Rows, Template, TemplateName
from app.rules.engine import problems
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.fields import Kind, kind_of
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Conflict, State
from app.rules.values import Id, Name, match_key, without

# These belong to one character at one table, so a template passes over them.
NOT_KEPT = frozenset(
    {"type", "step", "name", "seat", "claimable", "visibility", "fate_points", "consequences"}
    | {"advice", "orders"}  # in the view, and not read
)


class TemplateWritten(Event, type="template.written"):
    template: Template

    def apply(self, state: State) -> State:
        return state.with_play(templates={**state.play.templates, self.template.id: self.template})


class TemplateChanged(Event, type="template.changed"):
    template: Id
    name: TemplateName
    offered: bool

    def apply(self, state: State) -> State:
        now = state.play.templates[self.template].but(name=self.name, offered=self.offered)
        return TemplateWritten(now).apply(state)


class TemplateRemoved(Event, type="template.removed"):
    template: Id

    def apply(self, state: State) -> State:
        return state.with_play(templates=without(state.play.templates, self.template))


class AddTemplate(Command):
    """Put a template in the library."""

    roles = GM_ONLY
    deed = "the new template"

    type: Literal["template.add"] = "template.add"
    name: Name
    sheet: dict[str, JsonValue] = Field(description="The fields of `character.create`, with no `name`.")
    offered: bool = Field(False, description="Players see it, and can make their own character from it.")
    replace: bool = Field(False, description="Take the place of a template of this name, if there is one.")

    def run(self, game: Game) -> Id:
        was = named(game.state, self.name)
        if was and not self.replace:
            raise _name_taken(was)
        if was is None and len(game.state.play.templates) >= limits.TEMPLATES:
            raise AgainstRules("limit", f"The library holds at most {limits.TEMPLATES} templates.")
        kept = {field: value for field, value in self.sheet.items() if field not in NOT_KEPT}
        create = creating(game.ruleset.commands, kept | {"name": self.name})
        create.run(Game(game.state, game.ruleset, game.actor, Random(0)))  # only for what it would refuse
        sheet, portrait = _sheet(create), getattr(create, "portrait", None) or None
        template = Template(was.id if was else game.new_id(), self.name, sheet, portrait, self.offered)
        if template != was:
            game.record(TemplateWritten(template))
        return template.id


class UpdateTemplate(Command):
    """Rename a template, offer it to players, or take it back."""

    roles = GM_ONLY
    deed = "the change to a template"

    type: Literal["template.update"] = "template.update"
    template: Id
    name: Name | None = None
    offered: bool | None = None

    def run(self, game: Game) -> None:
        was = _own(game, self.template)
        name, offered = self.name or was.name, was.offered if self.offered is None else self.offered
        if (other := named(game.state, name)) and other.id != was.id:
            raise _name_taken(other)
        if (name, offered) != (was.name, was.offered):
            game.record(TemplateChanged(was.id, name, offered))


class RemoveTemplate(Command):
    """Take a template out of the library. The characters made from it stay."""

    roles = GM_ONLY
    deed = "removing a template"

    type: Literal["template.remove"] = "template.remove"
    template: Id

    def run(self, game: Game) -> None:
        game.record(TemplateRemoved(_own(game, self.template).id))


class UseTemplate(Command):
    """Make characters from a template. A player makes one, of their own, from a template that is offered."""

    deed = "making {} from a template"

    type: Literal["template.use"] = "template.use"
    template: Id
    name: Name | None = Field(None, description="By default the template's. Several are numbered.")
    count: Annotated[int, Field(ge=1, le=limits.IN_CONFLICT)] | None = Field(None, description="GM only.")
    enters: bool = Field(
        True, description="The GM's come into the scene, and the conflict if one is running."
    )
    zone: Id | None = Field(None, description="GM only.")
    party: Name | None = Field(None, description="GM only. By default the first with no player's character.")

    def run(self, game: Game) -> Id:
        template = game.state.play.templates.get(self.template)
        if game.actor.is_gm:
            return self._for_the_gm(game, template or game.ruleset.ready_made(game.state).get(self.template))
        if template is None or not template.offered:
            raise Unknown("template")
        if (self.count or 1, self.zone, self.party) != (1, None, None):
            game.require_gm("make several characters, or bring them into a scene")
        fields = game.ruleset.for_a_player(without(template.fields, "gm_notes")) | {"seat": game.actor.id}
        name = self.name or copying.free_name(game, template.name)
        player, game.actor = game.actor, game.state.gm  # the GM wrote it, so it may have the GM's fields
        made = _make(game, template, fields, name)
        game.actor = player
        return made

    def sheets(self, state: State, template: Template) -> tuple[dict[str, Any], int]:
        """The fields of the GM's new characters, and how many to make."""
        return template.fields, self.count or 1

    def _for_the_gm(self, game: Game, template: Template | None) -> Id:
        if template is None:
            raise Unknown("template")
        fields, count = self.sheets(game.state, template)
        characters.require_room(game, count)
        if self.zone:
            board.find(game, self.zone)
        name = self.name or template.name
        made = [_make(game, template, fields, one) for one in copying.free_names(game, name, count)]
        if self.enters:
            bring_in(game, made, self.zone, self.party, name)
        return made[0]


def creating(commands: Mapping[str, type[Command]], fields: Mapping[str, object]) -> Command:
    return problems.read_json(commands["character.create"], to_json(fields))


def packed(form: Form) -> Record:
    """The fields that were given, as a template keeps them."""
    return Record(tuple(_packed_fields(form)))


def is_sound(commands: Mapping[str, type[Command]], template: Template) -> bool:
    """Whether `template.add` could have written it."""
    try:
        create = creating(commands, template.fields | {"name": template.name})
    except Invalid:
        return False
    return template.but(sheet=_sheet(create)).fields == template.fields


def named(state: State, name: str) -> Template | None:
    key = match_key(name)
    return next((one for one in state.play.templates.values() if match_key(one.name) == key), None)


def bring_in(game: Game, made: Sequence[Id], zone: Id | None, party: str | None, own_party: str) -> None:
    """Into the scene, a zone, and the conflict. With no opposition to join, they found `own_party`."""
    scenes.add_to_cast(game, made)
    if conflict := game.state.running:
        side = party or opposition(game.state, conflict) or own_party
        for character in made:
            AddToConflict(character=character, party=side, new_party=party is None).run(game)
    board.place(game, made, zone)


def opposition(state: State, conflict: Conflict) -> str | None:
    """The first Party with no player's character in it."""
    theirs = {party for who, party in conflict.members.items() if state.play.characters[who].is_players}
    return next((party for party in conflict.parties if party not in theirs), None)


def _make(game: Game, template: Template, fields: Mapping[str, object], name: str) -> Id:
    made = creating(game.ruleset.commands, {**fields, "name": name, "portrait": template.portrait}).run(game)
    assert made is not None
    return made


def _own(game: Game, template: Id) -> Template:
    if template not in game.state.play.templates:
        raise Unknown("template")
    return game.state.play.templates[template]


def _name_taken(other: Template) -> Invalid:
    return Invalid(f"The library already has a template called {other.name}.")


def _sheet(create: Command) -> Record:
    return Record(tuple(_packed_fields(create, leaving=NOT_KEPT | {"portrait"})))


def _packed_fields(form: Form, leaving: frozenset[str] = frozenset()) -> Iterator[tuple[str, Held]]:
    """Without the ids of rows: each new character's rows get their own."""
    for name, field in type(form).model_fields.items():
        value, kind = getattr(form, name), kind_of(field.rebuild_annotation())
        if name in form.model_fields_set - leaving and value is not None and kind is not Kind.ID:
            yield name, _packed(value, kind)


def _packed(value: Any, kind: Kind | None) -> Held:
    match value:
        case Form():
            return packed(value)
        case Enum():
            return _packed(value.value, None)
        case list() | tuple():
            return Rows(tuple(_packed(row, kind) for row in value))
        case dict():
            return Record(tuple((Label(key), _packed(inner, kind)) for key, inner in value.items()))
        case str() if kind:
            return Label(value) if kind is Kind.NAME else Passage(value)
    plain: bool | int | str = value
    return plain
