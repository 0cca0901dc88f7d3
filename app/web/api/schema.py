"""What the OpenAPI document says of bodies that routes read for themselves, and of refusals."""

import json
from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, FastAPI
from pydantic import BaseModel, BeforeValidator, Field
from pydantic.json_schema import models_json_schema

from app.campaigns.seating import NewCampaign, Newcomer
from app.rules.rulesets import RULESETS

_REF = "#/components/schemas/{model}"
_REFUSALS = {
    401: "No seat in this campaign",
    403: "Another's character, or a GM's command",
    404: "An unknown or hidden id",
    409: "Against the rules, or stale",
    413: "Too large",
    422: "Malformed or out of range",
    429: "Too fast",
    503: "The database is away",
}
BARE_IS_TRUE = BeforeValidator(lambda given: True if given == "" else given)  # for `?dry_run`
SEATED: dict[str, Any] = {"security": [{"seat": []}]}


class Problem(BaseModel):
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="A sentence that a player can act on.")


def api_router() -> APIRouter:
    content = {"application/problem+json": {"schema": {"$ref": _REF.format(model="Problem")}}}
    responses: dict[int | str, dict[str, Any]] = {
        status: {"description": meaning, "content": content} for status, meaning in _REFUSALS.items()
    }
    return APIRouter(prefix="/api", responses=responses)


def json_body(model: str) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": _REF.format(model=model)}}}
    return {"requestBody": {"required": True, "content": content}}


def inline_body(model: type[BaseModel]) -> dict[str, Any]:
    """For a flat model that only one route takes."""
    return {
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": model.model_json_schema()}},
        }
    }


def describe_commands(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        components = generate().setdefault("components", {})
        components["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
        if "Command" not in components.setdefault("schemas", {}):
            components["schemas"] |= _schemas()
        return generate()

    app.openapi = openapi  # type: ignore[method-assign]


def _schemas() -> dict[str, Any]:
    commands = dict.fromkeys(kind for ruleset in RULESETS.values() for kind in ruleset.commands.values())
    models: Iterable[type[BaseModel]] = [*commands, NewCampaign, Newcomer, Problem]
    references, found = models_json_schema([(model, "validation") for model in models], ref_template=_REF)
    schemas: dict[str, Any] = found["$defs"]
    choices = [references[kind, "validation"] for kind in commands]
    for kind, reference in zip(commands, choices, strict=True):
        schema, name = schemas[reference["$ref"].rpartition("/")[2]], kind.model_fields["type"].default
        owners = [ruleset.name for ruleset in RULESETS.values() if kind in ruleset.commands.values()]
        schema["title"] = name if len(owners) == len(RULESETS) else f"{name} ({', '.join(owners)})"
        schema["required"] = ["type", *schema.get("required", ())]
        schema["x-gm-only"] = len(kind.roles) == 1
    schemas["Command"] = {"description": "Chosen by `type` and the campaign's ruleset.", "anyOf": choices}
    # Two classes of one name are told apart by their paths, and generated clients use 1.0.0's.
    renamed: dict[str, Any] = json.loads(json.dumps(schemas).replace("app__rules__core__", "app__rules__"))
    return renamed
