"""The house-rules file: writing one, and reading one or saying why it cannot be used."""

from collections.abc import Mapping

from pydantic_core import PydanticSerializationError, to_json

from app.importers import json_files, limits, text_files
from app.importers.cells import shown
from app.importers.fari import file as fari_file
from app.importers.files import other_kind
from app.rules.core.house_rules import Lists, Rulebook, SavedTemplate
from app.rules.engine import problems
from app.rules.engine.deciding import Batch
from app.rules.refusal import Invalid, TooLarge
from app.rules.ruleset import Ruleset
from app.rules.rulesets import RULESETS, ruleset_of
from app.rules.state import State

FORMAT = "concede-house-rules"
VERSION = 1

_ENVELOPE = ("format", "version", "ruleset")
_WANTED = "Choose a file that was saved from Campaign settings."
_TOO_LARGE = f"A house-rules file can be at most {limits.HOUSE_RULES_MEGABYTES} MB."


def write(state: State) -> bytes:
    ruleset, templates = ruleset_of(state), state.play.templates.values()
    file = {
        "format": FORMAT,
        "version": VERSION,
        "ruleset": ruleset.name,
        "settings": ruleset.settings.of(state),
        "lists": ruleset.lists.of(state).model_dump(exclude_none=True),
        "templates": [
            SavedTemplate(name=one.name, sheet=one.fields, offered=one.offered) for one in templates
        ],
    }
    data = to_json(file, indent=2) + b"\n"
    if len(data) > limits.HOUSE_RULES:
        raise TooLarge(f"{_TOO_LARGE} Remove some templates, or shorten their notes.")
    return data


def text_of(data: bytes, warnings: list[str]) -> str:
    if len(data) > limits.HOUSE_RULES:
        raise TooLarge(_TOO_LARGE)
    if kind := other_kind(data):
        raise Invalid(f"That is {kind}. {_WANTED}")
    notes: list[str] = []
    text = text_files.unfenced(text_files.decode(data, notes))
    if notes:
        warnings.append(
            "The file is not Unicode, and was read as Western European. "
            "If letters look wrong, save it as UTF-8."
        )
    return text


def read(text: str, ruleset: Ruleset, titles: Mapping[str, str]) -> Rulebook[Lists]:
    """`titles` are the rulesets', by name."""
    file = _parsed(text)
    _check_envelope(file, ruleset.name, titles)
    try:
        to_json(file)
    except PydanticSerializationError:  # such as half of an emoji's escape
        raise Invalid("The file holds a broken character. Save it again from Campaign settings.") from None
    body = {"lists": {}} | {key: value for key, value in file.items() if key not in _ENVELOPE}
    model: type[Rulebook[Lists]] = Rulebook.__class_getitem__(ruleset.lists)  # type: ignore[assignment]
    try:
        book = problems.read(model, body)
    except Invalid as invalid:
        raise Invalid(f"The file cannot be used. {invalid.detail}") from None
    if unknown := [name for name in book.settings if name not in ruleset.settings.model_fields]:
        raise Invalid(
            f"The file has a setting that this server does not know: {shown(unknown[0])}. "
            "Correct its name, take it out, or update Concede."
        )
    return book


def command(book: Rulebook[Lists], state: State) -> Batch:
    """What adopts the file, all or nothing."""
    defaults = ruleset_of(state).settings().model_dump(mode="json")
    return Batch(type="house_rules.import", commands=tuple(book.commands(state, defaults)))


def _parsed(text: str) -> dict[str, object]:
    if len(text) > limits.HOUSE_RULES:  # the page sends it back in a form
        raise TooLarge(_TOO_LARGE)
    if not text.strip():
        raise Invalid("The file is empty.")
    if not text.lstrip().startswith(("{", "[")):
        raise Invalid(f"That file is not JSON. {_WANTED}")
    file = json_files.parsed(text)
    if isinstance(file, dict) and file.get("format") == FORMAT:
        return file
    if isinstance(file, dict) and file.get("format") == "concede-campaign":
        raise Invalid("That is a whole campaign, and not its house rules. Import it from the home page.")
    if fari_file.is_from_fari(file):
        raise Invalid("That file is from Fari, and holds no house rules. Use Import characters for it.")
    raise Invalid(f"That file is JSON, but holds no house rules. {_WANTED}")


def _check_envelope(file: Mapping[str, object], ours: str, titles: Mapping[str, str]) -> None:
    version, theirs = file.get("version"), file.get("ruleset")
    if type(version) is not int or version < 1:
        raise Invalid("The file's version must be a whole number, such as 1.")
    if version > VERSION:
        raise Invalid("The file is in a newer format than this server reads. Update Concede.")
    if theirs != ours:
        game = titles[theirs] if isinstance(theirs, str) and theirs in RULESETS else "a game that is not here"
        raise Invalid(f"Those house rules are for {game}, and this campaign plays {titles[ours]}.")
