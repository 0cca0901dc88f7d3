"""Standing orders, for the character's player and the GM alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic

from app.rules.core.orders import Orders, own_orders
from app.rules.refusal import Forbidden
from app.rules.state import Character, State
from app.rules.values import Id, Value
from app.views.line import Line, secret
from app.views.part import Choice, Named, Part
from app.views.viewer import MOST_CHOICES, Viewer


class Answer(Value):
    label: str
    fields: Mapping[str, object]  # of `orders.set`
    chosen: bool


class Question(Value):
    title: str
    note: str
    answers: tuple[Answer, ...]


class OrderViews(ABC, Generic[Orders]):
    """A ruleset's words for its orders."""

    fewest_questions: Mapping[str, object]  # the fields that have someone asked least

    @abstractmethod
    def questions(self, state: State, character: Id | None, orders: Orders) -> Iterable[Question]: ...

    @abstractmethod
    def phrases(self, state: State, character: Id | None, orders: Orders) -> Iterable[str]:
        """One for each order that is given, to be joined into a line."""


class Row(Value):
    title: str
    note: str
    choices: tuple[Choice, ...]


class OrdersDialog(Part):
    template = "characters/_orders.html"

    character: Id | None
    name: str | None
    line: str
    shortcuts: tuple[Choice, ...]
    rows: tuple[Row, ...]
    held: bool
    hold: Choice | None  # for the GM
    exceptions: tuple[Named, ...]  # the GM's characters with orders of their own
    is_gms: bool


def keys(viewer: Viewer, character: Character | None) -> dict[str, Any] | None:
    """For the API. None if this seat may not see them."""
    rules = viewer.audience.ruleset.orders
    if rules is None or not (viewer.plays(character) if character else viewer.seat.is_gm):
        return None
    return dict(vars(rules.of(viewer.state, character.id if character else None)))


def line(viewer: Viewer, words: OrderViews[Any] | None, character: Character | None) -> str | None:
    """The orders in a line, for someone who can change them."""
    state, rules, who = viewer.state, viewer.audience.ruleset.orders, character.id if character else None
    if not (rules and words and viewer.audience.live) or (character and not viewer.plays(character)):
        return None
    said = "; ".join(words.phrases(state, who, rules.of(state, who)))
    return f"{said} (held by the GM)" if said and state.table.orders_held else said or "none"


def dialog(viewer: Viewer, words: OrderViews[Any], who: Id | None) -> OrdersDialog:
    state, rules = viewer.state, viewer.audience.ruleset.orders
    character = viewer.character(who) if who else None
    if character is None:
        viewer.require_gm()
    elif not viewer.plays(character):
        raise Forbidden("not_yours", f"{character.name} is not your character.")
    if rules is None:
        raise LookupError("This ruleset has no standing orders.")

    def choice(label: str, fields: Mapping[str, object], chosen: bool | None = None) -> Choice:
        return Choice(label, viewer.may("orders.set", None, character=who, **fields), pressed=chosen)

    rows = tuple(
        Row(one.title, one.note, tuple(choice(a.label, a.fields, a.chosen) for a in one.answers))
        for one in words.questions(state, who, rules.of(state, who))
    )
    is_gms, held = character is not None and not character.is_players, state.table.orders_held
    shortcuts = [choice("Ask me least", words.fewest_questions).but(style="primary")]
    shortcuts.append(choice("Ask me everything", vars(rules.kind())))
    if who and is_gms and own_orders(state, who):
        shortcuts.append(choice("As my other characters", vars(rules.of(state, None))))
    hold = Choice(
        "Let orders act again" if held else "Hold everyone's orders",
        viewer.may("orders.hold", held=not held),
        "" if held else "so that you can get at a roll",
    )
    return OrdersDialog(
        who or None,
        character.name if character else None,
        line(viewer, words, character) or "",
        tuple(shortcuts),
        rows,
        held,
        hold if character is None else None,
        () if character else _exceptions(state),
        is_gms,
    )


def saved(state: State, character: Id | None) -> Line:
    """Even the GM's log leaves out what they are, since it is read aloud and shown on screen."""
    whose = f"{state.name(character)}'s" if character else "The GM's"
    return secret(f"{whose} standing orders are saved.", "silent")


def _exceptions(state: State) -> tuple[Named, ...]:
    ordered = filter(None, map(state.play.characters.get, state.table.orders))
    own = [one for one in ordered if not (one.is_players or one.retired) and own_orders(state, one.id)]
    return tuple(Named(one.id, one.name) for one in own[:MOST_CHOICES])
