"""However a field of a command is spoilt, the refusal is a sentence that a player can read."""

import json
import re

import pytest

from app.rules.engine import problems
from app.rules.refusal import Invalid
from app.rules.rulesets import RULESETS

SPOILT = [None, "", " ", "x" * 50_001, "a\nb", 10**12, -(10**12), 0, 1.5, True, [], [[]], {}, {"x": {}}]
READS_LIKE_CODE = re.compile(
    r"""
    _ | \[ | Form | \b(str|int|bool|function)\b | is\ not\ right
    | ^(\w+\ )+\d+\ [a-z]+\ (is|are|must|cannot)\b | ^\w+\ \d          # "Parties 2 name cannot", "Dice 2"
    | ^(To|Every|Next|Helps|Times|Gm|Max)\b
    | \b(notes|Notes|Stakes|Terms|Parties|Dice)\ is\b
    """,
    re.VERBOSE,
)


def spoilings(schema, definitions):
    """Each bad value at each place in the schema, in the second row of any list."""
    yield from SPOILT
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from spoilings(choice, definitions)
    for field, inner in schema.get("properties", {}).items():
        yield from ({field: value} for value in spoilings(inner, definitions))
    if isinstance(inner := schema.get("additionalProperties"), dict):
        yield from ({key: value} for key in ("Fight", "") for value in spoilings(inner, definitions))
    for inner in filter(None, [schema.get("items"), *schema.get("prefixItems", ())]):
        yield from ([value, value] for value in spoilings(inner, definitions))


def sentences(command):
    schema = command.model_json_schema()
    for fields in spoilings(schema, schema.get("$defs", {})):
        try:
            command.model_validate_json(json.dumps(fields), strict=True)
        except ValueError as error:
            yield from (problems.explain([one]) for one in error.errors())


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_field_of_any_command_is_refused_in_code(ruleset):
    said = {sentence for command in ruleset.commands.values() for sentence in sentences(command)}
    unquoted = {re.sub(r"'[^' ]+'", "X", sentence) for sentence in said}

    assert len(said) > 200
    assert sorted(filter(READS_LIKE_CODE.search, unquoted)) == []
    assert [one for one in said if not re.fullmatch(r"[A-Z“].{5,200}\.", one)] == []


BRUISED = {"name": "Bruised", "severity": "mild"}
HEROES = {"name": "Heroes", "characters": ["x"]}
LAID_OUT = {"objective": "Win", "initiator": "x"}


@pytest.mark.parametrize(
    ("ruleset", "type", "fields", "sentence"),
    [
        ("pilgrims", "roll.ready", {"character": "x", "dice": [3]}, "The second die is needed."),
        (
            "pilgrims",
            "harm.take",
            {"character": "x", "consequences": [BRUISED, BRUISED | {"name": "x" * 121}]},
            "The name of the second consequence is too long: the limit is 120 characters.",
        ),
        (
            "pilgrims",
            "conflict.start",
            LAID_OUT | {"parties": [HEROES, HEROES | {"name": ""}]},
            "The name of the second Party cannot be empty.",
        ),
        (
            "pilgrims",
            "conflict.start",
            LAID_OUT | {"parties": [HEROES] * 21 + [HEROES | {"colour": 1}]},
            "“colour” is not a field that belongs in the 22nd Party.",
        ),
        (
            "pilgrims",
            "campaign.update",
            {"gm_notes": "x" * 50_001},
            "The GM's notes are too long: the limit is 50,000 characters.",
        ),
        (
            "fate",
            "character.create",
            {"name": "Mara", "skills": {"Fight": "good"}},
            "The skill “Fight” must be a whole number.",
        ),
    ],
)
def test_a_refusal_names_the_place_as_a_person_would(ruleset, type, fields, sentence):
    with pytest.raises(Invalid) as refusal:
        problems.read(RULESETS[ruleset].commands[type], fields)

    assert refusal.value.detail == sentence
