"""A value of any type of the rules, with every field filled in and none at its default."""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from itertools import count
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

_numbers = count(10**6, -1)  # falling, so that no mapping's keys are in sorted order


def sample_of(hint):
    origin, parts = get_origin(hint), get_args(hint)
    if dataclasses.is_dataclass(hint):
        hints = get_type_hints(hint, include_extras=True)
        return hint(
            **{field.name: _unlike(field.default, hints[field.name]) for field in dataclasses.fields(hint)}
        )
    if origin is Annotated:
        return next(one for one in _candidates(parts[0]) if _fits(hint, one))
    if origin is tuple:
        return tuple(map(sample_of, parts[:1] * 2 if ... in parts else parts))
    if origin is Mapping:
        return {sample_of(parts[0]): sample_of(parts[1]) for _ in range(2)}
    if origin is Literal:
        return parts[-1]
    if parts:
        return sample_of(parts[0])
    if issubclass(hint, Enum):
        return list(hint)[-1]
    return {str: f"Words {next(_numbers)}", int: 2, bool: True}[hint]


def _unlike(default, hint):
    return not default if isinstance(default, bool) else sample_of(hint)


def _candidates(hint):
    sample = sample_of(hint)
    return [sample, 1, -1] if hint is int else [sample, sample * 2 if isinstance(sample, tuple) else sample]


def _fits(hint, value):
    try:
        TypeAdapter(hint).validate_python(value)
    except ValidationError:
        return False
    return True
