"""The public Python names of a source tree, with each function's arguments. `scripts/freeze` records them."""

import ast
import json
from pathlib import Path

NAMES = Path(__file__).parent / "names"

# Other decorators supply arguments themselves, as a route's does.
_KEEP_ARGUMENTS = ("method", "shared", "contextmanager", "cache")


def public_names(root):
    found = {}
    for path in sorted((root / "app").rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        found[module] = dict(_defined(ast.parse(path.read_text()).body))
    return found


def _defined(body, within=""):
    """Each name, with its arguments in order if it is a function. Those that have a default end in "="."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            if not node.name.startswith("_") or node.name == "__init__":
                is_plain = all(ast.unparse(one).endswith(_KEEP_ARGUMENTS) for one in node.decorator_list)
                yield within + node.name, _arguments(node.args) if is_plain else None
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield within + node.name, None
            yield from _defined(node.body, f"{within}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store) and name.id[0] != "_":
                        yield within + name.id, None


def _arguments(arguments):
    ordered = [one.arg for one in (*arguments.posonlyargs, *arguments.args)]
    required = len(ordered) - len(arguments.defaults)
    names = [name + "=" * (place >= required) for place, name in enumerate(ordered)]
    keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return names + [one.arg + "=" * (default is not None) for one, default in keywords]


def as_json(modules):
    """A module to a line."""
    lines = (f"{json.dumps(module)}: {json.dumps(names)}" for module, names in modules.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
