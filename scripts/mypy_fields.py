"""A mypy plugin: `**changes: FieldOf[Sheet]` takes Sheet's fields by keyword, each with its own type."""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import AnyType, CallableType, Instance, Type, get_proper_type

MARKER = "app.rules.values.FieldOf"

Context = FunctionSigContext | MethodSigContext
Hook = Callable[[Context], CallableType]


class FieldsPlugin(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Hook | None:
        return _signature if fullname.startswith("app.") else None

    def get_method_signature_hook(self, fullname: str) -> Hook | None:
        return _signature if fullname.startswith("app.") or fullname.endswith((".but", ".updated")) else None


def _signature(context: Context) -> CallableType:
    declared, call = context.default_signature, context.context
    marker = get_proper_type(declared.arg_types[-1]) if declared.is_kw_arg else None
    if not (isinstance(marker, Instance) and marker.type.fullname == MARKER):
        return declared
    if isinstance(call, CallExpr) and ARG_STAR2 in call.arg_kinds:
        return declared  # changes that are passed on must be marked as fields of the same class
    owner = get_proper_type(marker.args[0])
    if isinstance(owner, AnyType):
        return declared.copy_modified(arg_types=[*declared.arg_types[:-1], owner])
    if not isinstance(owner, Instance):
        return declared
    fields = _fields(owner)
    return declared.copy_modified(
        arg_names=[*declared.arg_names[:-1], *fields],
        arg_kinds=[*declared.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
        arg_types=[*declared.arg_types[:-1], *fields.values()],
    )


def _fields(owner: Instance) -> dict[str, Type]:
    fields = {}
    for attribute in owner.type.metadata.get("dataclass", {}).get("attributes", ()):
        name = attribute["name"]
        symbol, declarer = owner.type.get(name), owner.type.get_containing_type_info(name)
        if symbol and symbol.type and declarer:
            fields[name] = expand_type_by_instance(symbol.type, map_instance_to_supertype(owner, declarer))
    return fields


def plugin(version: str) -> type[Plugin]:
    return FieldsPlugin
