"""Reading what people and programs send, and saying in a sentence what is wrong with it."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, from_json, to_json

from app.rules.engine import field_words
from app.rules.refusal import Invalid

Model = TypeVar("Model", bound=BaseModel)

_WORDS = {
    "missing": "is needed",
    "string_too_short": "cannot be empty",
    "string_too_long": "is too long: the limit is {max_length:,} characters",
    "string_type": "must be text",
    "string_unicode": "holds a broken character",
    "too_short": "must number at least {min_length:,}",
    "too_long": "must number at most {max_length:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "less_than": "must be less than {lt:,}",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is far too large",
    "finite_number": "must be a whole number",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "dataclass_type": "must be an object",
    "model_type": "must be an object",
    "json_invalid": "is not valid JSON: {error}",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}
_PLURAL = {"is": "are", "holds": "hold"}


def read(model: type[Model], fields: object) -> Model:
    """Validate loosely, as befits a web form or a spreadsheet, where every number arrives as text."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise Invalid(explain(error.errors())) from None


def read_json(model: type[Model], body: bytes) -> Model:
    """Validate strictly: in JSON, `"3"` and `true` are not numbers."""
    try:
        try:
            return model.model_validate_json(body, strict=True)
        except ValidationError as error:
            if all(problem["input"] is not None for problem in error.errors()):
                raise
        # Many clients write null for each optional field that they have no value for.
        return model.model_validate_json(to_json(_without_nulls(from_json(body))), strict=True)
    except ValidationError as error:
        raise Invalid(explain(error.errors())) from None


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {field: _without_nulls(inner) for field, inner in value.items() if inner is not None}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value


def explain(errors: Sequence[ErrorDetails]) -> str:
    return " ".join(dict.fromkeys(_sentence(error) for error in errors[:3]))


def _sentence(error: ErrorDetails) -> str:
    place, words = error["loc"], _WORDS.get(error["type"])
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        owner = field_words.said(place[:-1])[0]
        where = f"in {owner[0].lower()}{owner[1:]}" if place[:-1] else "here"
        field = field_words.printable(str(place[-1]))
        return f"“{field}” is not a field that belongs {where}."
    problem = words.format(**error.get("ctx", {})) if words else f"is not right: {error['msg']}"
    if not place and error["type"] == "value_error":
        return problem
    subject, plural = field_words.said(place)
    verb, _, rest = problem.partition(" ")
    return f"{subject} {_PLURAL.get(verb, verb) if plural else verb} {rest}."
