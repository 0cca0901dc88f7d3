"""A campaign file's commands as entries of a log, each of a known shape and proved unaltered."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_json

from app.campaigns.files import format, scanning
from app.rules.engine.event import EVENTS, Event, read_event
from app.rules.engine.log import Entry
from app.rules.engine.problems import explain
from app.rules.refusal import Invalid
from app.rules.rulesets import RULESETS
from app.rules.values import Id, Seq

MOST_EVENTS = 12_000  # in one command, which may be a whole roster
_MOST_WARNINGS = 20
_HEADING = ("format", "version", "ruleset", "commands", "pictures", "check")


class _Event(BaseModel):
    type: str
    data: format.Json


class _Command(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    seq: Seq
    type: Annotated[str, Field(pattern=r"^[a-z_.]{1,40}$")]
    seat: Id
    character: Id | None
    at: Annotated[float, Field(ge=0, le=2**33)]
    events: Annotated[list[_Event], Field(min_length=1, max_length=MOST_EVENTS)]


class CampaignFile:
    """Opening one reads it through, so that a cut or altered file is refused before any slow work."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unknown: dict[str, None] = {}
        heading = scanning.heading(path)
        if (heading.get("format"), heading.get("commands")) != (format.FORMAT, []):
            raise Invalid(scanning.NOT_OURS)
        if heading.get("version") != format.VERSION:
            raise Invalid(f"The file's `version` must be {format.VERSION}.")
        self.ruleset = str(heading.get("ruleset"))
        if self.ruleset not in RULESETS:
            raise Invalid(f"The file is for a ruleset that this Concede lacks: {_shown(self.ruleset)}.")
        self._known(heading, dict.fromkeys(_HEADING), "the file")
        if self._last_check() != heading.get("check"):
            raise Invalid("The file was altered: its end does not match its commands.", "altered_file")

    @property
    def warnings(self) -> list[str]:
        return [f"Concede does not know {field}, and left it out." for field in self._unknown]

    def entries(self) -> Iterator[Entry]:
        for number, command in enumerate(scanning.commands(self._path), 1):
            del command["check"]
            yield self._read(number, command)[0]

    def _last_check(self) -> str:
        """The checksum leaves out a field that was added by hand, but covers one from a newer Concede."""
        check = format.first_check(self.ruleset)
        for number, command in enumerate(scanning.commands(self._path), 1):
            claimed = command.pop("check", None) if isinstance(command, dict) else None
            if claimed != format.next_check(check, command) and (
                claimed != format.next_check(check, self._read(number, command)[1])
            ):
                raise Invalid(
                    f"The file was altered at command {number:,}. Import it as it was exported.",
                    "altered_file",
                )
            check = claimed
        return check

    def _read(self, number: int, written: object) -> tuple[Entry, object]:
        """The entry, and as much of what was written as it accounts for."""
        try:
            command = _Command.model_validate(written)
            events = tuple(_event(number, event) for event in command.events)
        except ValidationError as error:
            problem = explain(error.errors(include_url=False))
            raise Invalid(f"Command {number:,} of the file was altered or damaged. {problem}") from None
        entry = Entry(command.seq, command.type, command.seat, command.character, command.at, events)
        understood = format.command_of(entry)
        return entry, understood if written == understood else self._known(written, understood, "a command")

    def _known(self, written: Any, understood: Any, place: str) -> Any:
        if isinstance(written, list) and isinstance(understood, list):
            return [self._known(*both, place) for both in zip(written, understood, strict=False)]
        if not (isinstance(written, dict) and isinstance(understood, dict)):
            return understood if written == understood else written
        if "data" in understood:
            place = f"the event “{understood['type']}”"
        for field in written:
            if field not in understood and len(self._unknown) < _MOST_WARNINGS:
                self._unknown[f"the field {_shown(field)} in {place}"] = None
        return {
            field: self._known(written[field], understood[field], place)
            for field in understood
            if field in written
        }


def _event(number: int, event: _Event) -> Event:
    if event.type not in EVENTS:
        raise Invalid(
            f"Command {number:,} of the file has an event that this Concede does not know: "
            f"{_shown(event.type)}. It was altered, or is from a newer Concede."
        )
    return read_event(event.type, to_json(format.with_mappings(event.data)), lenient=True)


def _shown(text: str) -> str:
    return f"“{''.join(letter if letter.isprintable() else '?' for letter in text[:60])}”"
