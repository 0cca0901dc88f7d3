"""From a form's flat fields to a command's.

`items.0.name` nests. A field left empty is left out, but for notes and pictures, which can be cleared.
A row with no name is unused, and left out, only if nothing else was entered in it.
"""

from collections.abc import Mapping
from typing import Any

from fastapi import Request
from pydantic_core import from_json

from app.campaigns.seat_session import SeatSession
from app.rules.engine import problems
from app.rules.refusal import Invalid
from app.web.keys import checked_key

Fields = dict[str, Any]

_DEEPEST = 6
# What a new row holds before anyone touches it.
_BLANKS = ("", "0", "false")
_FILLED_BY_THE_PAGE = ("id", "severity", "was", "stamp")
_STARTS_AT = {
    ("traits", "grade"): "1",
    ("skills", "rating"): "1",
    ("tracks", "boxes"): "1, 2",
    ("gear", "harm"): "physical",
    ("gear", "in_use"): "true",
}
_CLEARABLE = ("notes", "portrait", "picture", "background")
_GARBLED = "That form could not be read. Reload the page and try again."


def nested(flat: Mapping[str, str]) -> Fields:
    tree: Fields = {}
    for name, value in flat.items():
        *branches, leaf = name.split(".", _DEEPEST)
        node = tree
        for branch in branches:
            node = node.setdefault(branch, {})
            if not isinstance(node, dict):
                raise Invalid(_GARBLED)
        node[leaf] = value
    return _filled_in(tree)


def in_query(request: Request) -> Fields:
    """A preview is fetched with a form's fields as its query."""
    return nested({field: value for field, value in request.query_params.items() if field != "seat"})


def json_object(text: str) -> Fields:
    """A hidden field that our own page wrote."""
    try:
        fields = from_json(text)
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise Invalid(_GARBLED)
    return fields


async def give(visit: SeatSession, fields: Fields) -> int:
    """Run the command that these fields describe, and return its `seq`."""
    key = checked_key(fields.pop("key", None))
    command = problems.read(visit.command_type(fields.get("type")), fields)
    return (await visit.run(command, key)).seq


def _filled_in(node: Fields) -> Fields:
    filled = {
        name: _tidy(name, value) for name, value in node.items() if value != "" or name.endswith(_CLEARABLE)
    }
    if filled.get("dice") == []:  # real dice that were all left empty are the server's to throw
        del filled["dice"]
    return filled


def _tidy(field: str, node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if all(name.isdecimal() for name in node):
        return [_tidy(field, row) for row in node.values() if not _unused(field, row)]
    return _filled_in(node)


def _unused(field: str, row: str | Fields) -> bool:
    if isinstance(row, str):
        return not row.strip()
    return "name" in row and all(
        column in _FILLED_BY_THE_PAGE or _untouched(field, column, value) for column, value in row.items()
    )


def _untouched(field: str, column: str, value: object) -> bool:
    if isinstance(value, dict):  # a list inside the row
        return all(one == "" for one in value.values())
    blanks = ("",) if column in ("name", "text") else (*_BLANKS, _STARTS_AT.get((field, column)))
    return isinstance(value, str) and value.strip() in blanks
