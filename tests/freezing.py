"""Games and an OpenAPI document frozen as they once were, and what it means to still honour them."""

import ast
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient
from pydantic import TypeAdapter

from app.config import Config
from app.main import create_app
from app.rules.engine.event import EVENTS
from app.store import engine, upkeep
from app.views.rulesets import VIEWS
from tests import pictures
from tests.bots import Bots, OverHttp
from tests.campaign_files import all_that_is_seen, between_secrets, exported
from tests.house_bots import play_changing_rules
from tests.public_names import NAMES, as_json, public_names

FROZEN = Path(__file__).parent / "frozen"
SOURCE = Path(__file__).parent.parent / "app"

# Sentences may be reworded, and buttons come and go, without breaking a game or a client.
_WORDING = {"text", "reason", "moves"}
_PROSE = {"description", "summary", "title", "example", "examples", "operationId"}
_DEMANDS = {"required", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "pattern"}
_DEMANDS |= {"minLength", "maxLength", "minItems", "maxItems"}
# The calls that name a refusal's code, and which argument it is.
_CODE_AT = {"AgainstRules": 0, "Forbidden": 0, "Busy": 0, "super().__init__": 0, "Invalid": 1, "problem": 2}


def serving(file):
    return TestClient(create_app(Config(database_url=f"sqlite:///{file}", rate_limits=False)))


def thaw(frozen, file):
    file.write_bytes(gzip.decompress(frozen.read_bytes()))
    return file


def read(frozen):
    return json.loads(gzip.decompress(frozen.read_bytes()))


def refusal_codes():
    """Read from the source, since no one game meets every refusal."""
    codes = set()
    for file in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and (at := _CODE_AT.get(ast.unparse(call.func))) is not None:
                parts = (part for code in call.args[at : at + 1] for part in ast.walk(code))
                codes |= {part.value for part in parts if isinstance(part, ast.Constant)}
    return codes


def event_shapes():
    """Laid out like an OpenAPI document: a stored event must stay as welcome as a client's request."""
    ours = [(type, "validation", TypeAdapter(kind)) for type, kind in EVENTS.items() if _is_ours(kind)]
    shapes, shared = TypeAdapter.json_schemas(ours, ref_template="#/components/schemas/{model}")
    paths = {type: shape for (type, _), shape in shapes.items()}
    return {"paths": paths, "components": {"schemas": shared["$defs"]}}


def _is_ours(kind):
    return kind.__module__.startswith("app.")


def freeze(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for ruleset in VIEWS:
        _freeze_game(ruleset, folder)
    openapi = create_app(Config(database_url="sqlite:///unused")).openapi()
    (folder / "openapi.json").write_text(json.dumps(openapi, indent=1, sort_keys=True) + "\n")
    (folder / "events.json.gz").write_bytes(gzip.compress(json.dumps(event_shapes()).encode(), mtime=0))
    (folder / "refusals.txt").write_text("\n".join(sorted(refusal_codes())) + "\n")


def _freeze_game(ruleset, folder):
    def keep(ending, data):
        (folder / f"{ruleset}.{ending}.gz").write_bytes(gzip.compress(data, mtime=0))

    with TemporaryDirectory() as scratch:
        played, packed = Path(scratch) / "played", Path(scratch) / "packed"
        with serving(played) as client:
            bots = Bots(OverHttp(client, ruleset), seed=1)
            game = play_changing_rules(bots, 400, seed=1)
            while not game.get("/rulings").json()["rulings"]:
                bots.play_out(20)
            between_secrets(bots)
            game.do("campaign.update", settings={"deadline_seconds": 0})  # or it would play on when thawed
            game.do("world.add", kind="handout", name="The map", picture=pictures.upload(game))
            keep("export.json", exported(game))
            expected = {"campaign": game.id, "tokens": game.tokens, "seen": all_that_is_seen(game)}
            keep("views.json", json.dumps(expected).encode())
        upkeep.back_up(engine.parse_url(f"sqlite:///{played}"), packed)
        keep("sqlite", packed.read_bytes())


def lost_from_views(then, now, place=""):
    """A new key is welcome. A key that is gone, or a value that has changed, is not."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            if key not in now:
                yield f"{place}/{key} is gone"
            elif key not in _WORDING:
                yield from lost_from_views(then[key], now[key], f"{place}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, both in enumerate(zip(then, now, strict=True)):
            yield from lost_from_views(*both, f"{place}/{index}")
    elif then != now:
        yield f"{place} has changed"


def broken_for_clients(then, now):
    """New routes, fields, choices and replies are welcome. A new demand on a request is not."""

    def resolved(node, document):
        if isinstance(node, dict) and "$ref" in node:
            return document["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        return node

    def compare(old, new, place, is_reply, within=()):
        old, new = resolved(old, then), resolved(new, now)
        if id(old) in within:  # a shape that holds itself
            return
        within = (*within, id(old))
        if isinstance(old, dict) and isinstance(new, dict):
            prose = () if place.endswith("/properties") else _PROSE
            for key in old.keys() - prose:
                if key not in new:
                    yield f"{place}/{key} is gone"
                else:
                    replies = is_reply or key == "responses"
                    yield from compare(old[key], new[key], f"{place}/{key}", replies, within)
            if prose and not is_reply:
                yield from (f"{place}/{key} is new" for key in _DEMANDS & (new.keys() - old.keys()))
                if not old.get("parameters") and _required(new.get("parameters", ())):
                    yield f"{place} requires more"
        elif isinstance(old, list) and isinstance(new, list):
            for index, one in enumerate(old):
                if all(any(compare(one, other, f"{place}/{index}", is_reply, within)) for other in new):
                    yield f"{place}/{index} is gone or has changed"
            needed = len if place.endswith("/required") else _required
            if not is_reply and needed(new) > needed(old):
                yield f"{place} requires more"
        elif old != new:
            yield f"{place} has changed"

    return list(compare(then["paths"], now["paths"], "", is_reply=False))


def _required(parameters):
    return sum(isinstance(one, dict) and one.get("required") is True for one in parameters)


if __name__ == "__main__":
    freeze(FROZEN / sys.argv[1])
    (NAMES / f"{sys.argv[1]}.json").write_text(as_json(public_names(SOURCE.parent)))
    print(f"Froze {FROZEN / sys.argv[1]} and {NAMES / sys.argv[1]}.json")
