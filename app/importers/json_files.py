"""Text as JSON, or the reason that it is not."""

import json
from collections.abc import Callable
from typing import Any

from app.rules import limits
from app.rules.refusal import Invalid, TooLarge

_MOST_PARTS = 400_000  # objects and lists. Ten megabytes of real sheets have about 150,000
_TOO_DEEP = f"The file's JSON is more than {limits.JSON_DEPTH} levels deep."


def parsed(text: str, number: Callable[[str], object] | None = None) -> Any:
    """`number` reads each number from its digits, in place of `int` and `float`."""
    if text.count("{") + text.count("[") > _MOST_PARTS:
        raise TooLarge("The file holds too much to read. Export fewer characters at a time.")
    try:
        document = json.loads(text, parse_int=number, parse_float=number, parse_constant=str, strict=False)
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno:,}, column {error.colno:,}"
        raise Invalid(f"The file is JSON that is broken or cut short, at {where}. Export it again.") from None
    except ValueError:
        raise Invalid("The file holds a number that is far too long.") from None
    level = [document]
    for _ in range(limits.JSON_DEPTH):
        parts = (part for one in level for part in (one.values() if isinstance(one, dict) else one))
        level = [part for part in parts if isinstance(part, dict | list)]
    if level:
        raise Invalid(_TOO_DEEP)
    return document
