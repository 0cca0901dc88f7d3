"""From drafts to `character.create` commands, with problems and warnings by row and field."""

from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any

from pydantic import ValidationError

from app.importers import limits
from app.importers.cells import FORMULA, SPREADSHEET_ERROR, Unreadable, is_blank, shown
from app.importers.columns import (
    CONSEQUENCES,
    FATE_POINTS,
    GM_NOTES,
    NAME,
    NOTES,
    PLAYER,
    UNCLAIMED,
    Column,
    as_text,
)
from app.importers.drafts import Draft
from app.importers.rosters import roster_of
from app.rules.engine import problems
from app.rules.engine.command import Command, Form
from app.rules.engine.deciding import Batch, decide
from app.rules.limits import NAME as NAME_LIMIT
from app.rules.refusal import Invalid, Refusal, TooLarge
from app.rules.rulesets import ruleset_of
from app.rules.state import Seat, State
from app.rules.values import Value, match_key

WHOLE_ROW = ""
_LONGEST_CELL = 1_000_000
_PROBLEMS_TOLD = 5


class Checked(Value):
    draft: Draft
    command: Command | None  # None if there are problems
    problems: Mapping[str, str]  # by field, or under WHOLE_ROW
    warnings: tuple[str, ...]
    understood: Mapping[str, str | tuple[str, ...]]  # by field, as the person is shown it


def check(drafts: Sequence[Draft], state: State, actor: Seat) -> list[Checked]:
    known = {match_key(other.name) for other in state.play.characters.values() if other.known_to(actor)}
    checked, entries = [], 0
    first_with: dict[str, Draft] = {}
    for draft in drafts:
        row = _Row(draft, state, actor)
        command = row.command()
        if match_key(name := draft.cells.get(NAME.field, "")) in known:
            row.warnings.append(f"There is already a character called {shown(name)}: this adds another.")
        if name and (first := first_with.setdefault(match_key(name), draft)) is not draft:
            row.warnings.append(f"{first.place} has the same name, {shown(name)}: both will be made.")
        understood = {
            field: _in_words(value, draft.cells.get(field, "")) for field, value in row.fields.items()
        }
        checked.append(Checked(draft, command, row.problems, tuple(row.warnings), understood))
        entries += sum(len(value) for value in row.fields.values() if isinstance(value, list | dict))
        if entries > limits.ENTRIES:
            raise TooLarge(f"One file's lists hold at most {limits.ENTRIES:,} entries. Import it in parts.")
    return checked


def as_batch(checked: Sequence[Checked], state: State) -> Batch:
    """One command that makes them all, or a refusal that lists the problems."""
    titles = {column.field: f", column {column.title}" for column in roster_of(state).columns}
    found = [
        f"{row.draft.place}{titles.get(field, '')}: {problem}"
        for row in checked
        for field, problem in row.problems.items()
    ]
    if found:
        untold = [f"There are {len(found):,} problems in all."] if len(found) > _PROBLEMS_TOLD else []
        raise Invalid(" ".join([*found[:_PROBLEMS_TOLD], *untold, "Nothing was imported."]))
    if not checked:
        raise Invalid("There is no character to import.")
    return Batch(type="characters.import", commands=tuple(row.command for row in checked if row.command))


def warnings_of(checked: Sequence[Checked]) -> list[str]:
    return [f"{row.draft.place}: {warning}" for row in checked for warning in row.warnings]


def _in_words(value: object, written: str) -> str | tuple[str, ...]:
    if isinstance(value, Form):
        return written
    if isinstance(value, list):
        return tuple(_details(entry) if isinstance(entry, Form) else str(entry) for entry in value)
    if isinstance(value, dict) and all(isinstance(rating, int) for rating in value.values()):
        return tuple(f"{name} {rating:+}" for name, rating in value.items())
    return written if isinstance(value, dict | bool) else str(value)


def _details(entry: Form) -> str:
    """Such as "Bow · grade +1 · load 2 · stowed"."""
    words = []
    given = entry.model_dump(exclude_defaults=True)
    for field, value in sorted(given.items(), key=lambda item: isinstance(item[1], list)):
        if isinstance(value, str):
            words.append(value if len(value) <= NAME_LIMIT else f"{value[:NAME_LIMIT]}…")
        elif field in ("grade", "bonus"):
            words.append(f"{field} {value:+}")
        elif isinstance(value, bool):
            words.append(f"{'' if value else 'not '}{field.replace('_', ' ')}")
        elif isinstance(value, list):
            words.append(f"{field} {', '.join(map(str, value))}" if value else "")
        else:
            words.append(f"{field} {value}")
    return " · ".join(filter(None, words))


class _Row:
    def __init__(self, draft: Draft, state: State, actor: Seat) -> None:
        self.cells, self.state, self.actor = draft.cells, state, actor
        self.roster = roster_of(state)
        self.fields: dict[str, Any] = {}
        self.problems: dict[str, str] = {}
        self.warnings = list(draft.warnings)

    def command(self) -> Command | None:
        for column in self.roster.columns:
            self._read(column)
        if self.fields.get(PLAYER.field) == UNCLAIMED:
            self.fields.update(seat=None, claimable=True)
        withheld = {} if self.actor.is_gm else self._withhold()
        self.fields = dict(self.roster.fitted(self.fields, self.state, self.warnings.append))
        command = self._validated()
        if command is None or self.problems:
            return None
        for field, fault in self.roster.faults(self.fields).items():
            self._record_problem(field, fault)
        severities = self.roster.severities(self.fields, self.state)
        for named in self.fields.get(CONSEQUENCES.field, ()):
            if named.severity not in severities:
                self._record_problem(
                    CONSEQUENCES.field, f"Severity is one of: {', '.join(severities)}.", named.severity
                )
        if not self.problems:
            self._try_command(command, withheld)
        return None if self.problems else command

    def _read(self, column: Column) -> None:
        text = self.cells.get(column.field, "")
        if not text or (column.read is not as_text and is_blank(text)):
            if column.needed:
                self.problems[column.field] = (
                    f"{shown(text)} is no value, and one is needed."
                    if text
                    else ("The cell is empty, and a value is needed.")
                )
        elif len(text) > _LONGEST_CELL:
            self._record_problem(
                column.field, f"That is too long: the limit is {_LONGEST_CELL:,} characters."
            )
        elif (error := SPREADSHEET_ERROR.search(text)) and column not in (NOTES, GM_NOTES):
            self._record_problem(column.field, "That is a spreadsheet's error. Mend the formula.", error[0])
        else:
            if doubt := error or FORMULA.search(text):
                self.warnings.append(
                    f"{shown(doubt[0])}, in {column.title}, looks like a formula that failed."
                )
            try:
                self.fields[column.field] = column.read(text, self.state, self.warnings.append)
            except Unreadable as problem:
                self._record_problem(column.field, problem.reason, problem.value)

    def _withhold(self) -> dict[Column, object]:
        """A player's import goes ahead without what only the GM may set."""
        columns = [column for column in self.roster.columns if column.gm_only and column.field in self.fields]
        return {column: self.fields.pop(column.field) for column in columns}

    def _validated(self) -> Command | None:
        try:
            return self.roster.create(self.state).model_validate(self.fields)
        except ValidationError as error:
            for detail in error.errors():
                field = str(detail["loc"][0]) if detail["loc"] else WHOLE_ROW
                if field not in self.problems:
                    self._record_problem(field, problems.explain([detail]))
            return None

    def _try_command(self, command: Command, withheld: Mapping[Column, object]) -> None:
        """Decide the command without keeping it, and record any refusal as a problem."""
        try:
            decision = decide(self.state, self.actor, command, Random(0))
        except Refusal as refusal:
            self.problems[WHOLE_ROW] = refusal.detail
            return
        after = reduce(lambda state, event: event.apply(state), decision.events, self.state)
        ruleset, made = ruleset_of(after), decision.made or ""
        if self.fields.get(FATE_POINTS.field) and ruleset.account(after, made) != made:
            self.warnings.append("This is the GM's character, so its fate points go into the GM's pool.")
        if extra := self.roster.unslotted(after, after.play.characters[made]):
            self.warnings.append(f"There are more consequences than slots: {extra} kept with no slot.")
        for column, value in withheld.items():
            if value != (
                ruleset.starting_points(after, made) if column is FATE_POINTS else column.players_have
            ):
                left_out = shown(self.cells[column.field])
                self.warnings.append(f"Only the GM can set {column.title}, so {left_out} was left out.")

    def _record_problem(self, field: str, reason: str, value: str | None = None) -> None:
        value = value or self.cells.get(field)
        self.problems[field] = f"{shown(value)} cannot be used. {reason}" if value else reason
